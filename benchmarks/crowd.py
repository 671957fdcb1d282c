"""A class sends /check all at once, while Wikipedia is slow and limits the rate.

Wikipedia is a real MediaWiki on loopback, with the school library's articles, behind a proxy.
"""

import asyncio
import time
from bisect import bisect_left
from itertools import count, islice, pairwise
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import urlopen

from benchmarks.classroom import classroom, failed
from benchmarks.harness import head, row, scratch_home, statements
from benchmarks.sets import arguments, home_of
from engine import languages
from engine.sources.library import library_in
from tests.mediawiki import Reply, Request, Scripted, Wiki, mediawiki, scripted

SET = "quiz-train"
DELAY_SECONDS, REFUSED_ONE_IN, PAUSE_SECONDS = 0.3, 20, 2
TICK_SECONDS = 0.005


async def pages_for(data: Path, texts: list[str]) -> dict[str, str]:
    library, english = library_in(home_of(data, SET)), languages.load("en")
    leads = [lead for text in texts for lead in (await library.search(text, english))[:2]]
    return {lead.title: (await library.whole(lead, english)).text.replace("\n", "\n\n") for lead in leads}


def is_for_api(request: Request) -> bool:
    return request.path.endswith("/api.php")


def grudging(wiki: Wiki, served: list[tuple[Request, float]]):
    """Adds each request that it serves to `served`, with the time of its end."""
    numbers = count(1)

    def reply(request: Request) -> Reply:
        if is_for_api(request) and next(numbers) % REFUSED_ONE_IN == 0:
            return Reply("Too many requests.", 429, {"Retry-After": PAUSE_SECONDS})
        address = wiki.api_url if is_for_api(request) else urljoin(wiki.api_url, request.path)
        with urlopen(f"{address}?{urlencode(request.query)}".removesuffix("?")) as response:
            body = response.read().decode()
        time.sleep(DELAY_SECONDS)
        served.append((request, time.time()))
        return Reply(body)

    return reply


async def ask_at_once(texts: list[str], common: str) -> None:
    async with classroom() as world:
        school, executor = world.school, world.checker.executor
        students = [school.member(f"student-{number}") for number in range(len(texts))]
        jobs, examiner = [], executor.examiner
        executor.examiner = lambda job: jobs.append(job) or examiner(job)

        before, ticks = asyncio.all_tasks(), [time.perf_counter()]
        asked = []
        for student, text in zip(students, texts, strict=True):
            asked.append(await student.slash(school.channel, "check", statement=text))
            ticks.append(time.perf_counter())
        work, acknowledged = asyncio.all_tasks() - before, float("inf")
        while not all(task.done() for task in work):
            await asyncio.sleep(TICK_SECONDS)
            ticks.append(time.perf_counter())
            if all(each.acknowledged for each in asked):
                acknowledged = min(acknowledged, ticks[-1] - ticks[0])

        row("Slowest acknowledgement", f"{acknowledged:.2f} s", "under 1 s")
        answers = sum(not failed(each.response) for each in asked)
        row("Answered with a verdict", f"{answers}, in {ticks[-1] - ticks[0]:.0f} s", len(texts))
        stall = max(later - earlier for earlier, later in pairwise(ticks))
        row("Longest stall of the event loop", f"{stall * 1000:.0f} ms", "under 100 ms")
        computed = sum(job.statement.typed == common for job in jobs)
        row(f"Computations for {texts.count(common)} equal statements", computed, 1)


def most_within(times: list[float], seconds: float) -> int:
    return max((bisect_left(times, each + seconds) - place for place, each in enumerate(times)), default=0)


def report_limits(proxy: Scripted, served: list[tuple[Request, float]]) -> None:
    def most_at_once(api: bool) -> int:
        spans = [(request.at, end) for request, end in served if is_for_api(request) == api]
        return max((sum(start <= at < end for start, end in spans) for at, _ in spans), default=0)

    pages = sorted(request.at for request in proxy.requests if not is_for_api(request))
    row(f"Of {len(pages)} page requests, most at once", most_at_once(api=False), "under 10")
    row("Most in a second", most_within(pages, 1), "under 20")
    times = sorted(request.at for request in proxy.requests if is_for_api(request))
    row(f"Of {len(times)} API requests, most at once", most_at_once(api=True), 1)
    row("Most in a second", most_within(times, 1), "under 5")
    row("Most in a minute", most_within(times, 60), "200 or fewer")
    if pauses := [later - earlier for earlier, later in pairwise(times)][
        REFUSED_ONE_IN - 1 :: REFUSED_ONE_IN
    ]:
        row(
            f"Shortest pause after {len(pauses)} refusals",
            f"{min(pauses):.2f} s",
            f"{PAUSE_SECONDS} s or more",
        )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--checks", type=int, default=50, help="two in five are of the same statement")
    given = parser.parse_args()
    common, *others = islice(statements(given.data, SET), given.checks)
    texts = [common if number % 5 in (0, 3) else others.pop(0) for number in range(given.checks)]
    pages = asyncio.run(pages_for(given.data, texts))
    head(f"{len(texts)} checks at once", "Measured", "Goal")
    served: list[tuple[Request, float]] = []
    with mediawiki(pages) as wiki, scripted(grudging(wiki, served)) as proxy:
        wikipedia = {"wikipedia__api_url": proxy.api_url, "wikipedia__contact": "benchmark@example.org"}
        with scratch_home(check__source="wikipedia", **wikipedia):
            asyncio.run(ask_at_once(texts, common))
    report_limits(proxy, served)


if __name__ == "__main__":
    main()
