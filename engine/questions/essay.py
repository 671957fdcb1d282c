"""A paragraph or essay: each sentence is checked with names for its pronouns, and opinions are left alone."""

import asyncio
import re
from itertools import pairwise

from engine.article import Origin, unqualified
from engine.documents.markers import unmarked
from engine.documents.wrapping import is_broken
from engine.errors import StatementError
from engine.languages import Language
from engine.questions.checks import Checks, Context, Resolved, as_written
from engine.retrieval.names import contains, names_in
from engine.statement import MOST_CHARACTERS as MOST_IN_A_SENTENCE
from engine.verdict import Essay, Label, Sentence, Span, Unjudged, Verdict

MOST_CHARACTERS = 8000
MOST_SENTENCES = 80


def spans(text: str, language: Language) -> list[Span]:
    """Where each sentence stands."""
    lines = text.split("\n")
    breaks = (" " if is_broken(a.strip(), b.strip()) else "\n" for a, b in pairwise(lines))
    unwrapped = "".join(line + end for line, end in zip(lines, [*breaks, ""], strict=True))
    found, end = [], 0
    for sentence in language.sentences(unwrapped):
        start = unwrapped.index(sentence, end)
        found.append((start, end := start + len(sentence)))
    if len(found) > MOST_SENTENCES:
        raise StatementError(
            "That has {count} sentences, and the limit is {most}. Check it in shorter pieces.",
            count=len(found),
            most=MOST_SENTENCES,
        )
    return found


def claim_of(sentence: str, language: Language) -> tuple[str, Unjudged | None]:
    """What it says, and any reason not to judge that. "I think" does not make a date a matter of opinion."""
    phrasing = language.phrasing
    if len(sentence) > MOST_IN_A_SENTENCE:
        return sentence[:MOST_IN_A_SENTENCE], Unjudged.TOO_LONG
    text = unmarked(" ".join(sentence.split()))
    for opening in (phrasing.label, phrasing.lead_in):
        if found := opening.match(language.for_models(text)):
            text = text[found.end() :]
    for hedge in (hedges := list(phrasing.hedge.finditer(language.for_models(text))))[::-1]:
        text = text[: hedge.start()] + text[hedge.end() :]
    text, read = text[:1].upper() + text[1:], language.for_models(text)
    if read.rstrip('"”’」').endswith(("?", "？", ":", "：")) or sentence.startswith("#") or not read.strip():
        return text, Unjudged.NO_CLAIM
    if bool(hedges) + bool(phrasing.appraisal.search(read)) > bool(re.search(r"\d", read)):
        return text, Unjudged.OPINION
    return text, Unjudged.NO_CLAIM if phrasing.personal.search(read) else None


async def proofread(text: str, checks: Checks) -> Essay:
    """One sentence after another, since a verdict can show what a pronoun meant."""
    sentences: list[Sentence] = []
    context: list[list[Resolved]] = []
    for span in await asyncio.to_thread(spans, text, checks.language):
        written = text[slice(*span)]
        outcome, readings = await _judged(written, context, checks)
        if isinstance(outcome, Verdict) and await asyncio.to_thread(
            _strays, outcome, text[: span[0]], sentences, checks.language
        ):
            outcome = Unjudged.UNCLEAR_SUBJECT
        if isinstance(outcome, Verdict):
            sentences.append(Sentence(span, as_written(outcome, written)))
        else:
            sentences.append(Sentence(span, unjudged=outcome))
        context.append(readings)
    return Essay(
        text=text,
        sentences=tuple(sentences),
        corrected=corrected(text, sentences),
        **checks.stamp(),
        outage=any(each.verdict and each.verdict.outage for each in sentences),
    )


def corrected(text: str, sentences: list[Sentence]) -> str:
    for sentence in reversed(sentences):
        if (verdict := sentence.verdict) and verdict.correction:
            start, end = (sentence.span[0] + offset for offset in verdict.correction.wrong)
            text = text[:start] + verdict.evidence[0].text[slice(*verdict.correction.right)] + text[end:]
    return text


async def _judged(
    written: str, context: Context, checks: Checks
) -> tuple[Verdict | Unjudged, list[Resolved]]:
    language = checks.language
    claim, unjudged = claim_of(written, language)
    if unjudged:
        return unjudged, [Resolved(claim)]
    if await asyncio.to_thread(_is_heading, claim, language):
        return Unjudged.NO_CLAIM, [Resolved(claim)]
    try:
        verdict, readings = await checks.in_context(claim, context)
    except StatementError:
        return Unjudged.UNCLEAR_SUBJECT if language.opens_with_pronoun(claim) else Unjudged.NO_CLAIM, [
            Resolved(claim)
        ]
    return verdict or Unjudged.UNCLEAR_SUBJECT, readings


def _is_heading(line: str, language: Language) -> bool:
    return line[-1].isalnum() and not language.parse([line])[0].subject


def _strays(verdict: Verdict, before: str, earlier: list[Sentence], language: Language) -> bool:
    """Whether "the war ended in 1945" was settled by an article that the essay is not about."""
    said = verdict.statement
    if not earlier or verdict.label is Label.NOT_ENOUGH_EVIDENCE or not language.leans_on_context(said):
        return False
    (parse,), source = language.parse([said]), verdict.evidence[0]
    if source.origin is Origin.NOTES or any(name in parse.subject for name in names_in(parse)):
        return False
    confirmed = (each.verdict for each in earlier if each.verdict and each.verdict.label is Label.SUPPORTED)
    if any(each.evidence[0].article == source.article for each in confirmed):
        return False
    # "The largest planet" describes what its sentence names; "the city" does not.
    about = said if len(language.terms(parse.subject)) > 1 else parse.subject
    title = tuple(language.terms(unqualified(source.article)))
    return not contains(tuple(language.terms(f"{before} {about}")), title)
