"""A cell's value as its number format displays it: 78%, $7,200,000, 1/2, 20 July 1969."""

import re
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from engine.documents.typography import superscript

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_FIGURES = re.compile(
    rf"{_LITERAL}|(?P<figures>(?i:general)|[#0?][#0?,.]*(?:\s[#0?]+)?(?:/[#?\d]+|[Ee][+-]0+)?)"
)
_DATE_PART = re.compile(rf"{_LITERAL}|(?P<part>am/pm|y+|m+|d+|h+|s+)", re.IGNORECASE)
_BY_LOCALE = ("General", "mm-dd-yy", "m/d/yy", "m/d/yy h:mm")
"""Displayed as the reader's computer likes."""
_NAMED_PARTS = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p", "yy": "%y"}
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed(value: object, form: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, form[:200])
    if isinstance(value, date | time):
        return _date(value, form[:200].split(";")[0])
    return "" if value is None else str(value)


def _number(value: float, form: str) -> str:
    positive, *others = form.split(";")
    section, sign = (others[0], "") if value < 0 and others else (positive, "-" * (value < 0))
    found = next((each for each in _FIGURES.finditer(section) if each["figures"]), None)
    if found is None:
        return scientific(f"{value:.15g}")
    size = Decimal(f"{abs(value):.15g}") * (100 if "%" in re.sub(_LITERAL, "", section) else 1)
    before, after = _literal(section[: found.start()]), _literal(section[found.end() :])
    return sign + before + _figures(size, found[0]) + after


def _figures(size: Decimal, form: str) -> str:
    if form.lower() == "general":
        return scientific(f"{float(size):.15g}")
    if "/" in form:
        below = form.partition("/")[2]
        whole = int(size) if " " in form else 0
        part = Fraction(size - whole).limit_denominator(
            int(below) if below.isdecimal() and int(below) else 10 ** len(below) - 1
        )
        return f"{whole or ''} {part or ''}".strip() or "0"
    integer, _, decimals = re.split("[Ee]", form)[0].rstrip(",").partition(".")
    if "e" in form.lower():
        return scientific(f"{size:.{len(decimals)}e}")
    size /= 1000 ** (len(form) - len(form.rstrip(",")))
    rounded = size.quantize(Decimal(10) ** -len(decimals), context=_ROUNDING)
    before, _, after = f"{rounded:{',' * (',' in integer)}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(integer.count("0")) + (f".{after}" if after else "")


def scientific(number: str) -> str:
    """3×10⁸ for 3E+08."""
    return re.sub(r"(?<=\d)[eE]([+-]\d{1,3})$", lambda power: f"×10{superscript(str(int(power[1])))}", number)


def _literal(text: str) -> str:
    def shown(found: re.Match[str]) -> str:
        if currency := re.match(r"\[\$([^-\]]*)", found[0]):
            return currency[1]
        return "" if found[0][0] in "_*[" else found[0].strip('"').removeprefix("\\")

    return re.sub(_LITERAL, shown, text)


def _date(value: date | time, form: str) -> str:
    moment = datetime.combine(date.min, value) if isinstance(value, time) else value
    by_era = re.search("[ge]", re.sub(_LITERAL, "", form))
    if form in _BY_LOCALE or by_era or not isinstance(moment, datetime):
        return str(value).removesuffix(" 00:00:00")

    def shown(found: re.Match[str]) -> str:
        part = (found["part"] or "").lower()
        if not part:
            return _literal(found[0])
        if part in _NAMED_PARTS:
            return moment.strftime(_NAMED_PARTS[part])
        minutes = form[: found.start()].endswith(":") or form[found.end() :].startswith(":")
        minute_or_month = moment.minute if minutes else moment.month
        hour = (moment.hour % 12 or 12) if "am/pm" in form.lower() else moment.hour
        numbers = {"y": moment.year, "m": minute_or_month, "d": moment.day, "h": hour}
        return str(numbers.get(part[0], moment.second)).zfill(len(part))

    return _DATE_PART.sub(shown, form)
