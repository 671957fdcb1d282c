"""The sheets and single checks that are under way, and will be stored when they end."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.chat.limits import BusyError
from bot.log import Asker
from engine.errors import ExamcheckError


class Runs:
    def __init__(self) -> None:
        self._tasks: dict[Asker, asyncio.Future[None]] = {}
        self._checks: dict[asyncio.Future[None], Asker] = {}

    def checking(self, asker: Asker) -> None:
        """Has `stop` wait for the current task."""
        task = asyncio.current_task()
        assert task
        self._checks[task] = asker
        task.add_done_callback(self._checks.pop)

    async def run(self, asker: Asker, work: Callable[[], Awaitable[None]]) -> None:
        """A sheet: one for each person at a time."""
        if any(each.person == asker.person for each in self._tasks):
            raise BusyError("Your last sheet is still being checked. Send this one when that is done.")
        self._tasks[asker] = asyncio.ensure_future(work())
        try:
            await self._tasks[asker]
        except asyncio.CancelledError:
            if (own := asyncio.current_task()) and own.cancelling():
                raise
            raise ExamcheckError("The sheet was stopped, because its data is being deleted.") from None
        finally:
            del self._tasks[asker]

    async def stop(self, whose: Callable[[Asker], bool]) -> None:
        """Comes before an erasure: a run that went on would store its rows and its report afterwards."""
        tasks = [task for asker, task in self._tasks.items() if whose(asker)]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if checks := [task for task, asker in self._checks.items() if whose(asker)]:
            await asyncio.wait(checks)
