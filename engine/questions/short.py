"""Open questions and blanks: an answer is given only where a quoted sentence proves it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine import languages
from engine.errors import StatementError
from engine.job import Finding, Job
from engine.judges.judge import log_odds
from engine.judges.logistic import shipped
from engine.languages.numbering import bare
from engine.methods.answering import MOST_SHOWN
from engine.questions.checks import Checks, from_both
from engine.statement import MOST_CHARACTERS, Statement, require_length
from engine.verdict import Features, JudgeName, ShortAnswer

JUDGE: JudgeName = "svm"
"""The papers' methods read no entailment, so they can verify no answer."""
SURE = 0.65
PROVED = 0.8
"""The entailment that a sure answer needs, whatever else speaks for it."""
_UNRIVALLED = 3.5
"""Higher odds than these only say that the evidence has no other phrase, not that this one is right."""


@dataclass(frozen=True)
class Guess:
    finding: Finding
    confidence: float
    is_answer: bool

    @property
    def entailed(self) -> float:
        return self.finding.features["entailment.entailed"]

    @property
    def sure(self) -> bool:
        return self.is_answer and self.entailed >= PROVED and self.confidence >= SURE


def read(typed: str, asked: str | None, default: str | None) -> Statement:
    require_length(typed, MOST_CHARACTERS)
    language = languages.detect(typed, asked, default)
    question = language.phrasing.spelled_out(bare(typed))
    if not language.terms(language.blank.sub(" ", question)):
        raise StatementError("That question names nothing to look up.")
    return Statement(typed, language.interrogative(question), (question,), language.code, language.variant)


async def answer(question: Statement, checks: Checks) -> ShortAnswer:
    return await from_both(await checks.find(question), partial(_answer, checks))


async def _answer(checks: Checks, job: Job) -> ShortAnswer:
    in_script = checks.language.in_script
    nearest, *tried = await checks.executor.examine(replace(job, asks=True))
    best = next(iter(guesses(tried, job.statement)), None)
    shown = best.finding if best and best.sure else nearest
    return ShortAnswer(
        question=job.statement.typed,
        answer_text=shown.answer and in_script(shown.answer),
        sure=shown is not nearest,
        confidence=min(best.confidence, best.entailed) if best else 0.0,
        evidence=tuple(replace(each, text=in_script(each.text)) for each in shown.evidence[:MOST_SHOWN]),
        **checks.stamp(),
    )


def guesses(tried: Sequence[Finding], question: Statement) -> list[Guess]:
    """The likeliest first."""
    model = shipped(f"answer.{question.code}")
    found = (
        Guess(each, model.probability(signals(each, tried)), _is_answer(each, question)) for each in tried
    )
    return sorted(found, key=lambda each: -each.confidence)


def _is_answer(finding: Finding, question: Statement) -> bool:
    """Not "that year", which only points at one, nor an echo, nor the wrong sort of thing."""
    language, answer, (asked,) = question.language, str(finding.answer), question.clauses
    quoted = " ".join(each.text for each in finding.evidence[:1])
    return not (
        language.opens_with_pronoun(answer)
        or answer == quoted.rstrip(".。")
        or set(language.terms(asked)) <= set(language.terms(answer))
        or language.phrasing.is_amiss(answer, asked, quoted)
    )


def signals(finding: Finding, tried: Sequence[Finding]) -> Features:
    """An answer is doubtful where another is entailed as well."""
    rival = max((each.features["entailment.entailed"] for each in tried if each is not finding), default=0)
    return {
        "entailed": log_odds(finding.features["entailment.entailed"]),
        "contradicted": log_odds(finding.features["entailment.contradicted"]),
        "rival": rival,
        "odds": min(finding.features["answer.odds"], _UNRIVALLED),
        "relevance": finding.features["evidence.relevance"],
    }
