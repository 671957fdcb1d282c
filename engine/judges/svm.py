"""The default judge: calibrated SVMs that say whether to believe what the evidence seems to show.

The evidence proposes True or False. An SVM for that side, over every feature, estimates how likely the
proposal is to be right, and it is given only if that is worth the risk.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np

from engine.judges.calibration import Scaler
from engine.judges.judge import Array, Decision, Example, Judge, log_odds, matrix
from engine.judges.platt import DEPTH, CalibratedSvm
from engine.judges.rows import TrainingRow
from engine.verdict import Features, Label

LEAST_SHOWN = 0.35
"""A weaker reading proposes nothing, so no label can teach the judge to guess from it."""
CAUTION = {"en": 4.3, "ja": 4.0, "zh": 3.0}
"""Chosen on the training sets: docs/judges.md says how."""
_EMPHASIS = {"entailment": 2, "agreement": 0.6, "nak": 0.2, "mig": 0.2, DEPTH: 2}
"""The groups with many features would otherwise swamp the distance between two rows."""


class SvmJudge(Judge):
    scaler: Scaler
    gates: dict[Label, CalibratedSvm]
    """For each verdict, how likely it is to be right when it is proposed."""
    opposite: tuple[float, float]
    """The share of mistaken proposals whose opposite was true, at the least depth and at the most."""
    caution: float
    """The cost of calling a truth false or a falsehood true, against 1 for a verdict on what is unproven."""

    def weigh(self, values: Array) -> Decision:
        features = dict(zip(self.features, values.tolist(), strict=True))
        scaled, depth = _scaled(self.scaler, values, self.features), features.get(DEPTH, 0)
        right, label = max(
            (self.gates[each].probability(scaled, depth), each) for each in proposals(features)
        )
        opposite = (1 - right) * float(np.interp(depth, (0, 1), self.opposite))
        unproven = 1 - right - opposite
        if label is Label.NOT_ENOUGH_EVIDENCE or right >= unproven + self.caution * opposite:
            return Decision(label, right)
        return Decision(Label.NOT_ENOUGH_EVIDENCE, 1 - right)

    @classmethod
    def fit(cls, examples: Sequence[Example], code: str = "en") -> Self:
        names = tuple(sorted(examples[0].features))
        raw = matrix(examples, names)
        scaler = Scaler.fit(_expanded(raw, names))
        values = _scaled(scaler, raw, names)
        proposed = [proposals(each.features) for each in examples]
        svms = {
            label: CalibratedSvm.fit(values, examples, label, np.array([label in each for each in proposed]))
            for label in Label
        }
        opposite = _opposite_shares(examples)
        return cls(features=names, scaler=scaler, gates=svms, opposite=opposite, caution=CAUTION[code])


def proposals(features: Features) -> list[Label]:
    """The verdicts that a passage could be quoted for or, if there is none, "not enough evidence"."""
    # Symbols, formulas and figures match exactly or not at all, however the model reads them.
    inexact = features.get("agreement.symbol_differs") or features.get("agreement.value_conflicts")
    shown = {
        Label.SUPPORTED: features.get("entailment.entailed", 0) >= LEAST_SHOWN and not inexact,
        Label.REFUTED: features.get("entailment.contradicted", 0) >= LEAST_SHOWN
        and not features.get("agreement.namesake"),
    }
    return [label for label in shown if shown[label]] or [Label.NOT_ENOUGH_EVIDENCE]


def teachable(row: TrainingRow) -> bool:
    """Whether the evidence could have shown the row's label, or at least the error of the opposite one."""
    shown = Label.NOT_ENOUGH_EVIDENCE not in proposals(row.features.get("svm", {}))
    return shown or row.label is Label.NOT_ENOUGH_EVIDENCE


def _opposite_shares(examples: Sequence[Example]) -> tuple[float, float]:
    """Counts one opposite more than there were, so that with no mistakes to go by it assumes the worst."""
    mistaken = [
        each
        for each in examples
        for label in proposals(each.features)
        if label not in (each.label, Label.NOT_ENOUGH_EVIDENCE)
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
