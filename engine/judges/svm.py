"""The default judge: a calibrated SVM over every feature."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from engine.judges.calibration import Calibration, Mask, Scaler, out_of_fold
from engine.judges.judge import Array, Decision, Example, Judge, matrix
from engine.judges.rows import Row
from engine.verdict import Label


LEAST_SHOWN = 0.5


class SvmJudge(Judge):
    scaler: Scaler
    weights: tuple[tuple[float, ...], ...]
    biases: tuple[float, ...]
    calibration: Calibration

    def weigh(self, values: Array) -> Decision:
        margins = np.array(self.weights) @ self.scaler.standardise(values) + np.array(self.biases)
        return Decision(*max(self.calibration.probabilities(margins).items(), key=lambda each: each[1]))

    @classmethod
    def fit(cls, examples: Sequence[Example]) -> Self:
        from sklearn.svm import LinearSVC

        names = tuple(sorted(examples[0].features))
        raw = matrix(examples, names)
        scaler = Scaler.fit(raw)
        values = scaler.standardise(raw)
        labels = np.array([example.label.value for example in examples])
        weights = np.array([example.weight for example in examples])

        def fitted(seen: Mask) -> LinearSVC:
            return LinearSVC(C=0.1, dual=False).fit(values[seen], labels[seen], weights[seen])

        def margins(seen: Mask, unseen: Mask) -> Array:
            return np.reshape(fitted(seen).decision_function(values[unseen]), (unseen.sum(), -1))

        model = fitted(np.full(len(examples), True))
        return cls(
            features=names,
            scaler=scaler,
            weights=model.coef_.tolist(),
            biases=model.intercept_.tolist(),
            calibration=Calibration.fit(out_of_fold(examples, margins), examples),
        )


def teachable(row: Row) -> bool:
    """Whether the evidence could have shown the row's label."""
    return row.label is Label.NOT_ENOUGH_EVIDENCE or bool(row.features.get("svm"))
