"""What only a comparison of a file's items shows: its unmarked options and keys, its ticks, and its template."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from bot.sheets import keys
from bot.sheets.drafts import body_length, option_starts
from bot.sheets.headers import role
from bot.sheets.items import asks, is_question
from bot.sheets.lines import Lines, TextLine, split_tick
from bot.sheets.titles import TYPES, is_instruction
from engine.documents.keys import folded, is_finished, split_key
from engine.documents.markers import Marker, list_within
from engine.documents.typography import width
from engine.documents.wrapping import is_broken
from engine.question import MOST_OPTIONS

Blocks = Sequence[list[TextLine]]
"""The lines of each item. What is learnt is marked on them."""

_MOSTLY = 0.7
_NEAR = 4
"""Lines from the last option to its key."""
_LONGEST_LABEL = 40
_WIDEST_WORDS = 20
_WIDEST_CAPTION = 50
_BOUNDARY = re.compile(r"^|(?<=[^\w(（])(?=[\w(（○◯〇×✕√])|(?<=[^\x00-\x7f])(?=[A-Ja-j(（○◯〇×✕√])")
_DENIES = re.compile(r"(?i)\b(?:not|your|my|wrong|incorrect)\b|[✗✘❌×]|不正|[错錯誤]|[你我]的|あなた")
_AFTER_QUESTION = re.compile(
    r"(?P<asked>.+[?？])(?![\"”’」])\s?(?:[-–—=→:|]>?\s?|A[:.]\s)?(?P<open>[(（\[【])?\s?"
    r"(?P<answer>[^\W_][^?？]{0,200}?)\s?(?(open)[)）\]】])"
)
_ENDING = re.compile(
    r"(?<=\S)\s?(?:[#+<←⬅★☆◎○〇@^=~👈][-<=]*|[(\[（【][^\W\d][^\W\d ]{0,11}(?: \w+)?[)\]）】])$"
)
_WORDING = re.compile(r"^[a-z]|[是为為有はを]$|(?i:following|consider|match)|下列|以下|次の")
"""Of a question, though it has no full stop."""
_FIELD = re.compile(r"[^:：】]{1,20}[:：】]")
_TYPE = re.compile(rf"\W{{0,3}}{TYPES}(?i:\squestion)?(?:\s?\(.{{1,20}}\))?\W{{0,2}}")


def with_habits_marked(cut: Sequence[Lines]) -> list[list[TextLine]]:
    ends = [body_length(block) for block in cut]
    blocks = [list(block[:end]) for block, end in zip(cut, ends, strict=True)]
    for mark in (_captions, _options, _keys, _ticks, _answers_after, _answers_beneath, _backs):
        mark(blocks)
    return [[*block, *whole[end:]] for block, whole, end in zip(blocks, cut, ends, strict=True)]


def _as_key(line: TextLine, text: str) -> TextLine:
    return replace(line, text=text, label="key", marker=None, place=0)


def _has_key(block: Lines) -> bool:
    return any(line.label == "key" or line.keyed for line in block)


def _beneath(block: Lines) -> int | None:
    """The line after its question, if it has one."""
    opened = False
    for at, (line, below) in enumerate(pairwise([*block, TextLine(0, "")])):
        if line.place or line.label == "key":
            break
        if line.code or line.label or not line.text:
            continue
        opened |= is_question(line.text.rstrip(":：")) or (line.text.endswith((":", "：")) and not at)
        asks_on = below.text.endswith(("?", "？")) and not below.apart
        if opened and not (
            asks_on
            or (
                below.continues(line)
                and not (below.code or is_finished(line.text) or line.text.endswith((")", "）")))
            )
        ):
            return at + 1
    return None


def _options(blocks: Blocks) -> None:
    """Lines beneath a question are options if a key or a tick names one, or most questions have such lines."""
    bare = [(block, *_plain_lines(block)) for block in blocks if not any(line.place for line in block)]
    naming = Counter(
        at
        for _, _, texts in bare
        for at in range(2, min(len(texts), MOST_OPTIONS + 1))
        if keys.chosen(texts[at], texts[:at]) or texts[at] == "0"
    )
    places = (
        at for at in sorted(naming) if naming[at] == max(naming.values()) >= max(2, _MOSTLY * len(bare))
    )
    place = next(places, 0)
    listed = [
        (block, start, texts)
        for block, start, texts in bare
        if 1 < len(texts) <= MOST_OPTIONS
        and len({line.apart for line in block[start + 1 : start + len(texts)]}) == 1
    ]
    usual = sum(
        bool(_beneath(block)) and (_are_brief(texts) or _have_tick(texts)) for block, _, texts in listed
    ) >= max(2, _MOSTLY * len(bare))
    for block, start, texts in bare if place else listed:
        key = next(
            (line.text for line in block[start:] if line.label == "key" and line.text != line.whole), ""
        )
        if 0 < place < len(texts):
            block[start + place], texts = _as_key(block[start + place], texts[place]), texts[:place]
        elif place or not (
            keys.chosen(key, texts) and (len(texts) > 2 or key in texts)
            if key
            else usual and (len(texts) > 2 or _have_tick(texts))
        ):
            continue
        for at, text in enumerate(texts, 1):
            marker = Marker(chr(ord("A") + at - 1), "A.", at, 0, 0)
            block[start + at - 1] = replace(
                block[start + at - 1], text=text, label="", marker=marker, place=at
            )


def _plain_lines(block: Lines) -> tuple[int, list[str]]:
    """Where the lines beneath its question start, and their texts. "True" may be an option as well as a key."""
    start = _beneath(block) or next((at for at, line in enumerate(block, 1) if line.text), 1)
    plain = takewhile(
        lambda line: (
            not (line.code or line.heading or line.style == "-" or (line.label and line.text != line.whole))
        ),
        block[start:],
    )
    return start, [line.whole for line in plain]


def _are_brief(texts: Sequence[str]) -> bool:
    return len(texts) > 2 and not any(is_finished(each) or is_broken(each, "x") for each in texts)


def _have_tick(texts: Sequence[str]) -> bool:
    return 0 < sum(split_tick(TextLine(0, each, text=each))[1] for each in texts) < len(texts)


def _keys(blocks: Blocks) -> None:
    """A letter or an option's text beside the options, or a key after a label that most items have."""
    found: dict[str, list[tuple[list[TextLine], int, str]]] = {}
    for block in (each for each in blocks if not _has_key(each)):
        starts = option_starts(block)
        options, start = [block[at].text for at in starts], max(starts, default=0) + 1
        near = takewhile(
            lambda at: not (block[at].label and block[at].text == "" or block[at].place),
            range(start, min(start + _NEAR, len(block))),
        )
        ticked = any(split_tick(block[at])[1] for at in starts)
        for at in [*(each - 1 for each in starts[:1] if each > 1), *near]:
            line = block[at]
            bare = line.text if line.marker and line.text else line.whole.lstrip("^>=→ ")
            lettered = at >= start and (
                keys.is_letter(line.whole) or (line.whole.isdecimal() and len(bare) == 1)
            )
            named = len(bare) > 1 and keys.by_text(folded(bare), [*map(folded, options)])
            if options and not (ticked or line.code or line.label) and (lettered or named):
                block[at] = _as_key(line, bare)
            elif (
                at >= start
                and not (ticked or line.label or _has_key(block))
                and (split := next(_splits(line.whole, options), None))
            ):
                found.setdefault(split[0], []).append((block, at, split[1]))
    if sum(map(_has_key, blocks)) >= max(2, _MOSTLY * len(blocks)):  # The rest have mistyped their label.
        for block, at, key in (
            use for label, uses in found.items() for use in uses if label.endswith((":", ":-", "："))
        ):
            block[at] = _as_key(block[at], key) if keys.is_letter(key) else block[at]
    label = max(found, key=lambda each: len(found[each]), default="")
    uses = found.get(label, [])
    if len({id(block) for block, _, _ in uses}) < max(
        2, sum(not _has_key(each) for each in blocks) / 2, 0.9 * len(uses)
    ):
        return
    for block, at, key in uses:
        block[at] = _as_key(block[at], key)
    for block in blocks if label.strip() and not label.isalnum() else ():  # Once known, it also labels words.
        for at, line in enumerate(block[1:], 1):
            if line.whole.startswith(label) and not (line.place or line.label):
                block[at] = _as_key(line, line.whole[len(label) :].strip())


