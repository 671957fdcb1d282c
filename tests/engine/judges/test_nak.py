import numpy as np
import pytest

from engine.features.nak import ALIGNMENT, SEMANTIC
from engine.judges.evaluation import evaluate_rows
from engine.judges.nak import NakJudge
from engine.judges.training import examples
from engine.verdict import Label
from tests.engine.judges import synthetic


def test_both_groups_of_features_beat_either_alone(judges):
    seen, unseen = examples(synthetic.rows(600, seed=4), "nak"), synthetic.rows(600, seed=5)
    both = evaluate_rows(judges.nak, "nak", unseen).accuracy
    for names in (ALIGNMENT, SEMANTIC):
        judge = NakJudge.fit(seen, names)
        assert judge.features == tuple(names)
        assert 0.55 < evaluate_rows(judge, "nak", unseen).accuracy < both


def test_the_l1_penalty_drops_features_that_say_nothing(judges):
    weights = np.array([plane[:-1] for plane in judges.nak.planes.values()])
    telling = np.isin(judges.nak.features, [*ALIGNMENT[:2], SEMANTIC[0]])
    assert (weights[:, ~telling] == 0).any()
    assert np.abs(weights[:, telling]).max(axis=0).min() > 0.5


def test_a_rare_label_is_not_drowned():
    labels = (Label.SUPPORTED, Label.REFUTED)
    # These features cannot tell the two labels apart, so an unbalanced fit would never say the rare one.
    judge = NakJudge.fit(examples(synthetic.rows(1000, 6, labels + labels[1:] * 8), "nak"), ALIGNMENT)
    figures = evaluate_rows(judge, "nak", synthetic.rows(400, 7, labels))
    assert figures.labels[Label.SUPPORTED].recall == pytest.approx(0.5, abs=0.25)
