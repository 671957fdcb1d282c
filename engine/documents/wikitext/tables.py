"""The rows of a wikitable. Templates and links are already text, so every bar left is the table's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from engine.documents.blocks import Block, Cell
from engine.documents.tables import span, table_blocks
from engine.documents.wikitext.marks import GAP, HEADING, ITEM, LOST, whole_lines
from engine.errors import FileError

_SPAN = re.compile(r"""(rowspan|colspan)\s*=\s*["']?(\d+)""", re.IGNORECASE)
_HIDDEN = re.compile(r"display\s*:\s*none")


@dataclass
class _WrittenCell:
    attributes: str
    lines: list[str]
    header: bool

    def cell(self) -> Cell:
        text = "\n".join(self.lines)
        # A template may supply the bar that ends the attributes.
        attributes = self.attributes or (text if LOST in text else "")
        spans = {name.lower(): span(number) for name, number in _SPAN.findall(attributes)}
        lines = whole_lines(text)
        return Cell(
            "" if lines == GAP else lines, self.header, spans.get("rowspan", 1), spans.get("colspan", 1)
        )


@dataclass
class Wikitable:
    attributes: str
    rows: list[list[_WrittenCell]] = field(default_factory=lambda: [[]])
    caption: list[_WrittenCell] = field(default_factory=list)
    unsure: set[int] = field(default_factory=set)
    """Rows to which a template may have added cells, so that the rest would fall under the wrong headers."""

    def add(self, line: str) -> None:
        bare = line.lstrip()
        if bare.startswith("|-"):
            self.rows.append([])
        elif bare.startswith("|+"):
            self.caption = [_written(bare[2:], header=True)]
        elif bare.startswith(("|", "!")):
            cells = re.split(r"\|\||!!" if bare[0] == "!" else r"\|\|", bare[1:])
            written = (_written(cell, header=bare[0] == "!") for cell in cells)
            self.rows[-1] += [each for each in written if not _HIDDEN.search(each.attributes)]
        elif set(bare.rstrip()) == {LOST}:
            self.unsure.add(len(self.rows) - 1)
        elif last := self.rows[-1][-1:] or self.caption * (len(self.rows) == 1):
            last[0].lines.append(line)

    def prose(self) -> list[str] | None:
        """The lines of a table that only sets lists or sections side by side."""
        cells = [cell for row in self.rows for cell in row]
        lines = [line for cell in cells for line in (*cell.lines, "")]
        plain = "wikitable" not in self.attributes and not any(cell.header for cell in cells)
        return lines if plain and any(line.startswith((ITEM, HEADING)) for line in lines) else None

    def blocks(self) -> Iterator[Block]:
        rows = [self._row(number, row) for number, row in enumerate(self.rows) if row]
        texts = [cell.text for row in rows for cell in row]
        # Mostly empty cells draw a diagram, unless headers say what they are.
        if any(cell.header for row in rows for cell in row) or texts.count("") <= len(texts) / 2:
            with suppress(FileError):  # One absurd table is no reason to refuse a dump.
                yield from list(table_blocks(rows, " ".join(each.cell().text for each in self.caption)))

    def _row(self, number: int, row: Sequence[_WrittenCell]) -> list[Cell]:
        cells = [each.cell() for each in row]
        return [replace(cell, text="", header=False) for cell in cells] if number in self.unsure else cells


def _written(cell: str, *, header: bool) -> _WrittenCell:
    attributes, bar, text = cell.partition("|")
    return _WrittenCell(attributes if bar else "", [text.removeprefix(" |") if bar else cell], header)
