"""Live Wikipedia, or any other MediaWiki. A look-up is answered by the cache, an equal one, or the wiki."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.article import Article
from engine.languages.language import Language
from engine.sharing import Shared
from engine.sources.settings import WikipediaSettings
from engine.sources.source import MOST_HITS
from engine.sources.wikipedia import queries
from engine.sources.wikipedia.cache import Cache

if TYPE_CHECKING:
    from engine.sources.wikipedia.api import Api
    from engine.sources.wikipedia.replies import QueryResult

RELAXED_TERMS = 6
"""From this many terms on, Wikipedia's search wants only half of them."""
FEWEST_HITS = 3


class Wikipedia:
    def __init__(self, settings: WikipediaSettings, home: Path, *, cache: Path | None = None) -> None:
        """The rate limits are kept in `home`, and so are the answers, unless `cache` names another folder."""
        self._settings = settings
        self._home = home
        self._cache = Cache(cache or home, settings.cache_days * 86_400, settings.cache_megabytes * 1_000_000)
        self._named, self._hits, self._page = Shared(self._look_up), Shared(self._search), Shared(self._read)
        self._api: Api | None = None
        self._connecting = asyncio.Lock()

    @property
    def requests(self) -> int:
        """Sent so far, retries included."""
        return self._api.requests if self._api else 0

    async def named(self, titles: Sequence[str], language: Language) -> list[Article]:
        return await self._named((tuple(queries.possible_titles(titles)), language))

    async def search(self, text: str, language: Language) -> list[Article]:
        """Wikipedia wants nearly every word of a short statement, so its subject may be sought too."""
        hits = await self._hits((queries.search_text(text), language))
        terms = set(await asyncio.to_thread(language.terms, text))
        if len(terms) < 2 or (len(terms) >= RELAXED_TERMS and len(hits) >= FEWEST_HITS):
            return hits
        subject = await asyncio.to_thread(_missed_subject, text, hits, language)
        about = await self._hits((queries.search_text(subject), language))
        return _distinct([*about[:1], *hits[: MOST_HITS - FEWEST_HITS], *about[1:], *hits])[:MOST_HITS]

    async def whole(self, lead: Article, language: Language) -> Article:
        """A page that was deleted meanwhile leaves us its lead."""
        found = [] if lead.whole else await self._page((replace(lead, aliases=()), language))
        return replace(found[0], aliases=lead.aliases) if found else lead

    async def close(self) -> None:
        if self._api:
            await self._api.close()

    async def _look_up(self, asked: tuple[Sequence[str], Language]) -> list[Article]:
        """Remembered title by title, since statements on one subject share some of their titles."""
        titles, language = asked
        keys = {title: self._key(language, "title", title) for title in titles}
        known = await asyncio.to_thread(self._cache.get, keys.values())
        if unknown := [title for title in titles if keys[title] not in known]:
            found = (await self._ask(queries.named(unknown), language)).by_title
            fresh = {keys[title]: [found[title]] if title in found else [] for title in unknown}
            await asyncio.to_thread(self._cache.put, fresh)
            known |= fresh
        return _distinct([article for key in keys.values() for article in known[key]])

    async def _search(self, asked: tuple[str, Language]) -> list[Article]:
        words, language = asked
        key = self._key(language, "search", words)
        if not words:
            return []
        if known := await asyncio.to_thread(self._cache.get, [key]):
            return known[key]
        leads = await self._ask(queries.search(words), language)
        hits = _distinct(list(leads.by_title.values()))
        if leads.complete:
            await asyncio.to_thread(self._cache.put, {key: hits})
        return hits

    async def _read(self, asked: tuple[Article, Language]) -> list[Article]:
        lead, language = asked
        key = self._key(language, "page", str(lead.page_id), lead.page_path or lead.title, str(lead.revision))
        if not (known := await asyncio.to_thread(self._cache.get, [key])):
            page = await (await self._connected()).whole(self._address(language), lead, language.variant)
            known = {key: [page] if page else []}
            await asyncio.to_thread(self._cache.put, known)
        return known[key]

    async def _ask(self, query: dict[str, str], language: Language) -> "QueryResult":
        api = await self._connected()
        return await api.leads(self._address(language), query, language.variant)

    async def _connected(self) -> "Api":
        async with self._connecting:
            self._api = self._api or await asyncio.to_thread(self._connect)
        return self._api

    def _connect(self) -> "Api":
        """Importing the client and loading certificates are slow, and a cached answer needs neither."""
        from engine.sources.wikipedia.api import Api

        return Api(self._settings, self._home)

    def _address(self, language: Language) -> str:
        return self._settings.api_url.replace("{lang}", language.code)

    def _key(self, language: Language, *parts: str) -> tuple[str, ...]:
        return self._address(language), language.variant or "", *parts


def _missed_subject(text: str, hits: list[Article], language: Language) -> str:
    """Empty if one of the hits has its name."""
    subject = language.parse([text], entities=False)[0].subject
    terms = set(language.terms(subject))
    if not terms:  # A fragment or a question. Most begin with what they are about.
        words = [word for word in text.split() if language.terms(word)]
        subject = " ".join(words[: min(3, (len(words) + 1) // 2)])
        terms = set(language.terms(subject))
    names = (set(language.terms(name)) for hit in hits for name in (hit.title, *hit.aliases))
    return "" if terms in names else subject


def _distinct(articles: list[Article]) -> list[Article]:
    pages: dict[int | str, Article] = {}
    for article in articles:
        first = pages.get(page := article.page_id or article.title, article)
        pages[page] = replace(first, aliases=tuple(dict.fromkeys(first.aliases + article.aliases)))
    return list(pages.values())
