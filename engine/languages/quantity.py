"""Numbers and dates as intervals, so that they can be compared by arithmetic.

A language finds the words; the functions here turn their values into quantities:
`replace(bounded(dated(1800), "over"), text="after 1800", start=12)`.
"""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate
from typing import Literal

Interval = tuple[float, float]
Bound = Literal["over", "at least", "under", "at most", "about", "nearly"]
Part = Literal["early", "mid", "late", "first half", "second half"]

_INSTANT = 1e-6
_DAYS_BEFORE = (0, *accumulate((31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)))
# The shares of a period that each word surely covers, and that it might.
_PARTS: dict[Part, tuple[Interval, Interval]] = {
    "early": ((0, 0.4), (0, 0.5)),
    "mid": ((0.3, 0.7), (0.2, 0.8)),
    "late": ((0.6, 1), (0.5, 1)),
    "first half": ((0, 0.5), (0, 0.5)),
    "second half": ((0.5, 1), (0.5, 1)),
}
_WHOLE_KINDS = ("count", "ordinal", "age")


@dataclass(frozen=True)
class Quantity:
    text: str
    """With its qualifier and unit: "after 1800", "the 18th century", "more than 1,000 km"."""
    start: int
    kind: str
    """What can be compared with it: "time", "day" (of any year), "count", "ordinal", "length" and so on."""
    low: float
    high: float
    """Every value that the words allow, in the kind's base unit. Times are in years, and 1 BC is year 0."""
    exact: bool
    """One value ("1969", "eight"), not a bound, a period or an estimate."""
    stated: Interval | None = None
    """The value itself, if `low` and `high` allow for rounding or for "about"."""
    reach: Interval | None = None
    """Wider than `low` to `high`: a value in the margin is too near to refute and too far to prove."""
    role: Literal["value", "range", "start", "end"] = "value"
    """A "range" is "10 to 20 km". A stretch of time, "1914-18", is two quantities: its "start" and "end"."""
    alone: str = ""
    """How to write it elsewhere, if `text` would not do: "1918" for the end of "1914-18"."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def agrees(claimed: Quantity, found: Quantity) -> bool | None:
    """True if `found` proves `claimed`, False if both cannot hold, None if it leaves the matter open."""
    roles = {claimed.role, found.role}
    if claimed.kind != found.kind or roles == {"start", "end"}:
        return None
    low, high = found.stated or (found.low, found.high)
    if claimed.role == found.role == "range":
        if (claimed.low, claimed.high) == (found.low, found.high):
            return True
    elif claimed.low <= low and high <= claimed.high:
        return True
    # A year inside a stretch is no conflict with it, unless the claim is itself about that end.
    own_ends = claimed.role in ("start", "end") and claimed.exact and found.exact
    (a, b), (c, d) = ((q.low, q.high) if own_ends else _reach(q) for q in (claimed, found))
    if claimed.exact and found.kind != "time" and math.isinf(d - c):
        # "Over 100" is too often shortened to "100" for that to be called false.
        c, d = c - abs(c) * 0.001 - _INSTANT, d + abs(d) * 0.001 + _INSTANT
    return False if d < a or b < c else None


def dated(year: int, month: int | None = None, day: int | None = None, *, bc: bool = False) -> Quantity:
    """A year, a month or a day."""
    first, after = (0, 366) if month is None else _days(month, day)
    origin = 1 - year if bc else year
    return Quantity("", 0, "time", origin + first / 366, origin + after / 366 - _INSTANT, exact=True)


def day_of_year(month: int, day: int | None = None) -> Quantity:
    first, after = _days(month, day)
    return Quantity("", 0, "day", first, after - _INSTANT, exact=True)


def decade(year: int, *, bc: bool = False, years: int = 10) -> Quantity:
    """The 1980s, or with `years=100` the 1800s."""
    first = 2 - year - years if bc else year
    return Quantity("", 0, "time", first, first + years - _INSTANT, exact=False)


def century(number: int, *, bc: bool = False, years: int = 100) -> Quantity:
    """With `years=1000`, a millennium. Many count 1900 into the 20th century, so that refutes nothing."""
    first = 1 - number * years if bc else (number - 1) * years + 1
    last = first + years - _INSTANT
    return Quantity("", 0, "time", first, last, exact=False, reach=(first - 1, last))


def part_of(period: Quantity, part: Part) -> Quantity:
    length = round(period.high - period.low)
    sure, possible = ((period.low + a * length, period.low + b * length - _INSTANT) for a, b in _PARTS[part])
    return replace(period, low=sure[0], high=sure[1], exact=False, reach=(possible[0] - 1, possible[1] + 1))


def amount(number: Decimal | int, kind: str = "count", unit: float = 1, offset: float = 0) -> Quantity:
    """`number` * `unit` + `offset`, as precise as its digits: Decimal("4.4E9") is 4.35 to 4.45 billion."""
    number = Decimal(number)
    value, exponent = float(number), int(number.as_tuple().exponent)
    counted = kind in _WHOLE_KINDS and exponent == 0
    rounding = 0 if counted else min(10.0**exponent / 2, abs(value) / 8)
    margin = rounding
    if kind != "ordinal" and abs(value) >= (1000 if counted else 100):
        # Sources differ a little on large figures, and trailing zeros are seldom meant.
        zeros = int(number.normalize().as_tuple().exponent)
        margin = max(rounding, abs(value) * 0.002, min(10.0**zeros / 2, abs(value) / 10))

    def around(distance: float) -> Interval:
        return (value - distance) * unit + offset, (value + distance) * unit + offset

    return Quantity("", 0, kind, *around(rounding), exact=True, stated=around(0), reach=around(margin))


def bounded(quantity: Quantity, bound: Bound) -> Quantity:
    """For times, "over" is after, "under" is before and "at most" is by."""
    low, high = quantity.stated or (quantity.low, quantity.high)
    if bound in ("about", "nearly"):
        return _estimated(quantity, (low, high), bound)
    step = _INSTANT if quantity.kind == "time" else max(abs(high), 1) * 1e-9
    low, high = {
        "over": (high + step, math.inf),
        "at least": (low, math.inf),
        "under": (-math.inf, low - step),
        "at most": (-math.inf, high),
    }[bound]
    return replace(quantity, low=low, high=high, exact=False, stated=None, reach=None)


def between(first: Quantity, last: Quantity) -> Quantity:
    """One value somewhere from `first` to `last`."""
    ends = [end for q in (first, last) for end in q.stated or (q.low, q.high)]
    reach = (*_reach(first), *_reach(last))
    return Quantity(
        "", 0, last.kind, min(ends), max(ends), False, reach=(min(reach), max(reach)), role="range"
    )


def stretch(first: Quantity, last: Quantity) -> tuple[Quantity, Quantity]:
    """The two ends of something that lasted from `first` to `last`."""
    reach = between(first, last).reach
    return replace(first, role="start", reach=reach), replace(last, role="end", reach=reach)


def _estimated(quantity: Quantity, stated: Interval, bound: Bound) -> Quantity:
    low, high = stated
    if quantity.kind == "time":
        margin = min(high - low, 5) * 2 + max(0, 1500 - low) * 0.01
    else:
        margin = 2 if quantity.kind == "temperature" else abs(high) * 0.07
    above = 0 if bound == "nearly" else margin
    floor, ceiling = _reach(quantity)
    return replace(
        quantity,
        low=min(quantity.low, low - margin),
        high=max(quantity.high, high + above),
        exact=False,
        stated=stated,
        reach=(min(floor, low - 3 * margin), max(ceiling, high + 3 * margin)),
    )


def _reach(quantity: Quantity) -> Interval:
    return quantity.reach or (quantity.low, quantity.high)


def _days(month: int, day: int | None) -> tuple[int, int]:
    if day is None:
        return _DAYS_BEFORE[month - 1], _DAYS_BEFORE[month]
    return _DAYS_BEFORE[month - 1] + day - 1, _DAYS_BEFORE[month - 1] + day
