"""What reading live Wikipedia costs and finds, on the stand-in of `benchmarks.wiki`."""

import asyncio
import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.harness import head, is_checkable, row
from benchmarks.sets import arguments, home_of, rows_of
from benchmarks.wiki import real_pages, settings_for, wikipedia
from engine.article import Article
from engine.documents.html import parse_html
from engine.retrieval.names import topic_of
from engine.retrieval.pages import MOST_ARTICLES, Search
from engine.sources.library import library_in
from engine.sources.page import article_of
from engine.sources.source import Source
from engine.sources.wikipedia import Wikipedia
from engine.statement import read_statement
from tests.mediawiki import Scripted

SET, TABLES = "exam-en-dev", "tables-dev"
DELAY_SECONDS, TIMED = 0.15, 20


async def read(source: Source, typed: str, most: int = 0) -> tuple[tuple[Article, ...], float]:
    """What a check finds, with the first `most` read whole, and the seconds that it took after parsing."""
    statement = read_statement(typed)
    language = statement.language
    (parse,) = language.parse([statement.text])
    search, titles, topic = Search([source], language), language.titles(parse), topic_of(parse, language)
    started = time.perf_counter()
    found = await search.whole(await search.leads(statement.text, titles, topic), most)
    search.raise_any_failure()
    return found, time.perf_counter() - started


def live(server: Scripted, home: str) -> Wikipedia:
    return Wikipedia(settings_for(server, Path(home)).wikipedia, Path(home))


async def reach(data: Path) -> None:
    rows = [each for each in rows_of(data, SET) if is_checkable(each["statement"]) and "article" in each]
    with wikipedia(data) as server, TemporaryDirectory() as home:
        for name, source in ("library", library_in(home_of(data, SET))), ("live", live(server, home)):
            found, requests = 0, Counter()
            for each in rows:
                before = len(server.requests)
                leads, _ = await read(source, each["statement"])
                found += any(lead.title == each["article"] for lead in leads)
                requests[len(server.requests) - before] += 1
            row(f"{SET}, {name}: the row's article is among the leads", f"{found} of {len(rows)}", "")
        counts = ", ".join(f"{made} for {times}" for made, times in sorted(requests.items()))
        row("API requests for a statement", counts, "3 or fewer")
        language, found, settled, rows = read_statement("Ice is cold.").language, 0, 0, rows_of(data, TABLES)
        for each in rows:
            leads, _ = await read(source, each["statement"])
            for lead in (lead for lead in leads if lead.title == each["article"]):
                whole = await source.whole(lead, language)
                found += 1
                settled += each["settled_by"] in "\n".join([whole.text, *map(": ".join, whole.infobox)])
        row(f"{TABLES}: its article is among the leads", f"{found} of {len(rows)}", "")
        row(f"{TABLES}: and holds the row that settles it", f"{settled} of {len(rows)}", "")
        await source.close()


async def timing(data: Path, *, heavy: bool) -> None:
    texts = [each["statement"] for each in rows_of(data, SET) if is_checkable(each["statement"])][:TIMED]
    pages = "real pages of 0.3 to 1 MB" if heavy else "the library's pages"
    with wikipedia(data, DELAY_SECONDS, heavy=heavy) as server:
        # The first round fills the server's cache, so that PHP's own time is not counted.
        for counted in (False, True):
            with TemporaryDirectory() as home:
                source, seconds = live(server, home), []
                for text in texts:
                    await asyncio.sleep(1 if counted else 0)  # Or it would wait out the last one's second.
                    seconds.append((await read(source, text, MOST_ARTICLES))[1])
                before = len(server.requests)
                for text in texts:
                    await read(source, text, MOST_ARTICLES)
                await source.close()
        times = f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"
        row(f"Reading for a new statement, {pages}", times, "under 1.5 s")
        row(f"Requests for {len(texts)} repeated statements", len(server.requests) - before, 0)


def largest_page(data: Path) -> None:
    markup, seconds = max(real_pages(data).values(), key=len), []
    for _ in range(9):
        started = time.process_time()
        article_of("", parse_html(markup))
        seconds.append(time.process_time() - started)
    row(f"Reading a page of {len(markup) / 1e6:.1f} MB, CPU time", f"{median(seconds):.3f} s", "under 0.15 s")


if __name__ == "__main__":
    given = arguments(__doc__).parse_args().data
    head("Live Wikipedia", "Measured", "Goal")
    largest_page(given)
    asyncio.run(reach(given))
    asyncio.run(timing(given, heavy=False))
    asyncio.run(timing(given, heavy=True))
