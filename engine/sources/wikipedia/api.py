"""Makes requests: in turn, again when the server is busy, and within a deadline."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt

from engine.article import Article
from engine.sources.settings import WikipediaSettings
from engine.sources.wikipedia import queries, replies
from engine.sources.wikipedia.cache import drop_old_files
from engine.sources.wikipedia.client import USUAL_PAUSE, BusyError, Client, not_a_wiki, too_slow
from engine.sources.wikipedia.limiter import RateLimiter, for_api, for_pages
from engine.sources.wikipedia.replies import Json, QueryResult

T = TypeVar("T")
RETRIES = 2
SLOW_SECONDS = 1
"""The robot policy asks for a pause after an API request that took longer."""


class Api:
    def __init__(self, settings: WikipediaSettings, home: Path) -> None:
        self.requests = 0
        self._settings = settings
        self._for_api = for_api(home, has_contact=bool(settings.contact))
        self._for_pages = for_pages(home)
        self._client = Client(settings.contact)
        drop_old_files(home)

    async def leads(self, address: str, query: dict[str, str], variant: str | None) -> QueryResult:
        reply = await self._ask(address, query | queries.in_script(variant))
        try:
            return await asyncio.to_thread(replies.leads, reply, address, variant)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise not_a_wiki(address) from error

    async def whole(self, address: str, lead: Article, variant: str | None) -> Article | None:
        """None if the page was deleted, or merged into another, since its lead was read."""
        markup = None
        for url in queries.page_urls(address, lead, variant):
            markup = await self._request(self._for_pages, partial(self._client.get_page, url))
            if markup and replies.shows(markup, lead):
                return await asyncio.to_thread(replies.whole, markup, lead, address, variant)
        if queries.is_wikimedia(address):
            if markup and not replies.is_a_wikis(markup):
                raise not_a_wiki(address)
            return None
        # Another wiki may open only its API to us, and has no policy against this use of it.
        parsed = (await self._ask(address, queries.rendered(lead, variant))).get("parse", {})
        if not isinstance(parsed.get("text"), str):
            return None
        return await asyncio.to_thread(
            replies.whole, parsed["text"], lead, address, variant, parsed.get("revid")
        )

    async def close(self) -> None:
        await self._client.close()

    async def _ask(self, address: str, parameters: dict[str, str]) -> Json:
        async def timed() -> Json:
            started = time.monotonic()
            try:
                return await self._client.query(address, parameters)
            finally:
                if time.monotonic() - started > SLOW_SECONDS:
                    await asyncio.to_thread(self._for_api.pause, USUAL_PAUSE)

        return await self._request(self._for_api, timed)

    async def _request(self, limiter: RateLimiter, send: Callable[[], Awaitable[T]]) -> T:
        deadline = asyncio.get_running_loop().time() + self._settings.deadline_seconds
        # The wait before another attempt is the limiter's, so that it binds other processes too.
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(BusyError), stop=stop_after_attempt(1 + RETRIES), reraise=True
        )
        try:
            async with asyncio.timeout_at(deadline):
                return await retrying(self._send, limiter, send, deadline)
        except TimeoutError as error:
            raise too_slow(self._settings.deadline_seconds) from error

    async def _send(self, limiter: RateLimiter, send: Callable[[], Awaitable[T]], deadline: float) -> T:
        async with limiter.turn(deadline):
            self.requests += 1
            try:
                return await send()
            except BusyError as error:
                for each in (self._for_api, self._for_pages) if error.binds_all else (limiter,):
                    await asyncio.to_thread(each.pause, error.seconds)
                raise
