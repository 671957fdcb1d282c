"""Items from the lines of a list: it is read by each layout that it may have, and the most regular reading is kept."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.sheets import keys
from bot.sheets.answers import Numbered, assigned, split_answers
from bot.sheets.checking import checked_items, fault_of, item_doubts, left_out, number_doubts
from bot.sheets.drafts import Draft, drafted, written_key
from bot.sheets.habits import with_habits_marked
from bot.sheets.items import is_matching, is_question, keyed, sets_a_task, worded
from bot.sheets.layouts import layouts, unmarked_layouts
from bot.sheets.lines import Lines, TextLine, parsed, split_tick
from bot.sheets.options import with_options_placed
from bot.sheets.sheet import Item, Sheet
from bot.sheets.titles import (
    TYPES,
    heads_statements,
    is_aside,
    is_no_claim,
    may_be_title,
    names_a_section,
    opens_section,
    part_name,
)
from engine.documents.keys import folded, is_finished, labelled, split_key
from engine.documents.markers import list_within
from engine.documents.typography import joined
from engine.errors import StatementError
from engine.languages.numbering import tidy
from engine.question import read_block

_SAMPLE = 600
"""Lines that are enough to choose a layout by."""
_DEEPEST = 3
_FILLED_BLANK = re.compile(r"(?<![A-Za-z\d])[(（]\s*([A-HＡ-Ｈ](?:[,、\s]?[A-HＡ-Ｈ]){0,5})\s*[)）]")
_TAG = re.compile(
    r"^(?:[\[【(（](?:(?:[单單多複复][项項]?[选選][择擇]?|判[断斷]|是非|填空)[题題]?|[\d.,，\s]+分|(?i:mcq)\w*)+[\]】)）]\s?"
    r"|(?:[单單多][选選]|[选選][择擇]|判[断斷]|填空)[题題][\s:：]|[*⭐★]+\s|[(（]\s*[)）]\s(?=.+[?？]$))+"
    rf"|^[\[(](?:{TYPES})[\])]:?\s|\s[\[(](?:{TYPES})[\])]$|^Question [A-Za-z-]{{3,13}}[:.] "
)
"""An item's type, marks and difficulty, before its text."""
_OWN_TAG = re.compile(
    r"(?:\[[^\]_]{2,25}\]|【[^】]{2,15}】|(?:Question|Statement|问题|問題|题目)[:：])\s?(?=.{5})"
)
"""One that counts only if most items have it."""


def read_list(raw: Iterable[TextLine], *, beside_table: bool = False) -> Sheet:
    lines, lists, among_keys = split_answers(parsed(raw))
    every = _without_repeats(list(_only_items(_read(with_options_placed(lines)), beside_table)))
    drafts = [draft for draft in every if draft.stem]
    listed, unassigned = assigned(list(_numbered(every)), lists)
    # "fluorine (F)" ends in a key only where most items do.
    trusting = 2 * sum(bool(split_key(each.stem[-1].text)[1]) for each in drafts) > max(len(drafts), 2)
    parts = [_parts(each, listed.get(at, ""), trusting) for at, each in enumerate(drafts)]
    first, doubts = keys.counting([(written, item.options) for item, written, _ in parts], default=1)
    items = [_item(draft, *each, first) for draft, each in zip(drafts, parts, strict=True)]
    tags = [_OWN_TAG.match(item.text) for item in items]
    if sum(map(bool, tags)) >= max(2, 0.7 * len(items)):
        items = [
            replace(item, text=item.text[tag.end() :]) if tag else item
            for item, tag in zip(items, tags, strict=True)
        ]
    items = checked_items(worded(items))
    skipped = [*left_out([*every, Draft(notes=among_keys)], listed=bool(lists)), *unassigned]
    doubts = [*doubts, *number_doubts([each.stem[0] for each in drafts]), *item_doubts(items)]
    return Sheet(tuple(items), tuple(sorted(skipped, key=lambda each: each.row)), tuple(doubts))


