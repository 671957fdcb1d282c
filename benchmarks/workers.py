"""Checks a second through a real Redis, with one single-core worker and with two.

On two cores, the bot's own share of each check runs beside the workers.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import head, row, scratch_home, statements
from benchmarks.sets import arguments, home_of
from bot.settings import DiscordSettings
from engine import Checker
from tests.engine.workers.redis_server import Server

SET = "fm2-train"


@contextmanager
def worker_on(core: int) -> Iterator[None]:
    command = ["taskset", "--cpu-list", str(core), sys.executable, "-m", "bot.terminal", "worker"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as worker:
        try:
            if not worker.stdout.readline().startswith(b"Ready"):
                raise RuntimeError("The worker did not start.")
            yield
        finally:
            worker.terminate()


async def timed(texts: list[str]) -> tuple[float, float]:
    """Seconds by the clock, and of this process's CPU."""
    slots = asyncio.Semaphore(DiscordSettings().concurrent_checks)

    async def check(text: str) -> None:
        async with slots:
            await checker.check(text)

    async with Checker() as checker:
        await checker.warm()
        started, spent = time.perf_counter(), time.process_time()
        await asyncio.gather(*map(check, texts))
        return time.perf_counter() - started, time.process_time() - spent


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--checks", type=int, default=40)
    given = parser.parse_args()
    texts, cores = list(islice(statements(given.data, SET), given.checks)), sorted(os.sched_getaffinity(0))
    head(f"Workers, on {len(texts)} statements", "Checks a second", "The bot's CPU for each")
    # New workers for each round, since they remember what they have read.
    for count in (1, 2):
        with TemporaryDirectory() as folder, ExitStack() as stack:
            (server := Server(Path(folder))).start()
            stack.callback(server.stop)
            stack.enter_context(
                scratch_home(home_of(given.data, SET), workers__url=server.url, models__threads=1)
            )
            for core in cores[:count]:
                stack.enter_context(worker_on(core))
            seconds, cpu = asyncio.run(timed(texts))
        row(count, f"{len(texts) / seconds:.2f}", f"{cpu / len(texts):.3f} s")


if __name__ == "__main__":
    main()
