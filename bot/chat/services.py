"""What the commands share, and the way of a single statement or question to the engine."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypedDict

import discord

from bot.chat.corrections import Corrections
from bot.chat.limits import FairQueue, RateLimit, TryLaterError
from bot.chat.tasks import Tasks
from bot.log import Asker, Check, InputKind, Log, Person
from bot.settings import BotSettings
from engine.errors import ExamcheckError
from engine.question import Question
from engine.questions.kinds import plan
from engine.sharing import Shared
from engine.sources.library import Library, library_in
from engine.verdict import Essay, JudgeName, Kind, LanguageCode, Result, Verdict

if TYPE_CHECKING:
    from engine import Checker

PATIENCE_SECONDS = 10 * 60
"""Leaves time to say so within the 15 minutes for which Discord accepts a reply."""

logger = logging.getLogger(__name__)


class Place(TypedDict):
    """What the checker is told about the server in which it is asked."""

    default_language: LanguageCode | None
    notes: str | None


@dataclass(frozen=True)
class Submission:
    """Equal ones under way get one result, and take one place in the queue: the first asker's."""

    subject: str | Question
    judge: JudgeName | None = None
    language: LanguageCode | None = None
    notes_only: bool = False
    kind: Kind | None = None
    """What a few bare words are taken for. Otherwise the kind is worked out from the text."""
    default_language: LanguageCode | None = None
    notes: str | None = None
    notes_edition: int = 0
    person: Person | None = field(default=None, compare=False)


class Services:
    def __init__(self, client: discord.Client, settings: BotSettings, checker: "Checker", log: Log) -> None:
        self._client, self.settings, self.checker, self.log = client, settings, checker, log
        self.rate_limit = RateLimit(settings.discord.checks_per_minute)
        self.notice_limit = RateLimit(1)
        self.queue = FairQueue(settings.discord.concurrent_checks, settings.discord.queue_size)
        self.corrections = Corrections(client, log, checker, self.queue)
        self.tasks = Tasks()
        self.retraining = asyncio.Lock()
        self._shared = Shared(self._compute)
        self._notes_edition = 0
        self._notes_lock = asyncio.Lock()

    @property
    def operators(self) -> set[int]:
        application = self._client.application
        if self.settings.discord.operators or application is None:
            return set(self.settings.discord.operators)
        if team := application.team:
            return {each.id for each in team.members if each.role is not discord.TeamMemberRole.read_only}
        return {application.owner.id}

    def notes(self, server: int) -> Library:
        return library_in(self.settings.home, _scope(server))

    @asynccontextmanager
    async def changing_notes(self) -> AsyncIterator[None]:
        """One change at a time. A later check shares nothing with an earlier one."""
        async with self._notes_lock:
            try:
                yield
            finally:
                self._notes_edition += 1

    async def place(self, asker: Asker) -> Place:
        server = await self.log.servers.get(asker.server)
        return Place(default_language=server.language, notes=_scope(asker.server) if asker.server else None)

    async def submit(self, asker: Asker, submission: Submission, origin: InputKind) -> Check:
        """Limited, queued, shared and logged."""
        self.tasks.will_store(asker)
        place = await self.place(asker)
        submission = await self._charged(replace(submission, **place, person=asker.person))
        server = asker.server
        if submission.notes_only and not (server and await asyncio.to_thread(self.notes(server).has_notes)):
            raise ExamcheckError(
                "There are no notes here to read. Leave out notes_only, or have a manager use /notes add."
            )
        submission = replace(submission, notes_edition=self._notes_edition)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                result = await self._shared(submission)
        except TimeoutError as error:
            raise TryLaterError("The check took too long. Try again later.") from error
        check_id = await self.log.record(result, origin, asker)
        facts = {"check": check_id, **_found(result), "judge": result.judge, "seconds": result.seconds}
        logger.info("checked", extra={"facts": facts})
        return await self.log.checks.require(check_id)

    async def _charged(self, submission: Submission) -> Submission:
        """With its kind. An essay costs a check for each sentence, and all else one, even if refused."""
        cost = 1
        try:
            text = submission.subject
            if isinstance(text, Question):
                return submission
            languages = (submission.language, submission.default_language)
            planned = await asyncio.to_thread(plan, text, *languages)
            if planned.kind is Kind.ESSAY:
                cost = max(cost, planned.checks)
            if planned.kind is Kind.OPEN:
                return replace(submission, subject=planned.text, kind=Kind.OPEN)
            bare = planned.kind is Kind.STATEMENT and not text.rstrip().endswith(tuple(".?。？"))
            return submission if bare else replace(submission, kind=planned.kind)
        finally:
            self.rate_limit.spend(submission.person, cost)

    async def _compute(self, submission: Submission) -> Result:
        subject, checker = submission.subject, self.checker
        options = {
            name: getattr(submission, name)
            for name in ("language", "notes_only", "default_language", "notes")
        }
        # An essay is many checks, so like a sheet it must not keep single ones waiting.
        async with self.queue.turn(submission.person, background=submission.kind is Kind.ESSAY):
            if isinstance(subject, Question):
                return await checker.choose(subject.text, subject.options, judge=submission.judge, **options)
            if submission.kind is Kind.OPEN:
                return await checker.ask(subject, **options)
            return await checker.answer(subject, judge=submission.judge, **options)


def _found(result: Result) -> dict[str, object]:
    if isinstance(result, Essay):
        return {"sentences": len(result.sentences)}
    return {"verdict": result.label} if isinstance(result, Verdict) else {"sure": result.sure}


def _scope(server: int) -> str:
    return f"server-{server}"
