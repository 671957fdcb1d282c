"""What neural networks do for a check: rank sentences, read entailment, and point out answers."""

import math
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from engine.models.cache import loading
from engine.models.catalogue import CATALOGUE

if TYPE_CHECKING:
    from engine.models.network import Network

_loading = threading.Lock()


class Reading(NamedTuple):
    """An entailment model's probabilities, in the order of its outputs."""

    entailment: float
    neutral: float
    contradiction: float

    def opposite(self) -> "Reading":
        """Of a statement that cannot be true if this one is."""
        return Reading(0.0, 1 - self.entailment, self.entailment)


UNSHOWN = Reading(0.001, 0.998, 0.001)


class Networks:
    def __init__(self, threads: int = 0) -> None:
        self.threads = self.threads_each = threads or _cores()
        """All that it may use, and those that share one reading."""

    def read(self, model: str, premise: str, hypothesis: str) -> Reading:
        odds = [math.exp(logit) for logit in self.logits(model, premise, hypothesis, self.threads_each)]
        return Reading(*(each / sum(odds) for each in odds))

    def rank(self, model: str, query: str, passages: Sequence[str]) -> list[float]:
        """Each passage's relevance. The pairs are too small to share among threads, so each takes one."""
        return list(_pool(self.threads).map(lambda text: self.logits(model, query, text, 1)[0], passages))

    def load(self, reader: str, reranker: str) -> None:
        """Those that are on disk already, ahead of their first use."""
        for model, threads in ((reranker, 1), (reader, self.threads_each)):
            if CATALOGUE[model].is_ready:
                with _loading:
                    _network(model, threads)

    def logits(self, model: str, first: str, second: str, threads: int) -> list[float]:
        return _logits(model, first, second, threads)

    def spans(self, model: str, question: str, text: str) -> list[tuple[int, int, float]]:
        with _loading:
            network = _network(model, self.threads_each)
        return network.spans(question, text)


@lru_cache(maxsize=2048)
def _logits(model: str, first: str, second: str, threads: int) -> list[float]:
    """Remembered, since a class is given one statement, and a label has it measured again."""
    with _loading:
        network = _network(model, threads)
    return network.logits(first, second)


@cache
def _network(model: str, threads: int) -> "Network":
    from engine.models.network import Network

    with loading(folder := CATALOGUE[model].folder()):
        return Network(folder, threads)


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, "rank")


def _cores() -> int:
    """Unlike `os.cpu_count`, joblib's count respects affinity and a container's CPU limit."""
    from joblib import cpu_count

    return int(cpu_count())
