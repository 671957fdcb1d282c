"""Makes requests: in turn, again when the server is busy, and within a deadline."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.article import Article
from engine.sources.settings import WikipediaSettings
from engine.sources.wikipedia import replies
from engine.sources.wikipedia.client import BusyError, Client, not_a_wiki, too_slow
from engine.sources.wikipedia.limiter import Limiter
from engine.sources.wikipedia.queries import in_script

RETRIES = 2


class Api:
    def __init__(self, settings: WikipediaSettings, home: Path) -> None:
        self.requests = 0
        self._settings = settings
        self._limiter = Limiter(home, has_contact=bool(settings.contact))
        self._client = Client(settings.contact)

    async def articles(self, address: str, query: dict[str, str], variant: str | None) -> dict[str, Article]:
        reply = await self._query(address, query | in_script(variant))
        try:
            return await asyncio.to_thread(replies.articles, reply, address, variant)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise not_a_wiki(address) from error

    async def close(self) -> None:
        await self._client.close()

    async def _query(self, address: str, parameters: dict[str, str]) -> dict[str, Any]:
        deadline = asyncio.get_running_loop().time() + self._settings.deadline_seconds
        try:
            async with asyncio.timeout_at(deadline):
                for _ in range(RETRIES):
                    with suppress(BusyError):
                        return await self._once(address, parameters, deadline)
                return await self._once(address, parameters, deadline)
        except TimeoutError as error:
            raise too_slow(self._settings.deadline_seconds) from error

    async def _once(self, address: str, parameters: dict[str, str], deadline: float) -> dict[str, Any]:
        async with self._limiter.turn(deadline):
            self.requests += 1
            try:
                return await self._client.query(address, parameters)
            except BusyError as error:
                await asyncio.to_thread(self._limiter.pause, error.seconds)
                raise
