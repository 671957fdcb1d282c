"""The default judge: calibrated SVMs that say whether to believe what the entailment models read.

The models' reading proposes True or False. An SVM for that side, over every feature, estimates how likely the
proposal is to be right, and it is given only if that is likely enough.
"""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from engine.judges.calibration import FOLDS, Mask, Scaler, out_of_fold
from engine.judges.judge import Array, Decision, Example, Judge, Numbers, log_odds, matrix
from engine.judges.rows import Row
from engine.verdict import Features, Label

LEAST_SHOWN = 0.5
"""A weaker reading proposes nothing, so no label can teach the judge to guess from it."""
LEAST_CONFIDENCE = 0.75
PAPER_WEIGHT = 0.3
"""The papers' many features are scaled down, so that it takes more rows to move their weights."""
PENALTY = 0.03


class Gate(Numbers):
    """A linear SVM with Platt's scaling folded in: the probability is sigmoid(weights · values + bias)."""

    weights: tuple[float, ...]
    bias: float

    def probability(self, values: Array) -> float:
        return (1 + math.tanh((float(np.array(self.weights) @ values) + self.bias) / 2)) / 2

    @classmethod
    def fit(cls, values: Array, examples: Sequence[Example], label: Label) -> Self:
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import LinearSVC

        right = np.array([example.label is label for example in examples], dtype=bool)
        statements = {(example.label is label, example.key or id(example)) for example in examples}
        if min(sum(side == each for side, _ in statements) for each in (True, False)) < FOLDS:
            # Too few of one kind to learn from: Laplace's rule of succession.
            return cls(weights=(0.0,) * values.shape[1], bias=log_odds((right.sum() + 1) / (len(right) + 2)))

        def fitted(seen: Mask) -> LinearSVC:
            return LinearSVC(C=PENALTY, dual=False).fit(values[seen], right[seen])

        margins = out_of_fold(examples, lambda seen, unseen: fitted(seen).decision_function(values[unseen]))
        platt = LogisticRegression(C=100).fit(margins[:, None], right)
        svm, slope = fitted(np.full(len(right), True)), max(platt.coef_[0, 0], 0)
        return cls(
            weights=(slope * svm.coef_[0]).tolist(), bias=slope * svm.intercept_[0] + platt.intercept_[0]
        )


class SvmJudge(Judge):
    scaler: Scaler
    gates: dict[Label, Gate]

    def weigh(self, values: Array) -> Decision:
        scaled = _scaled(self.scaler, values, self.features)
        label = proposal(dict(zip(self.features, values, strict=True)))
        confidence = self.gates[label].probability(scaled)
        if label is Label.NOT_ENOUGH_EVIDENCE or confidence >= LEAST_CONFIDENCE:
            return Decision(label, confidence)
        return Decision(Label.NOT_ENOUGH_EVIDENCE, 1 - confidence)

    @classmethod
    def fit(cls, examples: Sequence[Example]) -> Self:
        names = tuple(sorted(examples[0].features))
        raw = matrix(examples, names)
        scaler = Scaler.fit(_expanded(raw, names))
        values = _scaled(scaler, raw, names)
        gates = {}
        for label in Label:
            proposed = [place for place, each in enumerate(examples) if proposal(each.features) is label]
            gates[label] = Gate.fit(values[proposed], [examples[place] for place in proposed], label)
        return cls(features=names, scaler=scaler, gates=gates)


def proposal(features: Features) -> Label:
    if features.get("agreement.corrected"):
        return Label.REFUTED
    if features.get("entailment.entailed", 0) >= LEAST_SHOWN:
        return Label.SUPPORTED
    if features.get("entailment.contradicted", 0) >= LEAST_SHOWN:
        return Label.REFUTED
    return Label.NOT_ENOUGH_EVIDENCE


def teachable(row: Row) -> bool:
    """Whether the evidence could have shown the row's label, or at least the error of the opposite one."""
    shown = proposal(row.features.get("svm", {})) is not Label.NOT_ENOUGH_EVIDENCE
    return shown or row.label is Label.NOT_ENOUGH_EVIDENCE


def _expanded(values: Array, names: Sequence[str]) -> Array:
    """Probabilities as log odds, since 0.99 and 0.999 are far apart."""
    is_probability = np.array([name.startswith("entailment.") for name in names])
    return np.where(is_probability, np.vectorize(log_odds)(values), values)


def _scaled(scaler: Scaler, values: Array, names: Sequence[str]) -> Array:
    emphasis = np.array([PAPER_WEIGHT if name.startswith(("nak.", "mig.")) else 1 for name in names])
    return np.asarray(np.clip(scaler.standardise(_expanded(values, names)), -4, 4) * emphasis)
