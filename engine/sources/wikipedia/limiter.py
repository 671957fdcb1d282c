"""Wikimedia's limits for anonymous clients, kept by all the processes of one home together."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from engine.errors import SourceError
from engine.sources.wikipedia.store import transaction

A_SECOND = 4
A_MINUTE_WITH_CONTACT = 200
A_MINUTE_WITHOUT = 10
LONGEST_PAUSE = 24 * 60 * 60


class Limiter:
    """One request at a time. The windows slide, so the few requests of a single check go at once."""

    def __init__(self, home: Path, has_contact: bool) -> None:
        self._home = home
        self._has_contact = has_contact
        self._queue = asyncio.Lock()
        self._other_processes = FileLock(home / "wikipedia.lock", thread_local=False)

    @asynccontextmanager
    async def turn(self, deadline: float) -> AsyncIterator[None]:
        """Refuses at once if the wait would end past `deadline`, a time on the event loop's clock."""
        async with self._queue:
            while not self._try_lock():  # noqa: ASYNC110 - another process cannot signal an event.
                await asyncio.sleep(0.02)
            try:
                paused, limited = await asyncio.to_thread(self._waits)
                if asyncio.get_running_loop().time() + max(paused, limited) > deadline:
                    raise self._refusal(paused, limited)
                await asyncio.sleep(max(paused, limited))
                try:
                    yield
                finally:
                    # Counted from its end, since only then has the server surely seen it.
                    await asyncio.to_thread(self._record)
            finally:
                self._other_processes.release()

    def pause(self, seconds: float) -> None:
        with transaction(self._home) as db:
            until = time.time() + min(seconds, LONGEST_PAUSE)
            db.execute("INSERT OR REPLACE INTO pauses (rowid, until) VALUES (1, ?)", (until,))

    def _try_lock(self) -> bool:
        try:
            self._other_processes.acquire(blocking=False)
        except Timeout:
            return False
        return True

    def _waits(self) -> tuple[float, float]:
        """Seconds until the server's own pause ends, and until our limits allow a request."""
        with transaction(self._home) as db:
            ends = [end for (end,) in db.execute("SELECT ended FROM requests ORDER BY ended DESC")]
            (until,) = db.execute("SELECT total(until) FROM pauses").fetchone()
        now = time.time()
        windows = (1, A_SECOND), (60, A_MINUTE_WITH_CONTACT if self._has_contact else A_MINUTE_WITHOUT)
        # Never longer than the window, even if the clock was set back.
        waits = [min(ends[most - 1] - now, 0) + window for window, most in windows if len(ends) >= most]
        return max(0, until - now), max([0, *waits])

    def _record(self) -> None:
        with transaction(self._home) as db:
            now = time.time()
            db.execute("DELETE FROM requests WHERE ended NOT BETWEEN ? AND ?", (now - 60, now))
            db.execute("INSERT INTO requests VALUES (?)", (now,))

    def _refusal(self, paused: float, limited: float) -> SourceError:
        seconds = math.ceil(max(paused, limited))
        if paused >= limited:
            return SourceError(
                "Wikipedia has asked us to wait. Try again in {seconds} seconds.", seconds=seconds
            )
        if self._has_contact:
            return SourceError(
                "Wikipedia's rate limit is used up. Try again in {seconds} seconds.", seconds=seconds
            )
        return SourceError(
            "Wikipedia allows 10 requests a minute without a contact. Set [wikipedia] contact, "
            "or try again in {seconds} seconds.",
            seconds=seconds,
        )
