"""Tells the lesson in notes from what asserts nothing: exercises, keys, questions and myths.

List marks, gaps and heading levels help, but none is needed: notes of library format 1 have lost them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.documents import markers
from engine.documents.blocks import Block
from engine.languages.language import Language
from engine.sources.exercises import items, lines, sections

_PAGE = re.compile(r"(?:Page|Slide) \d+")


@dataclass(frozen=True)
class Lesson:
    blocks: list[Block]
    set_aside: int
    """How many lines lost some or all of their text."""


def lesson_of(title: str, blocks: Sequence[Block], language: Language) -> Lesson:
    """A heading that asserts nothing stays, without its words, to end the section before it."""
    # An exercise goes on over the page.
    places = [
        at
        for at, each in enumerate(blocks)
        if each.text and not (each.heading and _PAGE.fullmatch(each.text))
    ]
    marked = markers.of_lines(blocks[at].marked[: lines.LONGEST_ITEM] for at in places)
    read = [
        lines.read_line(blocks[at], marker, at > 0 and not blocks[at - 1].text, language)
        for at, marker in zip(places, marked, strict=True)
    ]
    items.set_aside(read)
    sections.set_aside(title, read, language)
    kept = list(blocks)
    count = 0
    for at, line in zip(places, read, strict=True):
        if line.first_row:
            kept[at] = Block("")
        elif line.kept != line.text:
            kept[at] = replace(blocks[at], text=line.kept)
            count += not line.heading or not line.is_title
    return Lesson(kept, count)
