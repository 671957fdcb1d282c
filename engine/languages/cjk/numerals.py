"""Numbers in digits, in Han numerals or in both: 1,200, 一九二四, 三百五十, 59万8000, 1.2億."""

import re

_DIGITS = {character: value for value, group in enumerate(
    ["〇零○", "一壱", "二两兩弐", "三", "四", "五", "六", "七", "八", "九"]
) for character in group}  # fmt: skip
_SMALL = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
_LARGE = {"万": 1e4, "萬": 1e4, "億": 1e8, "亿": 1e8, "兆": 1e12}
_AS_DIGITS = str.maketrans({character: str(value) for character, value in _DIGITS.items()} | {",": ""})
_PIECE = re.compile(r"\d+(?:\.\d+)?|\D")

HAN_NUMERAL = "[〇零一二三四五六七八九十廿卅百千]"
_ARABIC = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,18})(?:\.\d{1,12})?"
_SCALE = "[十百千万萬億亿兆]"
NUMBER = (
    rf"(?:{_ARABIC}(?:{_SCALE}{{1,3}}(?:{_ARABIC}{_SCALE}{{1,3}}){{0,3}}(?:{_ARABIC})?)?"
    r"|[一二两兩三四五六七八九十廿卅百千零][〇○零一二两兩三四五六七八九十廿卅百千万萬億亿兆]{0,23}"
    r"(?:[点點][〇零一二三四五六七八九]{1,6}(?![十刻分]))?)"
)
"""A pattern for all that `value` reads."""


def value(numeral: str) -> float:
    total = section = pending = 0.0
    largest = 0.0
    for piece in _PIECE.findall(re.sub("[点點]", ".", numeral.translate(_AS_DIGITS))):
        if piece in _SMALL:
            section += (pending or 1) * _SMALL[piece]
            pending = 0
        elif piece in _LARGE:
            scale = _LARGE[piece]
            # In 三万亿 the larger scale multiplies all before it; in 三亿五万 the smaller one does not.
            total = (
                (total + section + pending) * scale
                if scale > largest
                else total + (section + pending) * scale
            )
            section, pending, largest = 0, 0, max(largest, scale)
        else:
            pending = float(piece)
    return total + section + pending


def is_vague(numeral: str) -> bool:
    """二三 and 十五六 mean "two or three" and "fifteen or sixteen"."""
    return bool(
        re.search(
            "(?<![〇○零一二三四五六七八九])(?:一[两兩]|[二两兩]三|三[四五]|四五|五六|六七|七八"
            "|八九)(?![〇○零一二三四五六七八九])",
            numeral,
        )
    )
