"""Checks a sheet, a few items at a time, and takes up an interrupted run where it stopped."""

import asyncio
import hashlib
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.log import Asker, Check, InputKind, Log
from bot.presentation import asked, shown
from bot.settings import require_contact
from bot.sheets.outcome import Outcome
from bot.sheets.sheet import Item, ItemType, Sheet
from engine.documents.keys import folded
from engine.errors import ExamcheckError, OpenQuestionError, SetupError, SourceError, StatementError
from engine.saving import writing
from engine.sources.library import library_in
from engine.verdict import Essay, Form, JudgeName, LanguageCode, Result, ShortAnswer

if TYPE_CHECKING:
    from engine import Checker

IN_FLIGHT = 4
"""Items under way at once, so that some are searched for while others are computed."""
KEPT_DAYS = 7
"""How long an unfinished run can be taken up again."""

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """Who asks, and what `Checker.check` is told."""

    judge: JudgeName | None = None
    language: LanguageCode | None = None
    default_language: LanguageCode | None = None
    notes: str | None = None
    asker: Asker = field(default_factory=Asker)


class Journal:
    """Which items of an unfinished run are done. It holds only ids in the log, and no text."""

    def __init__(self, home: Path, circumstances: object) -> None:
        """A run resumes only under equal `circumstances`."""
        self._path = home / "unfinished" / hashlib.sha256(ascii(circumstances).encode()).hexdigest()

    def open(self) -> dict[int, int]:
        """The check id of each item that is done, by the item's place."""
        with writing(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            for path in self._path.parent.iterdir():
                if _is_stale(path):
                    path.unlink(missing_ok=True)
            text = self._path.read_bytes() if self._path.exists() else b""
        # An entry that a crash cut short lacks its closing semicolon.
        entries = (line.removesuffix(b";").split() for line in text.splitlines() if line.endswith(b";"))
        return {int(each[0]): int(each[1]) for each in entries if len(each) == 2 and b"".join(each).isdigit()}

    def add(self, place: int, check_id: int) -> None:
        with writing(self._path), self._path.open("ab") as file:
            file.write(b"\n%d %d;" % (place, check_id))

    def finish(self) -> None:
        with writing(self._path):
            self._path.unlink(missing_ok=True)


async def run_sheet(
    sheet: Sheet,
    checker: "Checker",
    log: Log,
    request: Request,
    progress: Callable[[Outcome], Awaitable[object]] | None = None,
    gate: Callable[[], AbstractAsyncContextManager[object]] = nullcontext,
    deliver: Callable[[list[Outcome]], Awaitable[object]] | None = None,
) -> list[Outcome]:
    """An outcome for each item. They are logged, and given to `progress`, in the sheet's order.

    `gate` is entered around each check, so that other work can take its turn. The run can be taken up
    again until `deliver` has returned, so a report that is not written loses no work.
    """
    if any(item.premise is None and not item.fault for item in sheet.items):
        require_contact(checker.settings, checker.source)
    journal = await asyncio.to_thread(_journal, sheet, checker, request)
    done = await asyncio.to_thread(journal.open)

    async def checked(place: int, item: Item) -> Outcome:
        if item.fault:
            return Outcome(item, error=item.fault)
        if place in done and (recalled := await _recalled(item, done[place], checker, log)):
            return recalled
        async with gate():
            return await _attempt(item, checker, request)

    async def logged(place: int, outcome: Outcome) -> Outcome:
        if outcome.result is None or outcome.resumed:
            return outcome
        kind = InputKind.SHEET if outcome.item.premise is None else InputKind.PAIR
        check_id = await log.record(outcome.result, kind, request.asker)
        if not _is_provisional(outcome):
            await asyncio.to_thread(journal.add, place, check_id)
        check = await log.checks.get(check_id)
        return _outcome(outcome.item, check) if check else replace(outcome, check_id=check_id)

    async def started(place: int, item: Item) -> dict[int, Outcome]:
        """By place in the journal: the item's own check, and any answer that it wants beside its key."""
        found = {place: await checked(place, item)}
        if item.wants_answer and item.is_claim and not _was_cut_off(found[place]):
            beside = len(sheet.items) + place
            found[beside] = await checked(beside, replace(item, key=None))
        return found

    outcomes = []
    tasks = (asyncio.create_task(started(*each)) for each in enumerate(sheet.items))
    window = deque(islice(tasks, IN_FLIGHT))
    try:
        while window:
            found = await window.popleft()
            window.extend(islice(tasks, 1))
            outcomes.append(_joined(*[await logged(*each) for each in found.items()]))
            if progress:
                await progress(outcomes[-1])
    finally:
        for task in window:
            task.cancel()
        await asyncio.gather(*window, return_exceptions=True)
    if deliver:
        await deliver(outcomes)
    if not any(map(_is_provisional, outcomes)):
        await asyncio.to_thread(journal.finish)
    return outcomes


def _joined(outcome: Outcome, answered: Outcome | None = None) -> Outcome:
    if not (answered and isinstance(answered.result, ShortAnswer)):
        return outcome
    # A key that makes no claim leaves the answer standing alone.
    return (
        replace(outcome, answer=answered.result) if outcome.result else replace(answered, item=outcome.item)
    )


def _was_cut_off(outcome: Outcome) -> bool:
    return isinstance(outcome.error, SourceError | SetupError)


def _is_provisional(outcome: Outcome) -> bool:
    """After an outage the run is not over: the next one does just the items that it touched."""
    return _was_cut_off(outcome) or bool(outcome.result and outcome.result.outage)


def _journal(sheet: Sheet, checker: "Checker", request: Request) -> Journal:
    settings = checker.settings
    libraries = [library_in(settings.home, scope).collections() for scope in (None, request.notes)]
    sources = (checker.source, settings.wikipedia.api_url, libraries)
    return Journal(settings.home, (sheet.items, request, request.judge or checker.judge, sources))


async def _recalled(item: Item, check_id: int, checker: "Checker", log: Log) -> Outcome | None:
    """None if the check has been deleted since, or the judges have been retrained."""
    check = await log.checks.get(check_id)
    if check is None:
        return None
    live = await asyncio.to_thread(checker.judges.live, check.result.language)
    # The id of a deleted check may have been given to another.
    text = folded(asked(check.result))
    same = folded(str(item.key)) in text if item.is_claim else folded(item.text) == text
    current = same and check.result.judge_version == live.version
    return replace(_outcome(item, check), resumed=True) if current else None


def _outcome(item: Item, check: Check) -> Outcome:
    result = shown(check) if isinstance(check.result, Essay) else check.result
    return Outcome(item, result, check.id, correction=check.correction)


async def _attempt(item: Item, checker: "Checker", request: Request) -> Outcome:
    try:
        return Outcome(item, await _result(item, checker, request))
    except ExamcheckError as error:
        return Outcome(item, error=error)
    except Exception:
        _logger.exception("Checking row %d of a sheet failed", item.row)
        return Outcome(item, error=ExamcheckError("A fault in examcheck stopped this check."))


async def _result(item: Item, checker: "Checker", request: Request) -> Result:
    judge = request.judge
    where: dict[str, Any] = {
        name: getattr(request, name) for name in ("language", "default_language", "notes")
    }
    if item.premise is not None:
        return await checker.entail(item.premise, item.text, judge=judge, language=request.language)
    if item.options:
        answer = await checker.choose(item.text, item.options, judge=judge, **where)
        if answer.form is Form.ONE and item.kind is not ItemType.SEVERAL and isinstance(item.key, tuple):
            raise StatementError('Begin it with "Match" or "Put in order", so that it is read as its key is.')
        return answer
    if item.is_claim:
        return await checker.audit(item.text, str(item.key), **where)
    if item.kind is ItemType.ESSAY:
        return await checker.proofread(item.text, judge=judge, **where)
    if item.kind is ItemType.STATEMENT:
        with suppress(OpenQuestionError):
            return await checker.check(item.text, judge=judge, **where)
    return await checker.ask(item.text, **where)


def _is_stale(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime > KEPT_DAYS * 24 * 3600
    except FileNotFoundError:  # Another run has just finished.
        return False
