"""Times whole warm checks from the library, and the peer's judging step alone, on the same statements.

Nothing is remembered from earlier runs. Run it on an idle machine.
"""

import asyncio
import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks import rival
from benchmarks.sets import arguments, checker_for, home_of, rows_of
from engine.errors import StatementError

SETS = ("fm2-dev", "exam-en-dev")
"""They have the same library."""
SET = SETS[0]


async def seconds_of(data: Path, statements: list[str], judge: str) -> list[float]:
    seconds = []
    async with checker_for(data, SET, remembering=False) as checker:
        await checker.check("Paris was the largest city of Spain for many centuries.", judge=judge)
        for statement in statements:
            try:
                seconds.append((await checker.check(statement, judge=judge)).seconds)
            except StatementError:
                continue
    return seconds


async def peer_seconds(data: Path, statements: list[str]) -> list[float]:
    async with checker_for(data, SET) as checker:
        cases = [await rival.case_for(checker, statement) for statement in statements]
    # The first call warms it up.
    return json.loads(rival.run([cases[0], *cases], "--time"))[1:]


def new_process(home: Path, *words: str) -> float:
    started = time.perf_counter()
    command = ["env", f"EXAMCHECK_HOME={home}", sys.executable, "-m", "bot.terminal", *words]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--every", type=int, default=1, help="time every n-th statement")
    parser.add_argument("--set", choices=SETS, default=SET)
    given = parser.parse_args()
    statements = [row["statement"] for row in rows_of(given.data, given.set)][:: given.every]
    print(f"| {len(statements)} statements | Median | 95% | Peak memory |\n| --- | --- | --- | --- |")
    for name in ("nak", "lwf", "svm", "peer"):
        timed = (
            peer_seconds(given.data, statements)
            if name == "peer"
            else seconds_of(given.data, statements, name)
        )
        seconds = asyncio.run(timed)
        memory = "" if name == "peer" else f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB"
        print(
            f"| {name} | {median(seconds):.2f} s | {quantiles(seconds, n=20)[-1]:.2f} s | {memory} |",
            flush=True,
        )
    home = home_of(given.data, SET)
    for words in (["--help"], ["check", "--source", "library", statements[0]]):
        print(f"{words[0]}, new process: {median(new_process(home, *words) for _ in range(3)):.2f} s")


if __name__ == "__main__":
    main()
