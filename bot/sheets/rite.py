"""The XML of the RITE tasks, whose labels serve as keys."""

import re
from itertools import islice
from pathlib import Path

from bot.sheets.sheet import Item, Sheet, limit_items
from engine.errors import FileError
from engine.judges.datasets import instance_of, rite_records
from engine.verdict import Label

_PAIR = re.compile(rb"<pair[\s/>]")
"""Counted before the whole file is parsed."""


def read_rite(data: bytes, name: str, most: int) -> Sheet:
    limit_items(sum(1 for _ in islice(_PAIR.finditer(data), most + 1)), most)
    items: list[Item] = []
    for line, fields in rite_records(data, Path(name)):
        limit_items(len(items), most)
        try:
            case = instance_of(line, fields, Path(name), labelled=False)
        except FileError as error:
            items.append(
                Item(line, str(fields.get("hypothesis") or ""), str(fields["id"] or ""), fault=error)
            )
            continue
        written = str(fields["label"] or "").strip()
        # N is "not true", which only the verdict True contradicts: just as with a key of False.
        key = Label.REFUTED if written.upper() == "N" else case.label
        items.append(Item(line, case.statement, case.id, premise=case.text, key=key, written_key=written))
    return Sheet(tuple(items))
