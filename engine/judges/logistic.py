"""The small fitted models: which option, answer or correction is likeliest, and whether a key is wrong."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from engine.judges.judge import Numbers
from engine.models.cache import data_folder
from engine.verdict import Features


class Logistic(Numbers):
    weights: dict[str, float]
    bias: float = 0

    def score(self, signals: Features) -> float:
        return self.bias + sum(weight * signals[name] for name, weight in self.weights.items())

    def probability(self, signals: Features) -> float:
        return softmax([self.score(signals), 0])[0]


MODELS = TypeAdapter(dict[str, Logistic])
"""By purpose and language, such as "answer.en". `benchmarks.fitting` fits them."""


def softmax(scores: Sequence[float]) -> list[float]:
    return [float(each) for each in np.exp(np.subtract(scores, np.logaddexp.reduce(scores)))]


def weights_file() -> Path:
    return data_folder() / "weights.json"


@cache
def shipped(name: str) -> Logistic:
    return MODELS.validate_json(weights_file().read_bytes())[name]
