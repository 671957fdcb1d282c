"""Where jobs queue for the computing step: on this machine's threads, or for workers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from engine import languages
from engine.job import Finding, Job
from engine.methods import METHODS, Examiner
from engine.models.neural import Networks
from engine.settings import Settings
from engine.sharing import Shared
from engine.statement import MOST_CHARACTERS
from engine.verdict import JudgeName
from engine.workers import require_extra

if TYPE_CHECKING:
    from engine.workers.dispatch import Dispatcher

AT_ONCE = 2
"""A job's Python steps leave cores idle, which a second job's networks fill."""


class Executor:
    def __init__(self, settings: Settings) -> None:
        self.examiner = Examiner(Networks(settings.models.threads), settings.models.vectors)
        self._threads = ThreadPoolExecutor(min(self.examiner.networks.threads, AT_ONCE), "examine")
        self._workers = _dispatcher(settings) if settings.workers.url else None
        self._shared = Shared(self._workers.examine if self._workers else self._examine_here)
        self._is_cold = not self._workers

    def divide_cores(self) -> None:
        """For a process that will only do many jobs at once: each takes longer, but all are done sooner."""
        networks = self.examiner.networks
        networks.threads_each = max(networks.threads // AT_ONCE, 1)

    def expect(self, text: str, judge: JudgeName) -> None:
        """Before a first check, has the networks load on one core while the parser loads on another."""

        def load() -> None:
            language = languages.detect(text[:MOST_CHARACTERS])
            self.examiner.networks.load(language.reader, language.reranker)

        if METHODS[judge].neural and self._is_cold:
            self._is_cold = False
            # Whatever goes wrong here, the check itself will meet and report.
            self._threads.submit(load)

    async def examine(self, job: Job) -> list[Finding]:
        return list(await self._shared(job))

    async def _examine_here(self, job: Job) -> list[Finding]:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self.examiner, job)

    async def warm(self, job: Job) -> None:
        # Workers warm themselves, and the bot may start before they do.
        if not self._workers:
            await self.examine(job)

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._workers:
            await self._workers.close()


def _dispatcher(settings: Settings) -> "Dispatcher":
    require_extra()
    from engine.workers.dispatch import Dispatcher

    return Dispatcher(settings)
