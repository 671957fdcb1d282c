"""Finds which column of a table holds what: by its header if there is one, else by its cells."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.sheets import keys
from bot.sheets.cells import keys_in, options_in, picks
from bot.sheets.headers import Header, option_order, role
from bot.sheets.items import asks, is_question
from engine.documents.keys import is_finished, labelled
from engine.documents.markers import across
from engine.errors import FileError

Cells = Sequence[str]
_Pair = tuple[int | None, int | None]

TICKS = "✓✔✅√☑☒xX×✗○〇●*"
_BOXES = "☐□-"
_MOST_TITLE_ROWS = 30
_SAMPLE = 200
KEY_LIKE = re.compile(r"(?i)^(?!.*(?:user|student|select|start)).*(?:correct|answer|right|正[解答确確]|答案)")
_LIST, _PARTED = re.compile(r"^[\[{]"), re.compile(r"^[\[{]|[|;；,、，]")
_NUMBER = re.compile(r"[(#Qq問]?\s?\d{1,6}[a-z]?[.)]?0?|[①-⑳]")


@dataclass(frozen=True)
class Columns:
    start: int
    """How many rows of titles and headers come before the first item."""
    headed: bool
    texts: tuple[int, ...]
    """Statements and questions may have a column each."""
    name: int | None
    key: int | None
    options: tuple[int, ...] = ()
    joined_options: int | None = None
    """One that holds them all, or all but the key's."""
    ticks: tuple[tuple[int, str], ...] = ()
    """Columns such as "True" and "False", each with its name. The one that is ticked gives the key."""
    cards: bool = False
    """Whether each row is a term and its definition."""
    rival: int | None = None
    """Another column that is as likely to hold the items."""
    coded: int | None = None
    """One that was not read, and may hold the keys."""

    @property
    def evident(self) -> bool:
        """Whether anything shows that this is a table of questions, and not just some text."""
        return self.headed or self.key is not None or self.name is not None


@dataclass(frozen=True)
class _Survey:
    """Each column's role by its header, and its first cells that are not empty."""

    roles: Sequence[Header | None]
    cells: Sequence[Cells]

    def named(self, *sought: Header) -> list[int]:
        return [at for each in sought for at, found in enumerate(self.roles) if found is each]

    def unnamed(self, test: Callable[[str], bool]) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role is None and _mostly(self.cells[at], test)]

    @property
    def numbered(self) -> list[int]:
        """A column called "Question" often holds only the questions' numbers."""
        return [at for at in self.named(Header.QUESTION, Header.TEXT) if _mostly(self.cells[at], _is_number)]


def find_columns(rows: Sequence[Cells], wanted: str | None = None, *, headed: bool = False) -> Columns | None:
    """`rows` are equally long, and none is empty. None if no column holds text.

    `wanted` is the header, letter or number of the column that holds the items.
    """
    at = 0 if headed else _header(rows, wanted)
    start, header = (_untitled(rows), None) if at is None else (at + 1, rows[at])
    body = rows[start : start + _SAMPLE]
    cells = [[row[at] for row in body if row[at]] for at in range(len(rows[0]))]
    names = header or [""] * len(cells)
    # An "e" beside "q" and "a" is no option.
    roles = [None if re.fullmatch("[c-j]", each) and "b" not in names else role(each) for each in names]
    survey = _Survey(roles, cells)
    texts, rivals = ([_chosen(wanted, header or rows[0])], []) if wanted else _texts(survey)
    if not texts:
        return None
    text, name = texts[0], _name(survey, texts[0], header)
    ticks = _ticks(header or rows[start], cells)
    likely = [at for at in _keys(survey, header, text) if at not in (name, *dict(ticks))]
    free = [at for at in survey.unnamed(bool) if at not in (text, name)]
    key = next(iter(likely), None)
    if not header and (key is None or (key < text and not any(map(keys.is_letter, cells[key])))):
        after = [at for at in free if at > text]  # A number before the question is then a type or a level.
        key = (_repeating(body, after) if len(after) > 2 else None) or key
    joined, key = _joined(survey, body, text, key, [*likely, *free])
    free = [at for at in free if at not in (key, joined)]
    spare = [at for at in free if at > text]
    options = _options(survey, header, text, key, joined, spare if joined is None else [])
    if key is not None and options and key not in options and _is_apart(body, key, options, header or ()):
        options = [key, *options]
    # After options in words, columns of letters, such as "Answer 1" and "Answer 2", name some of them.
    naming = [at for at in options if key is None and _mostly(cells[at], keys.is_letter)]
    naming = naming if set(naming).isdisjoint(options[:2]) else []
    options = [at for at in options if at not in naming]
    # With no key, one more column is the other side of cards, unless the first holds whole statements.
    # After questions, a further one is a topic or tags.
    tagged = not (header or options) and 2 * sum(map(asks, cells[text])) >= len(cells[text])
    free = spare if tagged and spare else free
    sided = key is None and 0 < len(free) <= 1 + tagged and not (ticks or _mostly(cells[text], _is_claim))
    free.sort(key=lambda at: 4 * len({*cells[at]}) < 3 * len(cells[at]))  # Topics repeat.
    key = free[0] if sided and (not header or survey.roles[text] is Header.TERM) else key
    cards = key is not None and (sided or survey.roles[key] is Header.DEFINITION)
    rival = next((at for at in rivals if at not in options and (key is None or not text < key <= at)), None)
    if key is None:
        codes = naming or [at for at in spare if not ticks and _mostly(cells[at], lambda c: len(c) < 3)]
    else:
        sure = roles[key] and _mostly(cells[key], keys.is_key)
        codes = [at for at in likely if at in spare and not sure and _mostly(cells[at], _is_verdict)]
    coded = next((at for at in codes if at not in options and (naming or len({*cells[at]}) > 1)), None)
    return Columns(
        start, bool(header), tuple(texts), name, key, tuple(options), joined, ticks, cards, rival, coded
    )


