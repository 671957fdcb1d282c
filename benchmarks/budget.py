"""Counts the requests that 100 statements of fm2-dev make of a real MediaWiki on loopback."""

import asyncio
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import is_checkable
from benchmarks.memo import RememberingNetworks
from benchmarks.sets import arguments, checker_for, rows_of
from engine import Checker, Settings
from engine.examination import Examiner
from engine.inquiry import FIRST_LOOK
from engine.judges.evaluation import evaluate
from engine.statement import read_statement
from tests.mediawiki import mediawiki

SET, STATEMENTS = "fm2-dev", 100


async def pages_for(data: Path, rows: list[dict]) -> dict[str, str]:
    """The wiki holds the articles that the library gives for these statements."""
    pages = {}
    async with checker_for(data, SET) as checker:
        for row in rows:
            search = await checker.inquiry.search(read_statement(row["statement"]), "svm")
            await search.read(FIRST_LOOK + 1)
            pages |= {each.title: each.text.replace("\n", "\n\n") for each in search.articles if each.whole}
    return pages


async def count(wiki, home: Path, rows: list[dict]) -> None:
    settings = Settings(home=home, wikipedia={"api_url": wiki.api_url, "contact": "benchmark@example.org"})
    async with Checker("wikipedia", settings=settings) as checker:
        checker.inquiry.examiner = Examiner(RememberingNetworks(settings.models.threads))
        for name in ("first time", "repeated"):
            requests, results = Counter(), []
            for row in rows:
                before = wiki.requests
                verdict = await checker.check(row["statement"])
                requests["several clauses" if verdict.parts else "one clause", wiki.requests - before] += 1
                results.append((row["label"], verdict))
            score, total = evaluate(results), sum(made * times for (_, made), times in requests.items())
            print(f"{name}: {total} requests, {score.right:.0%} right, {score.wrong:.0%} wrong")
            for (kind, made), times in sorted(requests.items()):
                print(f"  {kind}, {made} requests: {times} statements")


if __name__ == "__main__":
    data = arguments(__doc__).parse_args().data
    chosen = [row for row in rows_of(data, SET) if is_checkable(row["statement"])][:STATEMENTS]
    with mediawiki(asyncio.run(pages_for(data, chosen))) as server, TemporaryDirectory() as scratch:
        asyncio.run(count(server, Path(scratch), chosen))
