"""The SQLite file in which the processes of a home share what they read, and when they asked. All blocks."""

import hashlib
import json
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import TypeAdapter

from engine.article import Article
from engine.errors import SourceError

# Renamed whenever its contents change shape: a cache needs no migration.
FILE_NAME = "wikipedia-2.sqlite"

_TABLES = """
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, stored REAL NOT NULL, articles BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS answers_by_age ON answers (stored);
CREATE TABLE IF NOT EXISTS requests (kind TEXT NOT NULL, ended REAL NOT NULL);
CREATE TABLE IF NOT EXISTS pauses (kind TEXT PRIMARY KEY, until REAL NOT NULL);
"""
_ARTICLES = TypeAdapter(list[Article])

_Key = tuple[str, ...]


@dataclass(frozen=True)
class Cache:
    """The answer to each look-up, also when it was that nothing exists."""

    home: Path
    seconds: float
    most_bytes: float

    def get(self, keys: Iterable[_Key]) -> dict[_Key, list[Article]]:
        query = "SELECT articles FROM answers WHERE key = ? AND stored > ?"
        with transaction(self.home) as db:
            rows = {
                key: db.execute(query, (_digest(key), time.time() - self.seconds)).fetchone() for key in keys
            }
        return {key: _unpacked(row[0]) for key, row in rows.items() if row}

    def put(self, answers: Mapping[_Key, list[Article]]) -> None:
        now = time.time()
        rows = [(_digest(key), now, _packed(articles)) for key, articles in answers.items()]
        with transaction(self.home) as db:
            db.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)
            db.execute("DELETE FROM answers WHERE stored <= ?", (now - self.seconds,))
            oldest = "DELETE FROM answers WHERE rowid = (SELECT rowid FROM answers ORDER BY stored LIMIT 1)"
            while _size(db) > self.most_bytes and db.execute(oldest).rowcount:
                pass


def drop_old_files(home: Path) -> None:
    for name in ("wikipedia-1.sqlite", "wikipedia.lock"):
        with suppress(OSError):
            (home / name).unlink()


@contextmanager
def transaction(home: Path) -> Iterator[sqlite3.Connection]:
    path = home / FILE_NAME
    try:
        home.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=10)) as db, db:
            db.executescript(_TABLES)
            yield db
    except (OSError, sqlite3.DatabaseError) as error:
        raise SourceError(
            "Cannot use the cache of articles, {path}: {cause}. It is safe to delete.", path=path, cause=error
        ) from error


def _digest(key: _Key) -> bytes:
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
    return _ARTICLES.validate_python(json.loads(zlib.decompress(data)))
