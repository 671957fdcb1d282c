"""Dates and periods in English text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.languages.english.numerals import LITTLE_WORDS, OPENERS, ORDINAL, any_start, in_name, ordinal
from engine.languages.english.units import UNIT
from engine.languages.quantity import (
    Bound,
    Part,
    Quantity,
    between,
    bounded,
    century,
    dated,
    day_of_year,
    decade,
    part_of,
    stretch,
)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?:january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?(?=,?[ ]\d))"
)
_DAY = r"(?:3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?(?!\w|[,.]\d{1,3}\b)"
_ERA = r"(?:B\.C\.(?:E\.)?|A\.D\.|C\.E\.|(?:BCE?|AD|CE|B\.C|A\.D)\b)"
_YEAR = rf"(?:[0-9]{{3,4}}|[0-9]{{1,2}}(?=[ ]?{_ERA}))(?![0-9]|[,.][0-9])"
_JOIN = r"(?:[ ]?[-–—−][ ]?|[ ](?:to|and|until|till|through)[ ])"
_PARTS: dict[str, Part] = {
    **dict.fromkeys(("early", "beginning of the", "start of the"), "early"),
    **dict.fromkeys(("mid", "middle of the"), "mid"),
    **dict.fromkeys(("late", "end of the"), "late"),
    "first half of the": "first half",
    **dict.fromkeys(("second half of the", "latter half of the"), "second half"),
}
_BOUNDS: dict[str, Bound] = {
    **dict.fromkeys(("after", "later than"), "over"),
    **dict.fromkeys(("before", "prior to", "earlier than"), "under"),
    **dict.fromkeys(("by", "no later than", "not later than"), "at most"),
    **dict.fromkeys(("no earlier than", "not before"), "at least"),
    **dict.fromkeys(("about", "around", "circa", "approximately", "c.", "ca.", "c"), "about"),
}
_OPENERS = (*_BOUNDS, *_PARTS, *_MONTHS, *OPENERS, "the", "ad", "a.d")
_DATE = re.compile(
    rf"""(?<![\w$£€¥\#])(?<!\d[.,:])(?=[0-9]|{any_start(_OPENERS)})
    (?:(?P<bound>{"|".join(map(re.escape, _BOUNDS))})(?:[ ]|(?<=\.)))?
    (?P<date>(?:the[ ]year[ ])?(?:
        (?P<iso>[12][0-9]{{3}}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01]))
      | (?:(?:the[ ])?(?P<day>{_DAY})[ ](?:of[ ])?)?(?P<month>{MONTH})(?![a-z])
        (?:[ ](?:the[ ])?(?P<late_day>{_DAY})(?![ ]?{_ERA})
           (?:[ ]?[-–][ ]?(?P<last_day>{_DAY})(?![ ]{MONTH}))?)?
        (?:(?:,[ ]?|[ ]of[ ]|[ ])(?:AD[ ])?(?P<its_year>{_YEAR}))?
      | (?:the[ ])?(?:(?P<part>{"|".join(map(re.escape, _PARTS))})[- ])?
        (?: (?P<decade>[0-9]{{2,3}}0)['’]?s
          | (?P<nth>{ORDINAL})(?:[- ](?P<period>centur(?:y|ies)|millenni(?:um|a))
            | (?=-?{_JOIN}(?:the[ ])?(?:(?:early|mid|late)[- ])?{ORDINAL}[- ]centur)))
      | (?:(?P<ad>AD|A\.D\.)[ ]?)?
        (?P<year>[0-9]{{1,2}},[0-9]{{3}}(?=[ ]{_ERA})|[0-9]{{1,5}})(?![0-9]|[,.:][0-9])
    )(?:[ ]?(?P<era>{_ERA}))?)(?!\w)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_JOINED = re.compile(rf"-?{_JOIN}|/")
_MEASURE = re.compile(rf"[ -]?(?:{UNIT}|(?:thousand|million|billion)\b)", re.IGNORECASE)
_DATING = re.compile(r"\b(?:in|since|until|till|from|between|year|born|died|c\.) $|\($", re.IGNORECASE)
_EVENT = re.compile(r"\b(?:born|died|founded|sometime|some time|some point)\b[^,;.]*$")


def dates(text: str) -> list[Quantity]:
    found: list[Quantity] = []
    matches = list(_DATE.finditer(text))
    while matches:
        first = matches.pop(0)
        if matches and (pair := _range(first, matches[0])):
            found += pair
            matches.pop(0)
        elif _is_date(first):
            found += _days(first) if first["last_day"] else [_date(first)]
    return found


def _is_date(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 12) : match.start()]
    if match["month"] and not (match["day"] or match["late_day"] or match["its_year"]):
        named = re.match(r" [A-Z]", match.string[match.end() : match.end() + 2])
        named = named or re.search(r"[A-Z]\w* in $", before)
        return match["month"].istitle() and before.lower().endswith(("in ", "during ")) and not named
    if not match["year"] or match["era"] or match["ad"]:
        return True
    if _MEASURE.match(match.string, match.end()) or in_name(match.string, match.start("year")):
        return False
    following = re.match(r"[ -]([a-z]+)", match.string[match.end() : match.end() + 20])
    noun = following[1] if following and following[1] not in LITTLE_WORDS else ""
    if 1000 <= int(match["year"]) <= 2100:
        counts = noun.endswith("s") or noun in ("people", "men", "women", "children")
        return not counts or bool(_DATING.search(before)) or before.lower().endswith(("the ", "his ", "her "))
    cued = before.lower().endswith(("in ", "since ", "until ", "born ", "died ")) or "year" in match["date"]
    cued = cued or (match["bound"] or "").lower() in ("c.", "circa", "before", "after")
    share = re.search(r"(?:\d|one) in $", before)
    return len(match["year"]) == 3 and cued and not noun and not share


