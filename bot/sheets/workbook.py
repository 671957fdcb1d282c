"""Excel workbooks."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time
from typing import Any

from openpyxl import load_workbook

from bot.sheets.columns import Cells
from bot.sheets.sheet import MOST_COLUMNS, Item, Sheet, limit_items, limit_lines, telling_rows
from bot.sheets.tables import Table, read_table, table_of
from engine.errors import ExamcheckError, FileError

_EXCELS_LAST_ROW = 1_048_576


def read_workbook(data: bytes, most: int) -> Sheet:
    """Every visible worksheet that holds a table of questions; or all of them, if none clearly does."""
    tables = {title: table for title, table in _tables(data, most).items() if table.rows}
    headed = {title: table for title, table in tables.items() if _is_keyed_or_headed(table)}
    sheets = {title: read_table(table) for title, table in (headed or tables).items()}
    items = [
        _placed(item, title) if len(sheets) > 1 else item for title in sheets for item in sheets[title].items
    ]
    skipped = [line for sheet in sheets.values() for line in sheet.skipped]
    return Sheet(tuple(items), (*skipped, *(f"[{title}]" for title in tables if title not in sheets)))


def _is_keyed_or_headed(table: Table) -> bool:
    return table.columns is not None and (table.columns.headed or table.columns.key is not None)


def _placed(item: Item, title: str) -> Item:
    return replace(item, name=f"{title} {item.number}")


def _tables(data: bytes, most: int) -> dict[str, Table]:
    try:
        # The warnings are about styles and drop-down lists, which we do not read.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [each for each in book.worksheets if each.sheet_state == "visible"]
            grids = _grids(visible, most)
    except ExamcheckError:
        raise
    except Exception as error:  # openpyxl lets the errors of zipfile, the XML parser and itself through.
        raise FileError(
            "This is not a readable .xlsx workbook ({cause}). Save it again, without a password.", cause=error
        ) from error
    return {title: table_of(grid) for title, grid in grids.items()}


def _grids(worksheets: list[Any], most: int) -> dict[str, list[tuple[int, Cells]]]:
    grids: dict[str, list[tuple[int, Cells]]] = {}
    count = 0
    for worksheet in worksheets:
        rows = []
        for row in _filled_rows(worksheet):
            count += 1
            limit_lines(count)
            rows.append(row)
            if len(rows) == telling_rows(most):
                _limit_start(table_of(_padded(rows)), len(worksheets) == 1, most)
        grids[worksheet.title] = _padded(rows)
    return grids


def _limit_start(start: Table, alone: bool, most: int) -> None:
    """Beside other worksheets, one with no header or keys may be left out, and so is not counted yet."""
    if alone or _is_keyed_or_headed(start):
        limit_items(len(read_table(start).items), most)


def _padded(rows: list[tuple[int, list[str]]]) -> list[tuple[int, Cells]]:
    width = max((len(cells) for _, cells in rows), default=0)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in rows]


def _filled_rows(worksheet: Any) -> Iterator[tuple[int, list[str]]]:
    worksheet.reset_dimensions()  # Many programs write a wrong size, which would cut the sheet short.
    for number, values in enumerate(worksheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1):
        if number > _EXCELS_LAST_ROW:
            limit_lines(number)
        if values.count(None) < len(values):
            end = max(at for at, value in enumerate(values, 1) if value is not None)
            yield number, [_shown(value) for value in values[:end]]


def _shown(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)
