"""Remembers the answer to each look-up, also when it was that nothing exists. Every call blocks."""

import hashlib
import json
import sqlite3
import time
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from engine.article import Article, Origin
from engine.sources.wikipedia.store import transaction

Key = tuple[str, ...]


@dataclass(frozen=True)
class Cache:
    home: Path
    seconds: float
    most_bytes: float

    def get(self, keys: Iterable[Key]) -> dict[Key, list[Article]]:
        query = "SELECT articles FROM answers WHERE key = ? AND stored > ?"
        with transaction(self.home) as db:
            rows = {
                key: db.execute(query, (_digest(key), time.time() - self.seconds)).fetchone() for key in keys
            }
        return {key: _unpacked(row[0]) for key, row in rows.items() if row}

    def put(self, answers: Mapping[Key, list[Article]]) -> None:
        now = time.time()
        rows = [(_digest(key), now, _packed(articles)) for key, articles in answers.items()]
        with transaction(self.home) as db:
            db.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)
            db.execute("DELETE FROM answers WHERE stored <= ?", (now - self.seconds,))
            oldest = "DELETE FROM answers WHERE rowid = (SELECT rowid FROM answers ORDER BY stored LIMIT 1)"
            while _size(db) > self.most_bytes and db.execute(oldest).rowcount:
                pass


def _digest(key: Key) -> bytes:
    """A search holds someone's statement, which has no place in a cache."""
    return hashlib.sha256(json.dumps(key).encode()).digest()


def _size(db: sqlite3.Connection) -> int:
    pages, free, size = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def _packed(articles: list[Article]) -> bytes:
    return zlib.compress(json.dumps([asdict(article) for article in articles]).encode())


def _unpacked(data: bytes) -> list[Article]:
    return [
        Article(
            **fields
            | {
                "origin": Origin(fields["origin"]),
                "aliases": tuple(fields["aliases"]),
                "infobox": tuple(map(tuple, fields["infobox"])),
            }
        )
        for fields in json.loads(zlib.decompress(data))
    ]
