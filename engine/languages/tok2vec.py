"""spaCy's token encoder as one NumPy function, which reads word vectors from our memory-mapped table."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

from engine.languages.vectors import Matrix, WordVectors

Layer = Any  # thinc types its arrays with stand-ins that lack most of NumPy.


def fuse(nlp: Language, vectors: WordVectors) -> None:
    """thinc runs each encoder as 60 small layers. This gives the same, and a sentence takes 6 ms, not 8."""
    ops = NumpyOps(use_blis=False)  # NumPy's matrix product takes half the time of the one that spaCy brings.
    component: Any
    for _, component in nlp.pipeline:
        if not isinstance(model := getattr(component, "model", None), Model):
            continue
        for layer in list(model.walk()):
            layer.ops = ops
            if layer.has_ref("embed") and layer.has_ref("encode"):
                fused = _encoder(layer, vectors)
                component.model = fused if layer is model else model
                model.replace_node(layer, fused)


def _encoder(model: Layer, vectors: WordVectors) -> Layer:
    """MultiHashEmbed, then MaxoutWindowEncoder."""

    def layers(name: str) -> list[Layer]:
        return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]

    ops, columns = model.ops, layers("extract_features")[0].attrs["columns"]
    tables: list[Any] = [(each.get_param("E"), each.attrs["seed"]) for each in layers("hashembed")]
    projection = layers("static_vectors")[0].get_param("W").T.copy()
    mix, *convolutions = map(_maxout, layers("maxout"), layers("layernorm"))
    margin = np.zeros((len(convolutions), model.get_dim("nO")), np.float32)

    def encode(doc: Doc) -> Matrix:
        features = zip(tables, doc.to_array(columns).T.copy(), strict=True)
        hashed = [ops.gather_add(table, ops.hash(ids, seed) % len(table)) for (table, seed), ids in features]
        x = mix(np.hstack([*hashed, vectors.of(token.text for token in doc) @ projection]))
        x = np.vstack([margin, x, margin])
        for convolution in convolutions:  # Each uses up one row of either margin.
            x = x[1:-1] + convolution(np.hstack([x[:-2], x[1:-1], x[2:]]))
        return x

    def forward(_: Layer, docs: list[Doc], is_train: bool) -> tuple[list[Matrix], None]:
        return [encode(doc) if len(doc) else margin[:0] for doc in docs], None

    return Model("tok2vec", forward, dims={"nO": model.get_dim("nO")})


def _maxout(maxout: Layer, norm: Layer) -> Callable[[Matrix], Matrix]:
    """With the layer normalization that follows it."""
    width, pieces, inputs = maxout.get_param("W").shape
    weights = maxout.get_param("W").transpose(2, 1, 0).reshape(inputs, -1).copy()
    bias, gain, shift = maxout.get_param("b").T.flatten(), norm.get_param("G"), norm.get_param("b")
    mean = np.full((width, 1), 1 / width, np.float32)

    def apply(x: Matrix) -> Matrix:
        y = (x @ weights + bias).reshape(-1, pieces, width).max(axis=1)
        y -= y @ mean
        normalized: Matrix = y / np.sqrt((y * y) @ mean + 1e-8) * gain + shift
        return normalized

    return apply
