"""Items from text: one to a line, numbered or bulleted, with options and keys beneath them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.sheets import keys
from bot.sheets.grids import without_grids
from bot.sheets.inline import answer_line, split_filled_blank, split_key
from bot.sheets.listed import split_key_list, with_listed_keys
from bot.sheets.marks import Line, is_finished, marked_lines
from bot.sheets.options import option_lines, refer_to, with_options
from bot.sheets.sheet import Item, Sheet
from bot.sheets.titles import introduces_statements, is_no_claim, may_be_title, names_a_section
from bot.sheets.wrapping import is_heading, joined, unwrapped
from engine.errors import FileError
from engine.languages.numbering import tidy

_RULE = re.compile(r"[\W_]+|(?:page\s|-\s?)?\d{1,3}(?:\s?(?:of|/)\s?\d{1,3}|\s?-)?", re.IGNORECASE)


@dataclass(frozen=True)
class _Block:
    stem: Line
    options: tuple[Line, ...] = ()
    key: str = ""


def read_lines(numbered: Iterable[tuple[int, str]], *, beside_table: bool = False) -> Sheet:
    return _read(marked_lines(without_grids(numbered)), beside_table)


def read_cells(numbered: Iterable[tuple[int, str]]) -> Sheet:
    """A single column. A sentence may wrap within its cell, but never runs on into the next."""
    parts = ((row, line) for row, cell in numbered for line in ("", *cell.splitlines()))
    return _read(marked_lines(parts))


def read_cell(row: int, cell: str) -> Item:
    """Whatever the cell holds is one item."""
    if not tidy(cell):
        return Item(row, "", fault=FileError("It has no statement."))
    lines = marked_lines((row, line) for line in cell.splitlines())
    at = next((at for at, line in enumerate(lines) if at and line.mark and line.mark.value == 1), len(lines))
    blocks = _blocks([joined(lines[:at]), *unwrapped(lines[at:])])
    return _item(blocks[0] if len(blocks) == 1 else _Block(joined(lines)), trusting=False)


def _read(lines: Sequence[Line], beside_table: bool = False) -> Sheet:
    lines, listed, skipped = split_key_list(
        [line for line in lines if line.mark or not _RULE.fullmatch(line.whole)]
    )
    blocks = _blocks(unwrapped(lines))
    titles = _titles(blocks) | {at for at, block in enumerate(blocks) if beside_table and _is_caption(block)}
    kept = [block for at, block in enumerate(blocks) if at not in titles]
    trusting = 2 * sum(bool(split_key(block.stem.text)[1]) for block in kept) > max(len(kept), 2)
    items = with_listed_keys([_item(block, trusting) for block in kept], listed)
    names = {item.name for item in items}
    skipped += [f"{name}. {written}" for name, written in listed if name not in names]
    return Sheet(tuple(items), (*(blocks[at].stem.whole.strip("#= ") for at in sorted(titles)), *skipped))


def _blocks(lines: Sequence[Line]) -> list[_Block]:
    blocks: list[_Block] = []
    at = 0
    while at < len(lines):
        stem, at = lines[at], at + 1
        while at < len(lines) and _goes_on(stem, lines, at):
            stem, at = joined([stem, lines[at]]), at + 1
        introduces = names_a_section(stem) or (is_heading(stem) and not stem.text.endswith("?"))
        options = () if introduces or introduces_statements(stem) else option_lines(lines, at, stem)
        at += len(options)
        if options and refer_to(further := option_lines(lines, at, stem), options):
            stem, options, at = joined([stem, *options]), further, at + len(further)
        key = answer_line(lines[at].text if not options else lines[at].whole) if at < len(lines) else None
        at += key is not None
        blocks.append(_Block(stem, options, key or stem.key))
    return blocks


def _goes_on(stem: Line, lines: Sequence[Line], at: int) -> bool:
    """Whether a sentence on its own line is the rest of a numbered item."""
    if stem.mark is None or not stem.mark.value or split_key(stem.text)[1] or len(stem.text) > 2000:
        return False
    for line in lines[at : at + 6]:
        if line.mark:
            follows = line.mark.style == stem.mark.style and line.mark.value == stem.mark.value + 1
            return line is not lines[at] and (follows or line.mark.value == 1)
        if answer_line(line.whole) is not None:
            return line is not lines[at]
        if line.apart or may_be_title(line):
            break
    return False


def _titles(blocks: Sequence[_Block]) -> set[int]:
    """A short line with no full stop is a title only where the other lines show that it is no item."""
    stems = {at: block.stem for at, block in enumerate(blocks) if not block.options and not block.key}
    titles = {at for at, line in stems.items() if not line.mark and is_no_claim(line)}
    others = [block.stem for at, block in enumerate(blocks) if at not in titles]
    listed = 2 * sum(line.mark is not None for line in others) >= len(others)
    punctuated = 2 * sum(is_finished(split_key(line.text)[0]) for line in others) > len(others)
    for at, line in stems.items():
        if at + 1 == len(blocks):
            break
        following = blocks[at + 1].stem
        opens = following.mark if following.mark and following.mark.value == 1 else None
        if line.mark:
            heads = bool(opens and opens.style != line.mark.style)
        else:
            heads = bool(opens) or listed or (at == 0 and following.apart and punctuated)
        if heads and (may_be_title(line) or (opens and introduces_statements(line))):
            titles.add(at)
    return titles


def _is_caption(block: _Block) -> bool:
    return not (block.stem.mark or block.options or block.key) and may_be_title(block.stem)


def _item(block: _Block, trusting: bool) -> Item:
    stem = block.stem
    text, key, certain = split_key(stem.text.lstrip("# ") if is_heading(stem) else stem.text)
    if not (certain or trusting):
        text, key = stem.text, ""
    if block.options and not (key or block.key):
        text, key = split_filled_blank(text)
    item = Item(stem.row, text, stem.mark.name if stem.mark else "")
    if not text:
        return replace(item, fault=FileError("It has no statement."))
    item, ticked = with_options(item, block.options)
    return keys.keyed(item, block.key or key or ticked)
