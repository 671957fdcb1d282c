"""When an event happened, so that events can be put in order."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.article import Article
from engine.features import chronology
from engine.languages import Language
from engine.languages.quantity import Quantity
from engine.questions.checks import Checks
from engine.retrieval.names import coverage
from engine.retrieval.passages import Passage
from engine.retrieval.ranking import by_bm25
from engine.statement import verbatim
from engine.verdict import Label, Verdict

MOST_TRIES = 3
_OWN_ARTICLE = 0.95
"""The confidence in the dates at the head of an event's own article."""


@dataclass(frozen=True)
class Date:
    first: float
    last: float
    verdict: Verdict


async def date_of(event: str, checks: Checks) -> Date | None:
    """From the notes, else the head of its own article, else a nearby date that the judge confirms."""
    language, event = checks.language, event.rstrip(".。")
    found = await checks.find(verbatim(event, language))
    if found.notes and (noted := await _confirmed(event, found.notes.articles, checks)):
        return noted
    articles = found.encyclopedia.articles
    if opening := await asyncio.to_thread(_opening, event, articles, language):
        start, end = _periods(opening, language)[0]
        written = " – ".join(dict.fromkeys(map(_written, (start, end))))
        verdict = replace(
            checks.undecided(f"{event}: {language.in_script(written)}"),
            label=Label.SUPPORTED,
            confidence=_OWN_ARTICLE,
            evidence=(replace(opening.quoted(), text=language.in_script(opening.text)),),
            outage=bool(found.search.failures),
        )
        return Date(start.low, end.high, verdict)
    if date := await _confirmed(event, articles, checks):
        return date
    found.search.raise_any_failure()
    return None


async def _confirmed(event: str, articles: Sequence[Article], checks: Checks) -> Date | None:
    for statement, first, last in await asyncio.to_thread(_candidates, event, articles, checks.language):
        if (verdict := await checks.verdict(statement)).label is Label.SUPPORTED:
            return Date(first, last, verdict)
    return None


def _candidates(
    event: str, articles: Sequence[Article], language: Language
) -> list[tuple[str, float, float]]:
    """The dates in the passages that are most like it. One end of a period stands for the whole period."""
    terms, found = tuple(language.terms(event)), dict[str, tuple[float, float]]()
    for passage in list(by_bm25(event, articles, language))[: 4 * MOST_TRIES]:
        if coverage(terms, frozenset(passage.terms_with_heading)) < 0.5:
            continue
        for start, end in _periods(passage, language):
            found.setdefault(_written(start), (start.low, end.high))
    tried = list(found.items())[:MOST_TRIES]
    return [(language.phrasing.dated(event, written), *span) for written, span in tried]


def _opening(event: str, articles: Sequence[Article], language: Language) -> Passage | None:
    """The dated sentence that opens its own article by naming it. A later date may be of its sequel."""
    dated = chronology.dated(event, articles, language)
    if dated is None or not _periods(dated.passage, language):
        return None
    terms = tuple(language.terms(event))
    opens = coverage(terms, frozenset(language.terms(dated.passage.text[: len(event) + 20]))) == 1
    return dated.passage if opens and dated.passage.place == 0 else None


def _periods(passage: Passage, language: Language) -> list[tuple[Quantity, Quantity]]:
    """Each date, with the one that ends its period or else itself."""
    times = [each for each in language.quantities(passage.text) if each.kind == "time"]
    return [
        (time, following if following and following.role == "end" else time)
        for time, following in zip(times, [*times[1:], None], strict=False)
        if time.role == "start" or (time.exact and time.role != "end")
    ]


def _written(time: Quantity) -> str:
    return time.alone or time.text
