"""A rendered infobox as (label, value) pairs, by its layout alone, so in any template and language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.documents.blocks import Cell
from engine.documents.tables import LONGEST_LABEL, is_figure
from engine.documents.typography import listed, tidy

_BULLETS = "•・·∙-– "
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_OWN_LABEL = re.compile(r"(.+):\n|([^\n：]{1,12})：")


@dataclass(frozen=True)
class InfoboxRow:
    cells: Sequence[Cell]
    """Empty ones too. A row without any ends its group."""
    opens: bool = False
    """Whether a rule above it ends the group before."""


def infobox_pairs(rows: Sequence[InfoboxRow], title: str = "") -> Iterator[tuple[str, str]]:
    """A row under a heading, or under a row that it details, names that too: "Population, 2020 census"."""
    unmarked = _pairs_are_labelled(rows)
    context = _Context(title)
    for row in rows:
        for names, value in context.read(row, unmarked):
            label = ", ".join(dict.fromkeys(filter(None, map(_label, names))))
            if label and any(map(str.isalnum, value := tidy(listed(value)))):
                yield label, value


def _pairs_are_labelled(rows: Sequence[InfoboxRow]) -> bool:
    """Two plain cells are a label and its value in a chemical's box, and two armies in a battle's.

    The first kind comes in runs, and the second one to a heading.
    """
    runs = [len(list(run)) for pairs, run in groupby(_is_pair(row.cells) for row in rows) if pairs]
    alone = runs.count(1)
    together = sum(runs) - alone
    if any(len(row.cells) > 1 and row.cells[0].header and not row.cells[-1].header for row in rows):
        return together > max(alone, 2)
    return alone < 2 or together >= alone


def _is_pair(cells: Sequence[Cell]) -> bool:
    return len(cells) == 2 and not cells[0].header and not _looks_like_a_label(cells[0].text)


def _looks_like_a_label(text: str) -> bool:
    return text.endswith((":", "：")) or (text.startswith(tuple(_BULLETS)) and "\n" not in text)


def _label(text: str) -> str:
    return tidy(text[:LONGEST_LABEL]).lstrip(_BULLETS).rstrip(":： ")


@dataclass
class _Context:
    """What the rows so far say about the next."""

    title: str
    heading: str = ""
    parent: Sequence[str] = ()
    """What a row with a bullet details."""
    detailed: bool = False
    columns: Sequence[str] = ()
    """What stands side by side: a table's headers, the candidates of an election."""
    sides: Sequence[str] = ()
    """Of a war. They hold under the headings that follow."""
    started: bool = False

    def read(self, row: InfoboxRow, unmarked: bool) -> Iterator[tuple[Sequence[str], str]]:
        cells = row.cells
        if len(cells) == 3 and cells[1].text in {":", "："}:
            cells = [Cell(cells[0].text, header=True), cells[2]]
        texts = [cell.text for cell in cells]
        if not cells:
            self.heading, self.parent = "", ()
        if not any(texts):
            return
        if len(cells) == 1:
            yield from self._alone(cells[0])
        elif all(cell.header or not cell.text for cell in cells) and any(texts[1:]):
            self.columns = texts
        elif cells[0].header or (len(cells) == 2 and (unmarked or _looks_like_a_label(texts[0]))):
            yield from self._labelled(texts, row.opens)
        else:
            yield from self._side_by_side(texts)
        self.started = True

    def _alone(self, cell: Cell) -> Iterator[tuple[Sequence[str], str]]:
        if cell.header and not (self.started or self.title):
            self.title = cell.text.partition("\n")[0]
        elif cell.header:
            self.heading, self.parent, self.detailed, self.columns = cell.text, [cell.text], False, ()
        elif label := _OWN_LABEL.match(cell.text):
            yield (self.heading, label[1] or label[2]), cell.text[label.end() :]
        else:
            yield [self.heading or self.title], cell.text

    def _labelled(self, texts: Sequence[str], opens: bool) -> Iterator[tuple[Sequence[str], str]]:
        label, *values = texts
        if label.startswith(tuple(_BULLETS)):
            self.detailed, names = True, [*self.parent, label]
        else:
            if self.detailed or (opens and self.parent != [self.heading]):
                self.heading, self.detailed = "", False
            names = [self.heading, label]
            dated = _YEAR.search(values[0]) and len(values[0]) < 20
            self.parent = [label, values[0]] if dated else [label]
        if len(values) > 1 and len(self.columns) == len(texts):
            yield from (
                ([*names, column], value) for column, value in zip(self.columns[1:], values, strict=True)
            )
            return
        if len(values) > 1 and not any(map(is_figure, values)):
            self.columns = texts
        yield names, "; ".join(filter(None, map(listed, values)))

    def _side_by_side(self, texts: Sequence[str]) -> Iterator[tuple[Sequence[str], str]]:
        if len(self.columns) == len(texts):
            named = (
                f"{_label(column)}: {listed(text)}"
                for column, text in zip(self.columns, texts, strict=True)
                if text
            )
            yield [self.heading or self.title], "; ".join(each.removeprefix(": ") for each in named)
        elif len(self.sides) == len(texts) + 1 and self.sides[0] != self.heading:
            yield from (
                ((self.heading, side), text) for side, text in zip(self.sides[1:], texts, strict=True)
            )
        else:
            self.sides = self.sides or [self.heading, *(text.partition("\n")[0] for text in texts)]
            yield from (([self.heading or self.title], text) for text in texts)
