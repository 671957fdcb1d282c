"""The Python interface. The method itself is in `engine.methods`."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self, TypedDict, TypeVar, get_args

from engine import languages
from engine.errors import OpenQuestionError, SetupError
from engine.features.version import provenance
from engine.job import Job, pair, warming_job, weakest
from engine.judges.judge_file import NAMES
from engine.judges.rows import TrainingRow, key_of
from engine.judges.store import JudgeStore
from engine.languages import Language
from engine.question import Question
from engine.questions import choice, codes, essay, keys, kinds, short
from engine.questions.checks import Checks
from engine.retriever import Retriever
from engine.ruling import Run, rule
from engine.settings import Settings
from engine.statement import Statement, read_statement, require_length
from engine.verdict import (
    Answer,
    Essay,
    JudgeName,
    Kind,
    Label,
    LanguageCode,
    Result,
    ShortAnswer,
    SourceName,
    Verdict,
)
from engine.workers.executor import Executor

Name = TypeVar("Name", bound=str)


class _Where(TypedDict):
    language: LanguageCode | None
    default_language: LanguageCode | None
    notes: str | None
    notes_only: bool


class Checker:
    """What is not given comes from the settings. Calls may overlap, and none blocks the event loop."""

    def __init__(
        self,
        source: SourceName | None = None,
        judge: JudgeName | None = None,
        language: LanguageCode | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.settings = settings or Settings.load()
        self.source = _one_of(SourceName, source or self.settings.check.source)
        self.judge = _one_of(JudgeName, judge or self.settings.check.judge)
        self.language = language
        self.judges = JudgeStore(
            self.settings.home, lambda code: provenance(code, self.settings.models.vectors)
        )
        self.retriever = Retriever(self.source, self.settings)
        self.executor = Executor(self.settings)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.executor.close()
        await self.retriever.close()

    async def check(
        self,
        statement: str,
        *,
        judge: JudgeName | None = None,
        language: LanguageCode | None = None,
        default_language: LanguageCode | None = None,
        notes: str | None = None,
        notes_only: bool = False,
    ) -> Verdict:
        """`notes` names a scope, such as a Discord server, whose own notes are read too."""
        started = time.perf_counter()
        self.executor.expect(statement, judge or self.judge)
        read = await asyncio.to_thread(read_statement, statement, language or self.language, default_language)
        checks = await self._checks(read.language, judge, started, notes, notes_only)
        return await checks.judged(read)

    async def entail(
        self,
        text: str,
        hypothesis: str,
        *,
        judge: JudgeName | None = None,
        language: LanguageCode | None = None,
    ) -> Verdict:
        """Judges the hypothesis by this text alone."""
        started = time.perf_counter()
        job = await asyncio.to_thread(pair, text, hypothesis, language or self.language)
        run = await self._run(job.statement.code, judge, started)
        return rule(run, job, await self.executor.examine(replace(job, judge=run.judge)))

    async def choose(
        self,
        question: str,
        options: Sequence[str],
        *,
        judge: JudgeName | None = None,
        language: LanguageCode | None = None,
        default_language: LanguageCode | None = None,
        notes: str | None = None,
        notes_only: bool = False,
    ) -> Answer:
        started = time.perf_counter()
        asked = Question(question, tuple(options))
        self.executor.expect(question, judge or self.judge)
        read = await asyncio.to_thread(codes.language_of, asked, language or self.language, default_language)
        checks = await self._checks(read, judge, started, notes, notes_only)
        return await choice.choose(asked, checks)

    async def proofread(
        self,
        text: str,
        *,
        judge: JudgeName | None = None,
        language: LanguageCode | None = None,
        default_language: LanguageCode | None = None,
        notes: str | None = None,
        notes_only: bool = False,
    ) -> Essay:
        """Judges a paragraph or an essay, sentence by sentence."""
        started = time.perf_counter()
        require_length(text, essay.MOST_CHARACTERS)
        self.executor.expect(text, judge or self.judge)
        read = await asyncio.to_thread(languages.detect, text, language or self.language, default_language)
        return await essay.proofread(text, await self._checks(read, judge, started, notes, notes_only))

    async def answer(
        self,
        text: str,
        *,
        judge: JudgeName | None = None,
        language: LanguageCode | None = None,
        default_language: LanguageCode | None = None,
        notes: str | None = None,
        notes_only: bool = False,
    ) -> Result:
        """Works out which kind of text it is, and gives what the method for that kind does."""
        chosen = language or self.language, default_language
        plan = await asyncio.to_thread(kinds.plan, text, *chosen)
        where = _Where(
            language=language, default_language=default_language, notes=notes, notes_only=notes_only
        )
        match plan.kind:
            case Kind.CHOICE | Kind.COMPOSITE:
                return await self.choose(plan.text, plan.options, judge=judge, **where)
            case Kind.ESSAY:
                return await self.proofread(plan.text, judge=judge, **where)
            case Kind.KEYED:
                return await self.audit(plan.text, plan.key, **where)
            case Kind.STATEMENT if not await asyncio.to_thread(kinds.is_topic, plan.text, *chosen):
                with suppress(OpenQuestionError):
                    return await self.check(plan.text, judge=judge, **where)
        return await self.ask(plan.text, **where)

    async def ask(
        self,
        question: str,
        *,
        language: LanguageCode | None = None,
        default_language: LanguageCode | None = None,
        notes: str | None = None,
        notes_only: bool = False,
    ) -> ShortAnswer:
        """Answers an open question, or fills a blank, in the evidence's own words."""
        started = time.perf_counter()
        self.executor.expect(question, short.JUDGE)
        read = await asyncio.to_thread(short.read, question, language or self.language, default_language)
        checks = await self._checks(read.language, short.JUDGE, started, notes, notes_only)
        return await short.answer(read, checks)

    async def audit(
        self,
        question: str,
        key: str,
        *,
        language: LanguageCode | None = None,
        default_language: LanguageCode | None = None,
        notes: str | None = None,
        notes_only: bool = False,
    ) -> Verdict:
        """Checks a question's key, a blank's, or a flashcard's two sides. `REFUTED` flags the key."""
        started = time.perf_counter()
        self.executor.expect(question, short.JUDGE)
        card = await asyncio.to_thread(keys.read, question, key, language or self.language, default_language)
        checks = await self._checks(card.claim.language, short.JUDGE, started, notes, notes_only)
        return await keys.audit(card, checks)

    async def measure(
        self,
        statement: str,
        label: Label,
        *,
        text: str | None = None,
        language: LanguageCode | None = None,
        judges: Sequence[JudgeName] = NAMES,
    ) -> TrainingRow:
        """A training row: the judges' features of a statement or, with `text`, of a pair."""
        if text is None:
            read = await asyncio.to_thread(read_statement, statement, language or self.language)
            jobs = {name: await self._training_job(read, name) for name in judges}
        else:
            job = await asyncio.to_thread(pair, text, statement, language or self.language)
            read = job.statement
            jobs = {name: replace(job, judge=name) for name in judges}
        features = {
            name: weakest(await self.executor.examine(replace(job, corrects=False))).features
            for name, job in jobs.items()
        }
        in_use = await asyncio.to_thread(provenance, read.code, self.settings.models.vectors)
        return TrainingRow(read.code, label, features, in_use, key=key_of(statement))

    async def warm(self) -> None:
        """Loads the English models now, so that the first check is as quick as the rest."""
        job = await asyncio.to_thread(warming_job, self.judge)
        await self.retriever.warm(job.statement, self.judge)
        await self.executor.warm(job)

    async def _training_job(self, statement: Statement, judge: JudgeName) -> Job:
        found = await self.retriever.find(statement, judge, notes_only=self.source == "notes")
        found.search.raise_any_failure()
        return found.notes if found.notes and not found.encyclopedia.articles else found.encyclopedia

    async def _checks(
        self, language: Language, judge: JudgeName | None, started: float, notes: str | None, notes_only: bool
    ) -> Checks:
        run = await self._run(language.code, judge, started)
        return Checks(
            run, language, self.retriever, self.executor, notes, notes_only or self.source == "notes"
        )

    async def _run(self, code: LanguageCode, judge: JudgeName | None, started: float) -> Run:
        name = _one_of(JudgeName, judge or self.judge)
        return Run(name, await asyncio.to_thread(self.judges.live, code), started)


def _one_of(kind: object, name: Name) -> Name:
    if name not in get_args(kind):
        raise SetupError(
            "There is no {name}: choose one of {names}.", name=repr(name), names=", ".join(get_args(kind))
        )
    return name
