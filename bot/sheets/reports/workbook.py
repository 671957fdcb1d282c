"""The table as an Excel workbook, in which every cell is text."""

import io
from collections.abc import Sequence

from xlsxwriter import Workbook

from bot.sheets.outcome import Outcome
from bot.sheets.reports.table import header_cells, is_table, summary, table_rows
from bot.sheets.sheet import Sheet

_TITLE = "examcheck"
_WIDTHS = (9, 55, 20, 12, 14, 12, 22, 22, 70, 26, 30, 45, 30)
_TEXT = {"num_format": "@", "text_wrap": True, "valign": "top"}


def write(outcomes: Sequence[Outcome], title: str, sheet: Sheet) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        worksheet = book.add_worksheet(_TITLE)
        worksheet.freeze_panes(2, 2)
        worksheet.autofilter(1, 0, len(outcomes) + 1, len(_WIDTHS) - 1)
        for column, width in enumerate(_WIDTHS):
            worksheet.set_column(column, column, width)
        worksheet.write_string(0, 0, summary(sheet))
        styles: tuple[dict[str, object], ...] = ({}, {"bold": True}, {"bg_color": "#FFF3CD"})
        plain, heading, alert = (book.add_format(_TEXT | each) for each in styles)
        rows = ((cells, alert if disagrees else plain) for cells, disagrees in table_rows(outcomes))
        for row, (cells, style) in enumerate([(header_cells(), heading), *rows], start=1):
            for column, text in enumerate(cells):
                if text:
                    worksheet.write_string(row, column, text, style)
    return file.getvalue()


def is_ours(data: bytes) -> bool:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True)
    return book.sheetnames == [_TITLE] and is_table(
        [[str(c or "") for c in row] for row in book[_TITLE].values]
    )
