"""A sheet, once it has been read, and the limits on one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from engine.errors import ExamcheckError, FileError
from engine.verdict import Label

MOST_BYTES = 20_000_000
MOST_ITEMS = 10_000
MOST_LINES = 50_000
MOST_COLUMNS = 100

T = TypeVar("T")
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


def start_first(read: Callable[[Sequence[T]], Sheet], lines: Iterable[T], most: int) -> Sheet:
    """Reads ever longer starts of a long file, so that one with far too many items is refused quickly."""
    rest, size = iter(lines), telling_rows(most)
    taken: list[T] = []
    while True:
        taken += islice(rest, min(2 * size, MOST_LINES + 1) + 1 - len(taken))
        limit_lines(len(taken) - 1)
        # Half may be keys, which pass for items until the whole list of them is seen.
        if len(taken) <= 2 * size:
            return read(taken)
        limit_items(len(read(taken[:size]).items), most)
        size *= 4


def limit_lines(count: int) -> None:
    if count > MOST_LINES:
        raise FileError("The sheet has more than {most:,} lines. Split it up.", most=MOST_LINES)
