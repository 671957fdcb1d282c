"""Sheets in each format, and what was read from them."""

import io

import docx
from openpyxl import Workbook

from bot.sheets.reading import read_sheet
from engine.verdict import Label

T, F = Label.SUPPORTED, Label.REFUTED
NILE = "The Nile flows into the Mediterranean."
MOON = "Apollo 11 landed on July 20, 1968."
ULM = "Einstein was born in Ulm."
CAPITAL = "Which city is the capital of Peru?"
CITIES = ("Quito", "Lima", "La Paz", "Cusco")


def read(content, name):
    return read_sheet(content.encode() if isinstance(content, str) else content, name)


def gist(content, name):
    """Each item as its text, then its options and key if it has them."""
    items = read(content, name).items
    assert [str(item.fault) for item in items if item.fault] == []
    return [
        (item.text, *([item.options] if item.options else []), *([] if item.key is None else [item.key]))
        for item in items
    ]


def workbook(**worksheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        worksheet = book.create_sheet(title)
        worksheet.sheet_state = "hidden" if title.startswith("hidden") else "visible"
        for row in rows:
            worksheet.append(row)
    return saved(book)


def document(*parts):
    """A part is a paragraph, a paragraph and its style, or a table's rows."""
    made = docx.Document()
    for part in parts:
        if isinstance(part, list):
            table = made.add_table(0, len(part[0]))
            for row in part:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        else:
            made.add_paragraph(*([part] if isinstance(part, str) else part))
    return made


def saved(file):
    data = io.BytesIO()
    file.save(data)
    return data.getvalue()


def pdf(*pages):
    """Each page is a list of lines."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for lines in pages:
        shown = " ".join(f"<{line.encode().hex()}> Tj T*" for line in lines)
        stream = f"BT /F1 11 Tf 16 TL 50 780 Td {shown} ET"
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F1 3 0 R >> >> >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode()
