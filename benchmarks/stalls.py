"""The event loop's longest stall while the bot loads a language, or renews the English parser."""

import asyncio
import time
from itertools import islice
from pathlib import Path

from benchmarks.classroom import answered, classroom, failed
from benchmarks.harness import head, new_process, row, scratch_home
from benchmarks.sets import arguments, home_of, rows_of
from engine import languages

TICK_SECONDS = 0.002
CASES = {
    "English, with a new parser for each check": "exam-en-train",
    "A first Japanese check": "exam-ja-train",
    "A first Chinese check": "exam-zh-train",
}


async def longest_stall(texts: list[str]) -> tuple[float, float]:
    """By the clock, and in this process's CPU time, which other work on the machine does not add to."""
    async with classroom() as world:
        school, stalls = world.school, []
        languages.load("en").pipeline.most_words = len(languages.load("en").pipeline("").vocab)

        async def tick() -> None:
            while True:
                clock, used = time.perf_counter(), time.process_time()
                await asyncio.sleep(TICK_SECONDS)
                waited = time.perf_counter() - clock
                stalls.append((waited, min(waited, time.process_time() - used)))

        ticking = asyncio.create_task(tick())
        for text in texts:
            asked = await answered(school.ann.slash(school.channel, "check", statement=text))
            assert not failed(asked.response)
        ticking.cancel()
    return max(waited for waited, _ in stalls), max(used for _, used in stalls)


def measure(data: Path, name: str) -> tuple[float, float]:
    with scratch_home(home_of(data, name)):
        return asyncio.run(longest_stall([each["statement"] for each in islice(rows_of(data, name), 2)]))


def main() -> None:
    data = arguments(__doc__).parse_args().data
    head("Longest stall of the event loop", "By the clock", "In CPU time")
    for case, name in CASES.items():
        with new_process() as process:
            row(case, *(f"{each * 1000:.0f} ms" for each in process.submit(measure, data, name).result()))


if __name__ == "__main__":
    main()
