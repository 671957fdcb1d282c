"""Sentences, folding and search terms for text without spaces. A change to the last two needs an import."""

import re
import unicodedata

from engine.languages.cjk.numerals import HAN_NUMERAL, value
from engine.languages.english import words as english
from engine.languages.han import HAN

KATAKANA = "ァ-ヺー"
HIRAGANA = "ぁ-ゖ"
OPENING = "「『《〈（(“【"
CLOSING = "」』》〉）)”】"

_LETTER = f"[{HAN}{KATAKANA}{HIRAGANA}]"
_LONGEST_ASIDE = 200
_ASIDE = "|".join(
    f"{re.escape(a)}[^{re.escape(a + b)}\n]{{0,{_LONGEST_ASIDE}}}{re.escape(b)}"
    for a, b in zip(OPENING, CLOSING, strict=True)
)
# A full stop of either width is a decimal point, or follows an initial, unless a letter of ours precedes it.
_STOP = rf"[。｡]|[！？!?]+(?![{HIRAGANA}、，,])|(?<={_LETTER}|[{CLOSING}])(?:．|\.(?=\s|$))"
_ASIDE_OR_END = re.compile(rf"{_ASIDE}|(?P<end>(?:{_STOP})+[{CLOSING}]*|\n)")
_AFTER_QUOTATION = re.compile(rf"[{HIRAGANA}、，,。；;{OPENING}{CLOSING}]|的|等|$")

_ACCENTED = re.compile("[\xa0-\u036f\u1e00-\u1eff\u200b-\u201f\u2212\ufeff]+")
_INSIDE_NAME = re.compile(rf"[ ・·‧•=゠](?<={_LETTER}.)(?={_LETTER})")
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")
_COUNTED = re.compile(rf"{HAN_NUMERAL}{{1,8}}(?=[年月日世]|[次代回届任条期])")

WORD = r"(?<![a-z])[a-z]+|(?<![\d.])\d+(?:\.\d+)?|(?<![α-ωа-я])[α-ωа-я]+"
"""The term that Latin, Greek or Cyrillic letters or digits make."""


def sentences(paragraph: str) -> list[str]:
    """A stop inside brackets ends nothing, unless it closes a quotation after which nothing goes on."""
    found = []
    start = 0
    for match in _ASIDE_OR_END.finditer(paragraph):
        if match["end"] or (
            match[0][-2:] in ("。」", "。”") and not _AFTER_QUOTATION.match(paragraph, match.end())
        ):
            found.append(paragraph[start : match.end()].strip())
            start = match.end()
    found.append(paragraph[start:].strip())
    return [sentence for sentence in found if sentence]


def outside_brackets(text: str) -> str:
    """The text with what is bracketed or quoted masked, at the same offsets."""
    return _ASIDE_OR_END.sub(lambda match: match[0] if match["end"] else "〓" * len(match[0]), text)


def plain(text: str) -> str:
    """Without width, case, accents or the marks between the parts of a name; 第一次 becomes 第1次."""
    text = unicodedata.normalize("NFKC", text).lower()
    text = _ACCENTED.sub(lambda match: english.fold(match[0]), _INSIDE_NAME.sub("", text))
    return _COUNTED.sub(_in_digits, _THOUSANDS.sub("", text))


def _in_digits(numeral: re.Match[str]) -> str:
    """Only in dates and after 第: elsewhere a numeral is as often part of a name, such as 八代 or 九条."""
    text = numeral.string
    if text[numeral.end()] in "年月日世" or text[numeral.start() - 1 : numeral.start()] == "第":
        return f"{value(numeral[0]):.0f}"
    return numeral[0]
