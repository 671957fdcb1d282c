"""Numbers as English writes them, in digits and in words."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from itertools import groupby

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_POWERS = {"thousand": 3, "million": 6, "billion": 9, "bn": 9, "trillion": 12}
_IRREGULAR = {1: "first", 2: "second", 3: "third", 5: "fifth", 8: "eighth", 9: "ninth", 12: "twelfth"}
_ORDINALS = {_IRREGULAR.get(n, re.sub("y$", "ie", word) + "th"): n for word, n in _WORDS.items() if n}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")


def any_of(words: Iterable[str]) -> str:
    """A pattern for these literal words, the longest first."""
    return "(?:" + "|".join(map(re.escape, sorted(words, key=len, reverse=True))) + ")"


def any_start(words: Iterable[str]) -> str:
    """A pattern for the first three letters of any of these words, which branches on the first."""
    starts = groupby(sorted({word[:3] for word in words}), key=lambda start: start[0])
    return "|".join(re.escape(first) + any_of(start[1:] for start in group) for first, group in starts)


OPENERS = (*_WORDS, *_ORDINALS, "a ", "a-", "half", "minus")
"""The words that a number, a rank or a fraction may start with."""
_UNDER_100 = rf"(?:{any_of(_TENS)}(?:[- ]{any_of(_SMALL[1:10])})?|{any_of(_SMALL)})\b"
_UNDER_1000 = rf"(?:(?:{_UNDER_100}|a)[- ](?:hundred\b(?: (?:and )?{_UNDER_100})?|dozen\b)|{_UNDER_100})"
_SCALE = rf"{any_of(_POWERS)}\b"
_SPELLED = (
    rf"half a (?:dozen\b|{_SCALE})|(?:(?:{_UNDER_1000}|a) {_SCALE} (?:and )?){{0,3}}"
    rf"(?:{_UNDER_1000}(?: and a half)?(?: {_SCALE})?|a {_SCALE})"
)
_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{1,18})(?:\.[0-9]{1,18})?"
_POWER = r"(?:\^[-−]?[0-9]{1,2}|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})"
NUMBER = (
    rf"(?:(?:(?<![\w)%°])[-−]|minus )?(?:10{_POWER}|(?:[0-9]{{1,4}}[ +])?[0-9]{{1,2}}[/⁄][1-9][0-9]{{0,2}}"
    rf"|[0-9]{{0,4}}[½⅓⅔¼¾⅛]|{_DIGITS}(?: ?[×x] ?10{_POWER}|[ -]?{_SCALE})?)(?![0-9])|{_SPELLED})"
)
ORDINAL = rf"(?:[0-9]{{1,4}}(?:st|nd|rd|th)|(?:{any_of(_TENS)}[- ])?{any_of(_ORDINALS)})\b"
_SHARES = r"(?:half|(?:third|quarter|fourth|fifth|sixth|eighth|tenth)s?)"
FRACTION = rf"(?:(?:{any_of(_SMALL[1:10])}|a)[- ]{_SHARES}|half)\b"

# Words that may stand before or after a number without being its name or the thing that it counts.
LITTLE_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the this that these those his her its their our all only just some another other each every
        in on at by for from to of with within without into during since until till between among after before
        about around over under through throughout across against as than per via circa like near up
        and or but nor when while where which who whom whose because although though if then also however
        is are was were be been has have had did does do he she it they we there not
        born died founded established built released published aged year spring summer autumn fall winter
        early late mid almost nearly approximately roughly exactly""",
    )
)


def number(text: str) -> Decimal:
    """The value of a match of NUMBER, with no more digits than were written."""
    text = text.lower()
    if text.startswith(("-", "−", "minus ")):
        return number(text.removeprefix("minus ").lstrip("-−")).copy_negate()
    if power := re.fullmatch(rf"(?:(.+?) ?[×x] ?)?10({_POWER})", text):
        return number(power[1] or "1").scaleb(int(power[2].translate(_SUPERSCRIPTS).lstrip("^")))
    plain = re.sub("[½⅓⅔¼¾⅛]", lambda m: " " + unicodedata.normalize("NFKC", m[0]), text).strip()
    if parts := re.fullmatch(r"(?:(\d+)[ +])?(\d+)[/⁄](\d+)", plain):
        return round(int(parts[1] or 0) + Decimal(parts[2]) / int(parts[3]), 4)
    if digits := re.fullmatch(r"([\d,.]+)[ -]?([a-z]*)", text):
        return Decimal(digits[1].replace(",", "")).scaleb(_POWERS.get(digits[2], 0))
    return _spelled(text)


def ordinal(text: str) -> int:
    if text[0].isdigit():
        return int(text[:-2])
    return sum(_ORDINALS.get(word) or _WORDS[word] for word in re.split("[- ]", text.lower()))


def fraction(text: str) -> Decimal:
    *above, below = re.split("[- ]", text.lower().removesuffix("s"))
    return Decimal(_WORDS.get("".join(above), 1)) / ({"half": 2, "quarter": 4} | _ORDINALS)[below]


def ordinal_text(n: int) -> str:
    if 1 <= n <= 10:
        return next(word for word, value in _ORDINALS.items() if value == n)
    return f"{n}{'th' if n % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def in_name(text: str, start: int) -> bool:
    """Whether a number here belongs to the word before it, as in "Apollo 11" and "Catch-22"."""
    before = re.search(r"(?:\b([A-Z]\w*) |\bNo\. ?|#|[^\W\d][-‑])$", text[max(0, start - 24) : start])
    return before is not None and (before[1] or "").lower() not in LITTLE_WORDS


def _spelled(text: str) -> Decimal:
    groups: list[Decimal] = []
    current = Decimal(0)
    for word in re.split("[- ]", text.replace("and a half", "half").replace("half a", "half")):
        if word in _POWERS:
            groups.append((current or Decimal(1)).scaleb(_POWERS[word]))
            current = Decimal(0)
        elif word in ("hundred", "dozen"):
            current = Decimal(int((current or 1) * (100 if word == "hundred" else 12)))
        else:
            current += Decimal("0.5") if word == "half" else _WORDS.get(word, 0)
    return groups[0] if len(groups) == 1 and not current else sum(groups, current)
