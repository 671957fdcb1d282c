"""PowerPoint slides, each under its title, with the speaker's notes."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

import pptx
from pptx.shapes.group import GroupShape

from engine.documents.blocks import Block, Cell, paragraph_of
from engine.documents.files import blamed_on, unzipped
from engine.documents.office import shown_run
from engine.documents.tables import table_blocks
from engine.documents.typography import one_line

_FURNITURE = ("ftr", "dt", "sldNum", "title", "ctrTitle")


def slide_blocks(data: bytes, name: str) -> Iterator[Block]:
    unzipped(data, name)
    with blamed_on(name):
        # A small file can list one slide any number of times.
        slides = {slide.part: slide for slide in pptx.Presentation(io.BytesIO(data)).slides}
        for number, slide in enumerate(slides.values(), 1):
            if slide.element.get("show") in ("0", "false"):
                continue
            title = slide.shapes.title
            yield Block(
                one_line(_text(title)) if title and title.text.strip() else f"Slide {number}", heading=1
            )
            yield from _blocks(slide.shapes)
            if slide.has_notes_slide and (notes := slide.notes_slide.notes_placeholder):
                yield from _blocks([notes])


def _blocks(shapes: Iterable[Any]) -> Iterator[Block]:
    for shape in shapes:
        if isinstance(shape, GroupShape):
            yield from _blocks(shape.shapes)
        elif getattr(shape, "has_table", False):
            rows = enumerate(shape.table.rows)
            yield from table_blocks(
                [_cell(cell, shape.table.first_row and not at) for cell in row.cells if not cell.is_spanned]
                for at, row in rows
            )
        elif shape.has_text_frame and not (
            shape.is_placeholder and shape.element.ph.get("type") in _FURNITURE
        ):
            yield from paragraph_of(_text(shape))


def _cell(cell: Any, header: bool) -> Cell:
    return Cell(_text(cell), header, cell.span_height, cell.span_width)


def _text(shape: Any) -> str:
    return "\n".join("".join(map(_run, each._p.content_children)) for each in shape.text_frame.paragraphs)


def _run(run: Any) -> str:
    font = run.find("{*}rPr")
    height, strike = (
        (0, None) if font is None else (int(font.get("baseline", "0").rstrip("%")), font.get("strike"))
    )
    position = "superscript" if height > 0 else "subscript" if height else None
    return shown_run(run.text, strike not in (None, "noStrike"), position)
