"""How an import, a search, a check against notes and a sheet grow with ten times the input.

The larger library is the school library ten times over, under numbered titles, from an uncompressed file.
It needs 5 GB in the temporary folder.
"""

import asyncio
import json
import lzma
import shutil
import tarfile
import time
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.harness import (
    examcheck,
    head,
    is_checkable,
    megabytes,
    new_process,
    numbered,
    row,
    scratch_home,
    statements,
)
from benchmarks.sets import arguments, home_of, rows_of
from engine import Checker, Settings, languages
from engine.sources.library import library_in

TIMES, SEARCHES, WARMING_ROWS = 10, 100, 10
BOOK = "microbiology"


def copied(school: Path, target: Path, times: int, most: int | None) -> Path:
    with target.open("w", encoding="utf-8") as out:
        for copy in range(times):
            with lzma.open(school) as lines:
                for article in map(json.loads, islice(lines, most)):
                    title = f"{article['title']} {copy}" if copy else article["title"]
                    print(json.dumps(article | {"title": title}, ensure_ascii=False), file=out)
    return target


def imported(file: Path) -> tuple[float, str]:
    started = time.perf_counter()
    examcheck("import", file)
    return time.perf_counter() - started, megabytes("VmHWM")


async def search_times(home: Path, texts: list[str]) -> list[float]:
    library, english, seconds = library_in(home), languages.load("en"), []
    for text in texts:
        started = time.perf_counter()
        await library.search(text, english)
        seconds.append(time.perf_counter() - started)
    return seconds


def imports(data: Path, most: int | None) -> None:
    school = data / "libraries" / "school.jsonl.xz"
    texts = list(islice(statements(data, "quiz-train"), SEARCHES))
    head("Articles", "Import", "Peak memory", "Search, median", "Search, 95%")
    for times in (1, TIMES):
        with scratch_home() as home:
            file = copied(school, home / "articles.jsonl", times, most) if most or times > 1 else school
            with new_process() as process:
                seconds, peak = process.submit(imported, file).result()
            (collection,) = library_in(home).collections()
            searches = asyncio.run(search_times(home, texts))
        figures = (f"{each * 1000:.0f} ms" for each in (median(searches), quantiles(searches, n=20)[-1]))
        row(f"{collection.articles:,}", f"{seconds:.1f} s", peak, *figures)


def textbooks(data: Path, checks: int) -> None:
    """The same statements against the book that they are about, and against all ten."""
    rows = rows_of(data, "textbook-statements-train")
    texts = [each["statement"] for each in rows if each["book"] == BOOK and is_checkable(each["statement"])]
    archives = sorted((data / "textbooks").rglob("*.tar.xz"))
    with TemporaryDirectory() as scratch:
        homes, costs = [], []
        for books in ([data / "textbooks" / f"{BOOK}.tar.xz"], archives):
            with scratch_home() as home, new_process() as process:
                for book in books:
                    with tarfile.open(book) as archive:
                        archive.extractall(home / "books" / book.name, filter="data")
                seconds, peak = process.submit(imported, home / "books").result()
                megabytes_read = sum(each.stat().st_size for each in (home / "books").rglob("*.md")) / 1e6
                homes.append(Path(shutil.copytree(home, Path(scratch) / str(len(books)))))
            costs.append((len(books), f"{megabytes_read:.1f} MB", f"{seconds:.1f} s", peak))
        times = asyncio.run(check_times(homes, texts[:checks]))
    head("Textbooks", "Text", "Import", "Peak memory", "A check, median", "Against one (goal: 1.3 or less)")
    for cost, seconds in zip(costs, times, strict=True):
        row(*cost, f"{median(seconds) * 1000:.0f} ms", f"{median(seconds) / median(times[0]):.2f}")


async def check_times(homes: list[Path], texts: list[str]) -> list[list[float]]:
    """The homes share the models, and take turns to go first."""
    async with (
        Checker("notes", settings=Settings(home=homes[0])) as one,
        Checker("notes", settings=Settings(home=homes[1])) as ten,
    ):
        ten.executor.examiner = one.executor.examiner
        seconds = {one: [], ten: []}
        for number, text in enumerate(texts):
            for checker in (one, ten) if number % 2 else (ten, one):
                seconds[checker].append((await checker.check(text)).seconds)
    return [each[1:] for each in seconds.values()]


def sheets(data: Path, rows: int, judge: str) -> None:
    texts = statements(data, "fm2-train")
    head(f"Rows of a sheet, by {judge}", "For each row, with its report")
    with scratch_home(home_of(data, "fm2-train"), check__judge=judge) as home:

        def seconds_each(size: int) -> float:
            (home / "sheet.txt").write_text(numbered(islice(texts, size)), encoding="utf-8")
            started = time.perf_counter()
            examcheck("batch", home / "sheet.txt", "--out", home / "report.xlsx")
            return (time.perf_counter() - started) / size

        seconds_each(WARMING_ROWS)
        for size in (rows // TIMES, rows):
            row(f"{size:,}", f"{seconds_each(size) * 1000:.0f} ms")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--articles", type=int, help="take only this many of the school library's")
    parser.add_argument("--rows", type=int, default=1000, help="of the larger sheet")
    parser.add_argument("--judge", default="nak")
    parser.add_argument("--checks", type=int, default=60, help="against the textbooks")
    parser.add_argument("--only", choices=("imports", "textbooks", "sheets"))
    given = parser.parse_args()
    parts = {imports: [given.articles], textbooks: [given.checks], sheets: [given.rows, given.judge]}
    for measure, sizes in parts.items():
        if given.only in (None, measure.__name__):
            measure(given.data, *sizes)
            print()


if __name__ == "__main__":
    main()