def read_cell(row: int, cell: str, *, whole: bool = False) -> Item:
    """Whatever the cell holds is one item. It is `whole` if the options are elsewhere."""
    lines = [TextLine(row, line) for line in cell.splitlines()]
    if not whole and len(lines) > 1 and len(items := read_list(lines).items) == 1 and items[0].options:
        return items[0]
    draft = Draft(parsed(lines) or [TextLine(row, "")])
    if draft.stem[0].whole.startswith("Statement 1") and "Statement 2" in cell:
        return Item(row, tidy(cell))
    if whole:
        return Item(row, joined(_text(draft.stem)), draft.stem[0].name)
    return _item(draft, *_parts(draft, "", trusting=False), None)


def _read(lines: Lines, depth: int = 0) -> list[Draft]:
    """What the best layout leaves over is read again, since a part or an item may have one of its own."""
    last = max((line.row for line in lines[:_SAMPLE]), default=0)
    readings = []
    for cuts, guessed in ((layouts(lines), False), (unmarked_layouts(lines), True)):
        for cut in cuts:
            items = [
                each for each in _drafts([block for block in cut[1:] if block[0].row <= last]) if each.stem
            ]
            if items and (not guessed or 2 * sum(each.is_complete for each in items) > max(2, len(items))):
                readings.append((cut, items))
    if not readings:
        return [Draft(after=list(lines))]
    explained = any(sum(bool(each.options) + bool(each.key) for each in items) > 2 for _, items in readings)
    best, _ = max(readings, key=lambda each: _regularity(each[1], explained))
    drafts = []
    for draft in (Draft(after=list(best[0])), *_drafts(best[1:])):
        drafts += [draft, *(_strays(draft, depth) if depth < _DEEPEST else ())]
    return drafts


def _drafts(blocks: Sequence[Lines]) -> list[Draft]:
    drafts = [drafted(block) for block in with_habits_marked(blocks)]
    return [each.dropped() if _is_title(each) else each for each in drafts]


def _is_title(draft: Draft) -> bool:
    first = draft.stem[0]
    if draft.is_complete or (first.heading and draft.asks):
        return False
    claims = any(is_finished(line.text) for line in draft.stem) and (first.value or len(draft.stem) == 1)
    if first.heading and not claims and first.style[:1] != "Q":
        return True
    return (
        first.style.startswith("一.")
        and not draft.asks
        or names_a_section(first)
        or (len(draft.stem) == 1 and is_no_claim(replace(first, heading=0)))
    )


def _regularity(items: Sequence[Draft], explained: bool) -> float:
    """An item's merit counts again where its number runs on from those of evident items."""
    firsts = [each.stem[0] for each in items]
    counted = len({line.style for line in firsts}) == 1 and all(line.value for line in firsts)
    score, proven, explains = 0.0, False, False
    for at, (before, draft) in enumerate(pairwise([Draft(), *items])):
        first, runs_on = firsts[at], at and firsts[at].value == firsts[at - 1].value + 1
        if first.value <= 1:  # A list right beneath "Explanation" is no list of items, whatever it holds.
            proven, explains = (
                False,
                first.value == 1
                and any(line.label == "note" and not line.text for line in before.after[-1:]),
            )
        merit = -1 if explains else _merit(draft, explained) + (first.style == "Q1" and draft.is_evident)
        if counted and not explains:
            score += (
                max(2, merit)
                if runs_on and proven
                else 1
                if runs_on
                else (first.value == 1) * (-1 if at else max(0, merit))
            )
        score, proven = score + merit, proven or draft.is_evident
    return score


def _merit(draft: Draft, explained: bool) -> float:
    """A file is `explained` if items have options or key lines, so that a bare sentence is probably no item."""
    if draft.options:
        return 5 + draft.is_keyed
    if draft.is_keyed:
        key = written_key(draft)
        lacks_options = (
            keys.opens_with_key(key)
            and not keys.label(key)
            and not list_within(joined([line.whole for line in draft.stem]))
        )
        return -1 if lacks_options else 5
    if explained:
        return 0.5 if draft.asks and draft.stem[0].value else -1
    return 2 if draft.asks else 0.5 if is_finished(draft.stem[-1].text) else 0.2


