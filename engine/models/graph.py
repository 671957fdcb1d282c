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
MIDDLE, STEP = np.array(128, np.uint8), np.array(1 / 127, np.float32)
"""An activation's zero, and one step of it as a share of its token's peak."""
MICROSOFT = "com.microsoft"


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

    def linear(self, x: str, weight: Array, bias: Array, *, by_token: bool = False) -> str:
        """A product in 8-bit integers. Unless `x` is normalized, each token needs a scale of its own."""
        if not self.quantized:
            return self.exact(x, weight, bias)
        integers, steps = _integers(weight.T)
        if not by_token:
            return self.op("DynamicQuantizeMatMul", x, integers, steps[0], "", bias, domain=MICROSOFT)
        peak = self.op("Max", self.op("ReduceMax", x, [1]), self.op("Neg", self.op("ReduceMin", x, [1])))
        step = self.op("Reshape", self.op("Mul", peak, STEP), [-1])
        middle = self.op("Expand", MIDDLE, self.op("Shape", step))
        x = self.op("QuantizeLinear", x, step, middle, axis=0)
        y = self.op("MatMulIntegerToFloat", x, integers, STEP, steps[0], MIDDLE, domain=MICROSOFT)
        return self.op("Add", self.op("Mul", y, peak), bias)

    def rotated_linear(self, x: str, weight: Array, bias: Array, *, by_token: bool = False) -> str:
        """A few huge activations would take up the whole 8-bit range and change verdicts.

        So a rotation, undone in the weights, spreads them over their neighbours.
        """
        x = self.op("MatMul", self.op("Reshape", x, [-1, BLOCK]), _rotation(BLOCK))
        x = self.op("Reshape", x, [-1, weight.shape[1]])
        return self.linear(x, _rotated(weight, BLOCK), bias, by_token=by_token)

    def project(self, x: str, names: list[str], query_scale: float) -> tuple[str, str, str]:
        """Queries, keys and values from one product, each as (head, token, depth) and each head rotated."""
        weights, biases = zip(*map(self.layer, names), strict=True)
        scales = np.array([query_scale, 1, 1], np.float32).repeat(self.width)
        weight, bias = (self.by_head(np.concatenate(each).T * scales).T for each in (weights, biases))
        joined = self.op("Reshape", self.rotated_linear(x, weight, bias), [0, 3, self.heads, -1])
        joined = self.op("Transpose", joined, perm=[1, 2, 0, 3])
        queries, keys, values = (self.op("Gather", joined, np.array(part)) for part in range(3))
        return queries, keys, values

    def by_head(self, rows: Array) -> Array:
        """Rotated within each head. Attention is the same if all its parts are, so it costs nothing."""
        return _rotated(rows, self.width // self.heads)

    def dot(self, rows: str, columns: str) -> str:
        return self.op("FusedMatMul", rows, columns, transB=1, domain=MICROSOFT)

    def dot_table(self, rows: str, table: Array, start: str, stop: str) -> str:
        """Each head's product with those columns of its table, which is (head, depth, column)."""
        if not self.quantized:
            return self.op("MatMul", rows, self.op("Slice", table, start, stop, [2]))
        integers, steps = (self.op("Slice", each, start, stop, [2]) for each in _integers(table))
        return self.op("DynamicQuantizeMatMul", rows, integers, steps, domain=MICROSOFT)

    def finish(self, x: str, scores: str, values: str, name: str, *, last: bool) -> str:
        """The rest of a layer. Only the first token is classified, so the last layer drops the others."""
        mixed = self.op("MatMul", self.op("Softmax", scores), values)
        mixed = self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), [0, -1])
        if last:
            x, mixed = (self.op("Slice", each, [0], [1], [0]) for each in (x, mixed))
        weight, bias = self.layer(f"{name}.attention.output.dense")
        attended = self.linear(mixed, self.by_head(weight), bias, by_token=True)
        x = self.norm(self.op("Add", attended, x), f"{name}.attention.output.LayerNorm")
        wide = self.op("Gelu", self.rotated_linear(x, *self.layer(f"{name}.intermediate.dense")))
        narrow = self.rotated_linear(wide, *self.layer(f"{name}.output.dense"), by_token=True)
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
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(MICROSOFT, 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=10)
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _constant(self, value: Array) -> str:
        name = next(self._names)
        self._constants.append(numpy_helper.from_array(value, name))
        return name


def _integers(weight: Array) -> tuple[Array, Array]:
    """With the size of a step in each column."""
    steps = np.abs(weight).max(axis=-2, keepdims=True) / LARGEST_WEIGHT
    return np.rint(weight / steps).astype(np.int8), steps


def _rotation(size: int) -> Array:
    return np.asarray(hadamard(size) / np.sqrt(size), np.float32)


def _rotated(rows: Array, size: int) -> Array:
    return (rows.reshape(-1, size) @ _rotation(size)).reshape(rows.shape)
