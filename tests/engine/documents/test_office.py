"""The files in samples/ were saved by LibreOffice."""

import io
import zipfile
from datetime import datetime
from itertools import islice
from pathlib import Path

import pptx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.documents.formats import READERS
from engine.documents.office.numbers import displayed
from engine.documents.office.spreadsheets import spreadsheet_rows
from engine.errors import FileError
from tests.engine.sources.files import saved

SAMPLES = Path(__file__).parent / "samples"


def blocks(name, data=None):
    return list(READERS[Path(name).suffix](data or (SAMPLES / name).read_bytes(), name))


@pytest.mark.parametrize("name", ["paper.odt", "paper.rtf", "paper.epub"])
def test_documents_read_as_they_are_displayed(name):
    found = blocks(name)
    lines = "\n".join(block.marked for block in found)
    assert "Light travels at 3×10⁸ m/s in H₂O in 1969." in lines
    assert "São Paulo" in lines
    assert ("4. " if name != "paper.epub" else "") + "富士山は日本で最も高い山である。" in lines
    assert ("5", "Einstein was born in Ulm.", "T") in [block.cells for block in found]


@pytest.mark.parametrize("name", ["formatted.ods", "formatted.xls"])
def test_cells_read_as_they_are_displayed(name):
    rows = spreadsheet_rows((SAMPLES / name).read_bytes(), name, 100)
    cells = {" ".join(cell.split()) for _, _, row in rows for cell in row}
    assert {"78%", "1969-07-20", "6.022×10²³", "$7,200,000", "3/4", "TRUE"} <= cells
    assert {"Light travels at 3 × 10⁸ m/s.", "Apollo 11 landed in 1969."} <= cells


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (0.785, "0%", "79%"),
        (3e8, "0.00E+00", "3.00×10⁸"),
        (-1234.5, "#,##0.00;(#,##0.00)", "(1,234.50)"),
        (9.8, '0.0" m/s"', "9.8 m/s"),
        (5, "[$£-809]0.00", "£5.00"),
        (2.5, "# ?/?", "2 1/2"),
        (7, "000", "007"),
        (1969, "@", "1969"),
        (datetime(1969, 7, 20), "d mmmm yyyy", "20 July 1969"),
        (datetime(1969, 7, 20), "mm-dd-yy", "1969-07-20"),
        (datetime(1969, 7, 20, 20, 17), "h:mm AM/PM", "8:17 PM"),
    ],
)
def test_number_formats(value, form, shown):
    assert displayed(value, form) == shown


@given(st.floats(-1e300, 1e300), st.text('0#?,.%;/E+ "[]$\\_', max_size=10))
def test_any_number_format_gives_text(value, form):
    assert displayed(value, form)


def test_slides():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Light"
    paragraph = slide.placeholders[1].text_frame.paragraphs[0]
    for text, font in (
        ("It goes at 3×10", {}),
        ("8", {"baseline": "30000"}),
        (" km", {"strike": "sngStrike"}),
    ):
        run = paragraph.add_run()
        run.text = text
        run.font._rPr.attrib.update(font)
    slide.notes_slide.notes_text_frame.text = "In a vacuum."
    table = slide.shapes.add_table(1, 2, 0, 0, 9, 9).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Symbol", "c"
    found = [(block.text, block.heading) for block in blocks("a.pptx", saved(deck)) if block.text]
    assert found == [("Light", 1), ("It goes at 3×10⁸", 0), ("Symbol c", 0), ("In a vacuum.", 0)]


def test_a_slide_that_is_listed_again_is_read_once():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[1]).shapes.title.text = "Light"
    deck.slides.element.add_sldId(deck.slides.element[0].rId)
    assert [block.text for block in blocks("a.pptx", saved(deck)) if block.text] == ["Light"]


def zipped(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("name", ["a.odt", "a.pptx", "a.epub"])
def test_damaged_files_and_bombs_are_refused(name):
    with pytest.raises(FileError, match="damaged"):
        blocks(name, zipped("content.xml", "<a>"))
    with pytest.raises(FileError, match="unpacks to more than 20 MB"):
        blocks(name, zipped("content.xml", " " * 21_000_000))


def test_an_rtf_file_of_endless_groups_is_refused():
    with pytest.raises(FileError, match="lines or tags"):
        blocks("a.rtf", b"{\\rtf1" + b"{" * 300_000)


def test_rows_that_repeat_without_end_are_refused():
    with zipfile.ZipFile(SAMPLES / "formatted.ods") as archive:
        content = archive.read("content.xml").replace(
            b"<table:table-row ", b'<table:table-row table:number-rows-repeated="999999999" ', 1
        )
    with pytest.raises(FileError, match="unpacks to more than"):
        list(spreadsheet_rows(zipped("content.xml", content.replace(b"Question", b"x" * 9999)), "a.ods", 100))


def test_short_cells_that_repeat_without_end_are_refused_early():
    with zipfile.ZipFile(SAMPLES / "formatted.ods") as archive:
        content = archive.read("content.xml")
    for tag, what in ((b"row", b"rows"), (b"cell", b"columns")):
        opening = b"<table:table-%s " % tag
        content = content.replace(opening, opening + b'table:number-%s-repeated="999999999" ' % what, 1)
    rows = spreadsheet_rows(zipped("content.xml", content.replace(b"Question", b"x")), "a.ods", 100)
    with pytest.raises(FileError, match="unpacks to more than"):
        list(islice(rows, 20_000))


def test_a_link_in_rtf_reads_as_its_words():
    link = rb'{\field{\*\fldinst{HYPERLINK "https://example.org/%s"}}{\fldrslt{\ul %s}}}'
    nile, sea = (link % (word, word) for word in (b"Nile", b"sea"))
    (block,) = blocks("a.rtf", rb"{\rtf1 The %s flows into the %s at Rosetta.}" % (nile, sea))
    assert block.text == "The Nile flows into the sea at Rosetta."


@pytest.mark.parametrize("opening", ["<table class=infobox><tr><td>", "<dl><dd>", "<span class=frac>"])
def test_a_nest_that_would_take_long_is_refused(opening):
    with pytest.raises(FileError, match="nested more than 50 deep"):
        blocks("a.html", opening.encode() * 60)
