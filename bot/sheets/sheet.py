"""A sheet, once it has been read, and the limits on one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import TypeVar

from engine.errors import ExamcheckError, FileError
from engine.verdict import Label

MOST_BYTES = 20_000_000
MOST_ITEMS = 10_000
MOST_LINES = 100_000
MOST_COLUMNS = 100

T = TypeVar("T")
Key = Label | int | tuple[int, ...] | str
"""The sheet's own answer: a label, an option counted from 0, several options in their order, or words."""


class ItemType(StrEnum):
    STATEMENT = "statement"
    CHOICE = "choice"
    SEVERAL = "several"
    """More than one option is right."""
    COMPOUND = "compound"
    """Its options speak of statements that are listed in the question."""
    MATCHING = "matching"
    """The key has an option for each thing that is listed in the question."""
    ORDERING = "ordering"
    OPEN = "open"
    """A question without options, or a blank."""
    CARD = "card"
    """A term, whose key is its definition."""
    ESSAY = "essay"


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
    kind: ItemType = ItemType.STATEMENT
    wants_answer: bool = False
    """Whether an open question is to be answered even though its key is audited."""

    @property
    def is_claim(self) -> bool:
        """Whether its text and its key are checked together, as one claim."""
        return self.kind in (ItemType.OPEN, ItemType.CARD) and self.key is not None

    @property
    def number(self) -> str:
        return self.name or str(self.row)


@dataclass(frozen=True)
class Skipped:
    """A line that is no part of an item or of its key."""

    row: int
    text: str
    problem: ExamcheckError | None = None
    """None for a title, an instruction or an explanation."""


class MisreadError(FileError):
    """A doubt that is grave: a key or a page may be lost, or read as another."""


@dataclass(frozen=True)
class Sheet:
    items: tuple[Item, ...]
    skipped: tuple[Skipped, ...] = ()
    doubts: tuple[ExamcheckError, ...] = ()
    """What suggests that it was misread, or could be read in another way."""

    @property
    def unfit(self) -> list[Skipped]:
        return [line for line in self.skipped if line.problem]

    @property
    def is_understood(self) -> bool:
        return not (self.unfit or any(isinstance(doubt, MisreadError) for doubt in self.doubts))


def merged(sheets: Sequence[Sheet]) -> Sheet:
    return Sheet(
        tuple(item for sheet in sheets for item in sheet.items),
        tuple(line for sheet in sheets for line in sheet.skipped),
        tuple(doubt for sheet in sheets for doubt in sheet.doubts),
    )


def limit_items(count: int, most: int) -> None:
    if count > most:
        raise FileError("The sheet has too many items: the limit is {most:,}. Split it.", most=most)


def start_first(read: Callable[[Sequence[T]], Sheet], lines: Iterable[T], most: int) -> Sheet:
    """Reads ever longer starts of a long file, so that one with far too many items is refused quickly."""
    rest, size = iter(lines), most + 100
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
