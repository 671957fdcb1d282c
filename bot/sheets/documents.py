"""Text and documents, whose lists and tables may come in any mixture."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby

from bot.sheets.headers import role
from bot.sheets.keys import truth
from bot.sheets.lines import TextLine, question_numbers
from bot.sheets.lists import read_list
from bot.sheets.sheet import MisreadError, Sheet, Skipped, merged, start_first
from bot.sheets.tables import Grid, read_table, table_of
from engine.documents import images
from engine.documents.blocks import Block
from engine.documents.pdf import NoTextError, PrintedLine, pdf_lines, pdf_pictures
from engine.documents.pdf.margins import pages_of

_LETTER = re.compile(r"[A-Ja-j]")
_LETTERED = re.compile(r"[(（]?[A-Ja-jア-コ](?:[.)）．、]|$)|[①-⑩]")


def read_blocks(blocks: Sequence[Block], column: str | None) -> Sheet:
    lines = [
        # A numbered paragraph with nothing in it only makes room.
        TextLine(row, block.text and block.marked, block.heading, cells=block.cells)
        for row, block in enumerate(blocks, 1)
    ]
    return _counted(read_mixed(lines, column))


def read_pdf(data: bytes, name: str, most: int, column: str | None) -> Sheet:
    try:
        with closing(pdf_lines(data, name)) as lines:
            return start_first(lambda start: _read_printed(start, column), lines, most)
    except NoTextError:
        images.require_ocr()
    with closing(pdf_pictures(data, name)) as pictures:
        return read_pictures(pictures, name)


def read_pictures(pictures: Iterable[bytes], name: str) -> Sheet:
    found = (line for data in pictures for line in images.picture_lines(data, name))
    return _counted(
        read_list([TextLine(row, line.text, doubtful=line.doubtful) for row, line in enumerate(found, 1)])
    )


def read_mixed(lines: Sequence[TextLine], column: str | None) -> Sheet:
    tables: list[Sheet] = []
    listed: list[TextLine] = []
    for tabular, group in groupby(lines, key=lambda line: bool(line.cells)):
        run = list(group)
        table = table_of(((line.row, line.cells) for line in run), column) if tabular else None
        if table and _holds_items(table):
            tables.append(read_table(table))
        else:
            listed += [each for line in run for each in _unruled(line)] if tabular else run
    sheet = merged([read_list(listed, beside_table=bool(tables)), *tables])
    return replace(sheet, items=tuple(sorted(sheet.items, key=lambda item: item.row)))


def _counted(sheet: Sheet) -> Sheet:
    return replace(sheet, items=tuple(replace(item, row=row) for row, item in enumerate(sheet.items, 1)))


def _read_printed(lines: Sequence[PrintedLine], column: str | None) -> Sheet:
    pages = pages_of(lines)
    sheet = read_blocks([block for page in pages for block in page.body], column)
    margins = {re.sub(r"\d+", "", text): text for page in reversed(pages) for text in page.margins}
    worded = (Skipped(0, text) for text in margins.values() if any(map(str.isalpha, text)))
    numbers = {page.number for page in pages}
    scans = [number for number in range(1, max(numbers, default=0)) if number not in numbers]
    doubts = (
        MisreadError("Page {number} has no text layer, and was not read.", number=each) for each in scans
    )
    return Sheet(sheet.items, (*sheet.skipped, *worded), (*sheet.doubts, *doubts))


def _holds_items(table: Grid) -> bool:
    """Other tables only line things up, such as a question's options or the keys under their numbers."""
    columns = table.columns
    if columns is None or not columns.evident or table.is_list or question_numbers(" ".join(table.rows[0])):
        return False
    named = role(table.rows[columns.start - 1][columns.texts[0]])
    if columns.headed and not named and columns.key is not None and columns.key < columns.texts[0]:
        return False  # The text after the keys gives their reasons.
    has_keys = any(truth(cell) for cell in table.rows[0][1:] if not cell.isdecimal())
    return has_keys or not all(_LETTERED.match(row[0]) for row in table.rows)


def _unruled(line: TextLine) -> Iterator[TextLine]:
    if sum("\n" in cell for cell in line.cells) > 1:  # The cells are the columns of a page.
        yield from (TextLine(line.row, text) for cell in line.cells for text in cell.split("\n"))
    elif _LETTERED.match(line.cells[0]):
        yield TextLine(
            line.row, " ".join(f"{cell})" if _LETTER.fullmatch(cell) else cell for cell in line.cells)
        )
    elif any(line.cells):
        keyed = (
            line.cells[0].isdecimal()
            and len(line.cells) > 2
            and (len(line.cells) == 3 or not line.cells[2].isdecimal())
        )
        yield TextLine(line.row, (" | " if keyed else " ").join(filter(None, line.cells)).replace("\n", " "))
