"""From a file's bytes and name to its items."""

import re
from pathlib import PurePath

from bot.sheets import documents
from bot.sheets.delimited import delimited_table
from bot.sheets.prose import read_lines
from bot.sheets.records import read_records
from bot.sheets.sheet import MOST_BYTES, MOST_ITEMS, Sheet, limit_lines
from bot.sheets.tables import read_table
from engine.errors import FileError
from engine.sources.documents import MEGABYTE, decode, limit_unpacked

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")


def read_sheet(data: bytes, name: str) -> Sheet:
    """Blocks. Raises `FileError` if the file cannot be read; a bad row is an item with a fault."""
    if len(data) > MOST_BYTES:
        raise FileError("{name} is larger than {most} MB. Split it.", name=name, most=MOST_BYTES // MEGABYTE)
    sheet = _read(data, name) if data.strip() else Sheet(())
    if not sheet.items:
        raise FileError("{name} holds no statements or questions.", name=name)
    if len(sheet.items) > MOST_ITEMS:
        raise FileError(
            "{name} has {count:,} items, and the limit is {most:,}. Split it.",
            name=name,
            count=len(sheet.items),
            most=MOST_ITEMS,
        )
    return sheet


def _read(data: bytes, name: str) -> Sheet:
    match PurePath(name).suffix.lower():
        case ".txt" | ".text" | "":
            return _text(_lines(data, name))
        case ".md" | ".markdown":
            return documents.read_markdown(_lines(data, name))
        case ".csv" | ".tsv" | ".tab":
            return read_table(delimited_table(_lines(data, name)))
        case ".jsonl" | ".ndjson" | ".json":
            return read_records(_lines(data, name))
        case ".xlsx" | ".xlsm":
            from bot.sheets.workbook import read_workbook

            limit_unpacked(data, name)
            return read_workbook(data)
        case ".docx":
            return documents.read_word(data, name)
        case ".pdf":
            return documents.read_pdf(data, name)
        case ".xml":
            from bot.sheets.rite import read_rite

            return read_rite(data, name)
    raise FileError(
        "Cannot read {name}. Save it as .txt, .md, .csv, .tsv, .xlsx, .docx, .pdf, .jsonl or RITE .xml.",
        name=name,
    )


def _lines(data: bytes, name: str) -> list[str]:
    """Code fences, which come along from a chat, are left blank so that lines keep their numbers."""
    if data.startswith((b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise FileError("{name} is not plain text. Give it the extension of its real format.", name=name)
    text = _COLOUR_CODE.sub("", decode(data, name))
    limit_lines(max(text.count("\n"), text.count("\r")))
    return ["" if line.startswith("```") else line for line in re.split(r"\r\r?\n|\n|\r", text)]


def _text(lines: list[str]) -> Sheet:
    """Excel saves its "Unicode text" as .txt, and a pipe has no name to go by."""
    if next((line for line in lines if line.strip()), "").lstrip().startswith(('{"', '[{"')):
        return read_records(lines)
    columns = (table := delimited_table(lines)).columns
    if columns and columns.headed and (columns.key, columns.name, columns.options) != (None, None, ()):
        return read_table(table)
    return read_lines(enumerate(lines, 1))
