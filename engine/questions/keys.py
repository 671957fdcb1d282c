"""A question with its key, or a flashcard, checked as the claim that the two make."""

from dataclasses import dataclass, replace

from engine import languages
from engine.errors import StatementError
from engine.job import Finding, Job
from engine.judges.judge import Decision, log_odds
from engine.judges.logistic import shipped
from engine.judges.svm import LEAST_SHOWN
from engine.languages import Language
from engine.languages.numbering import bare, tidy
from engine.questions import short
from engine.questions.checks import Checks
from engine.retrieval.names import coverage
from engine.ruling import Run, prevailing, rule
from engine.statement import MOST_CHARACTERS, Statement, require_length
from engine.verdict import Features, Label, Verdict
from engine.workers.executor import Executor

FLAGGED = 0.65
UNFOUND = -5.0
"""On the reranker's scale, for a question that no passage shares a word with."""


@dataclass(frozen=True)
class Card:
    question: Statement
    key: str
    claim: Statement


def read(front: str, back: str, asked: str | None, default: str | None) -> Card:
    if not back.strip():
        raise StatementError("The key is empty.")
    for side in (front, back):
        require_length(side, MOST_CHARACTERS)
    language = languages.detect(f"{front} {back}", asked, default)
    question, key = _as_question(bare(front), tidy(back), language)
    if (text := language.answered(question, key)) is None:
        raise StatementError("That key cannot be checked without the question's options.")
    claim = Statement(text, text, (text,), language.code, language.variant)
    return Card(replace(claim, text=language.interrogative(question), clauses=(question,)), key, claim)


def _as_question(front: str, back: str, language: Language) -> tuple[str, str]:
    """Of a term and its definition, the term is the shorter, and is what is asked for."""
    if language.asks(front):
        return front, back
    term, definition = sorted((front, back), key=len)
    return language.definition.format(definition=definition.rstrip(".。")), term.rstrip(".。:：")


async def audit(card: Card, checks: Checks) -> Verdict:
    """A wrong key draws the search away, so the question is also looked up by itself."""
    run, executor = checks.run, checks.executor
    claimed, asked = await checks.find(card.claim), await checks.find(card.question)
    claimed.search.failures |= asked.search.failures
    noted = await _audit(run, card, executor, claimed.notes, asked.notes) if claimed.notes else None
    general = await _audit(run, card, executor, claimed.encyclopedia, asked.encyclopedia)
    return prevailing(general, noted, claimed.search)


async def _audit(run: Run, card: Card, executor: Executor, claimed: Job, asked: Job | None) -> Verdict:
    """The claim's own verdict stands unless the question has a short answer to weigh the key against."""
    answerable = asked is not None and card.claim.language.has_short_answer(card.question.clauses[0])
    (finding,) = await executor.examine(claimed)
    if answerable and finding.correction and finding.correction[0].casefold() not in card.key.casefold():
        # It is the key that is in doubt, not the question.
        finding = replace(finding, correction=None)
    verdict = rule(run, claimed, [finding])
    if not (asked and answerable and finding.features) or verdict.label is Label.SUPPORTED:
        return verdict
    nearest, *tried = await executor.examine(replace(asked, asks=True))
    guess = short.best_guess(tried, card.claim.code)
    measured = signals(card, finding, nearest, guess)
    wrong = shipped("key").probability(measured)
    rival = guess if guess and guess.proved and measured["other_answer"] else None
    # A flag needs a sentence to show for it. It must be a firm one wherever it may be of a namesake.
    firm = verdict.label is Label.REFUTED or (rival and rival.sure)
    against = rival or finding.features["entailment.contradicted"] >= LEAST_SHOWN
    on_topic = finding.features["evidence.notes"] and nearest.features.get("agreement.names")
    if wrong < FLAGGED or not (firm or (against and on_topic)):
        doubt = Decision(Label.NOT_ENOUGH_EVIDENCE, 1 - wrong)
        return rule(run, claimed, [finding], [doubt]) if verdict.label is Label.REFUTED else verdict
    if rival and (rival.sure or verdict.label is not Label.REFUTED):
        finding = replace(finding, evidence=rival.finding.evidence, correction=None)
    if rival and rival.sure:
        finding = finding.corrected(card.key, str(rival.finding.answer), finding.evidence[0])
    return rule(run, claimed, [finding], [Decision(Label.REFUTED, wrong)])


def signals(card: Card, claim: Finding, nearest: Finding, guess: short.Guess | None) -> Features:
    language, (question,) = card.claim.language, card.question.clauses
    agrees = guess is not None and language.same_answer(str(guess.finding.answer), card.key, question)
    key = tuple(set(language.terms(card.key)).difference(language.terms(question)))
    answering = " ".join(f"{each.article} {each.section} {each.text}" for each in nearest.evidence)
    return {
        "entailed": log_odds(claim.features["entailment.entailed"]),
        "contradicted": log_odds(claim.features["entailment.contradicted"]),
        "same_answer": agrees,
        "other_answer": guess.confidence if guess and not agrees else 0,
        "key_near": coverage(key, frozenset(language.terms(answering))),
        "relevance": nearest.features.get("evidence.relevance", UNFOUND),
    }
