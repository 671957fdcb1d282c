"""Counts, measures and ranks in English text."""

import re
from dataclasses import replace
from decimal import Decimal

from engine.languages.english import numerals
from engine.languages.english.numerals import (
    FRACTION,
    LITTLE_WORDS,
    NUMBER,
    ORDINAL,
    any_of,
    any_start,
    in_name,
)
from engine.languages.english.units import UNIT, MeasureUnit, unit
from engine.languages.quantity import Bound, Quantity, amount, between, bounded

_BOUNDS: dict[str, Bound] = {
    **dict.fromkeys(("more than", "over", "above", "greater than", "in excess of", "upwards of"), "over"),
    **dict.fromkeys(("just over", "well over", "slightly more than", "a little over"), "over"),
    **dict.fromkeys(("at least", "no fewer than", "no less than", "not less than"), "at least"),
    **dict.fromkeys(("or more", "+"), "at least"),
    **dict.fromkeys(("less than", "fewer than", "under", "below", "just under"), "under"),
    **dict.fromkeys(("at most", "up to", "no more than", "not more than", "or fewer", "or less"), "at most"),
    **dict.fromkeys(("about", "around", "approximately", "roughly", "some", "an estimated"), "about"),
    **dict.fromkeys(("close to", "circa", "c.", "~", "approx."), "about"),
    **dict.fromkeys(("nearly", "almost"), "nearly"),
}
_TIMES = {"once": "one", "twice": "two", "thrice": "three"}
_SIGN = r"(?:US ?)?[$£€¥] ?"
# Most words are ruled out by their first three letters, which is far quicker than trying the rest on them.
_OPENERS = (*_BOUNDS, *_TIMES, *numerals.OPENERS, "between", "us")
_OPENING = rf"(?=[^a-z]|{any_start(_OPENERS)})"
_AMOUNT = re.compile(
    rf"(?<![\w.:/^])(?<!\d,){_OPENING}(?:(?P<bound>{any_of(_BOUNDS)})(?: |(?<=~)))?(?:"
    rf"(?P<fraction>{FRACTION})(?= of\b| the\b)|(?P<rank>{ORDINAL})|(?P<times>once|twice|thrice)"
    rf"|(?P<between>between )?(?P<sign>{_SIGN})?(?P<number>{NUMBER})"
    rf"(?:(?: ?(?P<first_unit>{UNIT}))?(?(between) and |(?: ?[-–] ?| to | or ))"
    rf"(?:{_SIGN})?(?P<last>{NUMBER}))?"
    rf"(?:[ -]?(?P<unit>{UNIT})(?: (?P<inches>[0-9]{{1,2}}) (?:inches|inch|in(?= ?[(),.])))?)?"
    rf"(?: ?(?P<open>or more|or fewer|or less|\+(?! ?\d)))?"
    r")(?!\w|[.:/,]\d)",
    re.IGNORECASE | re.ASCII,
)
_AGE_BEFORE = re.compile(
    r"\b(?:aged?|age of|(?:when|until|before) s?he was(?: only| just)?) $", re.IGNORECASE
)
_AGE_AFTER = re.compile(r"[ -]old\b| of age\b")
_RANKED = re.compile(
    r"(?:\b(?:the|his|her|its|their|and|ranked|ranks|finished|placed|came|in)|['’]s?) $", re.I
)
_PRONOUN_BEFORE = re.compile(r"\b(?:no|the|any|every|this|that|which|each|some|\w+est) $", re.IGNORECASE)


def amounts(text: str) -> list[Quantity]:
    found = []
    for match in _AMOUNT.finditer(text):
        if not _is_name(match) and (value := _value(match)):
            bound = _BOUNDS.get((match["bound"] or match["open"] or "").lower())
            if bound and value.role == "value":
                value = bounded(value, bound)
            found.append(replace(value, text=match[0], start=match.start()))
    return found


def _is_name(match: re.Match[str]) -> bool:
    words = match["number"] or match["rank"] or ""
    if match["bound"] or match["sign"] or match["between"] or not words:
        return False
    if words[0].isalpha():
        before, after = _around(match)
        opens = not before.strip() or before.endswith(". ")
        return words[0].isupper() and (not opens or after[1:2].isupper())
    return words.isdigit() and not match["unit"] and in_name(match.string, match.start())


def _value(match: re.Match[str]) -> Quantity | None:
    before, after = _around(match)
    if match["fraction"]:
        share = amount(round(numerals.fraction(match["fraction"]) * 100), "percent")
        return replace(share, reach=(share.low - 4, share.high + 4))
    if match["rank"]:
        # "First published" and "per second" rank nothing.
        ranks = match["rank"].lower() not in ("first", "second") or _RANKED.search(before) or after[:1] == "-"
        return amount(numerals.ordinal(match["rank"]), "ordinal") if ranks else None
    if match["times"]:
        word = _TIMES[match["times"].lower()]
        counts = word != "one" or match["bound"] or before.endswith("only ")
        return replace(amount(numerals.number(word)), alone=word) if counts and after[:1] != "-" else None
    if match[0].lower() == "one":
        noun = re.match(r" ([a-z]+)", after)
        if not noun or noun[1] in LITTLE_WORDS or _PRONOUN_BEFORE.search(before):
            return None
    return None if match[0] == "1" and after.startswith(" of ") else _measure(match)


def _measure(match: re.Match[str]) -> Quantity | None:
    first, measure = numerals.number(match["number"]), _unit(match)
    if match["inches"] and measure == unit("feet"):
        first, measure = first * 12 + int(match["inches"]), unit("inches")
    if not match["last"]:
        return None if match["between"] else _amount(first, measure)
    last = numerals.number(match["last"])
    scale = re.search(r"(?:thousand|illion)$", match["last"])
    if scale and first < 1000 and not match["number"].endswith(scale[0]):
        first = first.scaleb(last.adjusted() // 3 * 3)
    if first >= last and measure.kind == "count":
        return None  # a score or a vote
    own = unit(match["first_unit"]) if match["first_unit"] and measure.kind != "age" else measure
    return between(_amount(first, own), _amount(last, measure)) if own.kind == measure.kind else None


def _unit(match: re.Match[str]) -> MeasureUnit:
    before, after = _around(match)
    if match["sign"]:
        sign = unit(match["sign"].strip()[-1])
        return replace(sign, size=1e6) if (match["unit"] or "").lower() == "m" else sign
    measure = unit(match["unit"]) if match["unit"] else MeasureUnit("count")
    if measure in (unit("years"), MeasureUnit("count")) and (
        _AGE_BEFORE.search(before) or _AGE_AFTER.match(after)
    ):
        return MeasureUnit("age")
    return measure


def _amount(number: Decimal, measure: MeasureUnit) -> Quantity:
    return amount(number, measure.kind, measure.size, measure.offset)


def _around(match: re.Match[str]) -> tuple[str, str]:
    start, end = match.span()
    return match.string[max(0, start - 20) : start], match.string[end : end + 20]
