"""Learns a file's own labels, in whatever words: those that number its items, and those that mark keys."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.sheets import keys
from bot.sheets.items import is_question
from bot.sheets.lines import TextLine
from engine.documents.keys import folded
from engine.documents.markers import Marker

_LONGEST_LABEL = 40
_BOUNDARY = re.compile(r"(?<=[^\w(（])(?=[\w(（○◯〇×✕√])|(?<=[^\x00-\x7f])(?=[A-Ja-j(（○◯〇×✕√])")
_COUNTED = re.compile(
    r"(?P<before>[^\d.,?。、]{0,16}?)(?P<number>\d{1,3})"
    r"(?:(?P<after>[^\x00-\x7f]{0,2}?)\s?(?:[(（※/].{0,20}|of\s\d+)?$|[^\x00-\x7f]{0,2}\s?[.:：)）\]】]\s?(?!\d))"
)
DENIES = re.compile(r"(?i)\b(?:not|your|my|wrong|incorrect)\b|[✗✘❌×]|不正|[错錯誤]|[你我]的|あなた")


def with_labels_learnt(lines: Sequence[TextLine]) -> list[TextLine]:
    return _with_key_labels(_with_asking_headings(_with_item_labels(lines)))


def _with_item_labels(lines: Sequence[TextLine]) -> list[TextLine]:
    """Such as "Card 3" or "3問目". Unlike "Week 3", each stands above one list of options or one key."""
    series: dict[tuple[str, str], list[tuple[int, re.Match[str]]]] = defaultdict(list)
    for at, line in enumerate(lines):
        if not (line.value or line.label or line.code) and (found := _COUNTED.match(line.whole)):
            series[found["before"].casefold(), (found["after"] or "")[:1]].append((at, found))
    heads = max(series.values(), key=len, default=[])
    spans = [lines[start:end] for start, end in pairwise([*(at for at, _ in heads), len(lines)])]
    counting = sum(int(b["number"]) == int(a["number"]) + 1 for (_, a), (_, b) in pairwise(heads))
    if not counting or 2 * counting < len(heads) or sum(map(_is_one_item, spans)) < 0.8 * len(spans):
        return list(lines)
    marked = list(lines)
    for at, found in heads:
        marker = Marker(str(int(found["number"])), "Q1", int(found["number"]), 0, found.end())
        marked[at] = replace(lines[at], marker=marker, text=lines[at].whole[marker.end :])
    return marked


def _is_one_item(lines: Sequence[TextLine]) -> bool:
    keyed = sum(line.label == "key" and bool(line.text) for line in lines)
    listed = sum(line.lettered and line.value == 1 for line in lines)
    return not any(line.style[:1] == "Q" for line in lines) and (keyed == 1 or (not keyed and listed == 1))


def _with_key_labels(lines: Sequence[TextLine]) -> list[TextLine]:
    """Such as "►" or "Antwort:": what stands, once in most items, before an option or a truth."""
    uses: dict[str, dict[int, list[tuple[int, str]]]] = defaultdict(lambda: defaultdict(list))
    labelled: set[int] = set()
    item = 0
    for at, item, options in _beneath_items(lines):
        if lines[at].label == "key" and lines[at].text:
            labelled.add(item)
        elif not (lines[at].label or lines[at].code or lines[at].keyed):
            for label, key in _splits(lines[at].whole, options):
                uses[label][item].append((at, key))
    once = {
        label: dict(found[0] for each, found in items.items() if len(found) == 1 and each not in labelled)
        for label, items in uses.items()
    }
    label = max(once, key=lambda each: len(once[each]), default="")
    if not label or len(once[label]) < 2 or 2 * len(once[label]) < item:
        return list(lines)
    # Once it is known, it also labels an answer in words.
    found = once[label]
    return [
        replace(line, text=line.whole[len(label) :].strip(), marker=None, label="key")
        if at in found or (line.whole.startswith(label) and not line.value and not label.strip().isalnum())
        else line
        for at, line in enumerate(lines)
    ]


def _with_asking_headings(lines: Sequence[TextLine]) -> list[TextLine]:
    """Where most headings of a level ask, each of that level starts an item."""
    levels = Counter(line.heading for line in lines if line.heading)
    asking = Counter(
        line.heading for line in lines if line.heading and not line.marker and is_question(line.text)
    )
    chosen = {level for level, count in asking.items() if count > max(1, levels[level] / 2)}
    if any(line.style[:1] == "Q" for line in lines):
        return list(lines)
    return [
        replace(line, marker=Marker("", "Q", 0, 0, 0))
        if line.heading in chosen and not (line.marker or line.label)
        else line
        for line in lines
    ]


def _beneath_items(lines: Sequence[TextLine]) -> Iterator[tuple[int, int, list[str]]]:
    """Each line that is no option, with the count of items so far and the last one's options."""
    item, opened = 0, False
    options: list[str] = []
    for at, line in enumerate(lines):
        again = 0 < line.value <= len(options) and folded(line.text).startswith(
            folded(options[line.value - 1])
        )
        if line.lettered and line.value == len(options) + 1:
            item, opened = item + (not options and not opened), False
            options = [*options, line.text]
        elif line.lettered and line.value == 1 and not (again and _ends_list(lines, at)):
            item, options = item + 1, [line.text]
        elif line.numbered or line.style == "Q":
            item, opened, options = item + 1, True, []
        elif item:
            yield at, item, options


def _ends_list(lines: Sequence[TextLine], at: int) -> bool:
    return not any(line.lettered and line.value == 2 for line in lines[at + 1 : at + 2])


def _splits(text: str, options: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The ways to cut a line into a label and a key."""
    for boundary in _BOUNDARY.finditer(text[:_LONGEST_LABEL]):
        label, rest = text[: boundary.start()].strip(), text[boundary.start() :]
        names = keys.chosen(rest, options) and not rest[0].isdecimal() if options[1:] else keys.label(rest)
        names = names and not (label[:1].islower() and "." in label)  # The end of a wrapped sentence.
        if names and label not in ("", "-") and not rest.isdecimal() and not DENIES.search(label):
            yield label, rest
            return
