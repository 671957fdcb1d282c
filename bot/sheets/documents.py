"""Markdown, Word and PDF files, whose lists and tables may come in any mixture."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.sheets.prose import read_lines
from bot.sheets.sheet import Sheet, limit_lines
from bot.sheets.tables import read_table, table_of
from engine.errors import FileError
from engine.sources import documents
from engine.sources.blocks import Block

_TABLE_RULE = re.compile(r"[\s|:-]+")
_LIST_START = re.compile(r"[\s>]*(?:[-*+]\s+(?:\[[ xX]\]\s)?)?")
_LONGEST_MARKUP = 5_000


def read_markdown(lines: Sequence[str]) -> Sheet:
    return _read(list(_markdown_blocks(lines)))


def read_word(data: bytes, name: str) -> Sheet:
    from bot.sheets.word import with_list_marks

    documents.limit_unpacked(data, name)
    try:
        data = with_list_marks(data)
    except Exception as error:  # python-docx lets the errors of zipfile, lxml and itself through.
        raise FileError("{name} is not a readable Word file. Save it again as .docx.", name=name) from error
    return _counted(_read(documents.docx_blocks(data, name)))


def read_pdf(data: bytes, name: str) -> Sheet:
    by_page = groupby(documents.pdf_blocks(data, name), key=lambda block: block.page)
    pages = [list(blocks) for _, blocks in by_page]
    # A header that is repeated on each page would break into the item that runs over the page.
    running = [_running(pages, edge) for edge in (0, -1)]
    kept = [page[running[0] : len(page) - running[1]] for page in pages]
    return _counted(_read([block for page in kept for block in page]))


def _running(pages: Sequence[Sequence[Block]], edge: int) -> bool:
    texts = {re.sub(r"\d+$", "", page[edge].text) for page in pages}
    return len(pages) > 1 and len(texts) == 1 and not re.match(r"(?i)\W*(\w\W|answer|true|false)", min(texts))


def _counted(sheet: Sheet) -> Sheet:
    return replace(sheet, items=tuple(replace(item, row=row) for row, item in enumerate(sheet.items, 1)))


def _read(blocks: Sequence[Block]) -> Sheet:
    limit_lines(len(blocks))
    tables: list[Sheet] = []
    lines: list[tuple[int, str]] = []
    for tabular, group in groupby(enumerate(blocks, 1), key=lambda each: bool(each[1].cells)):
        run = list(group)
        table = table_of((row, block.cells) for row, block in run) if tabular else None
        if table and table.evident and not table.is_list:
            tables.append(read_table(table))
        else:
            lines += [(row, f"# {block.text}" if block.heading else block.text) for row, block in run]
    sheets = [read_lines(lines, beside_table=bool(tables)), *tables]
    items = sorted((item for sheet in sheets for item in sheet.items), key=lambda item: item.row)
    return Sheet(tuple(items), tuple(line for sheet in sheets for line in sheet.skipped))


def _markdown_blocks(lines: Sequence[str]) -> Iterator[Block]:
    """One block a line. A Markdown renderer would run unnumbered lines together, and renumber lists."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt()

    def plain(markup: str) -> str:
        if len(markup) > _LONGEST_MARKUP or not re.search(r"[*_`\[<&\\]", markup):
            return markup
        tokens = parser.parseInline(markup)[0].children or []
        return "".join(token.content for token in tokens if token.type in ("text", "code_inline"))

    in_table = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        ruled = "-" in following and "|" in following and bool(_TABLE_RULE.fullmatch(following))
        in_table = "|" in line and (in_table or ruled or line.startswith("|"))
        if in_table:
            cells = [""] if _TABLE_RULE.fullmatch(line) else re.split(r"(?<!\\)\|", _unframed(line))
            yield Block(" ".join(map(plain, cells)), cells=tuple(map(plain, cells)))
        else:
            start = _LIST_START.match(line)
            lead = start[0] if start else ""
            underlined = bool(line.strip() and not lead and re.fullmatch(r"={3,}\s*", following))
            yield Block(re.sub(r">|\[.\]\s", "", lead) + plain(line[len(lead) :]), heading=underlined)


def _unframed(row: str) -> str:
    return row.strip().removeprefix("|").removesuffix("|")
