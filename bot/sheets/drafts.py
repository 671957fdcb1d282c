"""Parts the lines of one item into its stem, its options, its key and the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from bot.sheets import keys
from bot.sheets.items import is_question
from bot.sheets.lines import Lines, TextLine, split_tick
from bot.sheets.titles import is_no_claim, may_be_title, opens_section
from engine.documents.keys import folded, is_finished
from engine.documents.typography import joined
from engine.documents.wrapping import is_broken

_LONGEST_KEY = 400
_NEAR = 30
"""Lines from a label to its key."""


@dataclass
class Draft:
    """Without a stem, it is only lines that are left out."""

    stem: list[TextLine] = field(default_factory=list)
    options: list[list[TextLine]] = field(default_factory=list)
    key: list[TextLine] = field(default_factory=list)
    notes: list[TextLine] = field(default_factory=list)
    """What is left out from among those."""
    after: list[TextLine] = field(default_factory=list)
    doubted: bool = False
    """Whether it was dropped though it may be an item."""

    @property
    def is_keyed(self) -> bool:
        ticked = any(split_tick(lines[0])[1] for lines in self.options)
        return ticked or any(line.text for line in self.key) or any(line.keyed for line in self.stem)

    @property
    def asks(self) -> bool:
        return any(is_question(line.text.rstrip(":：")) for line in self.stem if not line.code)

    @property
    def is_complete(self) -> bool:
        return bool(self.options) or self.is_keyed

    @property
    def is_evident(self) -> bool:
        """Whether it is surely an item, and no entry of some other list."""
        return self.is_complete or self.asks

    def dropped(self, *, doubted: bool = False) -> "Draft":
        options = [line for lines in self.options for line in lines]
        lines = [*self.stem, *options, *self.key, *self.notes, *self.after]
        return Draft(after=sorted(lines, key=lambda line: line.row), doubted=doubted)


def drafted(block: Lines) -> Draft:
    body = block[: body_length(block)]
    starts = option_starts(body)
    labelled = [at for at, line in enumerate(body) if line.label == "key" and at]
    draft = Draft([body[0]])
    end = starts[0] if starts else labelled[0] if labelled else _stem_length(body)
    for at in range(1, end):
        line, above = body[at], body[at - 1]
        explains = (
            above.label == "note" and (not above.text or is_finished(draft.stem[-1].text)) and not starts
        )
        aside = (
            line.label
            or explains
            or (above.label and not above.text and not line.code and is_finished(draft.stem[-1].text))
        )
        (
            draft.notes
            if aside or (not starts and any(each.label == "note" for each in draft.notes) and draft.asks)
            else draft.stem
        ).append(line)
    for start, stop in zip(starts, [*starts[1:], len(body)], strict=False):
        end = start + 1
        while end < stop and _is_in_option(
            body,
            end,
            last=start == starts[-1],
            coded=any(each.code for lines in draft.options for each in lines),
        ):
            end += 1
        draft.options.append(list(body[start:end]))
        draft.notes += body[end:stop] if start != starts[-1] else ()
    key = _key(body, labelled, [lines[0].text for lines in draft.options])
    draft.key = [body[at] for at in key]
    draft.notes = [line for line in draft.notes if line not in draft.key]
    last = max(end, *(at + 1 for at in key), 0)
    draft.notes += [body[at] for at in range(end, last) if at not in key]
    draft.after = list(block[last:])
    return draft


def body_length(block: Lines) -> int:
    """Up to the title of the next section. A heading above the item's own options or key is only a caption."""
    reach, listed = 0, False
    for at, line in enumerate(block[1:], 1):
        if (line.value and not line.place) or (
            listed and (line.place == 1 or line.text.endswith(("?", "？")))
        ):
            break
        reach, listed = at if line.place or line.label == "key" else reach, listed or bool(line.place)
        if line.label == "key":
            break
    worded = bool(block[0].text)
    for at, line in enumerate(block[1:], 1):
        if (
            worded
            and opens_section(line)
            and not (line.heading and (at < reach or 0 < block[0].heading < line.heading))
        ):
            return at
        worded |= bool(line.text)
    return len(block)


