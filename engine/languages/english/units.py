"""Units of measurement, each as a multiple of its kind's base unit."""

from dataclasses import dataclass

from engine.languages.english.numerals import any_of


@dataclass(frozen=True)
class MeasureUnit:
    kind: str
    size: float = 1
    offset: float = 0


_LENGTHS = {
    "nanometre|nanometer|nm": 1e-9,
    "micrometre|micrometer|micron|μm": 1e-6,
    "millimetre|millimeter|mm": 0.001,
    "centimetre|centimeter|cm": 0.01,
    "metre|meter|m": 1,
    "kilometre|kilometer|km": 1000,
    "inch|inches": 0.0254,
    "foot|feet|ft": 0.3048,
    "yard|yd": 0.9144,
    "mile|mi": 1609.344,
    "nautical mile|nmi": 1852,
    "astronomical unit|au": 1.495978707e11,
    "light year": 9.4607e15,
    "parsec": 3.0857e16,
}
_YEAR = 365.25 * 86400
_SIZES: dict[str, dict[str, float]] = {
    "length": _LENGTHS,
    "area": {"hectare|ha": 1e4, "acre": 4046.856},
    "volume": {"litre|liter": 0.001, "millilitre|milliliter|ml|cc": 1e-6, "gallon": 0.003785},
    "mass": {
        "milligram|mg": 1e-6,
        "gram|g": 0.001,
        "kilogram|kilo|kg": 1,
        "tonne|metric ton|ton": 1000,
        "short ton": 907.185,
        "long ton": 1016.047,
        "pound|lb": 0.45359237,
        "ounce|oz": 0.0283495,
    },
    "speed": {"mph": 0.44704, "kph|kmh": 1 / 3.6, "knot": 0.514444},
    "duration": {
        "millisecond": 0.001,
        "second": 1,
        "minute": 60,
        "hour": 3600,
        "day": 86400,
        "week": 7 * 86400,
        "month": _YEAR / 12,
        "year": _YEAR,
        "decade": 10 * _YEAR,
        "century|centuries": 100 * _YEAR,
        "millennium|millennia": 1000 * _YEAR,
    },
    "percent": {"%|percent|per cent": 1},
    "degrees": {"°|degree": 1},
    "dollars": {"$|dollar|us dollar|usd": 1},
    "sterling": {"£|pounds sterling": 1},
    "euros": {"€|euro": 1},
    "yen": {"¥|yen": 1},
}
_TEMPERATURES = {
    "c|celsius|centigrade": MeasureUnit("temperature", 1, 273.15),
    "f|fahrenheit": MeasureUnit("temperature", 5 / 9, 273.15 - 32 * 5 / 9),
    "k|kelvin": MeasureUnit("temperature"),
}


def _spellings(names: str) -> list[str]:
    return [name + ending for name in names.split("|") for ending in (("", "s") if name[1:] else ("",))]


_UNITS = {
    name: MeasureUnit(kind, size)
    for kind, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in _spellings(names)
} | {"kelvin": MeasureUnit("temperature"), "kelvins": MeasureUnit("temperature")}
_UNITS |= {
    degree + name: unit
    for names, unit in _TEMPERATURES.items()
    for name in names.split("|")
    for degree in ("°", "° ", "º", "degree ", "degrees ")
}
_PER = {" per hour": 3600, " an hour": 3600, "/h": 3600, " per second": 1, " a second": 1, "/s": 1}
_BEFORE = {"square ": 2, "sq ": 2, "sq. ": 2, "cubic ": 3, "cu ": 3}
_AFTER = {"2": 2, "²": 2, "^2": 2, "3": 3, "³": 3, "^3": 3}
_NAMES = any_of(_UNITS).replace(r"\ ", "[ -]")

UNIT = rf"(?:(?:square|sq\.?|cubic|cu)[ -])?{_NAMES}(?:{any_of(_AFTER)}|{any_of(_PER)})?(?!\w)"


def unit(text: str) -> MeasureUnit:
    """What a match of UNIT, or a currency sign, stands for."""
    name = text.lower().replace("-", " ")
    if name in _UNITS:
        return _UNITS[name]
    for words, seconds in _PER.items():
        if name.endswith(words):
            base = unit(name.removesuffix(words))
            return MeasureUnit("speed" if base.kind == "length" else f"{base.kind} rate", base.size / seconds)
    for mark, power in (_BEFORE | _AFTER).items():
        rest = name.removeprefix(mark) if mark in _BEFORE else name.removesuffix(mark)
        if rest in _UNITS and _UNITS[rest].kind == "length":
            return MeasureUnit("area" if power == 2 else "volume", _UNITS[rest].size ** power)
    return MeasureUnit(name)
