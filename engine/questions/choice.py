"""Multiple choice: each option is checked as a statement, and the statements are compared."""

import asyncio
from dataclasses import replace
from functools import partial

from engine.errors import StatementError
from engine.job import Job
from engine.judges.choice import pick
from engine.languages import Language
from engine.question import Options, Question
from engine.questions import codes, composite
from engine.questions.checks import Checks, from_both
from engine.ruling import rule
from engine.statement import Statement, verbatim
from engine.verdict import Answer


def read(question: Question, language: Language) -> tuple[Options, dict[int, Statement]]:
    """With a statement for each option that does not speak of the others."""
    options = language.read_options(question.text, question.options)
    statements = {place: verbatim(text, language) for place, text in enumerate(options.statements) if text}
    if not statements:
        raise StatementError("Every option refers to the others, so there is nothing to check.")
    return options, statements


async def choose(question: Question, checks: Checks) -> Answer:
    if built := await asyncio.to_thread(codes.read, question, checks.language):
        return await composite.answer(built, checks)
    options, statements = await asyncio.to_thread(read, question, checks.language)
    stated = list(statements.values())
    found = await checks.retriever.find_for_options(
        replace(stated[0], text=question.text),
        stated,
        checks.run.judge,
        checks.notes,
        notes_only=checks.notes_only,
    )
    return await from_both(found, partial(_answer, question, options, checks))


async def _answer(question: Question, options: Options, checks: Checks, job: Job) -> Answer:
    places = [place for place, text in enumerate(options.statements) if text]
    found = zip(places, job.options, await checks.executor.examine(job), strict=True)
    verdicts = {place: rule(checks.run, job.of(option), [finding]) for place, option, finding in found}
    choice = pick(options, verdicts)
    # For "all of the above" and its kind, each option's deciding sentence is the evidence.
    own = verdicts.get(choice.option)
    evidence = (
        own.evidence if own else [each for verdict in verdicts.values() for each in verdict.evidence[:1]]
    )
    return Answer(
        question=question.text,
        options=question.options,
        answer=choice.option,
        sure=choice.sure,
        confidence=choice.confidence,
        evidence=tuple(dict.fromkeys(evidence)),
        **checks.stamp(),
    )
