import pytest
from pydantic import ValidationError

from engine.features.mig import TERMS
from engine.judges.lwf import LwfJudge
from engine.verdict import Label


@pytest.mark.parametrize(
    ("terms", "label"),
    [
        ((1, 1, 0, 0, 0), Label.SUPPORTED),
        ((1, 1, 0.01, 0, 0), Label.NOT_ENOUGH_EVIDENCE),
        ((0, 0, 0.99, 0, 0), Label.NOT_ENOUGH_EVIDENCE),
        ((-2, 0, 0, 1, 2), Label.REFUTED),
    ],
)
def test_a_score_on_a_threshold_is_a_verdict(judges, terms, label):
    judge = judges.lwf.model_copy(update={"weights": (2, 1, -1, 2, 0.5), "t1": 3, "t2": -1})
    assert judge.decide(dict(zip(TERMS, terms, strict=True))).label is label


def test_a_score_of_nothing_is_no_verdict(judges):
    assert judges.lwf.decide(dict.fromkeys(TERMS, 0.0)).label is Label.NOT_ENOUGH_EVIDENCE
    with pytest.raises(ValidationError, match="t2"):
        LwfJudge.model_validate(judges.lwf.model_dump() | {"t2": 0.0})


def test_the_term_that_tells_true_from_false_weighs_most(judges):
    assert max(judges.lwf.weights, key=abs) == judges.lwf.weights[0] > 0
