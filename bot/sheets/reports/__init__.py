"""Reports of a checked sheet, in the format that a file name asks for.

The formats' libraries are slow to import, so each is imported when it is used.
"""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path, PurePath
from typing import Protocol, cast

from bot.log.records import PAPERS_JUDGES
from bot.sheets.outcome import Outcome
from bot.sheets.sheet import Sheet
from engine.documents.files import MOST_BYTES, unzipped
from engine.errors import FileError
from engine.verdict import JudgeName

FORMATS = {
    ".html": "page",
    ".htm": "page",
    ".xlsx": "workbook",
    ".csv": "table",
    ".apkg": "anki",
    ".jsonl": "records",
}


class ReportFormat(Protocol):
    """What each of those modules offers."""

    def write(self, outcomes: Sequence[Outcome], title: str, sheet: Sheet) -> bytes: ...

    def is_ours(self, data: bytes) -> bool: ...


def _format(name: str) -> ReportFormat:
    if not (module := FORMATS.get(PurePath(name).suffix.lower())):
        raise FileError("A report's name must end in .html, .xlsx, .csv, .apkg (Anki) or .jsonl.")
    return cast(ReportFormat, import_module(f"{__name__}.{module}"))


def require_fit(name: str, judge: JudgeName) -> None:
    """Asked before the work."""
    _format(name)
    if name.lower().endswith(".apkg") and judge in PAPERS_JUDGES:
        raise FileError("{judge} is too often wrong to make a deck from. Use the svm judge.", judge=judge)


def report(outcomes: Sequence[Outcome], name: str, title: str, sheet: Sheet | None = None) -> bytes:
    """Blocks. `title` heads the page and names the deck. `sheet` tells what was left out."""
    sheet = sheet or Sheet(tuple(outcome.item for outcome in outcomes))
    return _format(name).write(outcomes, title, sheet)


def require_replaceable(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not _is_report(path):
        raise FileError(
            "{path} exists, and is not a report by examcheck. Choose another --out, or add --force.",
            path=path,
        )


def _is_report(path: Path) -> bool:
    """Told by its shape. With a column or a worksheet added, it holds somebody's work and is theirs."""
    if path.stat().st_size > MOST_BYTES:
        return False
    data = path.read_bytes()
    try:
        if data.startswith(b"PK"):
            unzipped(data, path.name)
        return _format(path.name).is_ours(data)
    except Exception:  # Whatever cannot be read as one of ours is not.
        return False