def _texts(survey: _Survey) -> tuple[list[int], list[int]]:
    """The columns that hold the items, and those that are as likely."""
    for roles, most in (((Header.STATEMENT, Header.QUESTION), None), ((Header.TEXT, Header.TERM), 1)):
        if named := [at for at in survey.named(*roles) if at not in survey.numbered]:
            return named[:most], []
    wordy = survey.unnamed(_is_text)
    two_sided = sum(map(bool, survey.cells)) == len(wordy) == 2
    ranks = {
        at: (any(cell.endswith(("?", "？")) for cell in survey.cells[at]), _wordiness(survey.cells[at]))
        for at in wordy
    }
    wordy.sort(key=lambda at: ranks[at][: 1 if two_sided else 2], reverse=True)
    return wordy[:1], [at for at in wordy[1:] if ranks[at] >= ranks[wordy[0]]]


def _name(survey: _Survey, text: int, header: Cells | None) -> int | None:
    counting = [at for at in survey.unnamed(_is_number) if _counts_up(survey.cells[at])]
    lettered = [at for at in survey.unnamed(keys.is_letter) if _is_alphabet(survey.cells[at])]
    # After a question, numbers that happen to rise are answers.
    after = counting if header or not _mostly(survey.cells[text], is_question) else []
    before = [at for at in counting + lettered if at < text]
    return next(iter(survey.named(Header.NAME) + survey.numbered + before + after), None)


def _keys(survey: _Survey, header: Cells | None, text: int) -> list[int]:
    """The likeliest first. Under a header that we do not know, ones and noughts are more likely marks."""
    options = survey.named(Header.OPTION)
    lone = options if len(options) == 1 else []  # The "A" of "Q" and "A".
    hinted = [at for at in survey.unnamed(bool) if header and KEY_LIKE.search(header[at])]
    guessed = sorted(survey.unnamed(_is_verdict), key=lambda at: at < text)
    guessed += [] if header else [at for at in survey.unnamed(keys.is_key) if at not in guessed]
    # An explanation may open with "Answer: B".
    said = [
        at
        for at, cells in enumerate(survey.cells)
        if _mostly(cells, lambda cell: "key" in (labelled(cell) or ()))
    ]
    named = survey.named(Header.KEY) + lone + survey.named(Header.LABEL, Header.DEFINITION)
    return named + hinted[:1] * (len(hinted) == 1) + guessed + [at for at in said if at not in options]


