"""Wikimedia's limits for anonymous clients, kept by all the processes of one home together."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from engine.errors import SourceError
from engine.sources.wikipedia.cache import transaction

A_SECOND = 4
A_MINUTE_WITH_CONTACT = 200
A_MINUTE_WITHOUT = 10
PAGES_AT_ONCE = 8
PAGES_A_SECOND = 16
LONGEST_PAUSE = 24 * 60 * 60


class RateLimiter:
    """The windows slide, so the few requests of a single check go at once."""

    def __init__(self, home: Path, name: str, at_once: int, windows: Mapping[int, int]) -> None:
        """`windows` gives the most requests in so many seconds."""
        self._home, self._name, self._windows = home, name, windows
        self._queue = asyncio.Semaphore(at_once)
        self._places = [
            FileLock(home / "locks" / f"wikipedia-{name}-{number}", thread_local=False)
            for number in range(at_once)
        ]

    @asynccontextmanager
    async def turn(self, deadline: float) -> AsyncIterator[None]:
        """Refuses at once if the wait would end past `deadline`, a time on the event loop's clock."""
        async with self._queue:
            while not (place := self._free_place()):  # noqa: ASYNC110 - another process cannot signal.
                await asyncio.sleep(0.02)
            try:
                row = await self._wait(deadline)
                try:
                    yield
                finally:
                    # Counted from its end, since only then has the server surely seen it.
                    await asyncio.to_thread(self._end, row)
            finally:
                place.release()

    def pause(self, seconds: float) -> None:
        with transaction(self._home) as db:
            db.execute(
                "INSERT INTO pauses VALUES (?, ?)"
                " ON CONFLICT (kind) DO UPDATE SET until = max(until, excluded.until)",
                (self._name, time.time() + min(seconds, LONGEST_PAUSE)),
            )

    def _free_place(self) -> BaseFileLock | None:
        for place in (each for each in self._places if not each.is_locked):
            with suppress(Timeout):
                place.acquire(blocking=False)
                return place
        return None

    async def _wait(self, deadline: float) -> int:
        while True:
            row, paused, limited = await asyncio.to_thread(self._start)
            if row:
                return row
            if asyncio.get_running_loop().time() + max(paused, limited) > deadline:
                raise self._refusal(paused, limited)
            await asyncio.sleep(max(paused, limited))

    def _start(self) -> tuple[int | None, float, float]:
        """The request's row if it may go, and the seconds that a pause and the limits hold it back."""
        with transaction(self._home) as db:
            db.execute("BEGIN IMMEDIATE")
            now = time.time()
            # Also those of the future, in case the clock was set back.
            db.execute("DELETE FROM requests WHERE ended NOT BETWEEN ? AND ?", (now - 60, now))
            query = "SELECT ended FROM requests WHERE kind = ? ORDER BY ended DESC"
            ends = [end for (end,) in db.execute(query, (self._name,))]
            (until,) = db.execute("SELECT total(until) FROM pauses WHERE kind = ?", (self._name,)).fetchone()
            waits = [
                ends[most - 1] + window - now for window, most in self._windows.items() if ends[most - 1 :]
            ]
            paused, limited = max(0, until - now), max([0, *waits])
            if paused or limited:
                return None, paused, limited
            return db.execute("INSERT INTO requests VALUES (?, ?)", (self._name, now)).lastrowid, 0, 0

    def _end(self, row: int) -> None:
        with transaction(self._home) as db:
            db.execute("UPDATE requests SET ended = ? WHERE rowid = ?", (time.time(), row))

    def _refusal(self, paused: float, limited: float) -> SourceError:
        seconds = math.ceil(max(paused, limited))
        if paused >= limited:
            return SourceError(
                "Wikipedia has asked us to wait. Try again in {seconds} seconds.", seconds=seconds
            )
        if self._windows.get(60) != A_MINUTE_WITHOUT:
            return SourceError(
                "Wikipedia's rate limit is used up. Try again in {seconds} seconds.", seconds=seconds
            )
        return SourceError(
            "Wikipedia allows 10 requests a minute without a contact. Set [wikipedia] contact, "
            "or try again in {seconds} seconds.",
            seconds=seconds,
        )


def for_api(home: Path, *, has_contact: bool) -> RateLimiter:
    a_minute = A_MINUTE_WITH_CONTACT if has_contact else A_MINUTE_WITHOUT
    return RateLimiter(home, "api", 1, {1: A_SECOND, 60: a_minute})


def for_pages(home: Path) -> RateLimiter:
    return RateLimiter(home, "pages", PAGES_AT_ONCE, {1: PAGES_A_SECOND})
