"""Finds the articles for a statement within Wikipedia's request budget, which libraries keep too."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from engine.article import Article
from engine.errors import SourceError
from engine.languages import Language
from engine.retrieval.names import Topic, contains, goes_by, names_of
from engine.sources.library import Library
from engine.sources.source import MOST_TITLES, Source

K = TypeVar("K")
T = TypeVar("T")
MOST_ARTICLES = 6


@dataclass
class Search:
    """The look-ups of one check or question. If a remote source fails, it is asked nothing more."""

    sources: Sequence[Source]
    language: Language
    failures: dict[Source, SourceError] = field(default_factory=dict)
    _found_in: dict[Article, Source] = field(default_factory=dict)

    async def leads(self, text: str, titles: Sequence[str], topic: Topic) -> list[Article]:
        """The best few, from one look-up by title and one search in each source."""
        scored: dict[Article, float] = {}
        for source in self.sources:
            named = await self._ask(source, source.named, titles[:MOST_TITLES]) or []
            hits = await self._ask(source, source.search, text) or []
            scores = await asyncio.to_thread(relevance, named, hits, topic, self.language)
            self._found_in |= dict.fromkeys(scores, source)
            scored |= scores
        # Of two copies of an article, one in the library and one live, the better placed is read.
        copies: dict[str, Article] = {}
        for article in sorted(scored, key=lambda each: -scored[each]):
            copies.setdefault(article.title, article)
        return list(copies.values())[:MOST_ARTICLES]

    async def whole(self, leads: Sequence[Article], most: int) -> tuple[Article, ...]:
        """With the first `most` read whole, all at once."""
        asked = (self._ask(self._found_in[each], self._found_in[each].whole, each) for each in leads[:most])
        read = await asyncio.gather(*asked)
        articles = (*(whole or lead for whole, lead in zip(read, leads, strict=False)), *leads[most:])
        return tuple(replace(each, rest="") for each in articles)

    def raise_any_failure(self) -> None:
        for failure in self.failures.values():
            raise failure

    async def _ask(self, source: Source, request: Callable[[K, Language], Awaitable[T]], key: K) -> T | None:
        if source in self.failures:
            return None
        try:
            return await request(key, self.language)
        except SourceError as error:
            # A library may hold notes, which outrank the encyclopedia, so nothing can stand in for it.
            if isinstance(source, Library):
                raise
            self.failures[source] = error
            return None


def relevance(
    named: Sequence[Article], hits: Sequence[Article], topic: Topic, language: Language
) -> dict[Article, float]:
    """How likely each lead's article is to hold the evidence. The weights were fitted on training rows."""
    leads = list({article.page_id or article.title: article for article in (*hits, *named)}.values())
    places = {article.title: place for place, article in enumerate(hits, 1)}
    words = [set(language.terms(f"{lead.title} {lead.text}")) for lead in leads]
    rarity = {term: (1 + sum(term in each for each in words)) ** -0.5 for term in topic.terms}

    def score(lead: Article, found: set[str]) -> float:
        spoken = max(
            (len(name) for name in names_of(lead, language) if contains(topic.terms, name)), default=0
        )
        qualifier = set(language.terms(lead.title)).difference(names_of(lead, language)[0])
        return (
            3 / places.get(lead.title, math.inf)
            + 2.5 * math.fsum(rarity[term] for term in rarity.keys() & found) / (sum(rarity.values()) or 1)
            + 2 * goes_by(lead, topic.subject, language)
            + any(goes_by(lead, name, language) for name in topic.names)
            + min(spoken, 3) / 2
            + bool(spoken and qualifier.intersection(topic.terms))
        )

    return {lead: score(lead, found) for lead, found in zip(leads, words, strict=True)}
