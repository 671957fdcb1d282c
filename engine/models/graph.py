"""Writes the layers that BERT and DeBERTa share as an ONNX graph, for one unpadded sequence."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from scipy.linalg import hadamard

Array = NDArray[Any]
BLOCK = 64
# Without VNNI, a CPU adds pairs of 8-bit products in 16 bits, which larger weights would overflow.
LARGEST_WEIGHT = 63


class Graph:
    def __init__(self, weights: Mapping[str, Array], config: Mapping[str, Any], *, quantized: bool) -> None:
        self.weights = weights
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self.quantized = quantized
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._names = (f"v{number}" for number in count())

    def op(self, kind: str, *inputs: str | Array | list[int], **attributes: Any) -> str:
        """Adds a node and returns the name of its output. Inputs that are not names become constants."""
        names = [each if isinstance(each, str) else self._constant(np.asarray(each)) for each in inputs]
        output = next(self._names)
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def weight(self, name: str) -> Array:
        return self.weights[name].astype(np.float32)

    def layer(self, name: str) -> tuple[Array, Array]:
        return self.weight(f"{name}.weight"), self.weight(f"{name}.bias")

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self.layer(name), epsilon=self.epsilon)

    def exact(self, x: str, weight: Array, bias: Array) -> str:
        return self.op("Gemm", x, weight, bias, transB=1)

    def linear(self, x: str, weight: Array, bias: Array) -> str:
        """A product in 8-bit integers, at twice the speed and a quarter of the memory.

        A few huge activations would take up the whole 8-bit range and change verdicts. So a rotation,
        undone in the weights, spreads them over their neighbours, and each token is scaled on its own.
        """
        if not self.quantized:
            return self.exact(x, weight, bias)
        rotation = (hadamard(BLOCK) / np.sqrt(BLOCK)).astype(np.float32)
        x = self.op("MatMul", self.op("Reshape", x, [-1, BLOCK]), rotation)
        x = self.op("Reshape", x, [-1, weight.shape[1]])
        weight = (weight.reshape(-1, BLOCK) @ rotation).reshape(weight.shape)
        steps = np.abs(weight).max(axis=1) / LARGEST_WEIGHT
        integers = np.rint(weight.T / steps).astype(np.int8)
        peak = self.op("ReduceMax", self.op("Abs", x), [1])
        y = self.op("DynamicQuantizeMatMul", self.op("Div", x, peak), integers, steps, domain="com.microsoft")
        return self.op("Add", self.op("Mul", y, peak), bias)

    def project(self, x: str, names: list[str], query_scale: float) -> tuple[str, str, str]:
        """Queries, keys and values from one product, each as (head, token, depth)."""
        (query, query_bias), (key, key_bias), (value, value_bias) = map(self.layer, names)
        weight = np.concatenate([query * query_scale, key, value])
        bias = np.concatenate([query_bias * query_scale, key_bias, value_bias])
        joined = self.op("Reshape", self.linear(x, weight, bias), [0, 3, self.heads, -1])
        joined = self.op("Transpose", joined, perm=[1, 2, 0, 3])
        queries, keys, values = (self.op("Gather", joined, np.array(part)) for part in range(3))
        return queries, keys, values

    def dot(self, rows: str, columns: str) -> str:
        return self.op("FusedMatMul", rows, columns, transB=1, domain="com.microsoft")

    def finish(self, x: str, scores: str, values: str, name: str, *, last: bool) -> str:
        """The rest of a layer. Only the first token is classified, so the last layer drops the others."""
        mixed = self.op("MatMul", self.op("Softmax", scores), values)
        mixed = self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), [0, -1])
        if last:
            x, mixed = (self.op("Slice", each, [0], [1], [0]) for each in (x, mixed))
        attended = self.linear(mixed, *self.layer(f"{name}.attention.output.dense"))
        x = self.norm(self.op("Add", attended, x), f"{name}.attention.output.LayerNorm")
        wide = self.op("Gelu", self.linear(x, *self.layer(f"{name}.intermediate.dense")))
        narrow = self.linear(wide, *self.layer(f"{name}.output.dense"))
        return self.norm(self.op("Add", narrow, x), f"{name}.output.LayerNorm")

    def save(self, path: Path, inputs: Mapping[str, tuple[type, int]], output: str) -> None:
        """`inputs` gives each one's element type and number of axes."""
        declared = [
            helper.make_tensor_value_info(
                name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), [None] * axes
            )
            for name, (kind, axes) in inputs.items()
        ]
        result = helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, path.stem, declared, [result], self._constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=10)
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _constant(self, value: Array) -> str:
        name = next(self._names)
        self._constants.append(numpy_helper.from_array(value, name))
        return name
