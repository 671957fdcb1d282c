import pytest

from engine.judges import training
from engine.judges.evaluation import evaluate_rows
from engine.judges.svm import SvmJudge, proposals, teachable
from engine.verdict import Label
from tests.engine.judges import synthetic
from tests.engine.judges.synthetic import unread


@pytest.fixture(scope="module")
def judge():
    return SvmJudge.fit(training.examples(synthetic.rows(1500, seed=1), "svm"))


def test_it_withholds_the_models_misreadings_and_its_confidence_is_honest(judge):
    # Taken at its word, the synthetic model is wrong on 17% of the rows.
    score = evaluate_rows(judge, "svm", synthetic.rows(900, seed=2))
    assert score.wrong < 0.02
    assert score.right > 0.5
    assert score.reliability_shown.error < 0.05


def test_other_features_alone_never_give_a_verdict(judge):
    labels = {judge.decide(unread(row).features["svm"]).label for row in synthetic.rows(90, seed=3)}
    assert labels == {Label.NOT_ENOUGH_EVIDENCE}


def test_a_true_or_false_label_on_evidence_that_shows_nothing_teaches_nothing():
    true, false, untold = (unread(row) for row in synthetic.rows(3, seed=4))
    assert [teachable(row) for row in (true, false, untold)] == [False, False, True]
    assert training.teachable_rows([true, false]) == []
    assert training.teachable_rows([true, false, untold]) == [true, false, untold]


def test_more_caution_withholds_more(judge):
    rows = synthetic.rows(300, seed=5)
    bold, wary = (evaluate_rows(judge.model_copy(update={"caution": c}), "svm", rows) for c in (1, 500))
    assert wary.unanswered > bold.unanswered


@pytest.mark.parametrize("fault", ["agreement.symbol_differs", "agreement.value_conflicts"])
def test_another_symbol_or_figure_never_proposes_true(fault):
    read = {"entailment.entailed": 0.99}
    assert (proposals(read), proposals(read | {fault: 1})) == ([Label.SUPPORTED], [Label.NOT_ENOUGH_EVIDENCE])
