"""Multiple choice: each option is checked as a statement, and the statements are compared."""

import time
from dataclasses import dataclass, replace

from engine import languages
from engine.errors import StatementError
from engine.evidence.articles import Search
from engine.inquiry import Inquiry
from engine.job import Finding, Job
from engine.judges.options import pick
from engine.question import Options, Question
from engine.ruling import Case, rule
from engine.statement import Statement, require_length
from engine.verdict import Answer, JudgeName, LanguageCode


@dataclass(frozen=True)
class Asked:
    question: Question
    options: Options
    statements: dict[int, Statement]
    """By option, for those that do not speak of the others."""
    code: LanguageCode


def read(question: Question, asked: str | None, default: str | None) -> Asked:
    whole = " ".join((question.text, *question.options))
    require_length(whole, len(whole))
    language = languages.detect(whole, asked, default)
    options = language.read_options(question.text, question.options)
    statements = {
        place: Statement(text, text, (text,), language.code, language.variant)
        for place, text in enumerate(options.statements)
        if text is not None
    }
    if not statements:
        raise StatementError("Every option refers to the others, so there is nothing to check.")
    return Asked(question, options, statements, language.code)


async def answer(case: Case, asked: Asked, inquiry: Inquiry, notes: str | None) -> Answer:
    jobs, findings, searches = await investigate(asked, case.judge, inquiry, notes)
    verdicts = {place: rule(case, jobs[place], [finding]) for place, finding in findings.items()}
    choice = pick(asked.options, verdicts)
    if not choice.sure:
        for search in searches:
            search.raise_any_failure()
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
        judge=case.judge,
        judge_version=case.judges.version,
        language=asked.code,
        seconds=time.perf_counter() - case.started,
    )


async def investigate(
    asked: Asked, judge: JudgeName, inquiry: Inquiry, notes: str | None
) -> tuple[dict[int, Job], dict[int, Finding], list[Search]]:
    searches = await inquiry.search_together(list(asked.statements.values()), notes)
    jobs = {
        place: Job(judge, statement, (*search.notes, *search.articles))
        for (place, statement), search in zip(asked.statements.items(), searches, strict=True)
    }
    question = replace(next(iter(asked.statements.values())), text=asked.question.text)
    findings = await inquiry.examine(Job(judge, question, options=tuple(jobs.values())))
    return jobs, dict(zip(jobs, findings, strict=True)), searches
