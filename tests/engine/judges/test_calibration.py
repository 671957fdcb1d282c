import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from engine.judges.calibration import FOLDS, Calibration, Scaler, folds, out_of_fold
from engine.judges.judge import Example
from engine.verdict import Label


def test_standardising_copes_with_a_constant_feature():
    scaler = Scaler.fit(np.array([[1.0, 0.1], [5.0, 0.1]]))
    assert scaler.standardise(np.array([7.0, 0.1])).tolist() == [2, 0]


@pytest.mark.parametrize("labels", [list(Label), [Label.SUPPORTED, Label.REFUTED]])
def test_calibration_finds_the_odds_that_the_labels_were_drawn_with(labels):
    random = np.random.default_rng(0)
    scores = random.normal(size=(4000, len(labels)))
    drawn = (2 * scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    calibration = Calibration.fit(scores, [Example({}, labels[each]) for each in drawn])
    probabilities = calibration.probabilities(np.eye(len(labels))[0])
    assert probabilities[labels[0]] == pytest.approx(np.e**2 / (np.e**2 + len(labels) - 1), abs=0.03)
    assert sum(probabilities[label] for label in labels) == pytest.approx(1)
    assert calibration.probabilities(1e6 * np.eye(len(labels))[1])[labels[1]] == 1


@given(st.lists(st.tuples(st.sampled_from(Label), st.sampled_from("abcdefghijkl")), min_size=1))
def test_a_statements_examples_share_a_fold_and_the_folds_are_even(drawn):
    dealt = folds([Example({}, label, key=key) for label, key in drawn])
    placed = {(key, fold) for (_, key), fold in zip(drawn, dealt, strict=True)}
    assert len(placed) == len({key for _, key in drawn})
    assert np.ptp(np.bincount([fold for _, fold in placed], minlength=FOLDS)) <= 1


def test_margins_come_from_fits_that_did_not_see_the_statement():
    """The labels are noise, which this model learns by heart, and each statement is there twice."""
    random = np.random.default_rng(0)
    values, side = np.tile(random.normal(size=(200, 5)), (2, 1)), np.tile(random.random(200) < 0.5, 2)
    examples = [Example({}, list(Label)[each], key=str(at % 200)) for at, each in enumerate(side.tolist())]
    model = SVC(C=100, gamma=5)
    assert np.mean((out_of_fold(model, values, side, examples) > 0) == side) < 0.65
    assert model.fit(values, side).score(values, side) == 1
