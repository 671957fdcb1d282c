"""JSON Lines, or one JSON list."""

import json
from collections.abc import Sequence
from dataclasses import replace

from bot.sheets import keys
from bot.sheets.headers import Role, option_order, role
from bot.sheets.options import with_options
from bot.sheets.sheet import Item, Sheet, limit_items
from bot.sheets.tables import split_options
from engine.errors import FileError


def read_records(lines: Sequence[str], most: int) -> Sheet:
    whole = _parsed("\n".join(lines))
    if not isinstance(whole, FileError):
        listed = whole if isinstance(whole, list) else [whole]
        limit_items(len(listed), most)
        return Sheet(tuple(_item(row, record, "") for row, record in enumerate(listed, 1)))
    numbered = [(row, line.strip()) for row, line in enumerate(lines, 1) if line.strip()]
    comments = tuple(line for _, line in numbered if line.startswith(("#", "//")))
    records = [(row, line) for row, line in numbered if not line.startswith(("#", "//"))]
    limit_items(len(records), most)
    return Sheet(tuple(_item(row, _parsed(line.removesuffix(",")), line) for row, line in records), comments)


def _parsed(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return FileError("It is not JSON: {cause}.", cause=getattr(error, "msg", error))


def _item(row: int, record: object, line: str) -> Item:
    if isinstance(record, FileError):
        return Item(row, line, fault=record)
    if isinstance(record, str) and record.strip():
        return Item(row, record)
    fields = record if isinstance(record, dict) else {}
    roles = {role(name): value for name, value in reversed(fields.items()) if value not in (None, "")}
    name = roles.get(Role.NAME, "")
    item = Item(row, line, name=str(name).removesuffix(".0") if isinstance(name, str | int | float) else "")
    text = next((roles[each] for each in (Role.STATEMENT, Role.QUESTION, Role.TEXT) if each in roles), None)
    if not isinstance(text, str):
        fault = FileError('It needs a "statement", or a "question" and its "options", as text.')
        return replace(item, fault=fault)
    premise = fields.get("premise", fields.get("text")) if "hypothesis" in fields else None
    item = replace(item, text=text, premise=premise if isinstance(premise, str) else None)
    options = _options(roles.get(Role.OPTIONS, {k: v for k, v in fields.items() if role(k) is Role.OPTION}))
    if options is None:
        return replace(item, fault=FileError('Its "options" must be a list of two or more texts.'))
    pasted = Role.STATEMENT not in roles and Role.QUESTION in roles and not options
    item = with_options(item, ())[0] if pasted else replace(item, options=options)
    return _keyed(item, roles.get(Role.KEY, roles.get(Role.LABEL, "")))


def _options(value: object) -> tuple[str, ...] | None:
    if isinstance(value, str):
        return split_options(value)
    if isinstance(value, dict):
        value = [value[name] for name in sorted(value, key=option_order)]
    if isinstance(value, list) and len(value) != 1 and all(isinstance(v, str | int | float) for v in value):
        return tuple(map(str, value))
    return None


def _keyed(item: Item, key: object) -> Item:
    """A JSON number is an option's index, whatever the options say."""
    if isinstance(key, int | float) and not isinstance(key, bool) and key in range(len(item.options)):
        return replace(item, key=int(key), written_key=str(key))
    return keys.keyed(item, str(key) if isinstance(key, str | int | float) else json.dumps(key), first=0)
