"""From raw features to comparable ones, and from a judge's scores to probabilities."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from engine.judges.judge import Array, Example, Numbers
from engine.verdict import Label

FOLDS = 5
Mask = NDArray[np.bool_]


class Scaler(Numbers):
    mean: tuple[float, ...]
    scale: tuple[float, ...]

    @classmethod
    def fit(cls, values: Array) -> Self:
        spread = values.std(axis=0)
        return cls(mean=values.mean(axis=0).tolist(), scale=np.where(spread > 1e-9, spread, 1.0).tolist())

    def standardise(self, values: Array) -> Array:
        return np.asarray((values - np.array(self.mean)) / np.array(self.scale))


class Calibration(Numbers):
    """Multinomial logistic regression: softmax(weights · scores + biases), a row for each label."""

    labels: tuple[Label, ...]
    weights: tuple[tuple[float, ...], ...]
    biases: tuple[float, ...]

    @classmethod
    def fit(cls, scores: Array, examples: Sequence[Example]) -> Self:
        """`scores` has a row for each example. Scores that were fitted to it make the judge too sure."""
        from sklearn.linear_model import LogisticRegression

        model = LogisticRegression(max_iter=1000).fit(scores, [each.label.value for each in examples])
        weights, biases = model.coef_.tolist(), model.intercept_.tolist()
        if len(model.classes_) == 2:
            # Of two labels, scikit-learn scores only the second.
            weights, biases = [[0.0] * scores.shape[1], *weights], [0.0, *biases]
        return cls(labels=model.classes_.tolist(), weights=weights, biases=biases)

    def probabilities(self, scores: Array) -> dict[Label, float]:
        """Of all three labels: one that training never saw has 0."""
        logits = np.array(self.weights) @ scores + np.array(self.biases)
        odds = np.exp(logits - logits.max())
        return dict.fromkeys(Label, 0.0) | dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))


def out_of_fold(model: Any, values: Array, side: Mask, examples: Sequence[Example]) -> Array:
    """Each example's margin from a copy of a scikit-learn `model` that never saw its statement."""
    from sklearn.model_selection import PredefinedSplit, cross_val_predict

    split = PredefinedSplit(folds(examples))
    return np.asarray(cross_val_predict(model, values, side, cv=split, method="decision_function"))


def folds(examples: Sequence[Example]) -> NDArray[np.int64]:
    """Deals the statements out label by label, so that every fit sees every label."""
    keys = [example.key or f"#{number}" for number, example in enumerate(examples)]
    labels = defaultdict(set)
    for key, example in zip(keys, examples, strict=True):
        labels[key].add(example.label)
    dealt = sorted(labels, key=lambda key: (sorted(labels[key]), key))
    fold = {key: place % FOLDS for place, key in enumerate(dealt)}
    return np.array([fold[key] for key in keys])
