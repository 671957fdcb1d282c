"""A sheet, once it has been read, and the limits on one."""

from dataclasses import dataclass

from engine.errors import ExamcheckError, FileError
from engine.verdict import Label

MOST_BYTES = 20_000_000
MOST_ITEMS = 10_000
MOST_LINES = 50_000
MOST_COLUMNS = 100

Key = Label | int
"""The sheet's own answer: a label for a statement, or an option, counted from 0."""


@dataclass(frozen=True)
class Item:
    """A statement, a question with its options, or a row that could not be read."""

    row: int
    """Its row or line in the file; in a document, which has neither, its place among the items."""
    text: str
    name: str = ""
    """The number or id that the sheet gives it."""
    options: tuple[str, ...] = ()
    premise: str | None = None
    """The text to judge it by, in place of a search."""
    key: Key | None = None
    written_key: str = ""
    """The key as the sheet has it, even if it was not understood."""
    fault: ExamcheckError | None = None

    @property
    def number(self) -> str:
        return self.name or str(self.row)


@dataclass(frozen=True)
class Sheet:
    items: tuple[Item, ...]
    skipped: tuple[str, ...] = ()
    """What was taken for a title or an instruction, so that nothing is dropped unseen."""


def limit_items(count: int, most: int) -> None:
    if count > most:
        raise FileError("The sheet has too many items: the limit is {most:,}. Split it.", most=most)


def telling_rows(most: int) -> int:
    """Rows enough to show that a sheet is past its limit, titles and all, without reading the rest."""
    return most + 100


def limit_lines(count: int) -> None:
    if count > MOST_LINES:
        raise FileError("The sheet has more than {most:,} lines. Split it up.", most=MOST_LINES)
