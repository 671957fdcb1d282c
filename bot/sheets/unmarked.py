"""Options and keys that have no marker or label, and are known only by their place in every item."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.sheets import keys
from bot.sheets.items import is_question
from bot.sheets.lines import TextLine
from engine.documents.keys import folded, is_finished
from engine.documents.markers import Marker
from engine.documents.wrapping import is_broken
from engine.question import MOST_OPTIONS

_MOSTLY = 0.7


def with_places_marked(lines: Sequence[TextLine]) -> list[TextLine]:
    marked = list(lines)
    for at, pair in enumerate(pairwise(lines)):
        said = [None if line.marker or line.whole.isdecimal() else keys.label(line.whole) for line in pair]
        if all(said) and said[0] != said[1] and all(len(line.whole) < 12 for line in pair):
            marked[at : at + 2] = (
                _option(line, value, line.whole.split()[-1]) for value, line in enumerate(pair, 1)
            )
    blocks = _blocks(marked)
    key = _key_place([marked[block.start : block.stop] for block in blocks])
    # Options are alike: a sentence in one place among single words is an explanation.
    endings = (
        {
            sum(is_finished(marked[block[place]].text) for block in blocks) * 2 > len(blocks)
            for place in range(1, key or len(blocks[0]))
        }
        if blocks
        else set()
    )
    for block in blocks if len(endings) == 1 else ():
        for place, at in enumerate(block[1:], 1):
            if key is None or place < key:
                marked[at] = _option(marked[at], place, marked[at].whole)
            elif not marked[at].label:
                marked[at] = replace(
                    marked[at], text=marked[at].whole, marker=None, label="key" if place == key else "note"
                )
    for run in _listed_beneath(marked):
        marked[run.start : run.stop] = (
            _option(marked[at], at - run.start + 1, marked[at].whole) for at in run
        )
    backs = _backs(marked)
    return [
        replace(line, text=line.whole.lstrip("^>=→ "), marker=None, label="key")
        if at in backs or _is_key(marked, at)
        else line
        for at, line in enumerate(marked)
    ]


def _option(line: TextLine, value: int, text: str) -> TextLine:
    return replace(line, text=text, label="", marker=Marker(chr(ord("A") + value - 1), "A.", value, 0, 0))


def _blocks(lines: Sequence[TextLine]) -> list[range]:
    """Questions that are each followed by the same number of short lines, if most of the file is such."""
    starts = [at for at, line in enumerate(lines) if is_question(line.text) and not line.label]
    lengths = Counter(end - start for start, end in pairwise([*starts, len(lines)]))
    length = max(lengths, key=lengths.__getitem__, default=0)
    if not 3 < length <= MOST_OPTIONS + 4:
        return []
    # A stem that does not look like a question is still in its place.
    blocks = [
        range(at, at + length)
        for start, end in pairwise([*starts, len(lines)])
        for at in range(start, end - length + 1, length)
    ]
    plain = [
        block
        for block in blocks
        if not any(
            lines[at].label == "note" or lines[at].heading or lines[at].code or lines[at].style == "-"
            for at in block[1:3]
        )
        and not (lines[block[1]].marker and lines[block[2]].marker)
        and not any(
            lines[a].marker and lines[a].text and lines[b].text and lines[a].style == lines[b].style
            for a, b in pairwise(block[1:])
        )
        and not lines[block[1]].label
    ]
    prose = sum(is_finished(lines[block[1]].text) and len(lines[block[1]].text) > 40 for block in plain)
    return (
        plain
        if len(plain) > 1 and len(plain) * length >= _MOSTLY * len(lines) and 2 * prose < len(plain)
        else []
    )


def _is_plain(line: TextLine) -> bool:
    return not (line.marker or line.label or line.heading or line.code)


def _listed_beneath(lines: Sequence[TextLine]) -> Iterator[range]:
    """Lines under a question, however many, if its key names one or most questions have such brief ones."""
    stems = [
        at for at, line in enumerate(lines) if is_question(line.text) and not (line.label or line.lettered)
    ]
    runs = [
        range(start + 1, next((at for at in range(start + 1, end) if not _is_plain(lines[at])), end))
        for start, end in pairwise([*stems, len(lines)])
    ]
    fitting = [
        run
        for run in runs
        if 2 < len(run) <= MOST_OPTIONS
        and not lines[run.start].whole.startswith("1.")
        and len({lines[at].apart for at in run[1:]}) == 1
        and not any(
            line.value == 1 and not line.text.endswith("?") for line in lines[run.stop : run.stop + 1]
        )
    ]
    brief = [
        run
        for run in fitting
        if not any(is_finished(lines[at].text) or is_broken(lines[at].text, "x") for at in run)
    ]
    for run in fitting:
        key = next((line.text for line in lines[run.stop : run.stop + 1] if line.label == "key"), "")
        if keys.chosen(key, [lines[at].whole for at in run]) or (
            run in brief and len(brief) >= max(2, _MOSTLY * len(runs))
        ):
            yield run


def _backs(lines: Sequence[TextLine]) -> set[int]:
    """The second lines of a file made of pairs: 1 or 0 under a sentence, or plain words under bold ones."""
    pairs = [(at, *pair) for at, pair in enumerate(pairwise(lines), 1)]
    starts = [at for at, line in enumerate(lines) if line.apart]
    cards = {start + 1 for start, end in pairwise([*starts, len(lines)]) if end == start + 2}
    for backs in (
        {
            at
            for at, front, back in pairs
            if back.whole in ("0", "1") and is_finished(front.text) and not front.lettered
        },
        {at for at, front, back in pairs if front.bold and not (back.bold or back.apart) and _is_plain(back)},
        {
            at
            for at, front, back in pairs
            if at in cards and _is_plain(front) and _is_plain(back) and len(front.text.split()) < 5
            if not is_finished(front.text) and len(back.text) > len(front.text)
        },
    ):
        if len(backs) > 2 and 2 * len(backs) >= _MOSTLY * len(lines):
            return backs
    return set()


def _key_place(blocks: Sequence[Sequence[TextLine]]) -> int | None:
    """The first that names one of the lines above it in nearly every block."""
    for place in range(3, len(blocks[0]) if blocks else 0):
        naming = (
            block[place].label == "key"
            or keys.chosen(block[place].whole, [line.whole for line in block[1:place]])
            or block[place].whole == "0"
            for block in blocks
        )
        if sum(map(bool, naming)) >= _MOSTLY * len(blocks):
            return place
    return None


def _is_key(lines: Sequence[TextLine], at: int) -> bool:
    """A letter alone after the last option, or an option's text again just before or after them."""
    line, last = lines[at], lines[at - 1].value if at else 0
    if line.label or line.code or line.heading or (line.marker and line.text):
        return False
    if (line.lettered and line.value == last + 1) or (line.marker and line.marker.sure and line.numbered):
        return False
    if last > 1 and (
        keys.is_letter(line.whole)
        or (line.whole.isdecimal() and len(line.whole) == 1 and int(line.whole) <= last)
    ):
        return not any(
            each.style == lines[at - 1].style
            and each.value == last + 1
            and each.marker
            and each.marker.name.isalpha()
            for each in lines[at + 1 : at + 2]
        )
    beside = (
        lines[max(0, at - last) : at]
        if last > 1
        else lines[at + 1 : at + 6]
        if any(each.value == 1 for each in lines[at + 1 : at + 2])
        else ()
    )
    return any(
        each.marker and each.marker.name.isalpha() and folded(each.text) == folded(line.whole.lstrip("^>=→ "))
        for each in beside
    )
