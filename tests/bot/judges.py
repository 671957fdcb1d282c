"""Shipped rows, and poor judges made from them, for tests of retraining."""

from dataclasses import replace
from functools import cache

from engine.judges import training
from engine.judges.calibration import FOLDS
from engine.judges.judge_file import NAMES
from engine.judges.shipped import ship, shipped_rows
from engine.judges.store import JudgeStore
from engine.models.cache import data_folder
from engine.verdict import Label


@cache
def distinct_rows():
    """One for each statement, in the order of their hashes, which mixes the data sets."""
    rows = {row.identity: row for row in shipped_rows(data_folder(), "en")}
    return [rows[identity] for identity in sorted(rows)]


def truths_for_a_fit(rows):
    usable = [row for row in rows if all(row.features[name] for name in NAMES)]
    return training.teachable_rows([row for row in usable if row.label is Label.SUPPORTED])[:FOLDS]


def mislabelled(rows):
    """The few truths that a fit needs, and the other rows, all called false."""
    truths, usable = truths_for_a_fit(rows), (row for row in rows if all(row.features.values()))
    return truths + [replace(row, label=Label.REFUTED) for row in usable if row not in truths]


def kept_out_truths():
    """The trial that judges who call everything false are sure to lose, whichever rows are shipped."""
    return [row for row in distinct_rows() if row.kept_out and row.label is Label.SUPPORTED]


def start_with_poor_judges(home, monkeypatch):
    """Makes them live, over shipped rows on which a retraining beats them. Gives their store."""
    shipped = home.parent / "shipped"
    ship([row for row in distinct_rows() if not row.kept_out][:800] + kept_out_truths(), shipped)
    monkeypatch.setattr("engine.judges.store.data_folder", lambda: shipped)
    store = JudgeStore(home)
    store.install(training.fit(mislabelled([row for row in distinct_rows() if not row.kept_out][:200])))
    return store
