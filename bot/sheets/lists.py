"""Items from the lines of a list, and a check of that reading."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.sheets import keys
from bot.sheets.answers import Numbered, assigned, split_answers
from bot.sheets.checking import checked_items, checked_roles, item_doubts, number_doubts, unfit
from bot.sheets.items import is_matching, is_question, keyed, worded
from bot.sheets.labels import with_labels_learnt
from bot.sheets.lines import TextLine, parsed, split_tick
from bot.sheets.roles import LineRole, RoleWalk
from bot.sheets.sheet import Item, Sheet, Skipped
from bot.sheets.titles import is_instruction, part_name
from bot.sheets.units import TYPES, Draft, learn_ticks, remove_template, with_keys_from_above
from bot.sheets.unmarked import with_places_marked
from engine.documents.keys import is_finished, labelled, split_key
from engine.documents.markers import list_within
from engine.documents.typography import joined, width
from engine.errors import FileError, StatementError
from engine.languages.numbering import tidy
from engine.question import read_block

_SHORT = 15
"""Columns. No paragraph is wrapped so narrowly."""
_FILLED_BLANK = re.compile(r"(?<![A-Za-z\d])[(（]\s*([A-HＡ-Ｈ](?:[,、\s]?[A-HＡ-Ｈ]){0,5})\s*[)）]")
_AFTER_QUESTION = re.compile(
    r"(?P<asked>.+[?？])(?![\"”’」])\s?(?:[-–—=→:|]>?\s?|A[:.]\s)?(?P<open>[(（\[【])?\s?"
    r"(?P<answer>[^\W_][^?？]{0,200}?)\s?(?(open)[)）\]】])"
)
_TAG = re.compile(
    r"^(?:[\[【(（](?:(?:[单單多複][项項]?[选選][择擇]?|判[断斷]|是非|填空)[题題]?|[\d.,，\s]+分|(?i:mcq)\w*)+[\]】)）]\s?"
    r"|(?:[单單多][选選]|[选選][择擇]|判[断斷]|填空)[题題][\s:：]|[*⭐★]+\s|[(（]\s*[)）]\s(?=.+[?？]$))+"
    rf"|^[\[(](?:{TYPES})[\])]:?\s|\s[\[(](?:{TYPES})[\])]$|^Question [A-Za-z-]{{3,13}}[:.] "
)
"""An item's type, marks and difficulty, before its text."""


def read_list(raw: Iterable[TextLine], *, beside_table: bool = False) -> Sheet:
    lines, lists, among_keys = split_answers(parsed(raw))
    lines = with_places_marked(with_labels_learnt(lines))
    roles = list(RoleWalk(lines, beside_table=beside_table).roles())
    units, skipped = _units(lines, roles if lists else checked_roles(lines, roles))
    units, headers = with_keys_from_above(units)
    numbered = [Numbered(each.stem[0].row, _name(each), each.part) for each in units]
    listed, unassigned = assigned(numbered, lists)
    skipped += [*unassigned, *map(_left_out, [*among_keys, *headers, *remove_template(units)])]
    # "fluorine (F)" ends in a key only where most items do.
    trusting = 2 * sum(bool(split_key(each.stem[-1].text)[1]) for each in units) > max(len(units), 2)
    units = _with_answers_parted(units)
    learn_ticks(units)
    items = checked_items(
        worded([_item(each, listed.get(at, ""), trusting) for at, each in enumerate(units)])
    )
    doubts = (*number_doubts([each.stem[0] for each in units]), *item_doubts(items))
    return Sheet(tuple(items), tuple(sorted(skipped, key=lambda each: each.row)), doubts)


def read_cell(row: int, cell: str, *, whole: bool = False) -> Item:
    """Whatever the cell holds is one item. It is `whole` if the options are elsewhere."""
    lines = [TextLine(row, line) for line in cell.splitlines()]
    if not whole and len(lines) > 1 and len(items := read_list(lines).items) == 1 and items[0].options:
        return items[0]
    unit = Draft(parsed(lines) or [TextLine(row, "")])
    if unit.stem[0].whole.startswith("Statement 1") and "Statement 2" in cell:
        return Item(row, tidy(cell))
    return Item(row, joined(_text(unit.stem)), _name(unit)) if whole else _item(unit, "", trusting=False)


def _units(lines: Sequence[TextLine], roles: Iterable[LineRole]) -> tuple[list[Draft], list[Skipped]]:
    units: list[Draft] = []
    skipped, part = [], ""
    for line, role in zip(lines, roles, strict=True):
        match role:
            case LineRole.ITEM:
                units.append(Draft([line], part))
            case LineRole.OPTION:
                units[-1].options.append([line])
            case LineRole.MORE if units[-1].key:
                last = units[-1].key[-1]
                units[-1].key[-1] = replace(
                    last, text=joined([last.text, line.whole]), doubtful=last.doubtful or line.doubtful
                )
            case LineRole.MORE:
                (units[-1].options or [units[-1].stem])[-1].append(line)
            case LineRole.KEY:
                units[-1].key.append(line)
            case _ if units and units[-1].is_named_by(line):
                units[-1].repeats.append(line)
            case _:
                skipped.append(_left_out(line, unfit() if role is LineRole.UNFIT else None))
                part = (role is LineRole.TITLE and part_name(line.whole)) or part
    return units, skipped


