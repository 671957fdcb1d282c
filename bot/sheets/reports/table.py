"""Reports for spreadsheets, in which no cell can become a formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from bot.presentation import (
    caveats,
    citation,
    correction_of,
    credit,
    marked_evidence,
    option_name,
    quoted,
    remarks,
    result_name,
    shown_confidence,
)
from bot.sheets.outcome import Outcome, counts, grouped, key_name, problems, status_name
from bot.sheets.sheet import Sheet
from bot.translation import LOCALES, explain, say, speaking
from engine.languages.numbering import tidy
from engine.verdict import Essay

TITLE = "examcheck"
_WIDTHS = (9, 55, 20, 12, 14, 12, 22, 22, 70, 26, 30, 45, 30)
_MOST_CELL_CHARACTERS = 32_000
_NOT_XML = re.compile("[\ufffe\uffff]")


def as_csv(outcomes: Sequence[Outcome], sheet: Sheet) -> bytes:
    """The counts end the header, so that the first row still names the columns for a program."""
    text = io.StringIO()
    rows = [[*_header(), _summary(sheet)], *([*cells, ""] for cells, _ in _rows(outcomes))]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_defused, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads it in the local code page.


def as_workbook(outcomes: Sequence[Outcome], sheet: Sheet) -> bytes:
    book = Workbook(write_only=True)
    worksheet = book.create_sheet(TITLE)
    worksheet.freeze_panes = "C3"
    worksheet.auto_filter.ref = f"A2:{get_column_letter(len(_WIDTHS))}{len(outcomes) + 2}"
    for column, width in enumerate(_WIDTHS, 1):
        worksheet.column_dimensions[get_column_letter(column)].width = width
    wrapped, alert = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", fgColor="FFF3CD")

    def cell(text: str, heading: bool, flagged: bool) -> Cell:
        made = WriteOnlyCell(worksheet, text)
        made.data_type, made.number_format, made.alignment = "s", "@", wrapped
        if heading:
            made.font = Font(bold=True)
        if flagged:
            made.fill = alert
        return made

    worksheet.append([_summary(sheet)])
    for number, (cells, flagged) in enumerate([(_header(), False), *_rows(outcomes)]):
        worksheet.append([cell(text, number == 0, flagged) if text else None for text in cells])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _header() -> list[str]:
    return [
        *(say("No."), say("Statement"), say("Verdict"), say("Confidence"), say("Key"), say("Disagrees")),
        say("Key status"),
        *(say("Correction"), say("Evidence"), say("Source"), say("Link"), say("Remarks"), say("Licence")),
    ]


def is_our_csv(data: bytes) -> bool:
    return _is_table(list(csv.reader(io.StringIO(data.decode("utf-8-sig")))))


def is_our_workbook(data: bytes) -> bool:
    book = load_workbook(io.BytesIO(data), read_only=True)
    return book.sheetnames == [TITLE] and _is_table(
        [[str(c or "") for c in row] for row in book[TITLE].values]
    )


def _is_table(rows: list[list[str]]) -> bool:
    headers = []
    for locale in ("en", *LOCALES):
        with speaking(locale):
            header = _header()
            headers += [header, [name for name in header if name != say("Key status")]]  # Older ones lack it.
    return any(
        any(row[: len(header)] == header for row in rows[:2])
        and not any(any(row[len(header) :]) for row in rows[1:])
        for header in headers
    )


def _defused(cell: str) -> str:
    """Where lists are parted by semicolons, Excel also starts a cell after one, whatever the quotes."""
    cell = re.sub(r";(?=[\s\"]{0,9}[=+\-@])", ";'", cell)
    return f"'{cell}" if unicodedata.normalize("NFKC", cell[:1]) in ("=", "+", "-", "@") else cell


def _rows(outcomes: Sequence[Outcome]) -> Iterator[tuple[list[str], bool]]:
    """Each outcome's cells and whether it disagrees with its key."""
    for outcome in chain(*grouped(outcomes).values()):
        yield list(map(_storable, _cells(outcome))), outcome.disagrees


def _summary(sheet: Sheet) -> str:
    return _storable(" · ".join([counts(sheet), *problems(sheet)]))


def _storable(text: str) -> str:
    return _NOT_XML.sub("", tidy(text))[:_MOST_CELL_CHARACTERS]


def _cells(outcome: Outcome) -> list[str]:
    item, result = outcome.item, outcome.shown
    if isinstance(result, Essay):
        evidence, correction = [each for _, each in marked_evidence(result)], result.corrected
    else:
        evidence, correction = (
            list(result.evidence if result else ()),
            " → ".join(correction_of(result) or ()),
        )
    return [
        item.number,
        " ".join([item.text, *(option_name(item.options, at) for at in range(len(item.options)))]),
        result_name(result),
        outcome.note or (shown_confidence(result) if result else ""),
        key_name(item),
        say("Yes") if outcome.disagrees else "",
        status_name(outcome.status),
        correction if correction != item.text else "",
        " | ".join(each.text for each in evidence),
        " | ".join(dict.fromkeys(map(citation, evidence))),
        evidence[0].url or "" if evidence else "",
        explain(outcome.error)
        if outcome.error
        else " ".join([*(caveats(result) if result else ()), *remarks(result)]),
        credit(quoted(result) if result else ()),
    ]