def _date(match: re.Match[str], year: int | None = None, bc: bool = False) -> Quantity:
    """`year` and `bc` are what the other end of a range lends."""
    value = _value(match, year or _year(match), _is_bc(match) if match["era"] else bc)
    bound = _BOUNDS.get((match["bound"] or "").lower())
    if bound is None or value.kind != "time":
        return replace(value, text=match["date"], start=match.start("date"))
    alone = f"around {match['date']}" if bound == "about" else ""
    return replace(bounded(value, bound), text=match[0], start=match.start(), alone=alone)


def _value(match: re.Match[str], year: int | None, bc: bool) -> Quantity:
    if match["iso"]:
        year, month, day = map(int, match["iso"].split("-"))
        return dated(year, month, day)
    if match["month"]:
        return _in_month(match, match["day"] or match["late_day"], year, bc)
    if match["year"]:
        return dated(year or 0, bc=bc)
    if match["nth"]:
        millennium = (match["period"] or "").lower().startswith("m")
        period = century(ordinal(match["nth"]), bc=bc, years=1000 if millennium else 100)
    else:
        first = int(match["decade"])
        period = decade(first, bc=bc, years=100 if first % 100 == 0 and first != 2000 else 10)
    return part_of(period, _PARTS[match["part"].lower()]) if match["part"] else period


def _in_month(match: re.Match[str], day: str | None, year: int | None, bc: bool) -> Quantity:
    month = _MONTHS.index(match["month"][:3].lower()) + 1
    number = int(re.sub(r"\D", "", day)) if day else None
    return day_of_year(month, number) if year is None else dated(year, month, number, bc=bc)


def _year(match: re.Match[str]) -> int | None:
    digits = match["year"] or match["its_year"]
    return int(digits.replace(",", "")) if digits else None


def _is_bc(match: re.Match[str]) -> bool:
    return (match["era"] or "").upper().startswith("B")


def _days(match: re.Match[str]) -> Iterator[Quantity]:
    """The ends of "July 1-3, 1863"."""
    days = match["late_day"], match["last_day"]
    ends = stretch(*(_in_month(match, day, _year(match), _is_bc(match)) for day in days))
    spans = (match.start("month"), match.end("late_day")), (match.start("last_day"), match.end())
    for end, day, (start, stop) in zip(ends, days, spans, strict=True):
        alone = f"{match['month']} {day}{match.string[match.end('last_day') : match.end()]}"
        yield replace(end, text=match.string[start:stop], start=start, alone=alone)


def _range(first: re.Match[str], last: re.Match[str]) -> list[Quantity]:
    text = first.string
    join = _JOINED.fullmatch(text, first.end(), last.start())
    ends = _ends(first, last, join[0]) if join else None
    if not join or not ends or ends[0].kind != ends[1].kind or ends[0].low > ends[1].high:
        return []
    before = text[max(0, first.start() - 60) : first.start()]
    if join[0] == " and " and not before.lower().endswith("between "):
        return list(ends)
    if join[0] == " and " and _EVENT.search(before):
        start = first.start() - len("between ")
        return [replace(between(*ends), text=text[start : last.end()], start=start)]
    return list(stretch(*ends))


def _ends(first: re.Match[str], last: re.Match[str], join: str) -> tuple[Quantity, Quantity] | None:
    """Both ends, each with what only the other spells out: "1914-18", "1-3 July 1863", "384-322 BC"."""
    if _MEASURE.match(first.string, last.end()) and last["year"]:
        return None
    opening, closing = _year(first), _year(last)
    if first["year"] and opening and opening <= 31 and last["day"]:
        start = _in_month(last, first["year"], closing, _is_bc(last))
        alone = first["year"] + first.string[last.end("day") : last.end()]
        return replace(start, text=first["date"], start=first.start("date"), alone=alone), _date(last)
    if opening and opening > 999 and last[0].isdigit() and len(last[0]) <= 2 and join.strip() in "-–—−/":
        step = 10 ** len(last[0])
        year = opening + (int(last[0]) - opening) % step
        return (_date(first), replace(_date(last, year), alone=str(year))) if _is_date(first) else None
    if not _is_range(first, last):
        return None
    lent = closing if first["month"] and last["month"] and not opening else None
    start = _date(first, lent, _is_bc(last))
    missing = ["century" if first["nth"] and not first["period"] else "", lent]
    missing.append(last["era"] if not first["era"] else "")
    alone = " ".join(str(word) for word in (start.alone or start.text, *missing) if word)
    end = _date(last)
    return replace(start, alone=alone), replace(end, alone=(end.alone or end.text).replace("ries", "ry"))


def _is_range(first: re.Match[str], last: re.Match[str]) -> bool:
    if _is_date(last):
        return _is_date(first) or bool(last["era"] or (first["month"] and last["month"]))
    before = first.string[max(0, first.start() - 8) : first.start()]
    after = last.string[last.end() : last.end() + 1]
    early = all(len(match["year"] or "") >= 3 for match in (first, last))
    return early and (_is_date(first) or before.endswith(("(", "(r. ", "; "))) and after in ").,"
