"""The MIG paper's linearly weighted function: five weights and two thresholds."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import NegativeFloat, PositiveFloat

from engine.judges.calibration import Calibration
from engine.judges.judge import Array, Decision, Example, Judge, matrix
from engine.verdict import Label

# From the lowest scores to the highest.
BANDS = (Label.REFUTED, Label.NOT_ENOUGH_EVIDENCE, Label.SUPPORTED)
# The threshold of a verdict that training never saw. JSON has no infinity.
NEVER = 1e12


class LwfJudge(Judge):
    weights: tuple[float, ...]
    t1: PositiveFloat
    """Supported at or above this score."""
    t2: NegativeFloat
    """Refuted at or below this score."""
    calibration: Calibration

    def weigh(self, values: Array) -> Decision:
        score = values[np.newaxis] @ np.array(self.weights)
        label = BANDS[_bands(score, self.t1, self.t2)[0]]
        return Decision(label, self.calibration.probabilities(_signs(score, self.t1, self.t2)[0])[label])

    @classmethod
    def fit(cls, examples: Sequence[Example]) -> Self:
        from engine.features.mig import TERMS

        terms = matrix(examples, TERMS)
        truth = np.array([BANDS.index(example.label) for example in examples])
        weights, t1, t2 = _search(terms, truth)
        # Seven numbers cannot learn their examples by heart, so the calibration needs no folds.
        calibration = Calibration.fit(_signs(terms @ weights, t1, t2), examples)
        return cls(features=TERMS, weights=weights.tolist(), t1=t1, t2=t2, calibration=calibration)


def _bands(scores: Array, t1: float, t2: float) -> NDArray[np.int64]:
    return (scores > t2).astype(np.int64) + (scores >= t1)


def _signs(scores: Array, t1: float, t2: float) -> Array:
    """What confidence is estimated from: the band, and the score with its long tails drawn in."""
    drawn_in = np.arcsinh(scores)
    return np.column_stack([drawn_in, np.abs(drawn_in), scores >= t1, scores <= t2])


def _search(terms: Array, truth: NDArray[np.int64]) -> tuple[Array, float, float]:
    """The weights and thresholds with the best macro-F1, each label counting as much as another.

    That is a step function, with no gradient to follow.
    """
    from scipy.optimize import differential_evolution

    totals = np.bincount(truth, minlength=len(BANDS))
    balanced = 1 / totals[truth]
    sizes = np.abs(terms).mean(axis=0)
    # A term that was always 0 taught nothing, and gets no weight.
    units = np.divide(1, sizes, out=np.zeros_like(sizes), where=sizes > 0)

    def read(point: Array) -> tuple[Array, float, float]:
        # The weights' length is arbitrary. Fixing the mean size of a score at 1 gives thresholds a scale.
        weights = point[:-2] * units
        t2, t1 = np.where(totals[[0, -1]] > 0, np.exp(point[-2:]), NEVER)
        return weights / (np.abs(terms @ weights).mean() or 1), float(t1), -float(t2)

    def loss(point: Array) -> float:
        weights, t1, t2 = read(point)
        confusion = np.bincount(3 * truth + _bands(terms @ weights, t1, t2), balanced, 9).reshape(3, 3)
        return -float((confusion.diagonal() / (confusion.sum(0) + confusion.sum(1) + 1e-12)).sum())

    bounds = [(-1, 1)] * terms.shape[1] + [(-5, 2)] * 2
    best = differential_evolution(loss, bounds, maxiter=80, tol=1e-3, recombination=0.9, polish=False, rng=0)
    return read(best.x)
