"""Which settled labels reach the fit, and that each of the others is counted."""

import asyncio
import time
from dataclasses import replace

import pytest

from bot.feedback import retraining
from bot.feedback.retraining import report_lines
from bot.feedback.training_rows import lacking_row
from bot.log import Asker, InputKind, Log
from engine.article import Origin
from engine.errors import SourceError
from engine.judges.rows import TrainingRow
from engine.judges.shipped import ship, shipped_rows
from engine.judges.store import JudgeStore
from engine.judges.svm import teachable
from engine.verdict import Label
from tests.bot.judges import distinct_rows
from tests.bot.verdicts import QUOTED, verdict

SHIPPED = 200


class Replay:
    """Measures every statement as one of the shipped rows."""

    source = "auto"

    def __init__(self, store, row):
        self.judges = store
        self.row = row

    async def measure(self, statement, label, *, language):
        if statement.startswith("Unreachable"):
            raise SourceError("Wikipedia is down.")
        return replace(self.row, label=label, key=statement)


@pytest.fixture(scope="module")
def few_shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    ship(distinct_rows()[:SHIPPED], folder)
    return folder


@pytest.fixture
def checker(home, few_shipped):
    row = next(
        row for row in shipped_rows(few_shipped, "en") if row.label is Label.SUPPORTED and teachable(row)
    )
    return Replay(JudgeStore(home, shipped=few_shipped), row)


@pytest.fixture
async def log(home):
    async with Log(home) as log:
        yield log


async def settled(log, result, provenance=InputKind.COMMAND, person=None, server=None, reviewer=None):
    check_id = await log.record(result, provenance, Asker(person, server))
    await log.labels.settle(check_id, Label.SUPPORTED, reviewer)
    return check_id


def used(report):
    return report.outcome.fitted + report.outcome.kept_out


@pytest.mark.parametrize(
    ("shared", "allowed"), [({"server": 1}, 20), ({"person": "ann"}, 10), ({"reviewer": "ann"}, 10), ({}, 25)]
)
async def test_a_servers_and_a_persons_share_is_capped(log, checker, shared, allowed):
    for number in range(25):
        await settled(log, verdict(f"Statement {number}."), **shared)
    (report,) = await retraining.retrain(log, checker)
    assert (used(report), report.capped) == (allowed, 25 - allowed)


async def test_only_a_typed_statement_with_evidence_is_ever_measured(log, checker):
    await settled(log, verdict("From a message."), InputKind.MESSAGE)
    await settled(log, verdict("From a sheet."), InputKind.SHEET)
    await settled(log, verdict("From notes.", evidence=(replace(QUOTED, origin=Origin.NOTES),)), server=1)
    await settled(log, verdict("No evidence.", label=Label.NOT_ENOUGH_EVIDENCE, evidence=()))
    typed = await settled(log, verdict("Typed."), InputKind.TERMINAL)

    (report,) = await retraining.retrain(log, checker)
    assert (report.labels, report.forbidden, report.unshown, used(report)) == (5, 3, 1, 1)
    assert [each.check.id for each in await log.labels.standing() if each.row] == [typed]


async def test_outdated_rows_are_computed_again_or_left_out_with_a_count(log, checker):
    old = replace(checker.row, provenance=replace(checker.row.provenance, features=0)).to_json()
    from_sample = verdict("Sampled.", evidence=(replace(QUOTED, origin=Origin.SAMPLE),))
    for result, row in (
        (verdict("One."), old),
        (verdict("Two."), "{}"),
        (verdict("Unreachable."), old),
        (from_sample, old),
    ):
        await log.labels.keep_row(await settled(log, result), Label.SUPPORTED, row)

    (first,) = await retraining.retrain(log, checker)
    assert (first.recomputed, first.missing, used(first)) == (2, 2, 2)
    assert "- left out, as the features are outdated or missing: 2" in report_lines(first)
    (second,) = await retraining.retrain(log, checker)
    assert (second.recomputed, used(second)) == (0, 2)


async def test_a_servers_300_labels_all_carry_over_to_new_features_however_slowly(log, checker, monkeypatch):
    monkeypatch.setattr(retraining, "SERVER_SHARE", 300 / SHIPPED)
    loop, measure, waited = asyncio.get_running_loop(), checker.measure, [0]
    clock = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + waited[0])

    async def slow(*arguments, **options):
        waited[0] += 10
        await loop.run_in_executor(None, int)
        return await measure(*arguments, **options)

    checker.measure = slow
    old = replace(checker.row, provenance=replace(checker.row.provenance, features=0)).to_json()
    for number in range(300):
        await log.labels.keep_row(
            await settled(log, verdict(f"Fact {number}."), server=1), Label.SUPPORTED, old
        )

    (report,) = await retraining.retrain(log, checker)
    assert (report.recomputed, report.missing, used(report)) == (300, 0, 300)
    stored = {TrainingRow.from_json(each.row).provenance for each in await log.labels.standing()}
    assert stored == {checker.row.provenance}


async def test_a_lasting_outage_is_not_waited_out_for_every_label(log, checker):
    await settled(log, verdict("Oldest."))
    for number in range(retraining.MOST_FAILURES):
        await settled(log, verdict(f"Unreachable {number}."))
    (report,) = await retraining.retrain(log, checker)
    assert (report.missing, used(report)) == (retraining.MOST_FAILURES + 1, 0)


async def test_a_check_made_while_wikipedia_was_down_never_trains(log, checker):
    check_id = await settled(log, verdict(outage=True))
    assert await lacking_row(log, check_id) is None
    (report,) = await retraining.retrain(log, checker)
    assert (report.outage, used(report)) == (1, 0)
    assert "- left out, as Wikipedia was down during the check: 1" in report_lines(report)
