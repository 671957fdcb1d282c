import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.judges.calibration import Calibration, Scaler, out_of_fold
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
def test_scores_come_back_in_order_from_fits_that_did_not_see_the_statement(drawn):
    examples = [Example({}, label, key=key) for label, key in drawn]
    keys = np.array([example.key for example in examples])

    def score(seen, unseen):
        assert not set(keys[seen]) & set(keys[unseen])
        return np.flatnonzero(unseen)[:, np.newaxis]

    assert out_of_fold(examples, score)[:, 0].tolist() == list(range(len(examples)))
