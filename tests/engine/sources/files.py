"""Small Word and PDF files."""

import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls


def document(*parts):
    """A part is a paragraph, a paragraph and its style, a table's rows, or Word's own XML."""
    made = docx.Document()
    for part in parts:
        if isinstance(part, list):
            table = made.add_table(0, len(part[0]))
            for row in part:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        elif isinstance(part, str) and part.startswith("<"):
            for element in xml(part):
                made.element.body.sectPr.addprevious(element)
        else:
            made.add_paragraph(*([part] if isinstance(part, str) else part))
    return made


def xml(markup):
    return list(parse_xml(f"<w:body {nsdecls('w', 'm')}>{markup}</w:body>"))


def saved(file):
    data = io.BytesIO()
    file.save(data)
    return data.getvalue()


def pdf_of(*pages):
    """Each page is a run of PDF text operators."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for operators in pages:
        stream = f"BT /F 10 Tf 12 TL 50 700 Td {operators} ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def printed(*lines):
    return " ".join(f"<{str(line).encode().hex()}> '" for line in lines)


def placed(x, y, *lines):
    return f" 1 0 0 1 {x} {y + 12} Tm {printed(*lines)} "


def ruled(rows, top=700):
    """A table whose borders are thin filled boxes, as Word draws them."""
    operators = ""
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            x, y = 30 + 190 * across, top - 40 * down
            sides = (
                (x, y, 190, 0.5),
                (x, y - 40, 190, 0.5),
                (x, y - 40, 0.5, 40),
                (x + 190, y - 40, 0.5, 40),
            )
            borders = " ".join("{} {} {} {} re f".format(*side) for side in sides)
            operators += f" ET {borders} BT {placed(x + 4, y - 14, *cell.splitlines())}"
    return operators