def _joined(survey: _Survey, rows: Sequence[Cells], text: int, key: int | None, others: list[int]) -> _Pair:
    """The column that holds all of a row's options, and the key's. Whatever its name, a key picks from it."""
    if len(wrong := survey.named(Header.WRONG)) == 1:
        return wrong[0], key
    named = survey.named(Header.OPTIONS) + survey.unnamed(lambda cell: len(across(cell)) > 2)
    # Signs part options only after questions that have none in columns of their own.
    room = sum(at > text and role in (None, Header.OPTION) for at, role in enumerate(survey.roles)) < 3
    sign = _PARTED if room and _mostly(survey.cells[text], is_question) else _LIST
    for at in named or [at for at in others if _mostly(survey.cells[at], sign.search)]:
        listed = [(row, options_in(row[at])) for row in rows[:_MOST_TITLE_ROWS] if row[at]]
        if 2 * sum(any(each.ticked for each in options) for _, options in listed) > len(listed):
            return at, None if key == at else key
        for other in others if key in (None, at) else [key]:
            if other != at and 2 * sum(picks(row[other], options) for row, options in listed) > len(listed):
                return at, other
    return next(iter(named), None), key


def _options(
    survey: _Survey, header: Cells | None, text: int, key: int | None, joined: int | None, spare: list[int]
) -> list[int]:
    if key is not None and survey.named(Header.WRONG):
        return sorted([key, *survey.named(Header.WRONG)])
    named = [at for at in survey.named(Header.OPTION) if at not in (key, joined)]
    if header and len(named) > 1 and joined is None:
        return sorted(named, key=lambda at: option_order(header[at]))
    written = [] if key is None else survey.cells[key]
    lengths = [fmean(map(len, survey.cells[at])) for at in spare]
    if key is not None and len(before := [at for at in spare if at < key]) > 1:  # What follows explains.
        spare = before
    elif spare[2:] and lengths[-1] > 2 * max(lengths[:-1]):
        spare = spare[:-1]
    if any(keys.is_letter(cell) and not keys.truth(cell) for cell in written):
        return spare if len(spare) > 1 else []
    if len(spare) > 1 and all(
        _mostly(survey.cells[at], re.compile(rf"(?i)\(?{letter}[.)]").match)
        for at, letter in zip(spare, "abcdefghij", strict=False)
    ):
        return spare
    has_truths = _mostly(written, lambda cell: bool(keys.truth(cell)) and not cell.isdecimal())
    return spare if len(spare) > 2 and _mostly(survey.cells[text], is_question) and not has_truths else []


def _is_apart(rows: Sequence[Cells], key: int, options: Sequence[int], header: Cells) -> bool:
    """Whether the right answer stands beside the wrong ones, and so neither is among them nor names one."""
    asked = [
        (keys_in(row[key])[0], [row[at] for at in options]) for row in rows if row[key] and row[options[1]]
    ]
    told = (written for written, _ in asked if written.casefold() not in map(str.casefold, header))
    worded = sum(
        not (keys.opens_with_key(each) or re.fullmatch(r"\D{0,8}\d\d?|[\d\W]+", each)) for each in told
    )
    named = sum(bool(keys.chosen(written, texts)) and not written.isdecimal() for written, texts in asked)
    return len(asked) > 1 and 2 * worded > len(asked) and 10 * named < len(asked)


