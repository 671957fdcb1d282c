"""A person's own documents as articles, cited by file and by page or heading."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from engine.article import Article, Origin
from engine.errors import FileError
from engine.sources import documents
from engine.sources.blocks import Block, as_text
from engine.sources.pages import html_blocks, parse_html
from engine.sources.typography import joined, one_line
from engine.sources.wrapping import paragraphs, runs_on

PART_CHARACTERS = 12_000
"""Notes are read whole, so a book becomes many articles, and search picks among them."""

_FRONT_MATTER = re.compile(r"---\r?\n\w+:.{0,2000}?\n---\r?\n", re.DOTALL)
_BULLET = re.compile(r"^(?:[-*•◦▪–] |[•・●■] ?|\d{1,2}[.)] )")
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=[。！？])")


def is_notes(path: Path) -> bool:
    return path.suffix.lower() in _READERS


def read_notes(path: Path, title: str) -> list[Article]:
    blocks = _READERS[path.suffix.lower()](documents.read_bytes(path), title)
    parts = [text for part in _parts(_with_rows_spelled_out(blocks)) if (text := as_text(part))]
    if not parts:
        raise FileError("{name} holds no text.", name=title)
    topic = one_line(re.sub("[-_]", " ", path.stem))
    return [
        Article(title, text, Origin.NOTES, aliases=(topic,))
        if number == 1
        else Article(f"{title} ({number})", text, Origin.NOTES)
        for number, text in enumerate(parts, start=1)
    ]


def _text(data: bytes, name: str) -> Iterator[Block]:
    return _rejoined([one_line(line) for line in documents.decode(data, name).splitlines()])


def _markdown(data: bytes, name: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    text = documents.decode(data, name)
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    return _markup(MarkdownIt().enable(["table", "strikethrough"]).render(text), name)


def _html(data: bytes, name: str) -> Iterator[Block]:
    return _markup(documents.decode(data, name), name)


def _markup(markup: str, name: str) -> Iterator[Block]:
    try:
        return html_blocks(parse_html(markup))
    except ValueError as error:
        raise FileError("Cannot read {name}: {cause}", name=name, cause=error) from error


def _word(data: bytes, name: str) -> Iterator[Block]:
    from engine.sources.word import word_blocks

    return word_blocks(data, name)


def _pdf(data: bytes, name: str) -> list[Block]:
    from engine.sources.pdf import pdf_lines
    from engine.sources.pdf.margins import pages_of

    blocks: list[Block] = []
    for page in pages_of(pdf_lines(data, name)):
        body = list(_printed_paragraphs(page.body))
        if blocks and body and not (blocks[-1].cells or body[0].cells):
            blocks[-1], body[0] = _across_pages(blocks[-1], body[0])
        blocks += [Block(f"Page {page.number}", heading=1), *body]
    return blocks


def _printed_paragraphs(lines: Iterable[Block]) -> Iterator[Block]:
    for in_table, group in groupby(lines, key=lambda block: bool(block.cells)):
        run = list(group)
        yield from run if in_table else _rejoined([block.text for block in run])


def _across_pages(last: Block, first: Block) -> tuple[Block, Block]:
    """A sentence is kept whole, on the page where it starts."""
    if not runs_on(last.text, first.text):
        return last, first
    end, *others = _SENTENCE_END.split(first.text, maxsplit=1)
    return Block(joined([last.text, end.rstrip()])), Block("".join(others))


def _rejoined(lines: list[str]) -> Iterator[Block]:
    return (Block(_BULLET.sub("", paragraph)) for paragraph in paragraphs(lines))


def _with_rows_spelled_out(blocks: Iterable[Block]) -> Iterator[Block]:
    """A cell says little without its column's name. With two columns, the first cell is the name."""
    for in_table, run in groupby(blocks, key=lambda block: len(block.cells) > 1):
        if not in_table:
            yield from run
            continue
        first, *others = ([_cell(cell) for cell in block.cells] for block in run)
        # A title that is merged across the table stands above the header.
        while others and len(first) > 2 and not any(first[1:]):
            yield Block(first[0])
            first = others.pop(0)
        yield _row(first, ())
        yield from (_row(cells, first) for cells in others)


def _cell(text: str) -> str:
    return one_line(joined([_BULLET.sub("", line) for line in text.split("\n")]))


def _row(cells: Sequence[str], names: Sequence[str]) -> Block:
    if len(cells) == len(names) > 2 and any(cells[1:]):
        named = zip(names, cells, strict=True)
        return Block("; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell))
    return Block((": " if len(cells) == 2 else "; ").join(filter(None, cells)))


def _parts(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """Each part repeats the heading that it starts under."""
    part: list[Block] = []
    heading: list[Block] = []
    size = 0
    for block in (piece for whole in blocks for piece in _cut(whole)):
        if size >= (PART_CHARACTERS // 2 if block.heading else PART_CHARACTERS):
            yield part
            part, size = [*heading], 0
        if block.heading:
            heading = [block]
        part.append(block)
        size += len(block.text)
    yield part


def _cut(block: Block) -> Iterator[Block]:
    if len(block.text) <= PART_CHARACTERS:
        yield block
        return
    for sentence in _SENTENCE_END.split(block.text):
        for start in range(0, len(sentence), PART_CHARACTERS):
            yield Block(sentence[start : start + PART_CHARACTERS].strip())


_READERS: dict[str, Callable[[bytes, str], Iterable[Block]]] = {
    ".txt": _text,
    ".text": _text,
    ".md": _markdown,
    ".markdown": _markdown,
    ".html": _html,
    ".htm": _html,
    ".xhtml": _html,
    ".docx": _word,
    ".pdf": _pdf,
}