def option_starts(body: Lines) -> list[int]:
    """Of the first list. A later one goes over them again, or is a part of the answer."""
    lists: list[list[int]] = []
    for at, line in enumerate(body):
        if line.place == 1:
            lists.append([])
        if line.place and lists:
            lists[-1].append(at)
    if not lists:
        return []
    first = lists[0]
    above = [line for line in body[1 : first[0]] if line.label == "key"]
    if above and not (body[first[0]].lettered or body[first[0]].style == "☐"):
        return []
    later = any(line.label == "key" for line in body[first[-1] :])
    if above and not (later or keys.chosen(above[0].text, [body[at].text for at in first])):
        return []
    return first


def _stem_length(body: Lines) -> int:
    """Where neither options nor a key show its end."""
    first = body[0]
    for at, line in enumerate(body[1:], 1):
        above = body[at - 1]
        if line.label == "caption":
            continue
        if line.label or (above.keyed and not line.continues(above)):
            return at
        wraps = not (first.marker or line.apart or line.marker or is_finished(above.text))
        if not any(each.text and not each.label for each in body[:at]) or line.continues(above) or wraps:
            continue
        closes = is_finished(above.text) and not line.marker and may_be_title(line)
        titles = closes and (line.apart or at + 1 == len(body) or is_no_claim(body[at + 1]))
        leads = above.text.endswith((":", "：")) or above.code or is_question(line.text)
        within = not line.apart or leads or line.indent > first.indent or first.heading or not first.text
        if (
            line.heading
            or line.ruled
            or (titles and not line.text.endswith((":", "：")))
            or not (within and (first.marker or first.heading))
        ):
            return at
    return len(body)


def _is_in_option(body: Lines, at: int, *, last: bool, coded: bool) -> bool:
    line, above = body[at], body[at - 1]
    if line.label or line.heading or line.place:
        return False
    if line.code:  # Under the last option, it is that option's only if the others have code too.
        return not last or coded or above.code or not above.text
    if not above.text:
        return not (last and line.ruled)
    return line.continues(above) if last else not (line.apart or line.marker)


def _key(body: Lines, labelled: list[int], options: Sequence[str]) -> list[int]:
    """The lines that give it: a label's own words, or else what stands beneath a bare label."""
    worded = [at for at in labelled if body[at].text]
    beneath = [
        at + 1
        for at in labelled
        if at + 1 < len(body) and not (body[at].text or body[at + 1].label or body[at + 1].ruled)
    ]
    if not options:
        key = (worded or beneath)[:1]
        while (
            key and key[-1] + 1 < len(body) and _is_in_answer(body[key[-1] + 1], body[key[0] : key[-1] + 1])
        ):
            key.append(key[-1] + 1)
        return key
    later = range(labelled[0] if labelled else len(body), len(body))
    naming = [at for at in later[:_NEAR] if keys.chosen(_written(body[at]), options)]
    # The options may be listed again, all with a tick on the right ones, or those alone.
    ticked = [at for at in naming if body[at].marker and split_tick(body[at])[1]]
    first = next((at for at in (*worded, *ticked, *beneath) if at in naming), None)
    if first is None or first in ticked:
        return ticked or (worded or beneath)[:1]
    texts = [*map(folded, options)]
    again = list(takewhile(lambda at: folded(body[at].text) in texts, range(first, len(body))))
    return again if 1 < len(again) < len(options) else [first]


def _is_in_answer(line: TextLine, answer: Lines) -> bool:
    above = answer[-1]
    listed = (
        (line.code and above.code)
        or (line.marker and line.style == above.style)
        or above.text.endswith((":", "："))
    )
    wraps = not (line.apart or line.marker) and is_broken(above.text, line.text)
    room = sum(len(each.text) for each in answer) < _LONGEST_KEY
    return bool(listed or wraps) and room and not (line.label or keys.opens_with_key(answer[0].text))


def _written(line: TextLine) -> str:
    text = split_tick(line)[0] if line.marker else line.text
    return f"{line.name}. {text}".strip() if line.value and text else line.name if line.value else text


def written_key(draft: Draft) -> str:
    if not draft.key:
        return draft.stem[0].key
    if not draft.options:
        return re.sub(r"^A\.\s?(?=.)", "", joined([_written(line) for line in draft.key]))
    if len(draft.key) == 1:
        return _written(draft.key[0])
    options = [lines[0].text for lines in draft.options]
    places = {at for line in draft.key for at in keys.chosen(_written(line), options)}
    return ", ".join(chr(ord("A") + at) for at in sorted(places))