def side_by_side(rows: Sequence[Cells], columns: Columns) -> int | None:
    """The width of a table that is repeated across the page."""

    def shape(at: int) -> object:
        if columns.headed:
            return rows[columns.start - 1][at].casefold()
        cells = [row[at] for row in rows[columns.start : _SAMPLE] if row[at]]
        return next(
            (test for test in (_is_number, keys.is_key, _is_claim) if _mostly(cells, test)), bool(cells)
        )

    shapes = [shape(at) for at in range(len(rows[0]))]
    for width in range(columns.texts[0] + 1, len(shapes) // 2 + 2):
        beside = shapes[width:]
        whole = columns.headed or keys.is_key in shapes[:width]
        if whole and len(beside) > max(columns.texts[0], width - 3) and beside == shapes[: len(beside)]:
            return width
    return None


def _has(row: Cells, name: str) -> int | None:
    return next((at for at, cell in enumerate(row) if cell.casefold() == name.strip().casefold()), None)


def _chosen(wanted: str, header: Cells) -> int:
    for names in (
        header,
        [chr(ord("A") + at) for at in range(len(header))],
        [str(at + 1) for at in range(len(header))],
    ):
        if (at := _has(names, wanted)) is not None:
            return at
    raise FileError("There is no column {name}. Give its header, its letter or its number.", name=wanted)


def _repeating(rows: Sequence[Cells], spare: Sequence[int]) -> int | None:
    """Without a header, a column of keys repeats one of the options, or holds their small numbers."""
    asked = [row for row in rows if sum(bool(row[at]) for at in spare) > 2]  # The others are open.

    def nearly_all(passed: Iterable[object]) -> bool:
        return sum(map(bool, passed)) >= max(1, 0.8 * len(asked))

    repeats = [
        at
        for at in spare
        if nearly_all(row[at] and [row[each] for each in spare].count(row[at]) == 2 for row in asked)
    ]
    counts = [at for at in spare if nearly_all(row[at] in map(str, range(len(spare))) for row in asked)]
    return next(iter(repeats[::-1] + counts[:1] * (len(counts) == 1)), None)


def _ticks(first: Cells, columns: Sequence[Cells]) -> tuple[tuple[int, str], ...]:
    """Without a header, they are a "T" and an "F" in every row, of which one is to be circled."""
    found = [(at, name) for at, name in enumerate(first) if keys.truth(name) and not _is_number(name)]
    found = [(at, name) for at, name in found if all(cell in (name, *TICKS, *_BOXES) for cell in columns[at])]
    meanings = [keys.truth(name) for _, name in found]
    return tuple(found) if len(meanings) == len(set(meanings)) > 1 else ()


def _header(rows: Sequence[Cells], wanted: str | None) -> int | None:
    """The row that names the most columns, since a title such as "Questions" names one too."""
    scores = [_header_score(row) for row in rows[:_MOST_TITLE_ROWS]]
    if max(scores) > 0:
        return scores.index(max(scores))
    first = _untitled(rows)
    if wanted and len(wanted) > 1 and _has(rows[first], wanted) is not None:
        return first
    return first if _stands_out(rows[first], rows[first + 1 : first + _SAMPLE]) else None


def _header_score(row: Cells) -> int:
    roles = {role(cell) for cell in row} - {None}
    names_text = roles & {Header.STATEMENT, Header.QUESTION, Header.TEXT}
    # "No", "Correct", "1" and "A" are also answers, so they alone do not make a header.
    certain = {role(cell) for cell in row if not keys.is_key(cell) and not _is_number(cell)} - {None}
    certain -= {Header.NOTE, Header.TERM if len(roles) < 2 else None}
    ended = (cell for cell in row if is_finished(cell) or "? " in cell)
    has_sentence = any(len(cell.split()) > 3 or cell.endswith(("。", "？")) for cell in ended)
    return len(roles) if (names_text or certain) and not (has_sentence and len(certain) < 2) else 0


def _stands_out(first: Cells, others: Sequence[Cells]) -> bool:
    """A header in words that we do not know has words above numbers or keys, and no sentence."""
    return not any(is_finished(cell) and " " in cell for cell in first) and any(
        any(map(str.isalpha, cell))
        and not test(cell)
        and _mostly([row[at] for row in others if row[at]], test)
        for at, cell in enumerate(first)
        for test in (keys.is_key, _is_number)
    )


def _untitled(rows: Sequence[Cells]) -> int:
    """The first row that is not a title: one cell, and no sentence, above rows of several."""
    for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        filled = [cell for cell in row if cell]
        if len(filled) > 1:
            return index
        if is_finished(filled[0]):
            break
    return 0


def _mostly(cells: Cells, test: Callable[[str], object]) -> bool:
    return sum(map(bool, map(test, cells))) * 2 > len(cells)


def _wordiness(cells: Cells) -> int:
    """The first long column is the statement; a longer one after it is usually an explanation."""
    return min(sum(map(len, cells)) // len(cells), 20) * len(cells)


def _counts_up(cells: Cells) -> bool:
    numbers = [int(found[0]) for cell in cells if (found := re.search(r"\d{1,6}", cell))]
    return numbers == sorted(numbers) and len(set(cells)) == len(cells)


def _is_alphabet(cells: Cells) -> bool:
    return "".join(cell.strip("().") for cell in cells[:10]).lower() == "abcdefghij"[: len(cells)]


def _is_claim(cell: str) -> bool:
    return is_finished(cell) and not asks(cell)


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not keys.is_key(cell) and not _is_number(cell)


def _is_verdict(cell: str) -> bool:
    return keys.is_key(cell) and not _is_number(cell)
