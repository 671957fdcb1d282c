"""A page's wikitext as the paragraphs, lists and tables that a reader sees."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from mwparserfromhell.wikicode import Wikicode

from engine.documents.blocks import MOST_LIST_DEPTH, Block, as_text, without_back_matter
from engine.documents.tables import spelled_out
from engine.documents.typography import tidy
from engine.documents.wikitext.marks import GAP, HEADING, ITEM, LOST, TABLE, TABLE_END, TERM, whole_sentences
from engine.documents.wikitext.markup import plain
from engine.documents.wikitext.tables import Wikitable

# Left by tables that a template opens, and by hatnotes that are written out.
_NOT_A_PARAGRAPH = re.compile(r"[|!]|\W*$|(?:See also|Main articles?|Further information):")
_ITEM_WITHIN = re.compile(rf"(?<=[^\n{ITEM}{TERM}])(?={ITEM})")
_ONLY_A_GAP = re.compile(r"(?:^|: |：)…$")
_FINISHED = re.compile(rf"""[.!?:。：][\s"”’)」{LOST}]*$""")


def prose(page: Wikicode) -> str:
    lines = _ITEM_WITHIN.sub("\n", plain(page)).split("\n")
    blocks = spelled_out(without_back_matter(_blocks(lines)))
    return as_text(block for block in blocks if not (block.depth and _ONLY_A_GAP.search(block.text)))


def _blocks(lines: Sequence[str]) -> Iterator[Block]:
    """A table in another's cell comes before it."""
    outside: list[str] = []
    tables: list[Wikitable] = []
    for line in lines:
        if line.startswith(TABLE):
            yield from _paragraphs(outside)
            outside = []
            tables.append(Wikitable(line))
        elif line.startswith(TABLE_END) and tables:
            table = tables.pop()
            yield from table.blocks() if (text := table.prose()) is None else _paragraphs(text)
        elif tables:
            tables[-1].add(line)
        else:
            outside.append(line)
    yield from _paragraphs(outside)


def _paragraphs(lines: Sequence[str]) -> Iterator[Block]:
    gap = False
    for running, group in groupby(_without_lone_templates(lines), key=_runs_on):
        for line in [" ".join(group)] if running else group:
            heading, depth = (len(line) - len(line.lstrip(mark)) for mark in (HEADING, ITEM))
            runs = whole_sentences(line.strip(f" {HEADING}{ITEM}{TERM}"))
            # What follows must not seem to belong to the heading or the introduction before this one.
            if not runs and not depth:
                yield Block(GAP if heading else "", heading)
            # A list that has lost items must not seem complete.
            elif not runs and not gap:
                yield Block(GAP, depth=min(depth, MOST_LIST_DEPTH))
            gap = bool(depth and not runs)
            for words in map(tidy, runs):
                if not _NOT_A_PARAGRAPH.match(words):
                    yield Block(words, heading, depth=min(depth, MOST_LIST_DEPTH))


def _without_lone_templates(lines: Sequence[str]) -> Iterator[str]:
    """On a line of its own a template is a box or a notice, unless a sentence runs into it."""
    unfinished = False
    for line in lines:
        if LOST in line and not line.strip(f" {LOST}") and not unfinished:
            yield ""
        else:
            unfinished = _runs_on(line) and not _FINISHED.search(line[-20:])
            yield line


def _runs_on(line: str) -> bool:
    """One line break does not end a paragraph."""
    return bool(line.strip()) and not line.startswith((HEADING, ITEM, TERM, "|", "!"))
