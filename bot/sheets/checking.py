"""The check of a reading: what is unlike the rest of its file was probably not understood."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.sheets.items import is_question
from bot.sheets.lines import TextLine, split_tick
from bot.sheets.roles import FEWEST_ALIKE, LineRole
from bot.sheets.sheet import Item, ItemType, MisreadError
from engine.documents.keys import is_finished, labelled
from engine.errors import FileError

_LABEL_WITHIN = re.compile(
    r"(?<![a-z] )(?<![A-Za-z])(?:(?:Correct )?Answer|ANSWER|Ans|Explanation)\s?:\s?\S"
    r"|(?:答案|解析|正解|解説)[:：】]\s?\S|(?<![|])[#|;]\s?(?i:true|false)$|\"answer\":"
)
_ASKS = re.compile(r"\w\W{0,2}[?？]$")


def unfit() -> FileError:
    return FileError("It fits no item, option, key or heading.")


def checked_roles(lines: Sequence[TextLine], roles: Sequence[LineRole]) -> Iterator[LineRole]:
    """No line is passed over in silence that looks like a question, or like the key that its item lacks."""
    starts = [at for at, role in enumerate(roles) if role is LineRole.ITEM]
    for start, end in pairwise([0, *starts, len(lines)]):
        own = [
            at for at in range(start, end) if roles[at] not in (LineRole.NOTE, LineRole.TITLE, LineRole.UNFIT)
        ]
        keyless = own and not any(
            (roles[at] is LineRole.KEY and lines[at].text)
            or lines[at].keyed
            or (roles[at] is LineRole.OPTION and (lines[at].bold or split_tick(lines[at])[1]))
            for at in own
        )
        for at in range(start, end):
            line, below = lines[at], lines[min(at + 1, len(lines) - 1)]
            is_key = (line.label == "key" and line.text) or (line.marker and split_tick(line)[1])
            heads = (below.lettered and below.value == 1) or below.style == "☐" or below.label == "key"
            asked = (
                _ASKS.search(line.text[-5:])
                and not (line.label or line.code)
                and (heads or line.numbered or (line.apart and not (line.heading or line.marker)))
            )
            lost = roles[at] in (LineRole.NOTE, LineRole.TITLE) and (
                (keyless and is_key) or (asked and own and not line.indent)
            )
            yield LineRole.UNFIT if lost else roles[at]


def checked_items(items: Sequence[Item]) -> list[Item]:
    """Among questions, words with no key or full stop are no statement. Many show an unknown layout."""
    plain = [
        item for item in items if item.kind is ItemType.STATEMENT and not (item.written_key or item.fault)
    ]
    scraps = {item for item in plain if not is_finished(item.text)}
    short = sum(len(item.text.split()) < 3 and len(item.text) < 20 for item in scraps)
    asking = sum(bool(item.options) or is_question(item.text) for item in items)
    if FEWEST_ALIKE <= short > len(items) / 2 and len(scraps) < len(items):
        scraps = set(plain)
    elif sum(bool(item.options) for item in items) < max(FEWEST_ALIKE, 0.75 * len(items)):
        # Where every other line is a scrap, it is the answer to the line above.
        alternate = sum((a in scraps) != (b in scraps) for a, b in pairwise(items)) > max(4, 0.8 * len(items))
        scraps = {
            item
            for item in scraps
            if not item.name and (alternate or asking >= max(FEWEST_ALIKE, 0.4 * len(items)))
        }
    scraps |= {item for item in plain if not re.search(r"[^\W\d]|\d\W+\d", item.text) or labelled(item.text)}
    mixed = FileError("It seems to hold an answer or an explanation too.")
    return [
        replace(item, fault=unfit())
        if item in scraps
        else replace(item, fault=item.fault or mixed)
        if item.kind is not ItemType.ESSAY
        and any(_LABEL_WITHIN.search(each) for each in (item.text, *item.options))
        else item
        for item in items
    ]


def number_doubts(firsts: Sequence[TextLine]) -> Iterator[FileError]:
    for before, after in pairwise(firsts):
        if before.style == after.style and after.value > 1 and after.value != before.value + 1:
            yield FileError(
                "Line {row}: no. {number} follows no. {last}.",
                row=after.row,
                number=after.value,
                last=before.value,
            )


def item_doubts(items: Sequence[Item]) -> Iterator[FileError]:
    """Keys are there for all items of a kind or for none, and fit them; options are alike in number."""
    items = [item for item in items if not item.fault]
    keyed = Counter(bool(item.options) for item in items if item.written_key)
    lacking = [
        item for item in items if not item.written_key and item.kind not in (ItemType.OPEN, ItemType.ESSAY)
    ]
    most = len(lacking) <= keyed.total()
    if numbers := [item.number for item in lacking if most or keyed[bool(item.options)]]:
        yield FileError(
            "No key was found for no. {numbers}, though others have one.", numbers=", ".join(numbers[:20])
        )
    if numbers := [item.number for item in items if item.written_key and item.key is None]:
        yield MisreadError("The key of no. {numbers} was not understood.", numbers=", ".join(numbers[:20]))
    counts = Counter(len(item.options) for item in items if item.options)
    for usual, often in counts.most_common(1):
        for item in items if often >= max(FEWEST_ALIKE, 0.9 * counts.total()) else ():
            if 0 < len(item.options) < usual or len(item.options) > usual + 2:
                yield FileError(
                    "No. {number} has {count} options, where most have {usual}.",
                    number=item.number,
                    count=len(item.options),
                    usual=usual,
                )
