"""The text layer of a PDF file."""

import re
import threading

import pypdfium2

from engine.errors import FileError
from engine.sources.typography import superscript

MOST_PAGES = 3_000
MOST_CHARACTERS = 20_000_000

_PDFIUM = threading.Lock()  # It must never run in two threads at once.
_DIGITS = re.compile(r"(?<=[\w)])[-−+]?\d+")
_BROKEN_WORD = "\ufffe"


def pages(data: bytes, name: str) -> list[str]:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            texts, size = [], 0
            for page in document:
                texts.append(_text(page.get_textpage()))
                page.close()
                size += len(texts[-1])
                if len(document) > MOST_PAGES or size > MOST_CHARACTERS:
                    raise FileError(
                        "{name} has more than {pages:,} pages or {characters:,} characters. Split it.",
                        name=name,
                        pages=MOST_PAGES,
                        characters=MOST_CHARACTERS,
                    )
            return texts
    except pypdfium2.PdfiumError as error:
        raise FileError("{name} is damaged, has a password, or is not a PDF file.", name=name) from error


def _text(page: pypdfium2.PdfTextPage) -> str:
    text: str = page.get_text_range()
    if len(text) == page.count_chars():  # Otherwise positions in the text are not those on the page.
        text = _DIGITS.sub(lambda digits: _with_exponent(digits, page), text)
    return text.replace(_BROKEN_WORD, "").replace("\x02", "")


def _with_exponent(digits: re.Match[str], page: pypdfium2.PdfTextPage) -> str:
    """A PDF has no superscripts, only digits that are printed higher than the character before."""
    _, base, _, top = page.get_charbox(digits.start() - 1, loose=True)
    for at in range(digits.start(), digits.end()):
        if 0.2 * (top - base) < page.get_charbox(at, loose=True)[1] - base < top - base:
            return digits.string[digits.start() : at] + superscript(digits.string[at : digits.end()])
    return digits[0]
