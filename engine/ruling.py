"""From what was found for each clause to one verdict."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.job import Finding, Job
from engine.judges.judge import Decision
from engine.judges.judge_file import Judges
from engine.retrieval.pages import Search
from engine.statement import Statement
from engine.turns import in_turn
from engine.verdict import Answer, Correction, JudgeName, Label, Part, ShortAnswer, Span, Verdict

Result = TypeVar("Result", Verdict, Answer, ShortAnswer)


@dataclass(frozen=True)
class Run:
    """Fixed when a check starts, so that a retraining cannot change its judge half-way."""

    judge: JudgeName
    judges: Judges
    started: float


def rule(run: Run, job: Job, findings: Sequence[Finding], decisions: Sequence[Decision] = ()) -> Verdict:
    """False if one clause is, and True only if all are. The judge makes any decisions that are not given."""
    decisions = decisions or [run.judges[run.judge].decide(finding.features) for finding in findings]
    labels = {decision.label for decision in decisions}
    label = next(
        each for each in (Label.REFUTED, Label.NOT_ENOUGH_EVIDENCE, Label.SUPPORTED) if each in labels
    )
    deciding = [pair for pair in zip(decisions, findings, strict=True) if pair[0].label is label]
    # A true statement is as sure as its least sure clause, a false one as its surest.
    decision, finding = (min if label is Label.SUPPORTED else max)(
        deciding, key=lambda pair: pair[0].confidence
    )

    statement = job.statement
    if label is Label.SUPPORTED:
        evidence = tuple(in_turn(each.evidence for each in findings))
    elif label is Label.REFUTED:
        evidence = finding.evidence
    else:
        evidence = finding.evidence[:1]
    correction = _correction(statement, finding) if label is Label.REFUTED else None
    parts = (Part(f.clause, d.label, d.confidence) for f, d in zip(findings, decisions, strict=True))
    return Verdict(
        statement=statement.typed,
        label=label,
        confidence=decision.confidence,
        evidence=tuple(replace(each, text=statement.language.in_script(each.text)) for each in evidence),
        judge=run.judge,
        judge_version=run.judges.version,
        language=statement.code,
        seconds=time.perf_counter() - run.started,
        features=finding.features,
        articles=tuple(dict.fromkeys(article.title for article in job.articles)),
        read_as=statement.text if _words(statement.text) != _words(statement.typed) else None,
        parts=tuple(parts) if len(findings) > 1 else (),
        correction=correction,
    )


def prevailing(general: Result, noted: Result | None, search: Search) -> Result:
    """Notes outrank the encyclopedia. An outage is an error unless something else settles the matter."""
    best = general
    if noted and _settles(noted) is not None:
        differs = _settles(general) not in (None, _settles(noted))
        if differs and isinstance(noted, ShortAnswer):
            answers = str(noted.answer_text), str(general.answer_text)
            differs = not search.language.same_answer(*answers, noted.question)
        best = replace(noted, dissent=general if differs else None)
    elif noted and _nearer(noted, general):
        best = noted
    if _settles(best) is None:
        search.raise_any_failure()
    return replace(best, outage=bool(search.failures), seconds=general.seconds)


def _settles(result: Verdict | Answer | ShortAnswer) -> Label | int | str | None:
    if isinstance(result, ShortAnswer):
        return result.answer_text
    if isinstance(result, Answer):
        return result.answer if result.sure else None
    return None if result.label is Label.NOT_ENOUGH_EVIDENCE else result.label


def _nearer(noted: Result, general: Result) -> bool:
    """Whether notes that settle nothing are still the better answer, as against a namesake's article."""
    if isinstance(noted, Answer):
        return not general.sure and noted.confidence > general.confidence
    if isinstance(noted, ShortAnswer):
        return not general.sure and (noted.confidence >= general.confidence or not general.evidence)
    ours, theirs = (each.features.get("evidence.relevance", 0) for each in (noted, general))
    if general.label is Label.NOT_ENOUGH_EVIDENCE:
        return not general.evidence or ours > theirs
    if noted.features.get("agreement.subject") != 1:
        return False
    if not noted.features["agreement.no_names"]:
        return ours > theirs
    # "The canal" is the one in the notes, unless the encyclopedia has an article of that very name.
    return bool(noted.features["agreement.vague_subject"]) and not general.features["agreement.named_best"]


def _correction(statement: Statement, finding: Finding) -> Correction | None:
    """Only if both sides' words stand in what the user sees."""
    if finding.correction is None:
        return None
    wrong, right = finding.correction
    if wrong.isdigit() and len(alike := re.findall(rf"(?<!\d)\d{{{len(wrong)}}}(?!\d)", right)) == 1:
        # "1968" is put right by the year alone, not by "July 20, 1969".
        right = alike[0]
    claimed, found = _spans(wrong, statement.typed), _spans(right, finding.evidence[0].text)
    return Correction(claimed[0], found[0]) if len(claimed) == 1 and found else None


def _spans(words: str, text: str) -> list[Span]:
    pattern = rf"(?<![A-Za-z\d]){re.escape(words)}(?![A-Za-z\d])"
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
