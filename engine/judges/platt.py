"""How likely a proposed verdict is to be right: an RBF SVM with Platt's scaling folded in."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np

from engine.judges.calibration import FOLDS, Mask, out_of_fold
from engine.judges.judge import Array, Example, Numbers, log_odds
from engine.verdict import Label

DEPTH = "evidence.depth"


class CalibratedSvm(Numbers):
    vectors: tuple[tuple[float, ...], ...] = ()
    weights: tuple[float, ...] = ()
    gamma: float = 0.0
    depth_weight: float = 0.0
    bias: float

    def probability(self, values: Array, depth: float) -> float:
        distances = ((np.array(self.vectors).reshape(-1, len(values)) - values) ** 2).sum(axis=1)
        score = float(np.exp(-self.gamma * distances) @ self.weights) + self.depth_weight * depth + self.bias
        return (1 + math.tanh(score / 2)) / 2

    @classmethod
    def fit(cls, values: Array, examples: Sequence[Example], label: Label, proposed: Mask) -> "CalibratedSvm":
        """Of a smooth SVM on the proposals alone and a closer one on all rows, the better out of fold."""
        from sklearn.linear_model import LogisticRegression
        from sklearn.metrics import log_loss
        from sklearn.svm import SVC

        right = np.array([example.label is label for example in examples], dtype=bool)
        # Laplace's rule of succession, for when there is nothing better to learn.
        constant = cls(bias=log_odds((right[proposed].sum() + 1) / (proposed.sum() + 2)))
        statements = {(each.label is label, each.key or id(each)) for each in compress(examples, proposed)}
        if min(sum(side == each for side, _ in statements) for each in (True, False)) < FOLDS:
            return constant
        depths = np.array([example.features.get(DEPTH, 0) for example in examples])

        def tried(gamma: float, penalty: float, among: Mask) -> tuple[float, "CalibratedSvm"]:
            rows, truth = values[among], right[among]
            svm = SVC(C=penalty, gamma=gamma, class_weight="balanced")
            margins = out_of_fold(svm, rows, truth, list(compress(examples, among)))
            scores = np.column_stack([margins[proposed[among]], depths[proposed]])
            platt = LogisticRegression().fit(scores, right[proposed])
            slope, depth_weight = platt.coef_[0]
            svm.fit(rows, truth)
            calibrated = cls(
                vectors=svm.support_vectors_.round(2).tolist(),
                weights=(slope * svm.dual_coef_[0]).round(5).tolist(),
                gamma=gamma,
                depth_weight=round(depth_weight, 5),
                bias=round(slope * svm.intercept_[0] + platt.intercept_[0], 5),
            )
            return log_loss(
                right[proposed], platt.predict_proba(scores)
            ), calibrated if slope > 0 else constant

        trials = tried(0.008, 1, proposed), tried(0.016, 2, np.full(len(examples), True))
        return min(trials, key=lambda each: each[0])[1]
