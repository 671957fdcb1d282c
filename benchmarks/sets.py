"""The labelled sets, each with a library of its own."""

import argparse
import csv
import json
import tarfile
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from zlib import crc32

from tqdm import tqdm

from benchmarks.memo import RememberingExaminer, RememberingNetworks, folder
from engine import Checker, Label, Settings, languages
from engine.errors import StatementError
from engine.sources.importing import import_path
from engine.sources.library import library_in

T = TypeVar("T")
OWN = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Set:
    language: str
    libraries: tuple[str, ...]
    """None of them, for the sample or a textbook."""


SCHOOL = Set("en", ("school",))
SETS = {
    "fever": Set("en", ("fever",)),
    "fm2": SCHOOL,
    # Its own pages are few, so the school library stands round them as other articles would.
    "fm2-train": Set("en", ("school", "fm2-train")),
    "quiz": SCHOOL,
    "choice": SCHOOL,
    "traps": Set("en", ()),
    "cfever": Set("zh", ("zh",)),
    "jaquad": Set("ja", ("ja",)),
    "history": Set("ja", ("ja",)),
    "textbook-statements": Set("en", ()),
    "textbook-choice": Set("en", ()),
    "textbook-options": Set("en", ()),
    "textbook-short": Set("en", ()),
    "questions-en": SCHOOL,
    "questions-ja": Set("ja", ("ja",)),
    "questions-zh": Set("zh", ("zh",)),
    "missed-en": SCHOOL,
    "missed-ja": Set("ja", ("ja",)),
    "missed-zh": Set("zh", ("zh",)),
    "exam-en": SCHOOL,
    "exam-ja": Set("ja", ("ja",)),
    "exam-zh": Set("zh", ("zh",)),
}


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds libraries/, statements/ and pairs/")
    return parser


def set_of(name: str) -> Set:
    return SETS.get(name) or SETS.get(name.rpartition("-")[0]) or SETS[name.split("-")[0]]


def rows_of(data: Path, name: str) -> list[dict]:
    """A name that ends in "-simplified" is that set converted to Simplified Chinese."""
    if name == "traps":
        labels = {"true": Label.SUPPORTED, "false": Label.REFUTED}
        with (OWN / "traps.tsv").open(encoding="utf-8", newline="") as file:
            return [row | {"label": labels[row["truth"]]} for row in csv.DictReader(file, delimiter="\t")]
    if name.endswith("-simplified"):
        convert = languages.load("zh", "zh-cn").in_script
        originals = rows_of(data, name.removesuffix("-simplified"))
        return [row | {"statement": convert(row["statement"])} for row in originals]
    if name == "textbook-options-train":
        return [each for row in rows_of(data, "textbook-choice-train") for each in _key_and_distractor(row)]
    places = (place / f"{name.removeprefix('textbook-')}.jsonl" for place in _folders(data, name))
    path = next(each for each in places if each.is_file())
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
    return [each for row in rows for each in _true_and_false(row)] if "spans" in rows[0] else rows


def _folders(data: Path, name: str) -> list[Path]:
    return (
        [data / "textbooks"] if name.startswith("textbook-") else [OWN, data / "pairs", data / "statements"]
    )


def _true_and_false(row: dict) -> list[dict]:
    """Our own training rows hold a true statement, and the words that make it false."""
    row = row | {"article": row["spans"][0][0]}
    false = row["statement"].replace(row["right"], row["wrong"], 1)
    return [row | {"label": Label.SUPPORTED}, row | {"statement": false, "label": Label.REFUTED}]


def _key_and_distractor(row: dict) -> list[dict]:
    """A question's right option and the one after it, as statements."""
    options = languages.load("en").read_options(row["question"], row["options"])
    if options.exception or None in options.statements or max(map(len, options.statements)) > 160:
        return []
    labels = {row["answer"]: Label.SUPPORTED, (row["answer"] + 1) % len(row["options"]): Label.REFUTED}
    return [row | {"statement": options.statements[place], "label": labels[place]} for place in labels]


def for_adapter(row: dict) -> bool:
    """Three articles in four train the adapter. A judge fitted on those would trust it too much."""
    return crc32(row["article"].encode()) % 4 > 0


def home_of(data: Path, name: str) -> Path:
    """Imported the first time."""
    chosen = set_of(name)
    home = folder() / ("+".join(chosen.libraries) or "sample")
    library = library_in(home)
    for each in chosen.libraries[len(library.collections()) :]:
        import_path(library, data / "libraries" / f"{each}.jsonl.xz", languages.load(chosen.language), each)
    return home


def book_home(data: Path, book: str) -> Path:
    """With one textbook as its notes, imported the first time."""
    home = folder() / book
    if not (library := library_in(home)).collections():
        with TemporaryDirectory() as chapters, tarfile.open(data / "textbooks" / f"{book}.tar.xz") as archive:
            archive.extractall(chapters, filter="data")
            import_path(library, Path(chapters), languages.load("en"), book)
    return home


def checker_for(data: Path, name: str, book: str | None = None, *, remembering: bool = True) -> Checker:
    """With default settings, so that it reads no more of the library than it would of Wikipedia."""
    source = "notes" if book else "library" if set_of(name).libraries else "sample"
    checker = Checker(source, settings=Settings(home=book_home(data, book) if book else home_of(data, name)))
    if remembering:
        checker.executor.examiner = RememberingExaminer(RememberingNetworks(checker.settings.models.threads))
    return checker


async def each_row(
    data: Path, name: str, rows: Sequence[dict], run: Callable[[Checker, dict], Awaitable[T]]
) -> list[T | None]:
    """Each row with the checker of its own library or textbook. None for a row that was refused."""
    checkers = {book: checker_for(data, name, book) for book in {row.get("book") for row in rows}}
    results: list[T | None] = []
    async with AsyncExitStack() as stack:
        for checker in checkers.values():
            await stack.enter_async_context(checker)
        for row in tqdm(rows, name, leave=False, disable=None):
            try:
                results.append(await run(checkers[row.get("book")], row))
            except StatementError:
                results.append(None)
    return results
