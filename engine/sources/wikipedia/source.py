"""Answers each look-up from the cache, from an equal one under way, or with one request."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.article import Article
from engine.languages.language import Language
from engine.sources.settings import WikipediaSettings
from engine.sources.wikipedia import queries
from engine.sources.wikipedia.cache import Cache, Key

if TYPE_CHECKING:
    from engine.sources.wikipedia.api import Api

Found = list[Article]


class Wikipedia:
    def __init__(self, settings: WikipediaSettings, home: Path) -> None:
        self._settings = settings
        self._home = home
        self._cache = Cache(home, settings.cache_days * 86_400, settings.cache_megabytes * 1_000_000)
        self._under_way: dict[Key, asyncio.Future[Found]] = {}
        self._api: Api | None = None
        self._connecting = asyncio.Lock()

    @property
    def requests(self) -> int:
        """Sent so far, retries included."""
        return self._api.requests if self._api else 0

    async def named(self, titles: Sequence[str], language: Language) -> Found:
        asked = queries.possible_titles(titles)
        return await self._shared(self._key(language, "named", *asked), partial(self._named, asked, language))

    async def search(self, text: str, language: Language) -> Found:
        words = queries.search_text(text)
        return await self._remembered(queries.search(words), language) if words else []

    async def whole(self, lead: Article, language: Language) -> Article:
        if lead.whole:
            return lead
        # A page that was deleted meanwhile leaves us its lead.
        found = await self._remembered(queries.whole(lead.title), language)
        return replace(found[0], aliases=lead.aliases, whole=True) if found else lead

    async def close(self) -> None:
        under_way = list(self._under_way.values())
        for each in under_way:
            each.cancel()
        await asyncio.gather(*under_way, return_exceptions=True)
        if self._api:
            await self._api.close()

    async def _named(self, titles: list[str], language: Language) -> Found:
        """Remembered title by title, since statements on one subject share some of their titles."""
        keys = {title: self._key(language, "title", title) for title in titles}
        known = await asyncio.to_thread(self._cache.get, keys.values())
        if unknown := [title for title in titles if keys[title] not in known]:
            found = await self._ask(queries.named(unknown), language)
            fresh = {keys[title]: [found[title]] if title in found else [] for title in unknown}
            await asyncio.to_thread(self._cache.put, fresh)
            known |= fresh
        return _distinct([article for key in keys.values() for article in known[key]])

    async def _remembered(self, query: dict[str, str], language: Language) -> Found:
        key = self._key(language, *query.values())

        async def look_up() -> Found:
            if known := await asyncio.to_thread(self._cache.get, [key]):
                return known[key]
            found = _distinct(list((await self._ask(query, language)).values()))
            await asyncio.to_thread(self._cache.put, {key: found})
            return found

        return await self._shared(key, look_up)

    async def _shared(self, key: Key, look_up: Callable[[], Awaitable[Found]]) -> Found:
        if key not in self._under_way:
            self._under_way[key] = asyncio.ensure_future(look_up())
            self._under_way[key].add_done_callback(lambda _: self._under_way.pop(key))
        # One caller giving up must not cancel the others.
        return list(await asyncio.shield(self._under_way[key]))

    async def _ask(self, query: dict[str, str], language: Language) -> dict[str, Article]:
        async with self._connecting:
            self._api = self._api or await asyncio.to_thread(self._connect)
        return await self._api.articles(self._address(language), query, language.variant)

    def _connect(self) -> "Api":
        """Importing the client and loading certificates are slow, and a cached answer needs neither."""
        from engine.sources.wikipedia.api import Api

        return Api(self._settings, self._home)

    def _address(self, language: Language) -> str:
        return self._settings.api_url.replace("{lang}", language.code)

    def _key(self, language: Language, *parts: str) -> Key:
        return self._address(language), language.variant or "", *parts


def _distinct(articles: Found) -> Found:
    by_title: dict[str, Article] = {}
    for article in articles:
        first = by_title.get(article.title, article)
        aliases = tuple(dict.fromkeys(first.aliases + article.aliases))
        by_title[article.title] = replace(first, aliases=aliases)
    return list(by_title.values())