def _strays(draft: Draft, depth: int) -> list[Draft]:
    """Takes the items from the lines after a draft. Above a title, those may only explain it."""
    lines = draft.after
    title = (
        next((line.row for line in lines if opens_section(line) or heads_statements(line)), None)
        if draft.stem
        else 0
    )
    anchored = any(line.place or (line.label == "key" and line.text) or line.keyed for line in lines)
    if not (anchored or (title is not None and any(line.value for line in lines))):
        return []
    own = {folded(option[0].text)[:20] for option in draft.options}

    def is_item(each: Draft) -> bool:
        if not each.stem:
            return False
        complete = [option[0].value for option in each.options[1:]] == list(
            range(2, len(each.options) + 1)
        ) or not each.options[0][0].value
        offers = each.options and complete and (each.is_keyed or each.options[0][0].style != "-")
        if title is not None and each.stem[0].row > title:
            listed = each.stem[0].value and (each.is_evident or not may_be_title(each.stem[-1]))
            return bool(
                offers
                or listed
                or (each.is_keyed and (each.key or is_finished(split_key(each.stem[-1].text)[0])))
            )
        again = any(folded(option[0].text)[:20] in own for option in each.options) and not each.is_keyed
        asks = (
            each.asks
            or each.stem[0].style[:1] == "Q"
            or (each.is_keyed and each.options and not again)
            or each.stem[-1].keyed
        )
        return bool(asks and (offers or each.is_keyed) and (not again or each.stem[0].value))

    found = [each if is_item(each) else each.dropped() for each in _read(lines, depth + 1)]
    first = next((at for at, each in enumerate(found) if each.stem), len(found))
    draft.after = [line for each in found[:first] for line in each.after]
    return found[first:]


def _only_items(drafts: Sequence[Draft], beside_table: bool) -> Iterator[Draft]:
    """Without the numbered lists of instructions, hints and the like."""
    sections: list[tuple[list[TextLine], list[Draft]]] = []
    above: list[TextLine] = []
    last = TextLine(0, "")
    for draft in drafts:
        first = draft.stem[0] if draft.stem else None
        if not sections or (first and (first.style != last.style or first.value == 1)):
            sections.append((above, []))
        sections[-1][1].append(draft)
        above, last = [*([] if first else above), *draft.after][-5:], first or last
    evident, count = sum(each.is_evident for each in drafts), sum(bool(each.stem) for each in drafts)
    for above, section in sections:
        items = [each for each in section if each.stem]
        plain = not any(each.options or each.is_keyed for each in items)
        aside = any(map(is_aside, [line for line in above if may_be_title(line)][-1:]))
        unlike = (
            evident > max(1, len(items) / 2)
            and 2 * sum(each.asks for each in items) < len(items)
            and all(each.stem[0].value for each in items)
        )
        drop = plain and len(items) < count and (aside or (unlike and not any(map(heads_statements, above))))
        for each in section:
            caption = (
                beside_table
                and each.stem
                and not (each.is_evident or each.stem[0].marker)
                and may_be_title(each.stem[0])
            )
            doubted = (
                drop
                and not aside
                and each.stem
                and is_finished(each.stem[-1].text)
                and section is not sections[1][1]
            )
            yield each.dropped(doubted=bool(doubted)) if drop or caption else each


def _without_repeats(drafts: Sequence[Draft]) -> list[Draft]:
    """A paper may be printed twice, the second time with its keys."""
    names = [
        each.stem and (each.stem[0].name, folded(joined(_text(each.stem))), len(each.options))
        for each in drafts
    ]
    answered = {
        name: at
        for at, (name, each) in enumerate(zip(names, drafts, strict=True))
        if name and name[0] and each.is_keyed
    }
    return [
        each.dropped() if name and answered.get(name, 0) > at and not each.is_keyed else each
        for at, (name, each) in enumerate(zip(names, drafts, strict=True))
    ]


def _numbered(drafts: Sequence[Draft]) -> Iterator[Numbered]:
    part = ""
    for draft in drafts:
        if draft.stem:
            yield Numbered(draft.stem[0].row, draft.stem[0].name, part)
        part = next(
            filter(None, (part_name(line.whole) for line in draft.after[::-1] if may_be_title(line))), part
        )


def _text(lines: Lines) -> list[str]:
    """Without the marker of the first line, or a "Question:" beneath its number."""
    texts = [lines[0].whole if lines[0].label else lines[0].text]
    for line in lines[1:]:
        texts.append(line.text if line.style[:1] == "Q" and not any(texts) else line.whole)
    return list(filter(None, texts))


