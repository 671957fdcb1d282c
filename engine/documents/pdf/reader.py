"""The process in which PDFium runs: a file comes in, and its lines or its pages go out, one to a line."""

import io
import json
import re
import signal
import sys
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, PdfTextPage

from engine.documents import images
from engine.documents.blocks import Block, row_of
from engine.documents.pdf import MOST_CHARACTERS, MOST_PAGES, ExitStatus, PrintedLine
from engine.documents.pdf.characters import Characters
from engine.documents.pdf.rules import RuledRow, ruled_rows, rules_of

_MOST_MEMORY = 700_000_000
_MOST_SECONDS = 10
"""Of processor time, for one page."""
_LINE = re.compile(r"\S++(?:[^\S\r\n]++(?![^\s\ufffe]*+\ufffe)\S++)*+")
"""PDFium runs two lines together at a broken word. Here that word starts the second."""


def _limit_next_page() -> None:
    if sys.platform != "win32":
        import resource

        signal.setitimer(signal.ITIMER_PROF, _MOST_SECONDS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # A lower limit is set already, or the system has none.
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))


def _write_pages(data: bytes) -> int:
    document, size = PdfDocument(data), 0
    for number, page in enumerate(document, start=1):
        text = page.get_textpage()
        size += text.count_chars()
        if len(document) > MOST_PAGES or size > MOST_CHARACTERS:
            return ExitStatus.TOO_LONG
        for line in _printed_lines(page, text, number):
            print(json.dumps([line.block.text, line.block.cells, line.page, line.top, line.bottom]))
        page.close()
        _limit_next_page()
    return 0


def _write_pictures(data: bytes) -> int:
    document = PdfDocument(data)
    if len(document) > images.MOST_PAGES:
        return ExitStatus.TOO_MANY_SCANS
    for page in document:
        picture = io.BytesIO()
        page.render(scale=images.LONGEST_SIDE / max(page.get_size()), grayscale=True).to_pil().save(
            picture, "PNG"
        )
        print(b64encode(picture.getvalue()).decode())
        page.close()
        _limit_next_page()
    return 0


def _printed_lines(page: PdfPage, text: PdfTextPage, number: int) -> Iterator[PrintedLine]:
    """With the rows of tables, in the order in which they were written."""
    level, upright = rules_of(page)
    characters, rows = Characters(text), ruled_rows(level, upright, page.get_height())
    borders = {round(edge) + near for row in rows for edge in (row.top, row.bottom) for near in (-1, 0, 1)}
    if strokes := [rule for rule in level if round(rule.at) not in borders]:
        characters.strike_out(strokes)
    _, foot, _, head = page.get_bbox()

    def printed(block: Block, top: float, bottom: float) -> PrintedLine:
        height = head - foot or 1
        return PrintedLine(block, number, (head - top) / height, (head - bottom) / height)

    parts: dict[RuledRow | range, dict[int, list[str]]] = {}
    for line in _LINE.finditer(characters.text):
        for cell, places in _by_cell(range(*line.span()), rows, characters):
            if cell is None:
                parts[places] = {}
            else:
                row, column = cell
                parts.setdefault(row, defaultdict(list))[column].append(characters.written(places))
    for part, cells in parts.items():
        if isinstance(part, RuledRow):
            yield printed(row_of(["\n".join(cells[at]) for at in range(part.width)]), part.top, part.bottom)
        else:
            _, bottom, _, top = characters.box(part[0])
            yield printed(Block(characters.written(part)), top, bottom)


def _by_cell(
    line: range, rows: Sequence[RuledRow], characters: Characters
) -> Iterator[tuple[tuple[RuledRow, int] | None, range]]:
    """What PDFium takes for one line may pass through many cells, and even rows."""
    if not rows:
        yield None, line
        return

    def cell(at: int) -> tuple[RuledRow, int] | None:
        x, y = characters.middle(at)
        return next(((row, row.column(x)) for row in rows if row.holds(x, y)), None)

    for found, group in groupby((at for at in line if not characters.text[at].isspace()), key=cell):
        places = list(group)
        yield found, range(places[0], places[-1] + 1)


if __name__ == "__main__":
    _limit_next_page()
    try:
        sys.exit({"text": _write_pages, "pictures": _write_pictures}[sys.argv[1]](sys.stdin.buffer.read()))
    except PdfiumError:
        sys.exit(ExitStatus.DAMAGED)
