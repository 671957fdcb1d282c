"""Templates that write numbers, measurements and dates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from engine.documents.formulas import quotient
from engine.documents.typography import subscript, superscript
from engine.documents.wikitext.marks import APART, LOST

_NUMBER = re.compile(r"[-−+]?[\d.][\d,.+/e-]*")
_RANGES = {"-": "–", "–": "–", "to(-)": " to ", "and(-)": " and ", "x": " × ", "+/-": " ± ", ",": ", "} | {
    word: f" {word} " for word in ("to", "and", "or", "by", "×", "±")
}
_UNITS = {
    **{"C": "°C", "F": "°F", "C-change": "°C", "F-change": "°F", "in": "inches", "acre": "acres"},
    **{"mi": "miles", "smi": "miles", "nmi": "nautical miles", "ft": "feet", "kn": "knots", "ha": "hectares"},
    **{"sqmi": "square miles", "sqft": "square feet", "sqkm": "km²", "cuft": "cubic feet", "t": "tonnes"},
    **{"cumi": "cubic miles", "LT": "long tons", "ST": "short tons", "ly": "light-years", "kph": "km/h"},
    **{"USgal": "US gallons", "impgal": "imperial gallons", "oilbbl": "barrels", "oilbbl/d": "barrels a day"},
    **{"MT": "tonnes", "cuyd": "cubic yards", "cuin": "cubic inches", "sqin": "square inches", "yd": "yards"},
    **{"fathom": "fathoms", "furlong": "furlongs", "carat": "carats", "ozt": "troy ounces", "um": "μm"},
    **{"feet": "feet", "foot": "feet", "inch": "inches", "mile": "miles", "miles": "miles", "acres": "acres"},
    **{"knot": "knots", "knots": "knots", "tonne": "tonnes", "acre.ft": "acre-feet", "/km2": "per km²"},
    **{"PD/sqmi": "per square mile", "/sqmi": "per square mile", "PD/km2": "per km²", "PD/sqkm": "per km²"},
}
_MULTIPLES = {"e3": "thousand", "e6": "million", "e9": "billion", "e12": "trillion"}
_PREFIXED = re.compile(r"([kMGT])(oilbbl(?:/d)?|cuft|USgal|impgal)")
_ONE_SYMBOL = (
    r"(?:[nμµmcdhkMGT]?(?:[mgLlstJWNV]|Pa|Wh|Hz|eV|cal|bar|pc|ly)|°[CF]|K|Å|AU|h|d|a|min|cc|ha|atm|mmHg|inHg"
    r"|lb[fs]?|oz|st|ft|cuft|in|mi|mph|psi|[bs]?hp|PS|BTU|rpm)[²³]?"
)
_SYMBOL = re.compile(rf"{_ONE_SYMBOL}(?:[/.]{_ONE_SYMBOL})*")
_PLURAL = re.compile(r"feet|(?<=inch)es|(?<=[a-z]{3})s\b")
# Not `calendar.month_name`, which follows the machine's locale.
_NAMES = "January February March April May June July August September October November December"
_MONTHS = dict(enumerate(_NAMES.split(), start=1))
_ENDINGS = {"died": "died", "d": "died", "divorced": "divorced", "div": "divorced"}


@dataclass(frozen=True)
class TemplateCall:
    """A use of a template, with its arguments already turned into text."""

    name: str
    """In lower case, with spaces for underscores."""
    args: tuple[str, ...]
    named: Mapping[str, str]

    def __getitem__(self, index: int) -> str:
        return self.args[index] if -len(self.args) <= index < len(self.args) else ""

    def get(self, *keys: str) -> str:
        return next((self.named[key] for key in keys if self.named.get(key)), "")


def unit(code: str) -> str:
    """Many codes, such as "mpgus", are nothing that a reader sees, so one that is unknown is lost."""
    if prefixed := _PREFIXED.fullmatch(code):
        code = f"e{3 + 3 * 'kMGT'.index(prefixed[1])}{prefixed[2]}"
    multiple = next((prefix for prefix in _MULTIPLES if code.startswith(prefix)), "")
    symbol = _symbol(code := code.removeprefix(multiple))
    if code not in _UNITS and not _SYMBOL.fullmatch(symbol):
        return LOST
    return f"{_MULTIPLES[multiple]} {symbol}" if multiple else symbol


def with_commas(number: str) -> str:
    return f"{int(number):,}" if re.fullmatch(r"[1-9][0-9]{3,20}", number) else number


def convert(call: TemplateCall) -> str:
    """The measurement as its author gave it. The conversion is arithmetic, and states nothing more."""
    # These show a bare number or unit, to which the sentence adds words of its own.
    if not call[1] or re.search("number|unit", call.get("disp")):
        return LOST
    text, at = _amount(call[0]), 1
    while call[at] in _RANGES:
        signed = _RANGES[call[at]] == "–" and call[at + 1].startswith(("-", "−"))
        text, at = text + _RANGES["to" if signed else call[at]] + _amount(call[at + 1]), at + 2
    if call.get("disp").startswith("table"):  # It fills two cells, whose headers give the units.
        return f"{text} || "
    adjective = call.get("adj", "sing") in {"on", "mid"}
    text = _with_unit(text, call[at], adjective)
    # "6|ft|2|in" has a second part, while in "6|ft|2" the 2 is a precision.
    while _NUMBER.fullmatch(call[at + 1]) and call[at + 2] in {"in", "oz", "lb", "ft"}:
        text, at = f"{text} {_with_unit(_amount(call[at + 1]), call[at + 2], adjective)}", at + 2
    return text + next((each for each in call.args[at + 1 :] if re.fullmatch("-[a-z]+", each)), "")


def val(call: TemplateCall) -> str:
    """An uncertainty in the last digits, "6.022(14)", is left out: it would read as another number."""
    text = call.get("p") + call[0]
    if call[1] in _RANGES:
        text += _RANGES[call[1]] + call[2]
    elif _NUMBER.fullmatch(call[1]) and not call[2]:
        text += f" ± {call[1]}"
    if exponent := call.get("e"):
        text = f"({text})" if " " in text or "–" in text else text
        text += power_of_ten(exponent) if text else f"10{superscript(exponent)}"
    codes = filter(None, (call.get("u", "ul"), call.get("up", "upl")))
    # Here, unlike in `convert`, these are coulombs and farads.
    units = "/".join(
        code if code in {"C", "F"} else _symbol(code.removeprefix("deg") or "°") for code in codes
    )
    return f"{text}{call.get('s')} {units}".rstrip()


def power_of_ten(exponent: str) -> str:
    return f"×10{superscript(exponent)}"


def fraction(call: TemplateCall) -> str:
    """It may follow a whole number that stands outside it: 2{{frac|1|2}}."""
    *whole, over, under = call.args[: 3 if call[2] else 2] if call[1] else ("1", call[0])
    return f"{APART}{' '.join([*whole, quotient(over, under)])}{APART}" if under else "/"


def gaps(call: TemplateCall) -> str:
    return val(TemplateCall(call.name, ("".join(call.args),), call.named))


def coordinates(call: TemplateCall) -> str:
    """Those that stand by the title are no part of the text."""
    if call.get("display") in {"title", "t"}:
        return " "
    parts = [part for part in call.args if ":" not in part and part]
    text, marks = "", iter("°′″")
    for part in parts:
        if part in "NSEW":
            text, marks = f"{text}{part} ", iter("°′″")
        else:
            text += part + next(marks, "")
    return text.strip() if {"N", "S"}.intersection(parts) else ", ".join(parts)


def height(call: TemplateCall) -> str:
    return " ".join(f"{call.get(key)} {unit(key)}" for key in ("m", "cm", "ft", "in") if call.get(key))


def chemical(call: TemplateCall) -> str:
    """A number after a symbol is a count, and one with a sign is a charge."""
    return "".join(_chemical_part(part, first=not at) for at, part in enumerate(call.args))


def date(call: TemplateCall) -> str:
    """From year, month and day. An age that follows them is left out, since it goes stale."""
    year, month, day = call[0] or call.get("year"), call[1] or call.get("month"), call[2] or call.get("day")
    if not year.isdecimal():
        return year
    if month.isdecimal():
        month = _MONTHS.get(int(month[:4]), "")
    return " ".join(filter(None, (month and day.lstrip("0"), month, year)))


def age(call: TemplateCall) -> str:
    """Between two dates. With one it would count to today, which a dump does not know."""
    if len(call.args) != 6 or not all(part.isdecimal() and len(part) < 5 for part in call.args):
        return LOST
    first, *birthday, last, month, day = map(int, call.args)
    return str(last - first - ([month, day] < birthday))


def han_date(call: TemplateCall) -> str:
    return _han(call.args[:3])


def han_death_date(call: TemplateCall) -> str:
    """The Japanese template gives the birth first."""
    return _han(call.args[3:6])


def han_life(call: TemplateCall) -> str:
    """The year and the day of a birth, and then those of a death."""
    return f"{call[0]}{call[1]}－{call[2]}{call[3]}" if call[0] else LOST


def as_of(call: TemplateCall) -> str:
    if call.get("alt", "bare"):
        return call.get("alt") or date(call)
    opening = "Since" if call.get("since") else "As of"
    return (
        f"{opening.lower() if call.get('lc') else opening} {call.get('pre')} {date(call)}{call.get('post')}"
    )


def marriage(call: TemplateCall) -> str:
    end, reason = call[2], call.get("end", "reason")
    ending = _ENDINGS.get(reason.removesuffix("."), "until")
    parts = (call[1] and f"married {call[1]}", end and f"{ending} {end}")
    return f"{call[0]} ({'; '.join(filter(None, parts))})"


def period(label: str, call: TemplateCall) -> str:
    return f"{label} {'–'.join(filter(None, call.args[:2]))} {call.get('era')}".rstrip() + " " * (not call[0])


def _han(parts: tuple[str, ...]) -> str:
    return "".join(part.lstrip("0") + mark for part, mark in zip(parts, "年月日", strict=False) if part)


def _chemical_part(part: str, *, first: bool) -> str:
    if part.endswith(("+", "-", "−")):
        return superscript(part)
    return subscript(part) if not first and re.match("[0-9a-z]", part) else part


def _with_unit(amount: str, code: str, adjective: bool) -> str:
    """1 foot, 6 feet, and a 6-foot wall."""
    name = unit(code)
    if not (adjective or amount == "1") or name.startswith(tuple(_MULTIPLES.values())):
        return f"{amount} {name}"
    singular = _PLURAL.sub(lambda ending: "foot" if ending[0] == "feet" else "", name)
    return (
        f"{amount}-{singular.replace(' ', '-')}" if adjective and singular != name else f"{amount} {singular}"
    )


def _amount(number: str) -> str:
    return with_commas(re.sub(r"(?<=\d)(?:\+|-(?=\d+/))(?=\d)", " ", number.replace("//", "/")))


def _symbol(code: str) -> str:
    return _UNITS.get(code) or re.sub(r"(?<=[a-zA-Z])-?[1-4]\b", lambda match: superscript(match[0]), code)
