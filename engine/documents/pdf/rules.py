"""Finds the rows of tables from the lines that are ruled around their cells."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from pypdfium2 import PdfPage, raw

_NEAR = 3
"""Points. No rule is thicker, and no cell is smaller."""
_MOST_SHAPES = 3_000
_MOST_ROWS = 100
"""A page with more of either holds a drawing."""
_TALLEST_ROW = 0.5
"""Of the page. Anything taller is a frame."""


@dataclass(frozen=True)
class RuledRow:
    bottom: float
    top: float
    edges: tuple[float, ...]
    columns: tuple[int, ...]
    """The table's column in which each cell starts, since cells may be merged."""
    width: int

    def holds(self, x: float, y: float) -> bool:
        return self.bottom < y < self.top and self.edges[0] < x < self.edges[-1]

    def column(self, x: float) -> int:
        return self.columns[bisect(self.edges, x, 1, len(self.edges) - 1) - 1]


@dataclass(frozen=True)
class Rule:
    at: float
    start: float
    end: float


def rules_of(page: PdfPage) -> tuple[list[Rule], list[Rule]]:
    """The level ones, from the foot of the page up, and the upright ones."""
    shapes = islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES)
    boxes = [shape.get_bounds() for shape in shapes]
    upright = [Rule((x + right) / 2, y, top) for x, y, right, top in boxes if right - x < _NEAR < top - y]
    level = [Rule((y + top) / 2, x, right) for x, y, right, top in boxes if top - y < _NEAR < right - x]
    return sorted(level, key=lambda rule: rule.at), upright


def ruled_rows(level: Sequence[Rule], upright: Sequence[Rule], height: float) -> list[RuledRow]:
    tallest = _TALLEST_ROW * height
    tables = _side_by_side(_meeting(level, upright))
    rows = [row for rules in tables for row in _rows(rules, upright, tallest)]
    return rows if len(rows) <= _MOST_ROWS else []


def _meeting(level: Iterable[Rule], upright: Iterable[Rule]) -> Iterator[Rule]:
    """Those that start at an upright rule, as an underline does not."""
    by_place = defaultdict(list)
    for rule in upright:
        by_place[round(rule.at)].append(rule)
    for rule in level:
        near = (each for x in range(-2, 3) for each in by_place[round(rule.start) + x])
        if any(each.start - _NEAR < rule.at < each.end + _NEAR for each in near):
            yield rule


def _side_by_side(level: Iterable[Rule]) -> list[list[Rule]]:
    """Tables in the two columns of a page have rows of their own."""
    groups: list[list[Rule]] = []
    reach = float("-inf")
    for rule in sorted(level, key=lambda rule: rule.start):
        if rule.start > reach + _NEAR:
            groups.append([])
        groups[-1].append(rule)
        reach = max(reach, rule.end)
    return groups


def _rows(level: Sequence[Rule], upright: Sequence[Rule], tallest: float) -> Iterator[RuledRow]:
    left, right = level[0].start - _NEAR, max(rule.end for rule in level) + _NEAR
    within = [rule for rule in upright if left < rule.at < right]
    bands = [
        (bottom, top, _distinct(rule.at for rule in within if rule.start < (bottom + top) / 2 < rule.end))
        for bottom, top in pairwise(_distinct(rule.at for rule in level))
    ]
    for ruled, group in groupby(bands, key=lambda band: len(band[2]) > 1 and band[1] - band[0] < tallest):
        table = list(group)
        every = _distinct(edge for _, _, edges in table for edge in edges)
        if ruled and len(every) > 2:
            for bottom, top, edges in table:
                columns = tuple(bisect(every, edge) - 1 for edge in edges[:-1])
                yield RuledRow(bottom, top, edges, columns, len(every) - 1)


def _distinct(places: Iterable[float]) -> tuple[float, ...]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > _NEAR:
            kept.append(place)
    return tuple(kept)
