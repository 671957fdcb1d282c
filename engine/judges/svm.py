"""The default judge: calibrated SVMs that say whether to believe what the entailment models read.

The models' reading proposes True or False. An SVM for that side, over every feature, estimates how likely the
proposal is to be right, and it is given only if that is worth the risk.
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
COST_OF_OPPOSITE = 4.3
"""Calling a truth false or a falsehood true, against 1 for a verdict on what is merely unproven.

Chosen so that cross-validation keeps wrong answers under 4.9% on fm2-train and 4% on quiz-train.
"""
GAMMA = 0.008
DEPTH = "evidence.depth"
_EMPHASIS = {"nak": 0.2, "mig": 0.2, DEPTH: 2}
"""The papers' many features would otherwise swamp the distance between two rows."""


class Gate(Numbers):
    """An RBF SVM with Platt's scaling folded in, which also allows for the depth of the articles."""

    vectors: tuple[tuple[float, ...], ...] = ()
    weights: tuple[float, ...] = ()
    depth_weight: float = 0.0
    bias: float

    def probability(self, values: Array, depth: float) -> float:
        distances = ((np.array(self.vectors).reshape(-1, len(values)) - values) ** 2).sum(axis=1)
        score = float(np.exp(-GAMMA * distances) @ self.weights) + self.depth_weight * depth + self.bias
        return (1 + math.tanh(score / 2)) / 2

    @classmethod
    def fit(cls, values: Array, examples: Sequence[Example], label: Label) -> Self:
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import SVC

        right = np.array([example.label is label for example in examples], dtype=bool)
        # Laplace's rule of succession, for when there is nothing better to learn.
        constant = cls(bias=log_odds((right.sum() + 1) / (len(right) + 2)))
        statements = {(example.label is label, example.key or id(example)) for example in examples}
        if min(sum(side == each for side, _ in statements) for each in (True, False)) < FOLDS:
            return constant

        def fitted(seen: Mask) -> SVC:
            return SVC(gamma=GAMMA, class_weight="balanced").fit(values[seen], right[seen])

        margins = out_of_fold(examples, lambda seen, unseen: fitted(seen).decision_function(values[unseen]))
        depths = [example.features.get(DEPTH, 0) for example in examples]
        platt = LogisticRegression().fit(np.column_stack([margins, depths]), right)
        svm, (slope, depth_weight) = fitted(np.full(len(right), True)), platt.coef_[0]
        if slope <= 0:
            return constant
        return cls(
            vectors=svm.support_vectors_.round(2).tolist(),
            weights=(slope * svm.dual_coef_[0]).round(5).tolist(),
            depth_weight=round(depth_weight, 5),
            bias=round(slope * svm.intercept_[0] + platt.intercept_[0], 5),
        )


class SvmJudge(Judge):
    scaler: Scaler
    gates: dict[Label, Gate]
    opposite: tuple[float, float]
    """The share of mistaken proposals whose opposite was true, at the least depth and at the most."""

    def weigh(self, values: Array) -> Decision:
        features = dict(zip(self.features, values.tolist(), strict=True))
        label, depth = proposal(features), features.get(DEPTH, 0)
        right = self.gates[label].probability(_scaled(self.scaler, values, self.features), depth)
        opposite = (1 - right) * float(np.interp(depth, (0, 1), self.opposite))
        unproven = 1 - right - opposite
        if label is Label.NOT_ENOUGH_EVIDENCE or right >= unproven + COST_OF_OPPOSITE * opposite:
            return Decision(label, right)
        return Decision(Label.NOT_ENOUGH_EVIDENCE, 1 - right)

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
        return cls(features=names, scaler=scaler, gates=gates, opposite=_opposite_shares(examples))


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


def _opposite_shares(examples: Sequence[Example]) -> tuple[float, float]:
    """Counts one opposite more than there were, so that with no mistakes to go by it assumes the worst."""
    mistaken = [
        each for each in examples if proposal(each.features) not in (each.label, Label.NOT_ENOUGH_EVIDENCE)
    ]
    opposite = np.array([each.label is not Label.NOT_ENOUGH_EVIDENCE for each in mistaken], dtype=float)
    depths = np.array([each.features.get(DEPTH, 0) for each in mistaken], dtype=float)
    shallow, deep = ((opposite @ weights + 1) / (weights.sum() + 1) for weights in (1 - depths, depths))
    return round(shallow, 4), round(deep, 4)


def _expanded(values: Array, names: Sequence[str]) -> Array:
    """Probabilities as log odds, since 0.99 and 0.999 are far apart."""
    expanded = values.copy()
    columns = [place for place, name in enumerate(names) if name.startswith("entailment.")]
    expanded[..., columns] = np.vectorize(log_odds, otypes=[float])(values[..., columns])
    return expanded


def _scaled(scaler: Scaler, values: Array, names: Sequence[str]) -> Array:
    emphasis = np.array([_EMPHASIS.get(name, _EMPHASIS.get(name.split(".")[0], 1)) for name in names])
    return np.asarray(np.clip(scaler.standardise(_expanded(values, names)), -4, 4) * emphasis)
