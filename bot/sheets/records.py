"""JSON Lines, or one JSON document with its items anywhere in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from bot.sheets import keys
from bot.sheets.checking import item_doubts
from bot.sheets.headers import Header, role
from bot.sheets.items import card, keyed
from bot.sheets.lists import read_cell
from bot.sheets.markup import without_html
from bot.sheets.sheet import Item, ItemType, Sheet, Skipped, limit_items, limit_lines
from bot.sheets.tables import options_in, text_in
from engine.documents.files import json_lines
from engine.errors import FileError

_TEXTS = (Header.STATEMENT, Header.QUESTION, Header.TEXT, Header.TERM)
_KEY_LIKE = re.compile(r"(?i)^(?!.*(?:user|student|incorrect|expla|select)).*(?:correct|answer|正解|答案)")
_RIGHT = re.compile("(?i)(?<!in)correct|right|true")
_COMMENT = re.compile(r"\s*(?:#|//)")
_DEEPEST = 8


def read_records(lines: Sequence[str], most: int) -> Sheet:
    limit_lines(sum(line.count("[") + line.count("{") for line in lines) // 4)
    comments = [Skipped(row, line.strip()) for row, line in enumerate(lines, 1) if _COMMENT.match(line)]
    records = _numbered(["" if _COMMENT.match(line) else line for line in lines], most)
    read = [_item(row, _flat(record), line) for row, record, line in records]
    numbers = [(item.written_key, [""] * len(item.options)) for item, number in read if number]
    first, doubts = keys.counting(numbers, default=0)
    # A number in quotes is in no documented form, so a single one is doubted.
    quoted = [(item.written_key, item.options) for item, number in read if not number]
    typed, more = keys.counting(quoted, default=0, telling=1)
    items = [
        item
        if number is None or item.fault or item.key is not None
        else keyed(item, item.written_key, first=first or 0 if number else typed)
        for item, number in read
    ]
    unread = item_doubts([item for item in items if item.options and item.written_key])
    return Sheet(tuple(items), tuple(comments), (*doubts, *more, *unread))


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
    if depth < _DEEPEST and (isinstance(value, list) or (inner and not is_item)):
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


def _item(row: int, record: object, line: str) -> tuple[Item, bool | None]:
    """With its key as written, and whether that is a JSON number, which is always an index.

    None if the item is finished.
    """
    if isinstance(record, Exception):
        fault = FileError("It is not JSON: {cause}.", cause=getattr(record, "msg", record))
        return Item(row, line, fault=fault), False
    fields = record if isinstance(record, dict) else {"statement": record}
    roles = {role(name): value for name, value in reversed(fields.items()) if value not in (None, "", [])}
    name = roles.get(Header.NAME, "")
    item = Item(row, line, name=str(name).removesuffix(".0") if isinstance(name, str | int | float) else "")
    text = next((roles[each] for each in _TEXTS if each in roles), None)
    if not isinstance(text, str) or not text.strip():
        return replace(
            item, fault=FileError('It needs a "statement", or a "question" and its "options", as text.')
        ), False
    premise = fields.get("premise", fields.get("text")) if "hypothesis" in fields else None
    item = replace(
        item, text=without_html(text).strip(), premise=premise if isinstance(premise, str) else None
    )
    if Header.STATEMENT in roles and not roles.keys() & {
        Header.OPTIONS,
        Header.OPTION,
    }:  # Whatever it looks like.
        written = text_in(roles.get(Header.KEY, roles.get(Header.LABEL, ""))).removesuffix(".0")
        return replace(item, key=keys.label(written), written_key=written), None
    if Header.DEFINITION in roles and Header.TERM in roles:
        return card(item, text_in(roles[Header.DEFINITION])), False
    listed, key = _listed(fields, roles)
    options = options_in(listed)
    if options is None:
        return replace(item, fault=FileError('Its "options" must be a list of two or more texts.')), False
    if not options and Header.STATEMENT not in roles and (pasted := read_cell(row, item.text)).options:
        item, options = replace(item, text=pasted.text), pasted.options
    item = replace(item, options=options)
    if ticked := [0] if Header.WRONG in roles else _ticked(listed, key):
        return keyed(item, ticked=ticked), False
    parts = key if isinstance(key, list) else [key]
    if not options and Header.QUESTION in roles:  # Further answers are other ways to say the first.
        read = keyed(item, text_in(parts[0]).removesuffix(".0") if parts else "")
        # With no options to name, a letter is an answer too: a vitamin or a blood group.
        if read.kind is not ItemType.STATEMENT or (read.written_key and read.key is None):
            read = replace(
                read, kind=ItemType.OPEN, key=read.written_key or None, fault=None, wants_answer=True
            )
        return read, None
    numeric = all(isinstance(each, int | float) and not isinstance(each, bool) for each in parts)
    return replace(
        item, written_key=", ".join(text_in(each).removesuffix(".0" * numeric) for each in parts)
    ), numeric and bool(options)


def _listed(fields: dict[str, object], roles: dict[Header | None, object]) -> tuple[object, object]:
    """The options and the key. "answers" may be either."""
    named = [value for name, value in fields.items() if role(name) is Header.KEY and value is not None]
    lettered = {
        name: value
        for name, value in fields.items()
        if role(name) is Header.OPTION and value not in (None, "")
    }
    options = roles.get(Header.OPTIONS, lettered if len(lettered) > 1 else [])
    several = [each for each in named if isinstance(each, list | dict) and len(each) > 1]
    if not options and several and (len(named) > 1 or _ticked(several[0])):
        options, named = several[0], [each for each in named if each is not several[0]]
    key = (
        named[0]
        if named
        else roles.get(Header.LABEL, roles.get(Header.OPTION, "") if len(lettered) == 1 else "")
    )
    # Fields with names that we do not know are told by what they hold.
    unknown = {name: value for name, value in fields.items() if role(name) in (None, Header.OPTION)}
    lists = [each for each in unknown.values() if isinstance(each, list) and len(each) > 1 and key != ""]
    options = options or next(
        (each for each in lists if keys.chosen(text_in(key), options_in(each) or (), 0)), []
    )
    if key == "" and (texts := options_in(options)):
        hinted = (value for name, value in unknown.items() if _KEY_LIKE.search(name) and name not in lettered)
        repeated = (value for name, value in unknown.items() if value in texts and name not in lettered)
        key = next(chain(hinted, repeated), "")
    wrong = [
        each
        for name, value in fields.items()
        if role(name) is Header.WRONG
        for each in (value if isinstance(value, list) else [value])
    ]
    return [key, *wrong] if wrong else options, key


def _ticked(options: object, key: object = None) -> list[int]:
    """Options that are objects may say themselves that they are right, or have the key as their id."""
    return [
        at
        for at, each in enumerate(options if isinstance(options, list) else ())
        if isinstance(each, dict)
        and any(
            value == key if role(name) is Header.NAME else _RIGHT.search(name) and value in (True, "true")
            for name, value in each.items()
            if value is not None
        )
    ]
