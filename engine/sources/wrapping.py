"""Rejoins the lines into which an editor or a printed page broke a paragraph."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from unicodedata import east_asian_width

NARROWEST = 30
"""Columns. Shorter lines are a list, not a wrapped paragraph."""
FULL = 0.8
"""The share of the usual width from which a line is full. Printed letters differ in width."""

_ITEM = re.compile(r"[-*•◦▪–] |[•・●■①-⑳]|\(?\d{1,2}[.)] |==.*==$")
_SENTENCE_END = re.compile(r"[.!?:。！？][\"”’)」]?$")


def paragraphs(lines: Sequence[str]) -> Iterator[str]:
    """Notes with one fact a line stay as they are."""
    widths = sorted(_width(line) for line in lines if line)
    if not widths:
        return
    full = max(NARROWEST, FULL * widths[len(widths) * 9 // 10])
    # In notes typed without capitals or full stops, a small letter is no sign of wrapping.
    casual = all(line[0].islower() and not _SENTENCE_END.search(line[-2:]) for line in lines if line)
    wrapped = not casual and any(
        _fills(*pair, full) and _breaks_a_sentence(*pair) for pair in pairwise(lines)
    )
    pieces = []
    for line, following in pairwise([*lines, ""]):
        pieces.append(line)
        if wrapped and _fills(line, following, full):
            pieces.append("" if _is_unspaced(line, following) else " ")
        else:
            yield "".join(pieces)
            pieces = []


def _fills(line: str, following: str, full: float) -> bool:
    """Whether the next line's first word had no room on this one."""
    if not line or not following or _ITEM.match(following) or line.endswith("=="):
        return False
    word = following[0] if _is_wide(following[0]) else following.split()[0]
    return _width(line) + 1 + _width(word) > full


def _breaks_a_sentence(line: str, following: str) -> bool:
    if _SENTENCE_END.search(line[-2:]):
        return False
    return following[0].islower() or bool(_SENTENCE_END.search(following[-2:])) or "。" in following


def _is_unspaced(line: str, following: str) -> bool:
    return _is_wide(line[-1]) or _is_wide(following[0]) or (line[-1] == "-" and line[-2:-1].isalnum())


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _width(text: str) -> int:
    return len(text) if text.isascii() else len(text) + sum(map(_is_wide, text))