def _splits(text: str, options: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The ways to cut a line into a label and a key."""
    for boundary in _BOUNDARY.finditer(text[:_LONGEST_LABEL]):
        label, rest = text[: boundary.start()].strip(), text[boundary.start() :]
        names = keys.chosen(rest, options) if options else keys.label(rest)
        wrapped = label[:1].islower() and "." in label
        counts = rest[:1].isdecimal() and (label or options or len(rest) > 1)
        if names and not (wrapped or counts or _DENIES.search(label)):
            yield label, rest


def _answers_after(blocks: Blocks) -> None:
    """Where most questions go on after their question mark, what follows is the answer."""
    found = []
    for block in (each for each in blocks if not _has_key(each)):
        starts = option_starts(block)
        at = (
            starts[0] - 1
            if starts
            else next((at for at, line in enumerate(block) if re.search("[?？]", line.text)), 0)
        )
        parts = _AFTER_QUESTION.fullmatch(block[at].text)
        if not parts or split_key(parts[0])[1] or is_instruction(parts["asked"]) or list_within(parts[0]):
            continue
        answer = parts["answer"]
        if keys.is_letter(answer) if starts else not (is_instruction(answer) or is_question(answer)):
            found.append((block, at, parts))
    for block, at, parts in found:
        if 2 * len(found) > max(len(blocks), 2) or keys.is_letter(parts["answer"]) and option_starts(block):
            line, cut = block[at], parts.end("asked") - parts.end()
            block[at : at + 1] = (
                replace(line, whole=line.whole[:cut], text=line.text[:cut]),
                _as_key(line, parts["answer"]),
            )


def _answers_beneath(blocks: Blocks) -> None:
    """Where most open questions have a line beneath them, or lists of all lengths, those are their answers."""
    waiting = [
        each
        for each in blocks
        if not (
            _has_key(each)
            or any(
                line.place and (line.lettered or line.style == "☐" or split_tick(line)[1]) for line in each
            )
        )
    ]
    counts = Counter(len(option_starts(block)) for block in waiting)
    listed = [line.text for block in waiting for line in block if line.place]
    prose = (
        len(counts) > 2
        and 2 * sum(is_finished(text) for text in listed) > len(listed)
        and 2 * max(counts.values()) <= len(waiting)
    )
    if 2 * counts[0] <= len(waiting) and not prose:
        waiting = [block for block in waiting if not option_starts(block)]
    asked = [(block, at) for block in waiting if (at := _beneath(block))]
    replies = [(block, at) for block, start in asked if (at := _reply(block, start))]
    if 2 * sum(not block[at].place for block, at in replies) <= max(2, len(asked)) and len(replies) < max(
        3, 0.9 * len(asked)
    ):
        return
    if len(replies) >= _MOSTLY * len(waiting):  # A heading such as "Tides and currents" is then a prompt too.
        replies += [
            (each, at)
            for each in waiting
            if each[0].heading and each[0].text and not _beneath(each) and (at := _reply(each, 1))
        ]
    for block, at in replies:
        block[at:] = [
            TextLine(block[at].row, "", label="key"),
            *(replace(line, place=0, ruled=False) for line in block[at:]),
        ]


def _reply(block: Lines, start: int) -> int | None:
    """Code is a part of the question, unless nothing else follows."""
    at = next((at for at in range(start, len(block)) if not block[at].code), start)
    other = at >= len(block) or block[at].label or block[at].lettered or is_instruction(block[at].text)
    return None if other or asks(block[at].text.rstrip(":：")) else at


def _backs(blocks: Blocks) -> None:
    """Cards of two lines: a brief or bold term, and its longer definition."""
    cards = [
        block
        for block in blocks
        if len(block) == 2
        and not any(line.marker or line.label or line.heading or line.code for line in block)
        if block[0].bold > block[1].bold
        or (
            len(block[0].text.split()) < 5
            and not is_finished(block[0].text)
            and len(block[1].text) > len(block[0].text)
        )
    ]
    for block in cards if len(cards) >= max(3, _MOSTLY * len(blocks)) else ():
        block[1] = _as_key(block[1], block[1].whole)


def _ticks(blocks: Blocks) -> None:
    """Such as "+" among stars or a closing "(Ans)": what sets a few options apart in most lists."""
    lists = [(block, starts) for block in blocks if (starts := option_starts(block))]
    options = [block[at] for block, starts in lists for at in starts]
    if 2 * sum(_has_key(block) for block, _ in lists) + 2 * sum(
        split_tick(line)[1] for line in options
    ) > len(lists):
        return
    uses = Counter(sign for line in options for sign in _signs(line))
    parted = Counter(
        sign
        for block, starts in lists
        for sign, count in Counter(each for at in starts for each in _signs(block[at])).items()
        if count < len(starts) and 2 * uses[sign] < len(options) and not _DENIES.search(sign)
    )
    for tick, count in parted.most_common(1):
        for block, starts in lists if count >= max(3, _MOSTLY * len(lists)) else ():
            for at in starts:
                if (marker := block[at].marker) and tick in _signs(block[at]):
                    text = block[at].text.removesuffix(tick).strip()
                    block[at] = replace(block[at], text=text, marker=replace(marker, ticked=True))


def _signs(option: TextLine) -> list[str]:
    opening = re.sub(r"[\w\s]", "", option.whole[: option.marker.end if option.marker else 0])
    return [f"^{opening}", *(found[0].strip() for found in _ENDING.finditer(option.text[-30:]))]


def _captions(blocks: Blocks) -> None:
    """What is no sentence, and only heads an item or comes in most of them, is a note."""
    stems = [
        block[
            : next(iter(option_starts(block)), 0)
            or next((at for at, line in enumerate(block) if line.label == "key"), 0)
            or _beneath(block)
            or next((at for at, line in enumerate(block, 1) if is_finished(line.text)), len(block))
        ]
        for block in blocks
    ]
    counts = Counter(each for stem in stems for each in {_template(line) for line in stem})
    for block, stem in zip(blocks, stems, strict=True):
        worded = any(
            is_finished(line.text) or is_question(line.text) for line in stem if not (line.code or line.label)
        )
        captions = [
            at
            for at, (line, below) in enumerate(pairwise([*stem, TextLine(0, "")]))
            if _is_caption(line, first=not at)
            and (below.code or below.apart or below.marker or not re.match(r"[a-z\d]", below.whole))
            and (
                _names_a_field(line)
                or counts[_template(line)] >= max(2, _MOSTLY * len(blocks))
                or (line.heading and worded)
            )
        ]
        if any(line.text and not (line.code or line.label or at in captions) for at, line in enumerate(stem)):
            for at in captions:
                block[at] = replace(block[at], label="caption")
            if captions[:1] == [0]:
                block[:1] = replace(block[0], whole="", text="", label=""), replace(block[0], marker=None)


def _template(line: TextLine) -> str:
    """A field's name, or the line without its numbers if it is too short to have been wrapped."""
    if found := _FIELD.match(line.text):
        return found[0]
    return re.sub(r"\d+", "0", line.text) if width(line.text) < _WIDEST_WORDS else str(line.row)


def _is_caption(line: TextLine, *, first: bool) -> bool:
    text = line.text.rstrip(":：")
    if _TYPE.fullmatch(line.text) or line.label or (line.style == "-" and not _FIELD.match(text)):
        return not line.label and bool(_TYPE.fullmatch(line.text))
    speaks = (
        is_finished(text)
        or is_question(text)
        or line.keyed
        or (" " in text or not text.isascii())
        and _WORDING.search(text)
    )
    return 0 < width(text) < _WIDEST_CAPTION and not (speaks or line.code or (line.value and not first))


def _names_a_field(line: TextLine) -> bool:
    text = line.text.strip("[]()【】*:：")
    return bool(_TYPE.fullmatch(line.text) or (len(text) > 1 and text.isalpha() and role(text)))
