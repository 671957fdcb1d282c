"""The visible worksheets of an Excel or OpenDocument workbook."""

import io
import math
import re
import warnings
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from engine.documents.files import MOST_TEXT_BYTES, limit_unpacked, unzipped
from engine.documents.office import shown_run
from engine.documents.office.numbers import displayed
from engine.errors import ExamcheckError, FileError

WorksheetRow = tuple[str, int, list[str]]
"""A worksheet's title, a row's number, and its cells."""

_CELL_BYTES = 10
_LAST_ROW = 1_048_576
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def spreadsheet_rows(data: bytes, name: str, columns: int) -> Iterator[WorksheetRow]:
    """Those that are not empty, as they are read."""
    if name.lower().endswith(".ods"):
        from engine.documents.office.opendocument import worksheet_rows

        rows = worksheet_rows(data, name, columns)
    else:
        rows = _xls(data, columns) if data.startswith(b"\xd0\xcf\x11\xe0") else _xlsx(data, name, columns)
    size = 0
    try:
        for title, number, cells in rows:
            # Any number of cells may repeat one text, and even an empty one takes time.
            size += sum(map(len, cells)) + _CELL_BYTES * len(cells)
            limit_unpacked(size if number <= _LAST_ROW else math.inf, MOST_TEXT_BYTES, name)
            if any(cells):
                yield title, number, cells[: max(at for at, cell in enumerate(cells, 1) if cell)]
    except ExamcheckError:
        raise
    except Exception as error:  # Those of zipfile, the XML parser and the libraries themselves.
        raise FileError(
            "This is not a readable workbook ({cause}). Save it again, without a password.", cause=error
        ) from error


def _xlsx(data: bytes, name: str, columns: int) -> Iterator[WorksheetRow]:
    from openpyxl import load_workbook

    archive = unzipped(data, name)
    # A program that writes formulas leaves it to Excel to calculate them.
    uncalculated = any(
        _UNCALCULATED.search(archive.read(part)) for part in archive.namelist() if part.endswith(".xml")
    )
    with warnings.catch_warnings(action="ignore"):  # They are about styles and drop-down lists.
        book = load_workbook(io.BytesIO(data), read_only=True, rich_text=True)
    for worksheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        formulas = _rows(worksheet, columns, values=False) if uncalculated else repeat((0, {}))
        values = _rows(worksheet, columns, values=True)
        for (number, row), (_, written) in zip(values, formulas, strict=False):
            cells = [_cell(row.get(at), written.get(at)) for at in range(1, max(row, default=0) + 1)]
            yield worksheet.title, number, cells


def _rows(worksheet: Any, columns: int, *, values: bool) -> Iterator[tuple[int, dict[int, Any]]]:
    """`iter_rows` trusts a size that many programs write wrongly, and drops the fonts within a cell."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    book = worksheet.parent
    with worksheet._get_source() as source:
        parser = WorkSheetParser(
            source, worksheet._shared_strings, values, book.epoch, book._date_formats, rich_text=True
        )
        for number, cells in parser.parse():
            within = (cell for cell in cells if cell["column"] <= columns)
            yield number, {cell["column"]: ReadOnlyCell(worksheet, **cell) for cell in within}


def _cell(cell: Any, formula: Any) -> str:
    if cell is None or cell.value is None:
        return re.sub(r"^=(TRUE|FALSE)(?:\(\))?$", r"\1", str(formula.value or "")) if formula else ""
    if not isinstance(cell.value, list):
        return "" if cell.font.strike else displayed(cell.value, cell.number_format)
    runs = [(run, cell.font) if isinstance(run, str) else (run.text, run.font) for run in cell.value]
    return "".join(shown_run(text, font.strike, font.vertAlign) for text, font in runs)


def _xls(data: bytes, columns: int) -> Iterator[WorksheetRow]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )

    def shown(worksheet: Any, row: int, column: int) -> str:
        cell = worksheet.cell(row, column)
        style, value = book.xf_list[cell.xf_index], cell.value
        if cell.ctype == xlrd.XL_CELL_DATE:
            value = xlrd.xldate_as_datetime(value, book.datemode)
        value = {xlrd.XL_CELL_BOOLEAN: bool(value), xlrd.XL_CELL_ERROR: "#N/A"}.get(cell.ctype, value)
        text = displayed(value, book.format_map[style.format_key].format_str or "General")
        runs = [(0, style.font_index), *worksheet.rich_text_runlist_map.get((row, column), ())]
        fonts = (
            (text[start:end], book.font_list[font])
            for (start, font), (end, _) in zip(runs, [*runs[1:], (None, 0)], strict=True)
        )
        return "".join(
            shown_run(part, font.struck_out, {1: "superscript", 2: "subscript"}.get(font.escapement))
            for part, font in fonts
        )

    for worksheet in (each for each in book if not each.visibility):
        for row in range(worksheet.nrows):
            cells = [shown(worksheet, row, at) for at in range(min(columns, worksheet.row_len(row)))]
            yield worksheet.name, row + 1, cells
        book.unload_sheet(worksheet.name)
