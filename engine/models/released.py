"""Checking the folders that version 0.1.0 left in the cache without a manifest, so that they can be kept."""

import hashlib
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

DIGESTS = {
    "en_core_web_md-3.8.0-1": "da6dbcc1c3d2c08b",
    "zh_core_web_md-3.8.0-1": "6f0f5662c11a886f",
    "omw-2019.07.04-1": "5a0caefcf634836a",
    "wordnet-3.0-1": "0e81bdee9e630300",
    "wordnet-jpn-1": "771c96d7be306ea1",
    "wordnet-cmn-1": "15171761625ab98b",
}


def is_whole(folder: Path, hashes: Mapping[str, str]) -> bool:
    """`hashes` has each file's SHA-256. Nothing is known against a folder of any other name."""
    if folder.name not in DIGESTS:
        return True
    try:
        return _digest(folder, hashes) == DIGESTS[folder.name]
    except sqlite3.Error:
        return False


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
        content = "".join(hashes[name] for name in sorted(hashes))
    return hashlib.sha256(content.encode()).hexdigest()[:16]
