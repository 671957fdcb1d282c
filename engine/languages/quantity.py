"""Numbers and dates as intervals, so that they can be compared by arithmetic."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quantity:
    text: str
    """With its qualifier and unit: "after 1800", "the 18th century", "more than 1,000 km"."""
    start: int
    kind: str
    """What can be compared with it: "time", "count", "ordinal", "percent", "length", "area" and so on."""
    low: float
    high: float
    """Every value that the words allow, in the kind's base unit. Times are in years."""
    exact: bool
    """One value ("1969", "eight"), not a bound, a period or an estimate."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def agrees(claimed: Quantity, found: Quantity) -> bool | None:
    """True if `found` proves `claimed`, False if both cannot hold, None if it leaves the matter open."""
    if claimed.kind != found.kind:
        return None
    if claimed.low <= found.low and found.high <= claimed.high:
        return True
    return False if found.high < claimed.low or claimed.high < found.low else None