def _with_answers_parted(units: list[Draft]) -> list[Draft]:
    """Where most questions go on after their question mark, what follows is the answer."""
    found = [None if each.key else _AFTER_QUESTION.fullmatch(each.stem[-1].whole) for each in units]
    answers = {
        at: each
        for at, each in enumerate(found)
        if each
        and not (
            split_key(each[0])[1]
            or is_instruction(each["asked"])
            or is_question(each["answer"])
            or list_within(each[0])
        )
        if (keys.is_letter(each["answer"]) if units[at].options else not is_instruction(each["answer"]))
    }
    usual = 2 * len(answers) > max(len(units), 2)
    for at, each in answers.items():
        if not (usual or units[at].options):
            continue
        line, cut = units[at].stem[-1], each.end("asked") - each.end()
        units[at].stem[-1] = replace(line, whole=line.whole[:cut], text=line.text[:cut])
        units[at].key.append(TextLine(line.row, each["answer"], text=each["answer"]))
    return units


def _left_out(line: TextLine, problem: FileError | None = None) -> Skipped:
    return Skipped(line.row, line.whole, FileError("It is hard to read.") if line.doubtful else problem)


def _name(unit: Draft) -> str:
    return unit.stem[0].marker.name if unit.stem[0].marker else ""


def _text(lines: Sequence[TextLine]) -> list[str]:
    """Without the marker of the first line, or a "Question:" beneath its number."""
    texts = [lines[0].whole if lines[0].label else lines[0].text]
    for line in lines[1:]:
        texts.append(line.text if line.style == "Q" and not any(texts) else line.whole)
    return list(filter(None, texts))


def _item(unit: Draft, listed: str, trusting: bool) -> Item:
    first = unit.stem[0]
    stem = _text(unit.stem) or [""]
    ticks = [split_tick(replace(lines[0], text=joined(_text(lines)))) for lines in unit.options]
    options = [text for text, _ in ticks]
    ticked = [at for at, (_, tick) in enumerate(ticks) if tick]
    if options and all(lines[0].text.startswith("*") for lines in unit.options):  # A star on each ticks none.
        options, ticked = [joined(_text(lines)) for lines in unit.options], []
    answers = (line.text if line.label or not line.value else line.whole for line in unit.key if line.text)
    written = re.sub(r"^A\.\s?(?=.)" if not options else "^$", "", next(answers, first.key))
    # A key may end the last line, be that the stem or an option.
    ending = options or stem
    text, key, certain = split_key(ending[-1])
    if (certain or trusting) and not (
        options and keys.truth(key) and not labelled(ending[-1][len(text) :].strip())
    ):
        ending[-1], written = text, written or key
    item = Item(first.row, _TAG.sub("", joined(stem)), _name(unit), tuple(options))
    if not written and not listed:
        item, written = _split_filled_blank(item)
    try:
        item = _with_matches(item, stem) or (item if options else _with_options_within(item, stem))
    except StatementError as error:
        return replace(item, fault=error)
    if (
        keys.is_letter(first.key)
        and item.options
        and re.fullmatch("[^（(?？]+。", item.text)
        and not is_question(item.text)
    ):
        item = replace(item, text=f"（ ）{item.text}")  # Its key was written into a blank that opens it.
    again = {
        at
        for line in [each for each in unit.repeats if split_tick(each)[1]] or unit.repeats
        for at in keys.chosen(line.text, options)
    }
    if not ticked and 0 < len(again) < len(options) - bool(written) and not listed:
        ticked, written = sorted({*again, *keys.chosen(written, options)}), ""
    bold = [at for at, lines in enumerate(unit.options) if lines[0].bold]
    if not (ticked or written or listed) and len(bold) < len(options):
        ticked = bold
    item = keyed(item, written or listed, ticked)
    return replace(item, fault=_fault(unit) or item.fault)


def _split_filled_blank(item: Item) -> tuple[Item, str]:
    """A Chinese key is written into the brackets of its question."""
    found = [each for each in _FILLED_BLANK.finditer(item.text) if not item.text.isascii()]
    if len(found) != 1 or re.search("[ぁ-ヿ]|^[^\u4e00-\u9fff]*$", item.text):
        return item, ""
    return replace(item, text=_FILLED_BLANK.sub("（ ）", item.text)), found[0][1]


def _with_options_within(item: Item, stem: Sequence[str]) -> Item:
    text = "\n".join(stem) if len(stem) > 1 and item.text == joined(stem) else item.text
    block = read_block(text) if list_within(text) else None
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


def _fault(unit: Draft) -> FileError | None:
    lines = [*unit.stem, *(line for option in unit.options for line in option), *unit.key]
    if doubtful := next((line for line in lines if line.doubtful), None):
        return FileError("This line of the picture is hard to read: {text}", text=doubtful.whole)
    plain = (line for line in unit.stem[1:-1] if line.text and not (line.marker or line.code))
    loose = [
        line for line in plain if not is_finished(line.text) and (line.apart or width(line.text) < _SHORT)
    ]
    if len(loose) > 1 and not (unit.options or any(keys.label(line.text) for line in unit.key)):
        return FileError("If the lines beneath it are options, give each a letter.")
    values = [option[0].value for option in unit.options]
    if any(values) and values != list(range(1, len(values) + 1)):
        return FileError("Its options skip or repeat a letter.")
    return None
