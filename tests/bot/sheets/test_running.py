import asyncio
import os
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from bot.log import Asker, InputKind, Log
from bot.sheets.running import IN_FLIGHT, Request, run_sheet
from engine import languages
from engine.article import Article
from engine.errors import SetupError, SourceError, StatementError
from engine.settings import Settings
from engine.sources.library import library_in
from tests.bot.sheets.files import MOON, NILE, ULM, read
from tests.bot.verdicts import verdict

SHEET = f"{NILE}\n{MOON}\n{ULM}\n"
ROWS = [f"The bridge opened in {1900 + number}." for number in range(2 * IN_FLIGHT)]
LONG = "\n".join(ROWS)


class Interrupted(BaseException):
    pass


class Failing:
    """A checker that raises what `failures` holds for a statement, once."""

    def __init__(self):
        self.settings, self.source, self.judge = Settings(), "library", "svm"
        self.version, self.failures, self.checked, self.down = "version-1", {}, [], set()
        self.judges = SimpleNamespace(live=lambda language: self)

    async def check(self, statement, **options):
        self.checked.append(statement)
        if statement in self.failures:
            raise self.failures.pop(statement)
        return verdict(statement, judge_version=self.version, outage=statement in self.down)


@pytest.fixture
async def log(home):
    async with Log(home) as log:
        yield log


@pytest.fixture
def checker():
    return Failing()


@pytest.fixture
def run(checker, log):
    async def run(text=SHEET, request=None, **options):
        checker.checked = []
        return await run_sheet(read(text, "quiz.txt"), checker, log, request or Request(), **options)

    return run


@pytest.fixture
async def interrupted(run, checker):
    checker.failures = {ULM: Interrupted()}
    with pytest.raises(Interrupted):
        await run()


@pytest.mark.parametrize("failure", [StatementError("No subject."), ZeroDivisionError()])
async def test_the_rest_go_on_after_a_bad_row_and_are_logged(run, checker, log, failure):
    checker.failures = {MOON: failure}
    first, bad, last = await run()
    assert (bad.item.number, bad.result, bool(bad.error)) == ("2", None, True)
    logged = await log.checks.get(last.check_id)
    assert (logged.result, logged.kind) == (last.result, InputKind.SHEET)
    assert first.check_id != last.check_id


async def test_an_interrupted_run_resumes_and_a_finished_one_starts_afresh(interrupted, run, checker):
    outcomes = await run()
    assert checker.checked == [ULM]
    assert [(each.result.statement, each.resumed) for each in outcomes] == [
        (NILE, True),
        (MOON, True),
        (ULM, False),
    ]
    await run()
    assert checker.checked == [NILE, MOON, ULM]


async def test_after_an_outage_only_the_missed_rows_are_checked(run, checker):
    checker.failures = {MOON: SourceError("Down.")}
    await run()
    assert not any(outcome.error for outcome in await run())
    assert checker.checked == [MOON]


@pytest.mark.parametrize(
    "change",
    [
        {"text": SHEET.replace("Ulm", "Bonn")},
        {"request": Request(judge="nak")},
        {"request": Request(language="ja")},
        {"request": Request(asker=Asker(server=7))},
    ],
)
async def test_another_sheet_or_request_reuses_nothing(interrupted, run, checker, change):
    await run(**change)
    assert len(checker.checked) == 3


@pytest.mark.parametrize(
    ("name", "value"), [("version", "retrained"), ("source", "sample"), ("judge", "lwf")]
)
async def test_another_judge_or_source_reuses_nothing(interrupted, run, checker, name, value):
    setattr(checker, name, value)
    await run()
    assert len(checker.checked) == 3


async def test_a_changed_library_reuses_nothing(interrupted, run, checker, home):
    library_in(home).replace("notes", [Article("Nile", NILE)], languages.load("en"))
    await run()
    assert len(checker.checked) == 3


async def test_an_old_run_is_forgotten(interrupted, run, checker, home):
    os.utime(next((home / "unfinished").iterdir()), (0, 0))
    await run()
    assert len(checker.checked) == 3


async def test_an_entry_that_was_cut_short_is_checked_again(interrupted, run, checker, home):
    (journal,) = (home / "unfinished").iterdir()
    journal.write_bytes(journal.read_bytes()[:-1])
    await run()
    assert checker.checked == [MOON, ULM]


async def test_others_get_a_turn_between_rows(run, checker):
    turn, check = asyncio.Lock(), checker.check

    async def within_a_turn(statement, **options):
        assert turn.locked()
        await asyncio.sleep(0)
        return await check(statement)

    async def other():
        async with turn:
            return len(checker.checked)

    others = []

    @asynccontextmanager
    async def gate():
        async with turn:
            others.append(asyncio.create_task(other()))
            yield

    checker.check = within_a_turn
    assert all(outcome.result for outcome in await run(LONG, gate=gate))
    assert len(others) == len(ROWS)
    assert await others[0] <= IN_FLIGHT


@pytest.fixture
def under_way(checker):
    """A row waits until its future, which is put here, is given a result."""
    rows, check = asyncio.Queue(), checker.check

    async def held(statement, **options):
        await rows.put(release := asyncio.get_running_loop().create_future())
        await release
        return await check(statement)

    checker.check = held
    return rows


async def test_rows_overlap_and_are_logged_and_shown_in_order(run, checker, under_way):
    shown = []

    async def progress(outcome):
        shown.append((outcome.result.statement, outcome.check_id))

    running = asyncio.create_task(run(LONG, progress=progress))
    for _ in range(len(ROWS) // IN_FLIGHT):
        releases = [await under_way.get() for _ in range(IN_FLIGHT)]
        assert under_way.empty()
        for release in reversed(releases):
            release.set_result(None)
    await running
    assert checker.checked[:IN_FLIGHT] == ROWS[:IN_FLIGHT][::-1]
    assert shown == [(row, number) for number, row in enumerate(ROWS, start=1)]


async def test_cancelling_stops_every_row_under_way_and_keeps_those_that_were_shown(run, checker, under_way):
    shown = asyncio.Queue()
    running = asyncio.create_task(run(LONG, progress=shown.put))
    (await under_way.get()).set_result(None)
    await shown.get()
    releases = [await under_way.get() for _ in range(IN_FLIGHT)]
    running.cancel()
    await asyncio.wait([running])
    assert all(release.cancelled() for release in releases)

    del checker.check
    await run(LONG)
    assert checker.checked == ROWS[1:]


@pytest.mark.parametrize("source", ["auto", "wikipedia"])
async def test_wikipedia_is_not_used_without_a_contact(run, checker, source):
    checker.source = source
    with pytest.raises(SetupError, match="EXAMCHECK_WIKIPEDIA__CONTACT"):
        await run()
    assert checker.checked == []


async def test_a_report_that_cannot_be_written_loses_no_work(run, checker):
    async def deliver(outcomes):
        raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        await run(deliver=deliver)
    assert all(outcome.resumed for outcome in await run())


async def test_a_verdict_reached_in_an_outage_is_checked_again(run, checker):
    checker.down = {MOON}
    await run()
    checker.down = set()
    assert not any(outcome.result.outage for outcome in await run())
    assert checker.checked == [MOON]


async def test_a_sheet_that_differs_in_case_reuses_nothing(interrupted, run, checker):
    await run(SHEET.replace("Nile", "NILE"))
    assert len(checker.checked) == 3
