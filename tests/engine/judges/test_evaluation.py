import json
from dataclasses import asdict

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.judges.evaluation import Bin, LabelScore, evaluate
from engine.judges.judge import Decision
from engine.verdict import Label

S, R, N = Label
RESULTS = [
    (S, Decision(S, 1.0)),
    (S, Decision(S, 0.9)),
    (S, Decision(N, 0.5)),
    (S, None),
    (R, Decision(R, 0.75)),
    (R, Decision(S, 0.95)),
    (N, Decision(R, 0.75)),
    (N, Decision(N, 0.5)),
]


def test_worked_figures():
    figures = evaluate(RESULTS)
    assert (figures.count, figures.refused, figures.accuracy) == (8, 1, 4 / 8)
    assert (figures.right, figures.wrong, figures.unanswered) == (3 / 8, 2 / 8, 3 / 8)
    assert figures.labels[S] == LabelScore(precision=2 / 3, recall=2 / 4, f1=4 / 7, count=4)
    assert figures.macro_f1 == approx((4 / 7 + 1 / 2 + 1 / 2) / 3)
    assert figures.confusion[S] == {S: 2, R: 0, N: 1, "refused": 1}
    assert json.loads(json.dumps(asdict(figures)))["confusion"]["refuted"]["supported"] == 1


def test_worked_calibration():
    figures = evaluate(RESULTS)
    assert figures.reliability_shown.bins == (
        Bin(0.7, 0.8, 2, 0.75, 0.5),
        Bin(0.9, 1.0, 3, approx(0.95), approx(2 / 3)),
    )
    assert figures.reliability_shown.error == approx((0.5 + 0.85) / 5)
    assert figures.reliability_all.error == approx((0.5 + 0.85) / 7)


def test_two_labels_take_either_other_verdict_for_n():
    figures = evaluate(RESULTS, two_label=True)
    assert figures.confusion == {"Y": {"Y": 2, "N": 1, "refused": 1}, "N": {"Y": 1, "N": 3, "refused": 0}}
    assert (figures.accuracy, figures.wrong) == (5 / 8, 1 / 8)
    assert figures.macro_f1 == approx((4 / 7 + 3 / 4) / 2)


def test_nothing_to_score():
    assert evaluate([]).accuracy == evaluate([(S, None)]).reliability_all.error == 0


@given(st.lists(st.tuples(st.sampled_from(Label), st.sampled_from([*Label, None])), min_size=1))
def test_every_statement_is_counted_once(pairs):
    figures = evaluate((truth, said and Decision(said, 0.5)) for truth, said in pairs)
    assert figures.accuracy == approx(sum(truth is said for truth, said in pairs) / len(pairs))
    assert sum(sum(row.values()) for row in figures.confusion.values()) == len(pairs)
    assert figures.right + figures.wrong + figures.unanswered == approx(1)
