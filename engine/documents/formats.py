"""The paragraphs, headings and table rows of notes, in each format that they come in."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby

from engine.documents import files
from engine.documents.blocks import Block
from engine.documents.html import html_blocks, parse_html
from engine.documents.pdf import pdf_lines
from engine.documents.pdf.margins import pages_of
from engine.documents.typography import joined, one_line
from engine.documents.wrapping import AFTER_SENTENCE, paragraphs, runs_on, split_mark
from engine.errors import FileError

_Reader = Callable[[bytes, str], Iterable[Block]]

_FRONT_MATTER = re.compile(r"---\r?\n\w+:.{0,2000}?\n---\r?\n", re.DOTALL)


def _decoded(data: bytes, name: str) -> str:
    text = files.decode(data, name)
    tags = text.count("<") - text.count("</") + text.count("![")
    files.limit_lines(max(text.count("\n"), text.count("\r"), tags), name)
    return text


def _text(data: bytes, name: str) -> Iterator[Block]:
    return _rejoined([one_line(line) for line in _decoded(data, name).splitlines()])


def _markdown(data: bytes, name: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    text = _decoded(data, name)
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    parser = MarkdownIt(options_update={"maxNesting": 40}).enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    for token in tokens:
        if token.children and _is_one_fact_a_line(token.content.split("\n")):
            for child in token.children:
                child.type = child.type.replace("softbreak", "hardbreak")
    return _markup(parser.renderer.render(tokens, parser.options, {}), name)


def _is_one_fact_a_line(lines: Sequence[str]) -> bool:
    """Note-taking programs show such lines apart, where Markdown proper runs them together."""
    goes_on = any(line.lstrip(" *_[")[:1].islower() for line in lines)
    return len(lines) > 1 and not goes_on and len(list(paragraphs(lines))) == len(lines)


def _html(data: bytes, name: str) -> Iterator[Block]:
    return _markup(_decoded(data, name), name)


def _markup(markup: str, name: str) -> Iterator[Block]:
    try:
        return html_blocks(parse_html(markup))
    except ValueError as error:
        raise FileError("Cannot read {name}: {cause}", name=name, cause=error) from error


def _lazily(module: str, reader: str) -> _Reader:
    """Their libraries are slow to import."""

    def read(data: bytes, name: str) -> Iterator[Block]:
        yield from getattr(import_module(f"engine.documents.{module}"), reader)(data, name)

    return read


def _pdf(data: bytes, name: str) -> list[Block]:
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
    end, *others = AFTER_SENTENCE.split(first.text, maxsplit=1)
    return Block(joined([last.text, end.rstrip()]), mark=last.mark), Block("".join(others))


def _rejoined(lines: list[str]) -> Iterator[Block]:
    return (Block(text, mark=mark) for mark, text in map(split_mark, paragraphs(lines)))


READERS: dict[str, _Reader] = {
    ".txt": _text,
    ".text": _text,
    ".md": _markdown,
    ".markdown": _markdown,
    ".html": _html,
    ".htm": _html,
    ".xhtml": _html,
    ".docx": _lazily("word", "word_blocks"),
    ".odt": _lazily("office.opendocument", "text_blocks"),
    ".rtf": _lazily("office.rtf", "rtf_blocks"),
    ".pptx": _lazily("office.slides", "slide_blocks"),
    ".epub": _lazily("office.epub", "book_blocks"),
    ".pdf": _pdf,
}
