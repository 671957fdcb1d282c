"""The labelled sets, each with a library of its own."""

import argparse
import csv
import json
from dataclasses import dataclass
from pathlib import Path

from benchmarks.memo import RememberingExaminer, RememberingNetworks, folder
from engine import Checker, Label, Settings, languages
from engine.sources import shelves
from engine.sources.importing import import_path

OWN = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Set:
    language: str
    libraries: tuple[str, ...]
    """None of them, for the sample."""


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
}


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds libraries/, statements/ and pairs/")
    return parser


def set_of(name: str) -> Set:
    return SETS.get(name) or SETS[name.split("-")[0]]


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
    places = (place / f"{name}.jsonl" for place in (OWN, data / "pairs"))
    path = next((each for each in places if each.is_file()), data / "statements" / f"{name}.jsonl")
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def home_of(data: Path, name: str) -> Path:
    """Imported the first time."""
    chosen = set_of(name)
    home = folder() / ("+".join(chosen.libraries) or "sample")
    library = shelves.library(home)
    for each in chosen.libraries[len(library.collections()) :]:
        import_path(library, data / "libraries" / f"{each}.jsonl.xz", languages.load(chosen.language), each)
    return home


def checker_for(data: Path, name: str, *, remembering: bool = True) -> Checker:
    """With default settings, so that it reads no more of the library than it would of Wikipedia."""
    checker = Checker(
        "library" if set_of(name).libraries else "sample", settings=Settings(home=home_of(data, name))
    )
    if remembering:
        checker.inquiry.examiner = RememberingExaminer(RememberingNetworks(checker.settings.models.threads))
    return checker
