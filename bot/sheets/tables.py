"""Items from a table, whichever kind of file it came in."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode

from bot.sheets import keys
from bot.sheets.columns import TICKS, Cells, Columns, find_columns
from bot.sheets.prose import read_cell, read_cells
from bot.sheets.sheet import MOST_COLUMNS, Item, Sheet
from bot.sheets.titles import is_instruction
from engine.errors import FileError
from engine.languages.numbering import tidy

_TOTAL = re.compile(r"(?i:total(?: marks| points)?|合計|总计|總計):?[ \d./]*")


@dataclass(frozen=True)
class Table:
    numbers: Sequence[int]
    """Of the rows that are not empty, as a spreadsheet shows them."""
    raw: Sequence[Cells]
    """With line breaks kept, and each row as long as the file has it."""
    rows: Sequence[Cells]
    """Tidied, and all equally long."""
    columns: Columns | None

    @cached_property
    def width(self) -> int:
        """How many cells a row should have. Questions differ in how many options they have."""
        if self.columns and self.columns.headed:
            return len(self.raw[self.columns.start - 1])
        if self.columns and self.columns.options:
            return len(self.rows[0])
        return mode(map(len, self.raw[self.columns.start if self.columns else 0 :]))

    @property
    def is_list(self) -> bool:
        """Whether just one column is in use."""
        return sum(map(any, zip(*self.rows, strict=True))) <= 1


def table_of(numbered: Iterable[tuple[int, Cells]]) -> Table:
    filled = [(number, row[:MOST_COLUMNS]) for number, row in numbered if tidy("".join(row))]
    width = max((len(row) for _, row in filled), default=0)
    rows = [[tidy(cell) if cell else "" for cell in row] + [""] * (width - len(row)) for _, row in filled]
    columns = find_columns(rows) if rows and all(map(any, rows)) else None
    return Table([number for number, _ in filled], [row for _, row in filled], rows, columns)


def read_table(table: Table) -> Sheet:
    if table.is_list:
        return read_cells(zip(table.numbers, map("".join, table.raw), strict=True))
    columns = table.columns
    if columns is None:
        raise FileError('No column holds statements. Put them under a header, "Statement" or "Question".')
    header = table.rows[columns.start - 1] if columns.headed else None
    body = [at for at in range(columns.start, len(table.rows)) if table.rows[at] != header]
    first = 0 if any(_picks_option_nought(table.rows[at], columns) for at in body) else 1
    titles = {at for at in body if _is_subtitle(table.rows[at], columns)}
    kept = [at for at in body if at not in titles and not _holds_no_item(table.rows[at], columns)]
    skipped = (table.rows[at] for at in (*range(columns.start - columns.headed), *sorted(titles)))
    return Sheet(
        tuple(_item(table, at, columns, first) for at in kept),
        tuple(" ".join(filter(None, row)) for row in skipped),
    )


def _item(table: Table, at: int, columns: Columns, first: int) -> Item:
    row, raw = table.rows[at], table.raw[at]
    text = "\n".join(raw[column] for column in columns.texts if row[column])
    item = read_cell(table.numbers[at], text)
    if columns.name is not None:
        item = replace(item, name=row[columns.name].removesuffix(".0").strip("().") or item.name)
    if any(row[table.width :]):
        fault = FileError("It has more cells than the other rows. Put text that holds a separator in quotes.")
        return replace(item, text=" | ".join(filter(None, row)), fault=fault)
    options = _options(row, raw, columns)
    if "" in options:
        return replace(item, fault=FileError("One of its options is empty."))
    item = replace(item, options=options or item.options)
    written = row[columns.key] if columns.key is not None else _ticked(row, columns)
    return keys.keyed(item, written or item.written_key, first) if written or options else item


def _ticked(row: Cells, columns: Columns) -> str:
    names = [name for column, name in columns.ticks if row[column] in (name, *TICKS)]
    return names[0] if len(names) == 1 else ""


def _options(row: Cells, raw: Cells, columns: Columns) -> tuple[str, ...]:
    if columns.joined_options is not None and row[columns.joined_options]:
        return split_options(raw[columns.joined_options])
    options = [row[column] for column in columns.options]
    while options and not options[-1]:
        options.pop()
    return tuple(options)


def split_options(cell: str) -> tuple[str, ...]:
    """Options that share a cell: a JSON list, lettered, or parted by lines, bars, semicolons or commas."""
    try:
        listed = json.loads(cell)
    except (ValueError, RecursionError):
        listed = None
    if isinstance(listed, list):
        return tuple(tidy(str(each)) for each in listed)
    lettered = read_cell(0, f"Which?\n{cell}").options
    separator = next((each for each in ("\n", r"\|", "[;；]") if re.search(each, cell.strip())), "[,、，]")
    return lettered or tuple(filter(None, map(tidy, re.split(separator, cell))))


def _picks_option_nought(row: Cells, columns: Columns) -> bool:
    """Programs count options from 0, and people from 1."""
    options = [row[column] for column in (*columns.options, columns.joined_options) if column is not None]
    return columns.key is not None and row[columns.key] == "0" and any(options) and "0" not in options


def _is_subtitle(row: Cells, columns: Columns) -> bool:
    """Words across the table, which a merged row keeps in its first cell."""
    if any(row[1:]):
        return False
    return is_instruction(row[0]) if 0 in columns.texts else sum(map(str.isalpha, row[0])) > 1


def _holds_no_item(row: Cells, columns: Columns) -> bool:
    """Templates come with their rows numbered in advance, and end with the total of the marks."""
    filled = [cell for column, cell in enumerate(row) if cell and column != columns.name]
    return not filled or bool(_TOTAL.fullmatch(" ".join(filter(None, row))))
