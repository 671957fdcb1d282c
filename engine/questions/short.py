"""Open questions and blanks: an answer is given only where a quoted sentence proves it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine import languages
from engine.errors import StatementError
from engine.job import Finding, Job
from engine.judges.judge import log_odds
from engine.judges.logistic import shipped
from engine.languages.numbering import bare
from engine.questions.checks import Checks, from_both
from engine.ruling import Run
from engine.statement import MOST_CHARACTERS, Statement, require_length
from engine.verdict import Features, JudgeName, ShortAnswer
from engine.workers.executor import Executor

JUDGE: JudgeName = "svm"
"""The papers' methods read no entailment, so they can verify no answer."""
SURE = 0.75
PROVED = 0.8
"""The entailment that a sure answer needs, whatever else speaks for it."""
_MEASURED = ("answer.score", "answer.lead", "answer.share", "evidence.relevance")


@dataclass(frozen=True)
class Guess:
    finding: Finding
    confidence: float

    @property
    def proved(self) -> bool:
        return self.finding.features["entailment.entailed"] >= PROVED

    @property
    def sure(self) -> bool:
        return self.proved and self.confidence >= SURE


def read(typed: str, asked: str | None, default: str | None) -> Statement:
    require_length(typed, MOST_CHARACTERS)
    language = languages.detect(typed, asked, default)
    question = bare(typed)
    if not language.terms(language.blank.sub(" ", question)):
        raise StatementError("That question names nothing to look up.")
    return Statement(typed, language.interrogative(question), (question,), language.code, language.variant)


async def answer(question: Statement, checks: Checks) -> ShortAnswer:
    return await from_both(await checks.find(question), partial(_answer, checks.run, checks.executor))


async def _answer(run: Run, executor: Executor, job: Job) -> ShortAnswer:
    question, language = job.statement, job.statement.language
    nearest, *tried = await executor.examine(replace(job, asks=True))
    guess = best_guess(tried, question.code)
    shown = guess.finding if guess and guess.sure else nearest
    return ShortAnswer(
        question=question.typed,
        answer_text=shown.answer and language.in_script(shown.answer),
        sure=shown is not nearest,
        confidence=guess.confidence if guess else 0.0,
        evidence=tuple(replace(each, text=language.in_script(each.text)) for each in shown.evidence),
        judge=run.judge,
        judge_version=run.judges.version,
        language=question.code,
        seconds=time.perf_counter() - run.started,
    )


def best_guess(tried: Sequence[Finding], code: str) -> Guess | None:
    model = shipped(f"answer.{code}")
    guesses = (Guess(each, model.probability(signals(each, tried))) for each in tried)
    return max(guesses, key=lambda each: each.confidence, default=None)


def signals(finding: Finding, tried: Sequence[Finding]) -> Features:
    """An answer is doubtful where another is entailed as well."""
    rival = max((each.features["entailment.entailed"] for each in tried if each is not finding), default=0)
    return {
        "entailed": log_odds(finding.features["entailment.entailed"]),
        "rival": rival,
        **{name: finding.features[name] for name in _MEASURED},
    }
