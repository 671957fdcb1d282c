"""How the bot's time is shared out."""

import asyncio
import math
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from discord.app_commands import Cooldown

from engine.errors import ExamcheckError


class TryLaterError(ExamcheckError):
    """The same request may succeed later."""


def restarting() -> TryLaterError:
    return TryLaterError("The bot is restarting. Try again in a minute.")


class RateLimit:
    """So many uses for each owner in the minute that starts with their first.

    One request may cost more than is left, so that no essay is too long. The minute is drawn out to pay.
    """

    def __init__(self, per_minute: int) -> None:
        self._limit = per_minute
        self._cooldowns: dict[Hashable, Cooldown] = {}

    def spend(self, owner: Hashable, cost: int = 1) -> None:
        now, limit = time.monotonic(), self._limit
        self._cooldowns = {key: each for key, each in self._cooldowns.items() if each.get_tokens(now) < limit}
        cooldown = self._cooldowns.setdefault(owner, Cooldown(limit, 60))
        if wait := math.ceil(cooldown.get_retry_after(now)):
            raise TryLaterError(
                "The limit is {limit} checks a minute. Try again in {seconds} s.", limit=limit, seconds=wait
            )
        cooldown.per += max(0, cost - cooldown.get_tokens(now)) * 60 / limit
        cooldown.update_rate_limit(now, tokens=cost)


class FairQueue:
    """Lets `slots` checks run at once, and serves those who wait one owner at a time, in rotation.

    Background work, such as a row of a sheet, waits in a line of its own, goes after every single
    check, and fills at most half of the slots.
    """

    MOST_EACH = 10

    def __init__(self, slots: int, size: int) -> None:
        self._slots = slots
        self._size = size
        self._lines: dict[bool, dict[Hashable, deque[asyncio.Future[None]]]] = {False: {}, True: {}}
        self._running: Counter[bool] = Counter()
        self._closed = False

    @asynccontextmanager
    async def turn(self, owner: Hashable, *, background: bool = False) -> AsyncIterator[None]:
        self._refuse_if_full(owner, background)
        line, waiter = self._lines[background], asyncio.get_running_loop().create_future()
        line.setdefault(owner, deque()).append(waiter)
        self._admit()
        try:
            await waiter
            yield
        finally:
            if waiter in line.get(owner, ()):
                line[owner].remove(waiter)
                if not line[owner]:
                    del line[owner]
            elif not waiter.cancelled() and not waiter.exception():
                self._running[background] -= 1
                self._admit()

    def close(self) -> None:
        """Turns away all who wait or come later. Those who have a slot keep it."""
        self._closed = True
        for background in self._lines:
            while waiter := self._next(background):
                waiter.set_exception(restarting())

    def _refuse_if_full(self, owner: Hashable, background: bool) -> None:
        if self._closed:
            raise restarting()
        line = self._lines[background]
        # A sheet has several rows waiting, and takes one place for them all.
        waiting = len(line.keys() - {owner}) if background else sum(map(len, line.values()))
        if waiting >= self._size:
            raise TryLaterError("The queue is full. Try again in a minute.")
        if len(line.get(owner, ())) >= self.MOST_EACH:
            raise TryLaterError(
                "You have {count} checks waiting. Let them finish first.", count=self.MOST_EACH
            )

    def _admit(self) -> None:
        running = self._running
        for background, most in ((False, self._slots), (True, max(1, self._slots // 2))):
            while running.total() < self._slots and running[background] < most:
                if not (waiter := self._next(background)):
                    break
                running[background] += 1
                waiter.set_result(None)

    def _next(self, background: bool) -> asyncio.Future[None] | None:
        """The first owner's oldest waiter that has not given up. That owner goes to the back."""
        line = self._lines[background]
        while line:
            owner = next(iter(line))
            waiters = line.pop(owner)
            if len(waiters) > 1:
                line[owner] = waiters
            if not (waiter := waiters.popleft()).cancelled():
                return waiter
        return None
