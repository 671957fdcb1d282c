"""Finding numbers and dates with the words that bound them, in Japanese and in Simplified Chinese."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.languages.cjk.amounts import a_little_over, read_amount
from engine.languages.cjk.dates import Calendar, Found
from engine.languages.quantity import Bound, Quantity, between, bounded, dated, stretch

# Full-width letters, digits and signs as ASCII, at the same offsets.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}
_BEFORE: dict[Bound, str] = {
    "about": "大约[在于]?|约[在于为有]?|(?<![条契公予節制要規盟誓])約|およそ|ほぼ|大概",
    "nearly": "将近|接近|(?<![最附靠])近",
    "over": "超过了?|多于|大于|高于|晚于|逾",
    "at least": "至少有?|最少|不少于|不低于|少なくとも",
    "under": "不到|不足|不满|未满|少于|小于|低于|早于",
    "at most": "不超过|不多于|至多|最多",
}
_VERB = "(?:ている|ていた|る|た)"
_AFTER: dict[Bound, str] = {
    "about": "頃|ごろ|ころ|前[後后]|左右|ほど|程度|くらい|ぐらい",
    "nearly": "近く|弱",
    "over": f"を[超越]え{_VERB}|を上回(?:る|った)|超(?!過)|よりも?(?:後|あと)|[之以]后",
    "at least": "以上|以降|以後|或以上",
    "under": "未満|を下回(?:る|った)|よりも?前|之前",
    "at most": "以下|以内|以前|まで(?=に)",
}
_BOUND_BEFORE = {bound: re.compile(f"(?:{words}) ?$") for bound, words in reversed(_BEFORE.items())}
_BOUND_AFTER = {bound: re.compile(words) for bound, words in _AFTER.items()}
_SIDE = re.compile("[前后後](?![半期任往身继])")
_A_LITTLE_OVER = re.compile("余り?|あまり")
_UNTIL = re.compile(r" ?(?:[-~〜–—―−─]{1,2}|から|より|起?至|到) ?")
_AND = re.compile("[和与と]")
_WITHIN = re.compile("の間|之间")
_OPEN_YEAR = re.compile(r"(\d{3,4})(?= ?[-~〜–—―至到] ?\d{2,4} ?年(?![間间前]))")
_SHORT_YEAR = re.compile(r"(\d\d) ?年")
_RUN = re.compile(r"[\d〇零一二两三四五六七八九十百千万]+(?:[.,]\d+)*|.")
_ENDS_IN_VERB = re.compile("(?:[え回い]る|[えいっ]た)$")


class QuantityReader:
    def __init__(self, eras: Mapping[str, int]) -> None:
        self._calendar = calendar = Calendar(eras)
        self._start = re.compile(
            rf"{calendar.prefix}|[\d〇零一二两三四五六七八九十廿卅百千第]|[-−]\d|マイナス|初代|首[任届]"
            rf"|[正元](?=[月年])"
        )

    def quantities(self, written: str, read: str) -> list[Quantity]:
        """`read` is `written` character for character, in a script that the patterns know."""
        return [
            replace(found, text=written[found.start : found.end])
            for found in self._scan(read.translate(_NARROW))
        ]

    def _scan(self, text: str) -> Iterator[Quantity]:
        position = taken = 0
        while start := self._start.search(text, position):
            found = self._read(text, start.start())
            if found is None:
                position = _RUN.match(text, start.start()).end()  # type: ignore[union-attr]
                continue
            first = _placed(text, found[0], start.start(), found[1])
            for quantity in self._stretch(text, first) or [_qualified(text, first, taken)]:
                position = taken = quantity.end
                yield quantity

    def _read(self, text: str, start: int) -> Found | None:
        if year := _OPEN_YEAR.match(text, start):
            return replace(dated(int(year[1])), alone=f"{year[1]}年"), year.end()
        return self._calendar.read(text, start) or read_amount(text, start)

    def _stretch(self, text: str, first: Quantity) -> list[Quantity]:
        """What runs from `first` to another value of its kind, if anything does."""
        until = _UNTIL.match(text, first.end)
        link = until or _AND.match(text, first.end)
        found = link and (_short_year(text, link.end(), first) or self._read(text, link.end()))
        if not link or not found or found[0].kind != first.kind or found[0].high < first.low:
            return []
        last = _placed(text, found[0], link.end(), found[1])
        within = _WITHIN.match(text, last.end)
        if not until and not within:
            return []
        if not within and first.kind in ("time", "day"):
            return list(stretch(first, last))
        return [_placed(text, between(first, last), first.start, within.end() if within else last.end)]


def substitute(text: str, claimed: Quantity, found: Quantity) -> str:
    words = found.alone or found.text
    rest = text[claimed.end :]
    if _ENDS_IN_VERB.search(claimed.text) and not _ENDS_IN_VERB.search(words):
        # The verb of 千人を超える goes with its number, so the new one needs a link of its own.
        words += "である" if rest[:1] in "。．" else "の"
    return text[: claimed.start] + words + rest


def _short_year(text: str, start: int, first: Quantity) -> Found | None:
    """The 18 of 1914-18年."""
    short = _SHORT_YEAR.match(text, start)
    if not short or first.kind != "time" or first.low < 100 or not first.text[0].isdigit():
        return None
    year = int(first.low) // 100 * 100 + int(short[1])
    return replace(dated(year), alone=f"{year}年"), short.end()


def _placed(text: str, quantity: Quantity, start: int, end: int) -> Quantity:
    return replace(quantity, text=text[start:end], start=start)


def _qualified(text: str, quantity: Quantity, taken: int) -> Quantity:
    start, end = quantity.start, quantity.end
    bound: Bound | None = None
    for name, words in _BOUND_BEFORE.items():
        if quantity.kind != "ordinal" and (match := words.search(text, max(taken, start - 6), start)):
            bound, start = name, match.start()
            break
    if quantity.kind != "time" and (match := _A_LITTLE_OVER.match(text, end)):
        return _placed(text, a_little_over(quantity), start, match.end())
    after, end = _bound_after(text, quantity)
    if not (bound := after or bound):
        return quantity
    alone = quantity.alone and text[start : quantity.start] + quantity.alone + text[quantity.end : end]
    return _placed(text, replace(bounded(quantity, bound), alone=alone), start, end)


def _bound_after(text: str, quantity: Quantity) -> tuple[Bound | None, int]:
    is_time = quantity.kind == "time"
    for bound, words in _BOUND_AFTER.items():
        match = words.match(text, quantity.end)
        # 3年以前 is three years ago, which bounds nothing.
        if match and (is_time or bound == "about" or not re.search("[前後后降]|あと|まで", match[0])):
            return bound, match.end()
    if is_time and (side := _SIDE.match(text, quantity.end)):
        return "under" if side[0] == "前" else "at least", side.end()
    return None, quantity.end
