"""Lines of a sheet, with the number, letter or bullet at the start of each set apart."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.languages.han import HAN
from engine.languages.numbering import bare, tidy

_LONGEST_LINE = 10_000
"""A longer one is cut, and is then still too long for the engine, which says so."""
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_KANA = "アイウエオカキクケコ"
# "A. Lincoln" and "3 Men in a Boat" begin like this too, so these count only as part of a sequence.
_DOUBTFUL = re.compile(
    rf"(?:[A-Ja-j{_KANA}][.:．、]?\s(?![A-Z]\.\s)|[A-JＡ-Ｊ{_KANA}][．、.](?![A-Z]\.|\s)"
    r"|\d{1,4}\s(?![a-z\d]))\s*"
)
# Chinese papers put several options on a line, so that the next line does not go on from this one's letter.
_SEVERAL_OPTIONS = re.compile(rf"(?=.*[{HAN}])[ACＡＣ]([．、.]).+\s[BDＢＤ]\1")
_ORDINAL = re.compile(
    rf"\d+(?:\.\d+)?[a-z]?|[①-⒛❶-➓]|(?<![A-Za-z])[A-Za-zａ-ｚＡ-Ｚ](?![A-Za-z\d])|[{_KANA}]"
)
_KEY = "T|F|True|False|[○〇◯×╳✕✗✘√✓✔]"
_BRACKETED_KEY = rf"[(（\[]\s?(?P<key>{_KEY})?\s?[)）\]]"
_KEYS_IN_FRONT = (
    re.compile(
        rf"(?P<mark>)(?:_{{1,40}}\s?|[(（\[]\s?)?(?P<key>{_KEY})?\s?[_)）\]]{{0,40}}\s?(?=\d{{1,3}}[.)．、]\D)"
    ),
    re.compile(rf"(?P<mark>)[(（]\s?(?P<key>[A-EＡ-ＥOXＯＸ])\s?[)）]\s?(?=\d{{1,3}}[.．、]\D.*[{HAN}])"),
    re.compile(rf"(?P<mark>\d{{1,3}}[.)．、]\s?){_BRACKETED_KEY}\s?(?=[A-Z]|[^\x00-\x7f])"),
)

_WORTH = re.compile(
    r"(?<=.{8}[.?!:)_])(?:\s[.…_]{3,200})?\s?(?:[(\[]\d\d?\s?(?i:marks?|points?|pts?)[)\]]|\[\d\d?\])$"
)
"""What an item scores, after its end."""


@dataclass(frozen=True)
class Mark:
    name: str
    """Such as "7" or "b"; empty for a bullet."""
    style: str
    """The same for all the marks of one list."""
    value: int
    """Its place in its list, from 1; 0 for a bullet."""


@dataclass(frozen=True)
class Line:
    row: int
    whole: str
    text: str
    """Without the mark."""
    mark: Mark | None = None
    key: str = ""
    indent: int = 0
    apart: bool = False
    """Whether a blank line comes before it."""


def is_finished(text: str) -> bool:
    return text.rstrip("\"'”’)）」』]*").endswith((".", "?", "!", "。", "？", "！", "．"))


def marked_lines(numbered: Iterable[tuple[int, str]]) -> list[Line]:
    lines: list[Line] = []
    doubtful: set[int] = set()
    apart, previous = True, None
    for row, raw in numbered:
        if not tidy(raw):
            apart = True
            continue
        line, certain = _line(row, raw, apart, previous)
        previous = line.mark or previous
        if not certain:
            doubtful.add(len(lines))
        lines.append(line)
        apart = False
    for at in doubtful - _in_sequence(lines):
        lines[at] = replace(lines[at], text=lines[at].whole, mark=None)
    return lines


def _line(row: int, raw: str, apart: bool, previous: Mark | None) -> tuple[Line, bool]:
    indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
    # A tab before the last word parts a key from its statement, and would be lost in tidying.
    whole = tidy(re.sub(r"(?i)(?<=.{4})\t(?=(?:[tf○×]|true|false|yes|no)$)", " | ", raw.strip()))
    whole = _WORTH.sub("", whole[:_LONGEST_LINE])
    whole = re.sub(r"^\*(\(?[A-Ja-j][.)]\s.*)", r"\1 ✓", whole)  # How quiz tools mark the right option.
    key = ""
    for pattern in _KEYS_IN_FRONT:
        if found := pattern.match(whole):
            whole, key = found["mark"] + whole[found.end() :], found["key"] or key
    text = whole if re.fullmatch(f"{_BRACKETED_KEY}|[_ ]+", whole) else bare(whole)
    written = whole[: whole.find(text)].rstrip("\"'“‘«„「『`") if text else whole
    doubt = None if written else _DOUBTFUL.match(whole)
    if doubt:
        written, text = doubt[0], whole[doubt.end() :]
    mark = _mark(written.strip(), previous) if written else None
    return Line(row, whole, text, mark, key, indent, apart), not doubt or bool(_SEVERAL_OPTIONS.match(whole))


def _mark(written: str, previous: Mark | None) -> Mark:
    numeral = written.strip("().（）．")
    # After "h", an "i" is a letter.
    lettered = len(numeral) == 1 and previous and previous.name == chr(ord(numeral) - 1)
    if numeral.lower() in _ROMAN and not lettered:
        first = "I" if numeral.isupper() else "i"
        return Mark(numeral, written.replace(numeral, first), _ROMAN.index(numeral.lower()) + 1)
    found = _ORDINAL.search(written.removeprefix("Q"))
    if not found:
        return Mark("", written, 0)
    ordinal = found[0]
    name = unicodedata.normalize("NFKC", ordinal).strip("().")
    if digits := re.match(r"\d{1,6}", name):
        first, value = "1" if ordinal[0].isdecimal() else "①", int(digits[0])
    elif name in _KANA:
        first, value = "ア", _KANA.index(name) + 1
    elif name.isalpha():
        first, value = "A" if name.isupper() else "a", ord(name.lower()) - ord("a") + 1
    else:
        first, value = "❶", int(unicodedata.numeric(ordinal))
    return Mark(name, written.replace(ordinal, first, 1).strip("*✓ "), value)


def _in_sequence(lines: list[Line]) -> set[int]:
    """The lines whose mark follows, or is followed by, the next one of its style."""
    lists: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for at, line in enumerate(lines):
        if line.mark:
            lists[line.mark.style].append((at, line.mark.value))
    kept: set[int] = set()
    for members in lists.values():
        for (before, low), (after, high) in pairwise(members):
            if high == low + 1 and (low == 1 or before in kept):
                kept |= {before, after}
    return kept
