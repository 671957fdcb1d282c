"""Students who are given one statement all ask it at once, and it need be computed only once."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Computed = TypeVar("Computed")


class Shared(Generic[Key, Computed]):
    """Equal calls under way share one computation, which is cancelled when its last caller is."""

    def __init__(self, compute: Callable[[Key], Coroutine[None, None, Computed]]) -> None:
        self._compute = compute
        self._tasks: dict[Key, asyncio.Task[Computed]] = {}
        self._callers: Counter[Key] = Counter()

    async def __call__(self, key: Key) -> Computed:
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._compute(key))
        self._callers[key] += 1
        try:
            return await asyncio.shield(self._tasks[key])
        finally:
            self._callers[key] -= 1
            if not self._callers[key]:
                del self._callers[key]
                task = self._tasks.pop(key)
                if task.cancel():
                    # It may need to clean up through a connection that the caller is about to close.
                    await asyncio.wait([task])
