"""The text layer of a PDF file, read in a process of its own: a small file can unpack to gigabytes."""

import json
import subprocess
import sys
from base64 import b64decode
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from engine.documents.blocks import Block
from engine.documents.images import too_large
from engine.errors import FileError

MOST_PAGES = 3_000
MOST_CHARACTERS = 20_000_000

_ROOT = Path(__file__).parents[3]


@dataclass(frozen=True)
class PrintedLine:
    block: Block
    page: int
    top: float
    """As a share of the page's height, from its upper edge."""
    bottom: float


class ExitStatus(IntEnum):
    """Why the reader refused a file."""

    DAMAGED = 10
    TOO_LONG = 11
    TOO_MANY_SCANS = 12


class NoTextError(FileError):
    """The file is a scan."""


def pdf_lines(data: bytes, name: str) -> Generator[PrintedLine, None, None]:
    """Lines come as they are read. Whoever stops early closes the generator."""
    empty = True
    with closing(_output(data, name, "text")) as lines:
        for text, cells, *place in map(json.loads, lines):
            empty = False
            yield PrintedLine(Block(text, cells=tuple(cells)), *place)
    if empty:
        raise NoTextError("{name} has no text layer: it may be a scan. Run OCR on it first.", name=name)


def pdf_pictures(data: bytes, name: str) -> Generator[bytes, None, None]:
    """Each page as a PNG file."""
    with closing(_output(data, name, "pictures")) as lines:
        yield from map(b64decode, lines)


def _output(data: bytes, name: str, wanted: str) -> Generator[bytes, None, None]:
    command, pipe = [sys.executable, "-m", "engine.documents.pdf.reader", wanted], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=_ROOT) as reader:
        assert reader.stdin and reader.stdout
        try:
            with suppress(BrokenPipeError), reader.stdin:
                reader.stdin.write(data)
            # The last line is cut short if the reader is stopped.
            yield from (line for line in reader.stdout if line.endswith(b"\n"))
            status = reader.wait()
        finally:
            reader.kill()
    if status:
        raise _refused(status, name)


def _refused(status: int, name: str) -> FileError:
    if status == ExitStatus.DAMAGED:
        return FileError("{name} is damaged, has a password, or is not a PDF file.", name=name)
    if status == ExitStatus.TOO_MANY_SCANS:
        return too_large(name)
    if status == ExitStatus.TOO_LONG:
        return FileError(
            "{name} has more than {pages:,} pages or {characters:,} characters. Split it.",
            name=name,
            pages=MOST_PAGES,
            characters=MOST_CHARACTERS,
        )
    return FileError("A page of {name} is too complex to read. Save it as text or .docx.", name=name)
