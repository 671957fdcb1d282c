"""What the three judges have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from engine.errors import SetupError
from engine.verdict import Features, Label

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Decision:
    label: Label
    confidence: float
    """The estimated probability that `label` is the right one of the three."""


@dataclass(frozen=True)
class Example:
    """What one judge sees of a training row."""

    features: Features
    label: Label
    key: str = ""
    """Shared by the examples made from one statement, which must stay in one fold."""


class Numbers(BaseModel):
    """A part of a judge file: plain, finite numbers, and nothing that runs."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Judge(Numbers, ABC):
    """Deciding needs numpy alone: scikit-learn is slow to import, and belongs inside `fit`."""

    features: tuple[str, ...]
    empty_confidence: float = Field(default=1.0, ge=0, le=1)
    """How often "not enough evidence" was the label when the judge found no evidence at all."""

    def decide(self, features: Features) -> Decision:
        if not features:
            return Decision(Label.NOT_ENOUGH_EVIDENCE, self.empty_confidence)
        return self.weigh(vector(features, self.features))

    @abstractmethod
    def weigh(self, values: Array) -> Decision:
        """Decides from the values of `self.features`, in that order."""

    @classmethod
    @abstractmethod
    def fit(cls, examples: Sequence[Example]) -> Self:
        """The same examples give the same judge. Each of them has features."""


def vector(features: Features, names: Sequence[str]) -> Array:
    try:
        return np.array([features[name] for name in names], dtype=np.float64)
    except KeyError as error:
        raise SetupError(
            "The judge needs the feature {name}, which was not measured. Train it again.", name=error.args[0]
        ) from error


def matrix(examples: Sequence[Example], names: Sequence[str]) -> Array:
    return np.array([vector(example.features, names) for example in examples])


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))
