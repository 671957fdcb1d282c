from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest

from engine.errors import SetupError
from engine.judges.evaluation import evaluate, evaluate_rows
from engine.judges.judge import Decision
from engine.judges.judge_file import NAMES, Judges
from engine.judges.retraining import Trial, retrain
from engine.judges.shipped import ship, shipped_rows
from engine.judges.store import JudgeStore
from engine.judges.svm import proposals
from engine.verdict import Label
from tests.engine.judges import synthetic

S, R, N = Label


@pytest.fixture
def weak_store(home, tmp_path):
    """Ships judges fitted on few rows, labelled as the entailment model says, a third of them muddled."""
    rows = synthetic.rows(900, seed=20)
    few = [replace(row, label=proposals(row.features["svm"])[0]) for row in rows if not row.kept_out][:60]
    muddled = [
        replace(row, features=other.features | {"svm": row.features["svm"]})
        for row, other in pairwise(few[:21])
    ]
    ship([*muddled, *few[20:], *(row for row in rows if row.kept_out)], tmp_path / "weak")
    return JudgeStore(home, shipped=tmp_path / "weak")


def test_a_weak_judge_improves_on_rows_that_it_never_saw(weak_store):
    weak = weak_store.live("en")
    outcome = retrain(weak_store, "en", synthetic.rows(400, seed=21))
    better = weak_store.live("en")
    assert outcome.installed
    assert (outcome.previous_version, outcome.version) == (weak.version, better.version)
    fresh = synthetic.rows(600, seed=22)
    for name in NAMES:
        before, after = (evaluate_rows(each[name], name, fresh) for each in (weak, better))
        assert outcome.judges[name].replaced
        assert after.accuracy > before.accuracy + 0.05
        assert after.wrong < before.wrong
    assert weak_store.rollback("en") == weak


def test_200_inverted_labels_leave_the_live_judges_no_worse(store, judges):
    outcome = retrain(store, "en", synthetic.inverted(synthetic.rows(200, 23, (S, R))))
    assert outcome.kept_out > 20
    assert any(each.shipped.new.accuracy < each.shipped.live.accuracy for each in outcome.judges.values())
    trusted = [row for row in shipped_rows(store.shipped, "en") if row.kept_out]
    for name in NAMES:
        before, after = (evaluate_rows(each[name], name, trusted) for each in (judges, store.live("en")))
        assert outcome.judges[name].shipped.live == before
        assert after.accuracy >= before.accuracy
        assert after.wrong <= before.wrong


def test_inverted_labels_cannot_win_by_outnumbering_the_shipped_ones_in_the_trial(store, judges):
    outcome = retrain(store, "en", synthetic.inverted(synthetic.rows(2000, 24, (S, R))))
    assert outcome.judges["nak"].overall.no_worse
    assert not outcome.installed
    assert store.live("en") == judges


@pytest.mark.parametrize("caution", [1000, 0], ids=["new is wrong more often", "new is less accurate"])
def test_a_new_judge_that_gains_on_one_measure_and_loses_on_the_other_is_refused(home, caution):
    store = JudgeStore(home)
    shipped = store.live("zh")
    svm = shipped.svm.model_copy(update={"caution": caution})
    store.install(Judges(**shipped.model_dump() | {"svm": svm}))

    trial = retrain(store, "zh", []).judges["svm"].shipped
    gains = trial.new.accuracy > trial.live.accuracy, trial.new.wrong < trial.live.wrong
    assert gains == (bool(caution), not caution)
    assert store.live("zh").svm == svm


def test_each_judge_is_replaced_on_its_own_merits(weak_store):
    weak = weak_store.live("en")
    misleading = [
        replace(row, features=row.features | {"nak": other.features["nak"]})
        for row, other in zip(synthetic.rows(400, 25), synthetic.rows(400, 26, (R, N, S)), strict=True)
    ]
    retrain(weak_store, "en", misleading)
    assert weak_store.live("en").nak == weak.nak
    assert weak_store.live("en").lwf != weak.lwf


def test_rows_that_must_not_teach_are_counted_and_change_nothing(store, judges):
    rows = synthetic.rows(60, seed=27)
    old = [replace(row, provenance=replace(row.provenance, features=0)) for row in rows[:7]]
    unseen = [synthetic.unread(row) for row in synthetic.rows(13, 28, (S, R))]
    kept_out = [row for row in rows[20:] if row.kept_out]
    outcome = retrain(store, "en", [*old, replace(rows[0], language="ja"), *unseen, *kept_out, *kept_out[:2]])
    assert (outcome.outdated, outcome.unteachable, outcome.repeated) == (8, 13, 2)
    assert (outcome.fitted, outcome.kept_out) == (0, len(kept_out))
    for each in outcome.judges.values():
        assert each.overall.new == each.overall.live
        assert each.overall.new.count == each.shipped.new.count + len(kept_out)
        assert not each.replaced
    assert (outcome.installed, outcome.version) == (False, judges.version)
    with pytest.raises(SetupError, match="nothing to undo"):
        store.rollback("en")


@pytest.mark.parametrize(
    ("said", "no_worse"),
    [((S, N, N), True), ((S, S, N), True), ((S, S, R), False), ((N, N, N), False)],
    ids=["equal", "better", "more accurate but wrong more often", "never wrong but less accurate"],
)
def test_no_worse_takes_both_accuracy_and_wrong_answers(said, no_worse):
    live, new = (evaluate((S, Decision(label, 0.9)) for label in each) for each in ((S, N, N), said))
    assert Trial(live, new).no_worse is no_worse


def test_with_no_labels_the_real_shipped_judges_stay(home):
    assert not retrain(JudgeStore(home), "zh", []).installed


def test_one_retraining_at_a_time(store):
    with store.locked(), ThreadPoolExecutor() as pool, pytest.raises(SetupError, match="being retrained"):
        pool.submit(retrain, store, "en", []).result()


def test_judges_with_their_own_vectors_have_nothing_to_be_compared_on(home, shipped, judges):
    own = replace(judges.provenance, vectors="mine")
    store = JudgeStore(home, lambda language: own, shipped)
    store.install(judges.model_copy(update={"provenance": own}))
    with pytest.raises(SetupError, match="No shipped rows"):
        retrain(store, "en", [])
