"""Works out from a whole list what starts an item."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.sheets.items import asks, is_question
from bot.sheets.lines import TextLine
from bot.sheets.options import option_runs
from bot.sheets.titles import is_no_claim, may_be_title, names_a_section
from engine.documents.keys import is_finished
from engine.documents.wrapping import is_broken

_INVITES = re.compile(r"(?i)[:：]$|\b(?:following|statements|consider|below|choose|select)\b|次の|以下|下列")


@dataclass(frozen=True)
class Layout:
    style: str
    """Of the markers that start items; empty if items have none."""
    stems: dict[int, int]
    """For each item that has options or a key line: its first line, and the first of those."""
    options: dict[int, int]
    """For each line that starts an option, the last such line of its list."""


def find_layout(lines: Sequence[TextLine]) -> Layout:
    """Options and key lines are anchors: an item starts somewhere in the gap before each."""
    runs = option_runs(lines)
    options = {at: run[-1] for run in runs for at in run}
    anchors = sorted([*runs, *([at] for at, line in enumerate(lines) if line.label == "key")])
    gaps = [range(before[-1] + 1, after[0]) for before, after in pairwise([[-1], *anchors])]
    style = _style_in_gaps(lines, gaps, options) if gaps else ""
    if not style and (not gaps or sum(line.style[:1] == "Q" for line in lines) > 2 * len(gaps)):
        style = _commonest_style(lines)
    # A list above the first numbered item, in a style of its own, is such as a table of contents.
    first = next((at for at, line in enumerate(lines) if style and line.style == style), 0)
    later = {lines[at].style for at in options if at > first}
    alone = not later and style[:1] != "Q"
    options = {at: last for at, last in options.items() if last > first or alone or lines[at].style in later}
    # Under an item that has its options, a list in a rare style is a part of the explanation.
    usual = Counter(lines[at].style for at in options)
    gaps = [
        gap
        for gap in gaps
        if lines[gap.stop].label
        or (
            gap.stop in options
            and (
                not style
                or lines[gap.stop].style != "-"
                or 2 * usual["-"] > usual.total()
                or any(lines[at].style == style for at in gap)
            )
        )
    ]
    starts = ((_start(lines, gap, style, gap.stop in options), gap.stop) for gap in gaps)
    return Layout(style, {start: end for start, end in starts if start is not None}, options)


def _style_in_gaps(lines: Sequence[TextLine], gaps: Sequence[range], options: Mapping[int, int]) -> str:
    """The one that is in most of them, and counts on from each to the next."""
    scores: Counter[str] = Counter()
    present: Counter[str] = Counter()
    last: dict[str, list[int]] = {}
    for gap in gaps:
        for style in dict.fromkeys(
            lines[at].style for at in gap if lines[at].marker and not names_a_section(lines[at])
        ):
            values = [lines[at].value for at in gap if lines[at].style == style]
            counts_on = not {value + 1 for value in last.get(style, [0])}.isdisjoint(values[:1] + values[-1:])
            scores[style] += (1 if style in ("-", "☐") else 3 + (style[0] == "Q")) + 2 * counts_on
            present[style] += 1
            last[style] = values[:1] if values[1:2] == [1] else values[-1:]
    best = max(scores, key=scores.__getitem__, default="")
    items = sum(bool(gap) and gap.stop in options for gap in gaps) or sum(map(bool, gaps))
    return best if 2 * present[best] - best.endswith("#") >= items else ""


def _commonest_style(lines: Sequence[TextLine]) -> str:
    """Questions outrank the longer lists that answer them."""
    counts = Counter(line.style for line in lines if line.marker and not names_a_section(line))
    asking = Counter(line.style for line in lines if line.marker and asks(line.text.rstrip(":：")))
    plain = sum(not line.marker and not line.label and is_finished(line.text) for line in lines)
    fit = (
        style
        for style, count in counts.items()
        if (count > 1 or (lines[0].value == 1 and not plain)) and (2 * count > plain or asking[style] > 1)
    )
    return max(fit, key=lambda style: (2 * asking[style] > counts[style], counts[style]), default="")


def _start(lines: Sequence[TextLine], gap: range, style: str, has_options: bool) -> int | None:
    """Where the item starts whose options or key end the gap. None if they are the last item's."""
    if marked := [at for at in gap if style and lines[at].style == style]:
        # Statements that are numbered like the items belong to the stem that invites them.
        nested = len(marked) - lines[marked[-1]].value
        if 0 < nested < len(marked) - 1 and lines[marked[nested]].value == 1:
            stem = lines[marked[nested - 1] : marked[nested]]
            invites = any(_INVITES.search(line.text) or asks(line.text) for line in stem)
            return marked[nested - 1] if invites and not any(map(is_no_claim, stem[1:])) else marked[-1]
        return marked[-1]
    free = [at for at in gap if not (lines[at].label or lines[at].code or _is_announced(lines, at))]
    keyless = gap.start and lines[gap.start - 1].label != "key"
    if not free or (keyless and not has_options and (style or not lines[free[-1]].apart)):
        return None
    named = [
        at
        for at in free
        if lines[at].style[:1] == "Q"
        or (lines[at].numbered and not lines[at].heading and (style or _stands_alone(lines, at, free)))
    ]
    headings = [at for at in free if lines[at].heading and (asks(lines[at].text) or at == free[-1])]
    if (
        style
        and gap.start
        and not named
        and not (has_options and (headings or any(is_question(lines[at].text) for at in free)))
    ):
        return None
    return (named or headings or [_paragraph_start(lines, free)])[-1]


def _is_announced(lines: Sequence[TextLine], at: int) -> bool:
    """Whether it is right beneath a bare "Explanation", or opens a list within one."""
    line, above = lines[at], lines[at - 1]
    if not at or above.label != "note" or line.apart or above.code:
        return False
    return (
        line.text.endswith(":") if line.style == "-" else not (above.text or line.marker or asks(line.text))
    )


def _stands_alone(lines: Sequence[TextLine], at: int, free: Sequence[int]) -> bool:
    """Whether a numbered line among unnumbered items is one too, and no title above them."""
    titled = at + 1 in free and lines[at + 1].apart and lines[at].text and may_be_title(lines[at])
    return lines[at].apart and not titled


def _paragraph_start(lines: Sequence[TextLine], free: Sequence[int]) -> int:
    """Without numbers, a stem is its last line with what is wrapped or listed before that."""
    spaced = free[0] > 0 and lines[free[0]].apart
    for at, before in pairwise(reversed(free)):
        line, above = lines[at], lines[before]
        together = not line.apart and (spaced or is_broken(above.text, line.text) or asks(above.text))
        titled = line.apart and not line.marker and above.numbered and above.apart and may_be_title(above)
        if not (line.marker or above.marker or together) or is_no_claim(above) or titled:
            return at
    return free[0]