def _parts(draft: Draft, listed: str, trusting: bool) -> tuple[Item, str, list[int]]:
    """The item, its key as it is written, and the options that are ticked."""
    first, stem, written = draft.stem[0], _text(draft.stem) or [""], written_key(draft)
    texts = [joined(_text(lines)) for lines in draft.options]
    ticks = [
        split_tick(replace(lines[0], text=text)) for lines, text in zip(draft.options, texts, strict=True)
    ]
    # A star is a part of the option, as in "char*", where each has one or the key is given in another way.
    if (
        all("*" in text for text in texts)
        or written
        or listed
        or any(line.marker and line.marker.ticked for line, *_ in draft.options)
    ):
        ticks = [
            (text, bool(line.marker and line.marker.ticked)) if "*" in text else tick
            for text, tick, (line, *_) in zip(texts, ticks, draft.options, strict=True)
        ]
    options, ticked = [text for text, _ in ticks], [at for at, (_, tick) in enumerate(ticks) if tick]
    # A key may end the last line, be that the stem or an option.
    ending = options or stem
    text, key, certain = split_key(ending[-1])
    if (certain or trusting) and not (
        options and keys.truth(key) and not labelled(ending[-1][len(text) :].strip())
    ):
        ending[-1], written = text, written or key
    item = Item(first.row, _TAG.sub("", joined(stem)), first.name, tuple(options))
    if not written and not listed:
        item, written = _split_filled_blank(item)
    try:
        item = _with_matches(item, stem) or (
            item if options else _with_options_within(item, stem, written or listed)
        )
    except StatementError as error:
        item = replace(item, fault=error)
    if (
        keys.is_letter(first.key)
        and item.options
        and re.fullmatch("[^（(?？]+。", item.text)
        and not is_question(item.text)
    ):
        item = replace(item, text=f"（ ）{item.text}")  # Its key was written into a blank that opens it.
    bold = [at for at, lines in enumerate(draft.options) if lines[0].bold]
    if not (ticked or written or listed) and len(bold) < len(options):
        ticked = bold
    if written and listed and not ticked:  # The two must agree, as a tick and a key must.
        ticked = list(keys.chosen(listed, item.options)) if keys.chosen(written, item.options) else []
    return item, written or listed, ticked


def _item(draft: Draft, item: Item, written: str, ticked: list[int], first: int | None) -> Item:
    item = item if item.fault else keyed(item, written, ticked, first)
    return replace(item, fault=fault_of(draft) or item.fault)


def _split_filled_blank(item: Item) -> tuple[Item, str]:
    """A Chinese key is written into the brackets of its question."""
    found = [each for each in _FILLED_BLANK.finditer(item.text) if not item.text.isascii()]
    if len(found) != 1 or re.search("[ぁ-ヿ]|^[^\u4e00-\u9fff]*$", item.text):
        return item, ""
    return replace(item, text=_FILLED_BLANK.sub("（ ）", item.text)), found[0][1]


def _with_options_within(item: Item, stem: Sequence[str], key: str) -> Item:
    text = "\n".join(stem) if len(stem) > 1 and item.text == joined(stem) else item.text
    run = list_within(text)
    if not run or (
        not keys.opens_with_key(key)
        and not key.isdecimal()
        and (sets_a_task(text[: run[0].start]) or key and not run[0].name.isalpha())
    ):
        return item
    block = read_block(text)
    return replace(item, text=block.text, options=block.options) if block else item


def _with_matches(item: Item, stem: Sequence[str]) -> Item | None:
    """Each line has a thing on the left and an option on the right."""
    rows = [*(f"{at}. {text}" for at, text in enumerate(item.options, 1))] or list(stem[1:])
    pairs = [
        re.fullmatch(rf"(?i)(.+?)\s\(?{chr(ord('a') + at)}[.)]\s(.+)", row)
        for at, row in enumerate(rows[:26])
    ]
    if not is_matching(item.text) or len(pairs) < 2 or not all(pairs):
        return None
    left, right = zip(*(pair.groups() for pair in pairs if pair), strict=True)
    return replace(item, text=" ".join([item.text if item.options else stem[0], *left]), options=right)
