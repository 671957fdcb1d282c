"""What is under way, for a shutdown or an erasure to wait for."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from bot.chat.limits import TryLaterError
from bot.log import Asker
from engine.errors import ExamcheckError


class Tasks:
    def __init__(self) -> None:
        self._tracked: dict[asyncio.Task[Any], Asker | None] = {}
        self._sheets: dict[Asker, asyncio.Future[None]] = {}

    @contextmanager
    def tracking(self) -> Iterator[None]:
        """Has `finish` wait for the current task."""
        self._tracked[task := _current()] = None
        try:
            yield
        finally:
            self._tracked.pop(task, None)

    def will_store(self, asker: Asker) -> None:
        """Has `stop` wait for the current task too, which is being tracked."""
        self._tracked[_current()] = asker

    async def run_sheet(self, asker: Asker, work: Callable[[], Awaitable[None]]) -> None:
        """One for each person at a time."""
        if any(each.person == asker.person for each in self._sheets):
            raise TryLaterError("Your last sheet is still being checked. Send this one when that is done.")
        self._sheets[asker] = asyncio.ensure_future(work())
        try:
            await self._sheets[asker]
        except asyncio.CancelledError:
            if _current().cancelling():
                raise
            raise ExamcheckError("The sheet was stopped, because its data is being deleted.") from None
        finally:
            del self._sheets[asker]

    async def stop(self, whose: Callable[[Asker], bool]) -> None:
        """Comes before an erasure: a sheet or a check that went on would be stored afterwards."""
        sheets = [task for asker, task in self._sheets.items() if whose(asker)]
        for task in sheets:
            task.cancel()
        await asyncio.gather(*sheets, return_exceptions=True)
        if checks := [task for task, asker in self._tracked.items() if asker and whose(asker)]:
            await asyncio.wait(checks)

    async def finish(self, seconds: float) -> None:
        """Cancels whatever has not ended by then."""
        if self._tracked:
            await asyncio.wait(self._tracked, timeout=seconds)
        for task in self._tracked:
            task.cancel()
        await asyncio.gather(*self._tracked, return_exceptions=True)


def _current() -> asyncio.Task[Any]:
    task = asyncio.current_task()
    assert task
    return task
