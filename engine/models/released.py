"""Checking the folders that version 0.1.0 left in the cache without a manifest, so that they can be kept."""

import hashlib
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

_LARGE = "DeBERTa-v3-large-mnli-fever-anli-ling-wanli-b3546ea6-1"
_MULTILINGUAL = "mDeBERTa-v3-base-xnli-multilingual-nli-2mil7-b5113eb3-1"
_BASE = "DeBERTa-v3-base-mnli-fever-anli-6f5cf0a2-1"
_MINILM = "ms-marco-MiniLM-L6-v2-233902d2-1"

DIGESTS = {
    _LARGE: "8d0993ba48bc51f0",
    _MULTILINGUAL: "d4da4386e3a8244d",
    _BASE: "502c610f1848779d",
    _MINILM: "ab78031c32f10edf",
    "en_core_web_md-3.8.0-1": "da6dbcc1c3d2c08b",
    "zh_core_web_md-3.8.0-1": "6f0f5662c11a886f",
    "omw-2019.07.04-1": "5a0caefcf634836a",
    "wordnet-3.0-1": "0e81bdee9e630300",
    "wordnet-jpn-1": "771c96d7be306ea1",
    "wordnet-cmn-1": "15171761625ab98b",
}
# Each processor rounds a few weights its own way, so no hash fits them. These are the sum of the integers,
# the sum of their magnitudes and that of the floats' magnitudes, which moved by 3, 3 and 0.0003 at most.
_WEIGHT_SUMS = {
    _LARGE: (68_751_895, 4_309_393_887, 8_585_443.78),
    _MULTILINGUAL: (71_000_465, 1_275_480_021, 4_358_771.51),
    _BASE: (57_874_318, 1_260_274_506, 4_544_899.34),
    _MINILM: (492_841, 162_669_797, 21_050.95),
}
_TOLERANCES = (50, 50, 0.1)


def is_whole(folder: Path, hashes: Mapping[str, str]) -> bool:
    """`hashes` has each file's SHA-256. Nothing is known against a folder of any other name."""
    if folder.name not in DIGESTS:
        return True
    try:
        if _digest(folder, hashes) != DIGESTS[folder.name]:
            return False
    except sqlite3.Error:
        return False
    if folder.name not in _WEIGHT_SUMS:
        return True
    compared = zip(_weight_sums(folder), _WEIGHT_SUMS[folder.name], _TOLERANCES, strict=True)
    return all(abs(found - expected) <= tolerance for found, expected, tolerance in compared)


def _digest(folder: Path, hashes: Mapping[str, str]) -> str:
    if "wordnet.db" in hashes:  # Its bytes vary with SQLite's version, and its rows do not.
        uri = f"{(folder / 'wordnet.db').resolve().as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            tables = (f"SELECT * FROM {table} ORDER BY 1, 2" for table in ("sense", "hypernym", "antonym"))
            queries = ("PRAGMA integrity_check", *tables)
            content = "".join(
                f"{value} " for each in queries for row in database.execute(each) for value in row
            )
    else:
        content = "".join(hashes[name] for name in sorted(hashes) if name != "model.weights")
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def _weight_sums(folder: Path) -> tuple[float, float, float]:
    import numpy as np
    import onnx

    signed = integers = floats = 0.0
    for tensor in onnx.load(folder / "model.onnx", load_external_data=False).graph.initializer:
        if place := {each.key: each.value for each in tensor.external_data}:
            raw = np.fromfile(
                folder / "model.weights", np.uint8, int(place["length"]), "", int(place["offset"])
            )
            values = raw.view(onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type))
            with np.errstate(all="ignore"):
                magnitude = np.abs(values).sum(dtype=float)
            if values.dtype.kind == "i":
                signed, integers = signed + values.sum(dtype=float), integers + magnitude
            else:
                floats += magnitude
    return signed, integers, floats
