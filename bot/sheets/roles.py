"""Gives every line of a list its role, by the layout of the whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from bot.sheets.items import asks
from bot.sheets.layout import find_layout
from bot.sheets.lines import TextLine, split_tick
from bot.sheets.titles import introduces_items, is_no_claim, may_be_title, names_a_section
from engine.documents.keys import is_finished, split_key
from engine.documents.wrapping import are_wrapped, is_broken

FEWEST_ALIKE = 3
"""Items that show a layout."""
_QUESTION_MARKS = ("?", "？", "؟")
_END = TextLine(0, "", heading=1)


class LineRole(Enum):
    ITEM = auto()
    OPTION = auto()
    MORE = auto()
    """The rest of the stem or option above."""
    KEY = auto()
    NOTE = auto()
    TITLE = auto()
    UNFIT = auto()


class RoleWalk:
    def __init__(self, lines: Sequence[TextLine], *, beside_table: bool) -> None:
        self._lines, self._beside_table = [*lines, _END], beside_table
        self._layout = layout = find_layout(lines)
        free = [line for line in lines if not line.label and not is_no_claim(line)]
        pairs = [(above, line) for above, line in pairwise(lines) if not line.label]
        asked = {lines[at].row for start, end in layout.stems.items() for at in range(start, end)}
        loose = sum(not line.marker and line.apart and line.row not in asked for line in free)
        self._anchored = len(layout.stems) >= FEWEST_ALIKE and loose < 3 * len(layout.stems)
        """Whether items have options or key lines, so that a line without is no item."""
        self._punctuated = 2 * sum(is_finished(split_key(line.text)[0]) for line in free) > len(free)
        self._wrapped = are_wrapped((a.text, b.text) for a, b in pairs if not (b.marker or b.apart))
        replies = [self._may_reply(at) for at in range(1, len(lines) + 1) if self._is_open(at - 1)]
        self._answered = sum(replies) > max(1, len(replies) / 2)
        """Whether open questions have their answers beneath them, without a label."""
        self._repeats = Counter(line.whole for line in lines)
        self._upcoming = sorted(layout.stems, reverse=True)
        self._state = LineRole.TITLE
        """The last role, other than MORE."""
        self._item: TextLine | None = None
        self._has_options = self._has_key = self._ticked = False

    def roles(self) -> Iterator[LineRole]:
        stem_end, options_end, listed = 0, 0, LineRole.OPTION
        for at, line in enumerate(self._lines[:-1]):
            if at in self._layout.stems:
                role, stem_end = LineRole.ITEM, self._layout.stems[self._upcoming.pop()]
            elif at < stem_end:
                hint = self._lines[at - 1].label and not self._lines[at - 1].text
                role = LineRole.NOTE if line.label or hint else LineRole.MORE
            elif at in self._layout.options:
                if at > options_end:  # A second list goes over the options again, to explain each.
                    listed = LineRole.NOTE if self._has_options or self._item is None else LineRole.OPTION
                role, options_end = listed, self._layout.options[at]
            elif at < options_end:
                own = line.code or not self._lines[at - 1].text or not (line.apart or line.marker)
                role = (
                    LineRole.MORE
                    if self._state is LineRole.OPTION and own and not line.label
                    else LineRole.NOTE
                )
            else:
                role = self._role(at)
            # What comes again and again word for word is a running head, or a button's caption.
            yield (
                LineRole.NOTE
                if role is LineRole.UNFIT and self._repeats[line.whole] > 1 and not line.marker
                else role
            )
            if role is LineRole.ITEM:
                self._item, self._has_options, self._has_key = line, False, False
            self._has_options |= role is LineRole.OPTION
            self._has_key |= role is LineRole.KEY and bool(line.text)
            self._ticked = role is not LineRole.ITEM and (
                self._ticked or (role is LineRole.OPTION and split_tick(line)[1])
            )
            self._state = self._state if role is LineRole.MORE else role

    def _role(self, at: int) -> LineRole:
        line, above = self._lines[at], self._lines[at - 1]
        if line.label:
            wanted = (
                self._item
                and not self._has_key
                and (line.text or self._state is not LineRole.TITLE or self._has_options)
            )
            return LineRole.KEY if line.label == "key" and wanted else LineRole.NOTE
        announced = self._state is LineRole.KEY and not (above.text or self._starts_item(at) or line.heading)
        if announced and (self._layout.style or self._has_options or not (line.apart and self._is_open(at))):
            return LineRole.KEY
        if self._starts_item(at) and not self._is_in_note(line):
            return LineRole.TITLE if self._heads_items(at) else LineRole.ITEM
        if self._answered and self._state is LineRole.ITEM and self._is_open(at - 1) and self._may_reply(at):
            return LineRole.KEY
        if (
            self._state is LineRole.KEY
            and asks(self._item.text if self._item else "")
            and not (line.apart or line.marker)
            and is_broken(above.text, line.text)
        ):
            return LineRole.MORE
        if self._state in (LineRole.ITEM, LineRole.OPTION) and not line.heading and self._wraps(at):
            return LineRole.MORE
        if line.heading or (introduces_items(line) if line.marker else is_no_claim(line)):
            asked = line.heading and line.text.endswith(("?", "？")) and not self._layout.stems
            return LineRole.ITEM if asked else LineRole.TITLE
        if self._layout.style or self._anchored:
            return self._outside_the_layout(at)
        goes_on = not line.apart and (line.marker or not is_finished(above.text))
        explains = self._state is LineRole.NOTE and (goes_on or not (above.text or asks(line.text)))
        if (
            explains
            or (self._item and self._item.heading)
            or (
                self._has_key
                and ((line.marker and not line.numbered) or self._answered)
                and not asks(line.text)
            )
        ):
            return LineRole.NOTE
        # A short line with no full stop is a title only where the other lines show that it is no item.
        opening = at == 0 and self._punctuated and self._lines[1].apart
        opening |= (
            self._item is None and line.text.endswith((":", "：")) and is_finished(self._lines[at + 1].text)
        )
        caption = (opening or self._beside_table) and not line.marker and may_be_title(line)
        return LineRole.TITLE if caption or self._heads_items(at) else LineRole.ITEM

    def _outside_the_layout(self, at: int) -> LineRole:
        """For a line that does not start as the items do."""
        line, above, item = self._lines[at], self._lines[at - 1], self._item
        explained = self._state in (LineRole.KEY, LineRole.NOTE) or (
            self._state is LineRole.ITEM and above.keyed
        )
        listed = line.value or (line.marker and item is None and is_finished(line.text))
        own = line.style[:1] == "Q" or (listed and not explained and not self._has_options)
        if (own and not self._anchored) or (
            line.keyed and not self._layout.style and not re.match(r"[!-~]+:", line.text)
        ):
            return LineRole.TITLE if self._heads_items(at) else LineRole.ITEM
        if item is None or self._state is LineRole.TITLE:
            return LineRole.TITLE if may_be_title(line) or not (item or line.marker) else LineRole.UNFIT
        set_off = line.apart or (is_finished(above.text) and not explained)
        if (
            set_off
            and may_be_title(line)
            and not line.marker
            and (self._starts_item(at + 1) or is_no_claim(self._lines[at + 1]))
        ):
            return LineRole.TITLE
        if explained or (self._ticked and line.apart and not line.value):
            return LineRole.NOTE
        within = not line.apart or line.code or line.indent > item.indent
        return LineRole.MORE if self._state is LineRole.ITEM and within else LineRole.UNFIT

    def _starts_item(self, at: int) -> bool:
        return at in self._layout.stems or "" != self._lines[at].style == self._layout.style

    def _is_open(self, at: int) -> bool:
        """Whether a question ends here, with no options beneath it."""
        line, below = self._lines[at], self._lines[at + 1]
        closed = line.text.endswith((".", "。", ")", "）", "_", *_QUESTION_MARKS)) or "②" in line.text
        goes_on = (
            below.text.endswith(_QUESTION_MARKS) and not (below.marker or below.apart) and self._layout.style
        )
        asked = asks(line.text) or (
            self._layout.style and not line.marker and line.text.endswith(_QUESTION_MARKS)
        )
        return bool(closed and asked and not (line.label or goes_on or at + 1 in self._layout.options))

    def _may_reply(self, at: int) -> bool:
        line = self._lines[at]
        other = line is _END or line.label or line.value or names_a_section(line)
        return not (other or self._starts_item(at) or self._is_open(at))

    def _is_in_note(self, line: TextLine) -> bool:
        """Whether it is numbered like an item, but is one of a list in an explanation."""
        item = self._item
        if item is None or self._state not in (LineRole.KEY, LineRole.NOTE) or not line.value:
            return False
        no_room = any(self._lines[at].value == item.value + 1 for at in self._upcoming[-1:])
        unlike = line.indent > item.indent or ((self._anchored or self._answered) and not asks(line.text))
        return no_room or (unlike and line.value != item.value + 1)

    def _wraps(self, at: int) -> bool:
        line, above = self._lines[at], self._lines[at - 1]
        if line.code:  # Under the last option, it is that option's if the one before has code too.
            return above.code or self._state is LineRole.ITEM or not above.text or self._lines[at - 2].code
        if not above.text:
            return not (line.apart and self._has_options)
        if line.apart or above.keyed:
            return False
        if line.marker:  # "...on the Moon in" goes on with "1969." whatever that looks like.
            return not line.text and not is_finished(above.text)
        hangs = (above.marker and line.indent > above.indent) or (
            self._layout.style and line.text[0].islower()
        )
        return bool(hangs) or is_broken(above.text, line.text, wrapped=self._wrapped)

    def _heads_items(self, at: int) -> bool:
        """Whether a list in another style starts beneath it, and is not the rest of it."""
        line, below = self._lines[at], self._lines[at + 1]
        titled = introduces_items(line) or (may_be_title(line) and not asks(line.text.rstrip(":：")))
        nested = 0 < line.heading < below.heading and below.style == line.style
        return below.value == 1 and titled and (nested or (below.style != line.style and bool(below.text)))
