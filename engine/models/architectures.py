"""Turns a Hugging Face checkpoint into a folder that ONNX Runtime can run, with no PyTorch."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from engine.models.graph import Array, Graph


def convert(checkpoint: Path, folder: Path, adapter: Path | None = None, *, quantized: bool = True) -> None:
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    weights = load_file(checkpoint / "model.safetensors")
    if adapter:
        weights |= _merged(weights, load_file(adapter))
    if config["model_type"] in ("roberta", "xlm-roberta"):
        weights = _as_bert(weights, config)
    graph = Graph(weights, config, quantized=quantized)
    family, write = ("deberta", _deberta) if config["model_type"] == "deberta-v2" else ("bert", _bert)
    write(graph, config, folder / "model.onnx")
    # Kept out of the graph, so that only the rows of the words that are met are ever read.
    np.save(folder / "words.npy", graph.weights[f"{family}.embeddings.word_embeddings.weight"])
    shutil.copyfile(checkpoint / "tokenizer.json", folder / "tokenizer.json")


def _merged(weights: Mapping[str, Array], adapter: Mapping[str, Array]) -> dict[str, Array]:
    """W + BA, for each weight that the LoRA adapter has matrices for."""
    names = [name.removesuffix(".lora_A") for name in adapter if name.endswith(".lora_A")]
    return {
        f"{name}.weight": weights[f"{name}.weight"]
        + np.matmul(adapter[f"{name}.lora_B"], adapter[f"{name}.lora_A"], dtype=np.float32)
        for name in names
    }


def _as_bert(weights: Mapping[str, Array], config: Mapping[str, Any]) -> dict[str, Array]:
    """RoBERTa is BERT under other names, with positions that start after the padding's, and one segment."""
    renamed = {
        name.replace("roberta.", "bert.")
        .replace("classifier.dense", "bert.pooler.dense")
        .replace("classifier.out_proj", "classifier"): weight
        for name, weight in weights.items()
    }
    places, segments = (f"bert.embeddings.{name}_embeddings.weight" for name in ("position", "token_type"))
    return renamed | {
        places: renamed[places][config["pad_token_id"] + 1 :],
        segments: renamed[segments].repeat(2, axis=0),
    }


def _bert(graph: Graph, config: Mapping[str, Any], path: Path) -> None:
    length = graph.op("Shape", "segments")
    places = graph.op("Slice", graph.weight("bert.embeddings.position_embeddings.weight"), [0], length, [0])
    segments = graph.op("Gather", graph.weight("bert.embeddings.token_type_embeddings.weight"), "segments")
    x = graph.norm(graph.op("Sum", "words", places, segments), "bert.embeddings.LayerNorm")
    scale = (graph.width / graph.heads) ** -0.5
    layers, extracts = config["num_hidden_layers"], "qa_outputs.weight" in graph.weights
    for number in range(layers):
        name = f"bert.encoder.layer.{number}"
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        queries, keys, values = graph.project(x, parts, scale)
        x = graph.finish(
            x, graph.dot(queries, keys), values, name, last=number == layers - 1 and not extracts
        )
    if not extracts:
        x = graph.op("Tanh", graph.exact(x, *graph.layer("bert.pooler.dense")))
    inputs = {"words": (np.float32, 2), "segments": (np.int64, 1)}
    graph.save(path, inputs, graph.exact(x, *graph.layer("qa_outputs" if extracts else "classifier")))


def _deberta(graph: Graph, config: Mapping[str, Any], path: Path) -> None:
    start, stop, rows, columns = _relative_positions(graph, config)
    positions = _position_embeddings(graph)
    x = graph.norm("words", "deberta.embeddings.LayerNorm")
    scale = (3 * graph.width / graph.heads) ** -0.5
    layers = config["num_hidden_layers"]

    def by_distance(rows: str, projection: str, scale: float, places: str) -> str:
        """Positions are projected here, once, and cut to the distances that the sequence has."""
        weight, bias = graph.layer(projection)
        table = graph.by_head((positions @ weight.T + bias) * scale).T.reshape(
            graph.heads, -1, len(positions)
        )
        return graph.op("GatherElements", graph.dot_table(rows, table, start, stop), places, axis=2)

    for number in range(layers):
        name = f"deberta.encoder.layer.{number}"
        parts = [f"{name}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        queries, keys, values = graph.project(x, parts, scale)
        to_position = by_distance(queries, parts[1], 1, rows)
        from_position = graph.op("Transpose", by_distance(keys, parts[0], scale, columns), perm=[0, 2, 1])
        scores = graph.op("Add", graph.dot(queries, keys), graph.op("Add", to_position, from_position))
        x = graph.finish(x, scores, values, name, last=number == layers - 1)
    pooled = graph.op("Gelu", graph.exact(x, *graph.layer("pooler.dense")))
    graph.save(path, {"words": (np.float32, 2)}, graph.exact(pooled, *graph.layer("classifier")))


def _position_embeddings(graph: Graph) -> Array:
    table = graph.weight("deberta.encoder.rel_embeddings.weight")
    gain, bias = graph.layer("deberta.encoder.LayerNorm")
    spread = np.sqrt(table.var(axis=1, keepdims=True) + graph.epsilon)
    return np.asarray((table - table.mean(axis=1, keepdims=True)) / spread * gain + bias)


def position_buckets(config: Mapping[str, Any]) -> Array:
    """For each pair of tokens, the row of the position embeddings that stands for their distance."""
    longest, buckets = config["max_position_embeddings"], config["position_buckets"]
    distance = np.subtract.outer(np.arange(longest), np.arange(longest))
    # Near tokens have a bucket for each distance; beyond that, buckets widen logarithmically.
    near = buckets // 2
    widened = np.log(np.maximum(abs(distance), near) / near) / np.log((longest - 1) / near)
    far = np.sign(distance) * (np.ceil(widened * (near - 1)) + near)
    return np.asarray(np.where(abs(distance) <= near, distance, far) + buckets, np.int32)


def _relative_positions(graph: Graph, config: Mapping[str, Any]) -> tuple[str, str, str, str]:
    """The span of position buckets in use, and each pair of tokens' place in it, both ways round."""
    table = position_buckets(config)
    length = graph.op("Shape", "words", end=1)
    used = graph.op("Slice", table, [0, 0], graph.op("Concat", length, length, axis=0), [0, 1])
    first, last = (graph.op("Reshape", graph.op(end, used), [1]) for end in ("ReduceMin", "ReduceMax"))
    start, last = (graph.op("Cast", each, to=7) for each in (first, last))
    places = graph.op("Sub", used, first)
    rows, columns = (
        graph.op("Expand", each, [graph.heads, 1, 1]) for each in (places, graph.op("Transpose", places))
    )
    return start, graph.op("Add", last, [1]), rows, columns
