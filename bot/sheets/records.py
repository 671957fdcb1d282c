"""JSON Lines, or one JSON document with its items anywhere in it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from bot.sheets import keys
from bot.sheets.checking import item_doubts
from bot.sheets.columns import find_columns
from bot.sheets.headers import Header, role
from bot.sheets.items import card
from bot.sheets.lists import read_cell
from bot.sheets.markup import without_html
from bot.sheets.sheet import MOST_COLUMNS, Item, ItemType, Sheet, Skipped, limit_items, limit_lines, merged
from bot.sheets.tables import Entry, Grid, column_doubts, entry_of
from engine.documents.files import json_lines
from engine.documents.keys import is_finished
from engine.errors import FileError
from engine.languages.numbering import tidy

_TEXTS = (Header.STATEMENT, Header.QUESTION, Header.TEXT, Header.TERM)
_OPTIONAL = (None, Header.NAME, Header.NOTE, Header.OPTION, Header.WRONG)
_COMMENT = re.compile(r"\s*(?:#|//)")
_DEEPEST = 8

Fields = Mapping[str, object]


def read_records(lines: Sequence[str], most: int) -> Sheet:
    """Records with the same fields are read together, as the rows of one table."""
    limit_lines(sum(line.count("[") + line.count("{") for line in lines) // 4)
    comments = [Skipped(row, line.strip()) for row, line in enumerate(lines, 1) if _COMMENT.match(line)]
    alike: dict[object, dict[int, Fields]] = defaultdict(dict)
    faulty = []
    for row, record, line in _numbered(["" if _COMMENT.match(line) else line for line in lines], most):
        if isinstance(record, Exception):
            fault = FileError("It is not JSON: {cause}.", cause=getattr(record, "msg", record))
            faulty.append(Item(row, line, fault=fault))
            continue
        fields = _fields(_flat(record))
        alike[frozenset(name for name in fields if role(name) not in _OPTIONAL)][row] = fields
    sheet = merged([Sheet(tuple(faulty), tuple(comments)), *map(_read_alike, alike.values())])
    return replace(sheet, items=tuple(sorted(sheet.items, key=lambda item: item.row)))


def _numbered(lines: Sequence[str], most: int) -> list[tuple[int, object, str]]:
    """Each record, with its row and its line."""
    ((_, whole),) = json_lines(["\n".join(lines) if any(map(str.strip, lines)) else "[]"])
    if not isinstance(whole, Exception):
        return [(row, record, "") for row, record in enumerate(islice(_records(whole), most + 1), 1)]
    limit_items(sum(bool(line.strip()) for line in lines), most)
    rows = json_lines(line.strip().removesuffix(",") or line for line in lines)
    records = [(row, record, lines[row - 1].strip()) for row, record in rows]
    # One document with a slip in it has no rows to go on with.
    if records[0][2] in "[{" and 2 * sum(isinstance(each, dict) for _, each, _ in records) < len(records):
        raise FileError("It is not JSON: {cause}.", cause=whole)
    return records


def _records(value: object, depth: int = 0) -> Iterator[object]:
    """A quiz may wrap its items in its title, its sections or their numbers."""
    value = _flat(_by_row(value))
    fields = value if isinstance(value, dict) else {}
    worded = any(role(name) in _TEXTS and isinstance(each, str) for name, each in fields.items())
    wrapping = (None, *_TEXTS) if worded and depth else (None, *_TEXTS, Header.NOTE)  # Such as "topics".
    inner = [each for name, each in fields.items() if role(name) in wrapping and _holds_records(each)]
    is_item = any(
        role(name) in (Header.STATEMENT, Header.QUESTION) and isinstance(each, str)
        for name, each in fields.items()
    )
    is_row = (
        isinstance(value, list)
        and depth
        and value[1:]
        and isinstance(value[0], str)
        and not all(isinstance(each, str) and is_finished(each) for each in value)
    )
    if depth < _DEEPEST and ((isinstance(value, list) and not is_row) or (inner and not is_item)):
        yield from (
            record
            for each in (value if isinstance(value, list) else inner)
            for record in _records(each, depth + 1)
        )
    else:
        yield value


def _by_row(value: object) -> object:
    """A list of questions may stand beside a list of their options and one of their keys."""
    columns = (
        {name: each for name, each in value.items() if isinstance(each, list)}
        if isinstance(value, dict)
        else {}
    )
    asks = any(role(name) in _TEXTS and not _holds_records(each) for name, each in columns.items())
    if not asks or len(columns) < 2 or len({*map(len, columns.values())}) > 1:
        return value
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _flat(record: object) -> object:
    """The question may be an object of its own, beside its answer."""
    fields = record if isinstance(record, dict) else {}
    for name, each in fields.items():
        if (
            role(name) is Header.QUESTION
            and isinstance(each, dict)
            and any(role(own) in _TEXTS for own in each)
        ):
            return {other: fields[other] for other in fields if other != name} | each
    return record


def _holds_records(value: object) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(each, dict) for each in value)
    )


def _fields(record: object) -> Fields:
    """A list has its text first, and the rest is told by what it holds."""
    if isinstance(record, list):
        return {f"_{'_' * at}" if at else "text": each for at, each in enumerate(record[:MOST_COLUMNS])}
    fields = record if isinstance(record, dict) else {"statement": record}
    return {name: each for name, each in fields.items() if each not in (None, "", [])}


def _is_index(value: object) -> bool:
    parts = value if isinstance(value, list) else [value]
    return all(isinstance(each, int | float) and not isinstance(each, bool) for each in parts)


def _read_alike(records: Mapping[int, Fields]) -> Sheet:
    names = list(dict.fromkeys(name for fields in records.values() for name in fields))[:MOST_COLUMNS]
    cells = [[_cell(fields.get(name, "")) for name in names] for fields in records.values()]
    rows = [names, *([tidy(cell) for cell in row] for row in cells)]
    table = Grid([0, *records], [names, *cells], rows, names and find_columns(rows, headed=True) or None)
    if not (columns := table.columns):
        return Sheet(
            tuple(_item(row, fields, "", Entry([], [""], ""), None) for row, fields in records.items())
        )
    entries = [entry_of(table, at, columns) for at in range(1, len(rows))]
    # A JSON number is always an index. One in quotes is in no documented form, so a single one is doubted.
    indexed = [
        columns.key is not None and _is_index(each.get(names[columns.key], 0)) for each in records.values()
    ]
    written = [
        (each.key, [text * (not index or text != each.key) for text in each.texts])
        for each, index in zip(entries, indexed, strict=True)
    ]
    first, doubts = keys.counting(
        written,
        int(bool(columns.options)),
        [each.notes for each in entries],
        keys.TELLING if all(indexed) and not columns.options else 1,
    )
    items = [
        _item(row, fields, names[columns.texts[0]], entry, first)
        for (row, fields), entry in zip(records.items(), entries, strict=True)
    ]
    unread = item_doubts([item for item in items if item.options])
    return Sheet(tuple(items), (), (*column_doubts(columns), *doubts, *unread))


def _cell(value: object) -> str:
    return without_html(value) if isinstance(value, str) else str(value).removesuffix(".0")


def _item(row: int, fields: Fields, field: str, entry: Entry, first: int | None) -> Item:
    """`field` names its text."""
    roles = {role(name): value for name, value in reversed(fields.items())}
    name, text = roles.get(Header.NAME, ""), roles.get(Header.STATEMENT, fields.get(field))
    item = Item(row, _cell(text or "").strip(), _cell(name) if isinstance(name, str | int | float) else "")
    if not (isinstance(text, str) and item.text):
        return replace(
            item, fault=FileError('It needs a "statement", or a "question" and its "options", as text.')
        )
    if Header.OPTIONS in roles and len(entry.options) < 2:
        return replace(item, fault=FileError('Its "options" must be a list of two or more texts.'))
    premise = fields.get("premise", fields.get("text")) if "hypothesis" in fields else None
    item = replace(item, premise=premise if isinstance(premise, str) else None)
    if Header.STATEMENT in roles and not entry.options:  # Whatever it looks like.
        return replace(item, key=keys.label(entry.key), written_key=entry.key)
    if Header.DEFINITION in roles and Header.TERM in roles:
        return card(item, entry.key)
    if not entry.options and (pasted := read_cell(row, item.text)).options:
        item = replace(item, text=pasted.text, options=pasted.options)
    read = entry.keying(item, first)
    # With no options to name, a letter is an answer too: a vitamin or a blood group.
    is_open = read.kind is not ItemType.STATEMENT or (read.written_key and read.key is None)
    if is_open and Header.QUESTION in roles and not (entry.options or item.options):
        return replace(read, kind=ItemType.OPEN, key=read.written_key or None, fault=None, wants_answer=True)
    return read
