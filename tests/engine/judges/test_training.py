from dataclasses import replace

import pytest

from engine.errors import FileError, SetupError
from engine.judges import training
from engine.judges.evaluation import evaluate_rows
from engine.judges.judge_file import NAMES
from engine.verdict import Label
from tests.engine.judges import synthetic


@pytest.mark.parametrize("name", NAMES)
def test_each_judge_learns_and_knows_how_sure_to_be(judges, name):
    figures = evaluate_rows(judges[name], name, synthetic.rows(1500, seed=8))
    assert figures.accuracy > 0.8
    assert figures.reliability_all.error < 0.05


@pytest.mark.parametrize("name", NAMES)
def test_no_evidence_is_no_verdict_and_a_missing_feature_is_an_error(judges, name):
    assert judges[name].decide({}).label is Label.NOT_ENOUGH_EVIDENCE
    with pytest.raises(SetupError, match="needs the feature"):
        judges[name].decide({"another": 1.0})


@pytest.mark.parametrize("other", [Label.REFUTED, Label.NOT_ENOUGH_EVIDENCE])
def test_two_labels_are_enough(other):
    labels = (Label.SUPPORTED, other)
    judges = training.fit(synthetic.rows(200, 9, labels))
    for name in NAMES:
        assert evaluate_rows(judges[name], name, synthetic.rows(200, 10, labels)).accuracy > 0.85


def test_a_judge_that_never_saw_a_refutation_gives_none():
    judges = training.fit(synthetic.rows(60, 9, (Label.SUPPORTED, Label.NOT_ENOUGH_EVIDENCE)))
    for name in NAMES:
        assert evaluate_rows(judges[name], name, synthetic.rows(90, 10)).labels[Label.REFUTED].recall == 0


def test_the_order_of_the_rows_does_not_change_the_fit(others):
    assert training.fit(synthetic.rows(45, seed=2)[::-1]).version == others[0].version != others[1].version


def test_rows_without_evidence_teach_only_how_sure_to_be_without_any(others):
    blank = [replace(row, features={}) for row in synthetic.rows(9, seed=14)]
    judges = training.fit(synthetic.rows(45, seed=2) + blank)
    for name in NAMES:
        assert judges[name].decide({}).confidence == (3 + 1) / (9 + 1)
        assert judges[name].model_copy(update={"empty_confidence": 1.0}) == others[0][name]


def test_five_statements_of_each_label_are_the_least():
    assert training.fit(synthetic.rows(15, seed=11)).language == "en"
    with pytest.raises(FileError, match="4 not_enough_evidence, 5 refuted"):
        training.fit(synthetic.rows(14, seed=11))


@pytest.mark.parametrize("count", [0, 30])
def test_one_label_or_none_is_refused(count):
    with pytest.raises(FileError, match="two labels or more"):
        training.fit(synthetic.rows(count, 12, (Label.SUPPORTED,)))


def test_languages_are_not_mixed():
    rows = synthetic.rows(30, seed=13)
    with pytest.raises(FileError, match=r"mix en .*, ja "):
        training.fit([*rows, replace(rows[0], language="ja")])


def test_nak_learns_from_sets_of_three_labels_and_from_settled_rows():
    whole = synthetic.rows(3, seed=9)
    partial, settled = ([replace(row, group=group) for row in whole[:2]] for group in ("quiz", ""))
    assert training.three_way(whole + partial + settled) == whole + settled
    assert training.three_way(partial) == partial
