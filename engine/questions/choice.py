"""Multiple choice: each option is checked as a statement, and the statements are compared."""

import asyncio
import time
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_uppercase

from engine.errors import StatementError
from engine.job import Job
from engine.judges.choice import pick
from engine.languages import Language
from engine.question import Options, Question
from engine.questions import codes, composite
from engine.questions.checks import Checks, from_both
from engine.retriever import Found, Retriever
from engine.ruling import Run, rule
from engine.statement import Statement
from engine.verdict import Answer, Form, JudgeName, LanguageCode
from engine.workers.executor import Executor


@dataclass(frozen=True)
class Asked:
    question: Question
    options: Options
    statements: dict[int, Statement]
    """By option, for those that do not speak of the others."""
    code: LanguageCode


def read(question: Question, asked: str | None, default: str | None) -> Asked:
    return _read(question, codes.language_of(question, asked, default))


def _read(question: Question, language: Language) -> Asked:
    options = language.read_options(question.text, question.options)
    statements = {
        place: Statement(text, text, (text,), language.code, language.variant)
        for place, text in enumerate(options.statements)
        if text is not None
    }
    if not statements:
        raise StatementError("Every option refers to the others, so there is nothing to check.")
    return Asked(question, options, statements, language.code)


async def choose(question: Question, checks: Checks) -> Answer:
    if built := await asyncio.to_thread(codes.read, question, checks.language):
        return await composite.answer(built, checks)
    if race := checks.language.phrasing.race.fullmatch(checks.language.for_models(question.text.strip())):
        # No one sentence shows this, so the options are dated.
        entries = tuple(map(codes.Entry, ascii_uppercase, question.options))
        ordered = await composite.answer(codes.Composite(question, "", Form.ORDER, entries), checks)
        places = ordered.answers or (ordered.answer,)
        return replace(ordered, answer=places[0 if race["first"] else -1], form=Form.ONE, answers=())
    run, executor = checks.run, checks.executor
    asked = await asyncio.to_thread(_read, question, checks.language)
    found = await find(asked, run.judge, checks.retriever, checks.notes, checks.notes_only)
    return await from_both(found, partial(_answer, run, asked, executor))


async def find(
    asked: Asked, judge: JudgeName, retriever: Retriever, notes: str | None, notes_only: bool
) -> Found:
    options = list(asked.statements.values())
    question = replace(options[0], text=asked.question.text)
    return await retriever.find_for_options(question, options, judge, notes, notes_only=notes_only)


async def _answer(run: Run, asked: Asked, executor: Executor, job: Job) -> Answer:
    found = zip(asked.statements, job.options, await executor.examine(job), strict=True)
    verdicts = {place: rule(run, job.of(option), [finding]) for place, option, finding in found}
    choice = pick(asked.options, verdicts)
    # For "all of the above" and its kind, each option's deciding sentence is the evidence.
    own = verdicts.get(choice.option)
    evidence = (
        own.evidence if own else [each for verdict in verdicts.values() for each in verdict.evidence[:1]]
    )
    return Answer(
        question=asked.question.text,
        options=asked.question.options,
        answer=choice.option,
        sure=choice.sure,
        confidence=choice.confidence,
        evidence=tuple(dict.fromkeys(evidence)),
        judge=run.judge,
        judge_version=run.judges.version,
        language=asked.code,
        seconds=time.perf_counter() - run.started,
    )
