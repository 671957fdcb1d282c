"""Remembers what was computed, on disk, so that a second run only computes what has changed."""

import json
import sqlite3
import threading
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter

from engine.features.version import provenance
from engine.job import Finding, Job
from engine.methods import Examiner
from engine.models.cache import cache_folder
from engine.models.catalogue import CATALOGUE
from engine.models.network import MOST_SPANS
from engine.models.neural import Networks

_FINDINGS = TypeAdapter(list[Finding])
_lock = threading.Lock()


class RememberingNetworks(Networks):
    def logits(self, model: str, first: str, second: str, threads: int) -> list[float]:
        compute = super().logits
        key = [CATALOGUE[model].graph_name, first, second]
        return json.loads(
            remembered("outputs", key, lambda: json.dumps(compute(model, first, second, threads)))
        )

    def spans(self, model: str, question: str, text: str) -> list[tuple[int, int, float]]:
        compute = super().spans
        key = [CATALOGUE[model].graph_name, MOST_SPANS, question, text]
        return json.loads(remembered("spans", key, lambda: json.dumps(compute(model, question, text))))


class RememberingExaminer(Examiner):
    """Keyed by the feature version: after a change to the features, raise that, or delete the file."""

    def __call__(self, job: Job) -> list[Finding]:
        compute, code = super().__call__, job.statement.code
        if job.asks:  # These depend on fitted weights.
            return compute(job)
        key = [str(provenance(code)), repr(job)]
        store = f"findings-{code}-{job.judge}"
        return _FINDINGS.validate_json(
            remembered(store, key, lambda: _FINDINGS.dump_json(compute(job)).decode())
        )


def folder() -> Path:
    (path := cache_folder() / "benchmarks").mkdir(parents=True, exist_ok=True)
    return path


def remembered(store: str, key: object, compute: Callable[[], str]) -> str:
    digest = sha256(json.dumps(key).encode()).digest()[:16]
    with _lock:
        known = _opened(store).execute("SELECT * FROM outputs WHERE key = ?", (digest,)).fetchone()
    if known:
        return known[1]
    value = compute()
    with _lock:
        _opened(store).execute("INSERT OR IGNORE INTO outputs VALUES (?, ?)", (digest, value))
    return value


@cache
def _opened(store: str) -> sqlite3.Connection:
    db = sqlite3.connect(
        folder() / f"{store}.sqlite", timeout=60, isolation_level=None, check_same_thread=False
    )
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
        "CREATE TABLE IF NOT EXISTS outputs (key BLOB PRIMARY KEY, value TEXT)"
    )
    return db
