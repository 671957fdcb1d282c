"""Tells a page's body from its running heads, footers and number."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from engine.documents.blocks import Block, row_of
from engine.documents.pdf import PrintedLine

_DEEPEST = 3
"""Lines in one header or footer."""
_BEYOND_ANY_BODY = 0.04
_MARGIN = 0.08
_NEAR_MARGIN = 0.12
"""Shares of the page's height. The usual inch is 0.085 to 0.09."""
_LONGEST_LONE = 80
_BODY = re.compile(r"(?i)\(?(?:q?\d+|[a-z]|[ivx]+)[.)．、]|[•①-⑳]|問\d|answer|true|false|解答|答案|.*[?？]$")
"""A part of a list or of a question, however often it comes."""
_SENTENCE_END = (".", "!", "。", "．")


@dataclass(frozen=True)
class Page:
    number: int
    body: list[Block]
    margins: list[str]


def pages_of(lines: Iterable[PrintedLine]) -> list[Page]:
    printed = [list(page) for _, page in groupby(lines, key=lambda line: line.page)]
    downwards = [sorted(page, key=lambda line: line.top) for page in printed]
    running = _running(downwards)
    pages: list[Page] = []
    for page, down in zip(printed, downwards, strict=True):
        up = [line for line in reversed(down) if line.bottom > _NEAR_MARGIN]
        outer = [*_outer(down, running), *_outer(up, running)]
        body = [line.block for line in page if not any(line is each for each in outer)]
        pages.append(Page(page[0].page, body, [line.block.text for line in outer]))
    _mend_rows([page.body for page in pages])
    return pages


def _running(pages: Sequence[Sequence[PrintedLine]]) -> set[PrintedLine]:
    """Lines in the same place on many pages, or first or last on all. Odd and even pages may differ."""
    edges = [line for page in pages for line in {*page[:_DEEPEST], *page[-_DEEPEST:]}]
    ends = [line for page in pages for line in {page[0], page[-1]}]
    placed = Counter((_unnumbered(line), round(line.top, 2)) for line in edges if _depth(line) < _NEAR_MARGIN)
    anywhere = Counter(map(_unnumbered, ends))
    often = max(2, len(pages) // 3 + 1)
    return {line for line in edges if placed[_unnumbered(line), round(line.top, 2)] >= often} | {
        line for line in ends if anywhere[_unnumbered(line)] >= max(2, len(pages))
    }


def _outer(inwards: Sequence[PrintedLine], running: Set[PrintedLine]) -> Sequence[PrintedLine]:
    """The lines at one edge that are running, or that stand in the margin apart from the body."""
    count = 0
    for at, line in enumerate(inwards[:_DEEPEST]):
        text, depth = line.block.text, _depth(line)
        if _BODY.match(text) or (line.block.cells and depth > _BEYOND_ANY_BODY):
            break
        lone = depth < _MARGIN and len(text) < _LONGEST_LONE and not text.endswith(_SENTENCE_END)
        if not (line in running or lone):
            break
        apart = at + 1 < len(inwards) and _are_apart(line, inwards[at + 1])
        if line in running or apart or depth < _BEYOND_ANY_BODY:
            count = at + 1
    return inwards[:count]


def _depth(line: PrintedLine) -> float:
    return min(line.bottom, 1 - line.top)


def _are_apart(one: PrintedLine, other: PrintedLine) -> bool:
    return max(one.top - other.bottom, other.top - one.bottom) > one.bottom - one.top


def _unnumbered(line: PrintedLine) -> str:
    """Sentences that differ in a number are different sentences."""
    text = line.block.text
    return text if text.endswith(_SENTENCE_END) else re.sub(r"\d+", "0", text)


def _mend_rows(bodies: Sequence[list[Block]]) -> None:
    """Joins the halves of a table's row that a page broke, with the repeated header out of the way."""
    header = None
    for before, body in pairwise(bodies):
        if not (before and body and before[-1].cells):
            header = None
            continue
        table = list(takewhile(lambda block: block.cells, reversed(before)))
        header = header if header and len(table) == len(before) else table[-1]
        if body[0] == header and len(body) > 1:
            del body[0]
        if _goes_on(before[-1], body[0]):
            halves = zip(before[-1].cells, body.pop(0).cells, strict=True)
            before[-1] = row_of(["\n".join(filter(None, cell)) for cell in halves])


def _goes_on(last: Block, first: Block) -> bool:
    """Only the longer cells have a second half."""
    filled, still = ({at for at, cell in enumerate(row.cells) if cell} for row in (last, first))
    fits = len(last.cells) == len(first.cells) and still < filled
    return fits and (0 not in still or first.text[:1].islower())
