"""Turns the bytes of a text, Word or PDF file into text, within limits."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from charset_normalizer import from_bytes

from engine.errors import FileError
from engine.sources.blocks import Block
from engine.sources.typography import one_line, subscript, superscript

if TYPE_CHECKING:
    from docx.text.paragraph import Paragraph
    from docx.text.run import Run

MEGABYTE = 1_000_000
MOST_BYTES = 100 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_TEXT_BYTES = 20 * MEGABYTE
"""Of a text file, or of the XML in a Word file, which takes many times that once parsed."""

# A short file fits many old code pages equally well, so only those of our languages may compete.
_WESTERN = ["utf_8", "utf_16", "utf_32", "cp1252"]
_EASTERN = ["cp932", "euc_jp", "gb18030", "cp950"]
_MOST_CHAOS = 0.5


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        _limit(path.stat().st_size, most, path.name)
        return path.read_bytes()
    except OSError as error:
        raise FileError("Cannot read {name}: {cause}", name=path, cause=error.strerror) from error


def decode(data: bytes, name: str) -> str:
    _limit(len(data), MOST_TEXT_BYTES, name)
    # Japanese and Chinese always have high bytes side by side; "0 °C" alone would pass for Big5.
    encodings = _WESTERN + _EASTERN if re.search(rb"[\x80-\xff]{2}|\x81", data) else _WESTERN
    matches = from_bytes(data, cp_isolation=encodings, threshold=float("inf"))
    # Left to itself, the library takes valid UTF-8 with many accents for Shift JIS.
    match = next((each for each in matches if "utf_8" in each.could_be_from_charset), matches.best())
    if match is None or ("utf_8" not in match.could_be_from_charset and match.chaos > _MOST_CHAOS):
        raise FileError("{name} is not text in an encoding that I know. Save it as UTF-8.", name=name)
    return str(match).removeprefix("\ufeff")


def limit_unpacked(data: bytes, name: str) -> None:
    """For .docx and .xlsx files. `zipfile` reads no further than the sizes that are declared."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _damaged(name) from error
    markup = sum(each.file_size for each in members if each.filename.endswith((".xml", ".rels")))
    for size, most in (
        (sum(each.file_size for each in members), MOST_UNPACKED_BYTES),
        (markup, MOST_TEXT_BYTES),
    ):
        if size > most:
            raise FileError(
                "{name} unpacks to more than {most} MB. Split it.", name=name, most=most // MEGABYTE
            )


def docx_blocks(data: bytes, name: str) -> list[Block]:
    """Paragraphs and table rows in order; a line break within a paragraph starts another block."""
    import docx
    from docx.table import Table

    limit_unpacked(data, name)
    blocks: list[Block] = []
    styles: dict[str | None, str] = {}
    try:
        for part in docx.Document(io.BytesIO(data)).iter_inner_content():
            if not isinstance(part, Table):
                blocks.extend(_paragraph_blocks(part, styles))
                continue
            for row in part.rows:
                cells = tuple(one_line(" ".join(map(_words, cell.paragraphs))) for cell in row.cells)
                blocks.append(Block(" ".join(filter(None, cells)), cells=cells))
            blocks.append(Block(""))
    except Exception as error:  # python-docx lets the errors of zipfile, lxml and itself through.
        raise _damaged(name) from error
    return blocks


def pdf_blocks(data: bytes, name: str) -> list[Block]:
    """One block for each printed line."""
    from engine.sources.pdf import pages

    blocks = [
        Block(one_line(line), page=number)
        for number, text in enumerate(pages(data, name), start=1)
        for line in text.splitlines()
    ]
    if not any(block.text for block in blocks):
        raise FileError("{name} has no text layer: it may be a scan. Run OCR on it first.", name=name)
    return blocks


def _paragraph_blocks(paragraph: "Paragraph", styles: dict[str | None, str]) -> Iterator[Block]:
    # Looking a style up walks all of the document's styles.
    if (key := paragraph._p.style) not in styles:
        styles[key] = (paragraph.style and paragraph.style.name) or ""
    kind, _, level = styles[key].partition(" ")
    heading = int(level) if kind == "Heading" and level.isdecimal() else int(kind == "Title")
    properties = paragraph._p.pPr
    listed = (kind == "List" and level != "Paragraph") or (
        properties is not None and properties.numPr is not None
    )
    for number, line in enumerate(_words(paragraph).split("\n")):
        yield Block(one_line(line), heading, listed=listed and number == 0)


def _words(paragraph: "Paragraph") -> str:
    from docx.text.run import Run

    # `paragraph.text` would miss tracked insertions and flatten superscripts.
    runs = paragraph._p.xpath(
        ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
    )
    return "".join(_run_text(Run(run, paragraph)) for run in runs)


def _run_text(run: "Run") -> str:
    write = superscript if run.font.superscript else subscript if run.font.subscript else None
    text = run.text
    return text.replace(text.strip(), write(text)) if write and text.strip() else text


def _limit(size: int, most: int, name: str) -> None:
    if size > most:
        raise FileError("{name} is larger than {most} MB. Split it.", name=name, most=most // MEGABYTE)


def _damaged(name: str) -> FileError:
    return FileError(
        "{name} is damaged, has a password, or is not what its name says. Save it again.", name=name
    )
