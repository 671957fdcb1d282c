"""Fits the small logistic models in data/weights.json."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from engine.judges.logistic import MODELS, Logistic, shipped, weights_file
from engine.verdict import Features


def binary(rows: Sequence[tuple[Features, bool]]) -> Logistic:
    names = list(rows[0][0])
    table = [[signals[name] for name in names] for signals, _ in rows]
    fitted = LogisticRegression(solver="newton-cholesky").fit(table, [truth for _, truth in rows])
    weights = dict(zip(names, fitted.coef_[0].round(3).tolist(), strict=True))
    return Logistic(weights=weights, bias=round(fitted.intercept_[0], 3))


def conditional(questions: Sequence[tuple[Sequence[Features], int]]) -> Logistic:
    """A conditional logit, from each question's alternatives and the place of the right one."""
    names = list(questions[0][0][0])
    # Against the right alternative, so that its own score is zero.
    tables = [np.array([[float(each[name]) for name in names] for each in own]) for own, _ in questions]
    tables = [table - table[right] for table, (_, right) in zip(tables, questions, strict=True)]

    def loss(weights: np.ndarray) -> float:
        return sum(np.logaddexp.reduce(table @ weights) for table in tables) + weights @ weights / 2

    fitted = minimize(loss, np.zeros(len(names))).x
    return Logistic(weights=dict(zip(names, fitted.round(3).tolist(), strict=True)))


def save(name: str, model: Logistic) -> None:
    models = MODELS.validate_json(weights_file().read_bytes()) | {name: model}
    # One weight a line, so that two fits can be merged.
    weights_file().write_bytes(MODELS.dump_json(dict(sorted(models.items())), indent=1) + b"\n")
    shipped.cache_clear()
    print(name, model)
