"""The text layer of a PDF file."""

import threading
from collections.abc import Generator

import pypdfium2

from engine.errors import FileError
from engine.sources.pdf.lines import Printed, printed_lines

MOST_PAGES = 3_000
MOST_CHARACTERS = 20_000_000

_PDFIUM = threading.RLock()  # It must never run in two threads at once.


def pdf_lines(data: bytes, name: str) -> Generator[Printed, None, None]:
    """A page is read only when its lines are asked for. Whoever stops early closes the generator."""
    size = 0
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            for number, page in enumerate(document, start=1):
                text = page.get_textpage()
                size += text.count_chars()
                if len(document) > MOST_PAGES or size > MOST_CHARACTERS:
                    raise FileError(
                        "{name} has more than {pages:,} pages or {characters:,} characters. Split it.",
                        name=name,
                        pages=MOST_PAGES,
                        characters=MOST_CHARACTERS,
                    )
                yield from printed_lines(page, text, number)
                page.close()
    except pypdfium2.PdfiumError as error:
        raise FileError("{name} is damaged, has a password, or is not a PDF file.", name=name) from error
    if not size:
        raise FileError("{name} has no text layer: it may be a scan. Run OCR on it first.", name=name)
