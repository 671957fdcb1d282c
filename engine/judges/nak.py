"""The NAK paper's classifier: a linear SVM with hinge loss and an L1 penalty, each label against the rest."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from engine.judges.calibration import Calibration, Scaler, out_of_fold
from engine.judges.judge import Array, Decision, Example, Judge, matrix
from engine.verdict import Label

PENALTY = 1e-3


class NakJudge(Judge):
    scaler: Scaler
    planes: dict[Label, tuple[float, ...]]
    """For each label, a weight for each feature and then the bias."""
    calibration: Calibration

    def weigh(self, values: Array) -> Decision:
        planes = np.array(list(self.planes.values()))
        margins = self.scaler.standardise(values) @ planes[:, :-1].T + planes[:, -1]
        label = list(self.planes)[margins.argmax()]
        return Decision(label, self.calibration.probabilities(margins)[label])

    @classmethod
    def fit(cls, examples: Sequence[Example], names: Sequence[str] | None = None) -> Self:
        """`names` limits it to one group of features, as in the paper's three runs."""
        from sklearn.linear_model import SGDClassifier

        names = tuple(names or sorted(name for name in examples[0].features if name.startswith("nak.")))
        raw = matrix(examples, names)
        scaler = Scaler.fit(raw)
        values = scaler.standardise(raw)
        sides = {
            label: np.array([example.label == label for example in examples])
            for label in sorted({example.label for example in examples})
        }
        # A shrinking step settles near the optimum, so the folds' margins are on the scale of the final ones.
        model = SGDClassifier(
            loss="hinge",
            penalty="l1",
            alpha=PENALTY,
            class_weight="balanced",
            learning_rate="adaptive",
            eta0=0.02,
            random_state=0,
        )
        margins = np.column_stack([out_of_fold(model, values, side, examples) for side in sides.values()])
        planes = {
            label: (*model.fit(values, side).coef_[0], *model.intercept_) for label, side in sides.items()
        }
        return cls(
            features=names, scaler=scaler, planes=planes, calibration=Calibration.fit(margins, examples)
        )
