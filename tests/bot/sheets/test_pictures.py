import io

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from bot.sheets.lines import TextLine
from bot.sheets.lists import read_list
from engine.errors import FileError
from tests.bot.sheets.files import CAPITAL, CITIES, MOON, NILE, F, T, gist, read

LINES = [f"1. {NILE} (T)", f"2. {MOON} (F)", f"3. {CAPITAL}", "A) Quito", "B) Lima"]


def saved(picture, form):
    data = io.BytesIO()
    picture.save(data, form)
    return data.getvalue()


@pytest.mark.parametrize(("name", "form", "tilt"), [("photo.jpg", "JPEG", 5), ("scan.pdf", "PDF", -1)])
def test_a_tilted_and_blurred_page(name, form, tilt):
    pytest.importorskip("rapidocr")
    page = Image.new("L", (1100, 600), 235)
    ImageDraw.Draw(page).multiline_text(
        (80, 80), "\n".join(LINES), 30, ImageFont.load_default(34), spacing=26
    )
    photo = page.rotate(tilt, Image.Resampling.BICUBIC, fillcolor=180).filter(ImageFilter.GaussianBlur(1.2))
    assert gist(saved(photo, form), name) == [(NILE, T), (MOON, F), (CAPITAL, CITIES[:2])]


def test_too_many_pixels_are_refused():
    pytest.importorskip("rapidocr")
    with pytest.raises(FileError, match="64 megapixels"):
        read(saved(Image.new("1", (9000, 9000)), "PNG"), "photo.png")


def test_a_doubtful_line_is_reported_and_neither_judged_nor_taken_as_a_key():
    texts = [f"1. {NILE}", f"2. {MOON}", "Answers", "1. T", "2. F"]
    sheet = read_list(TextLine(row, text, doubtful=row in (1, 5)) for row, text in enumerate(texts, 1))
    assert [(not item.fault, item.key) for item in sheet.items] == [(False, T), (True, None)]
    assert [line.text for line in sheet.unfit] == ["2. F"]


def test_a_point_that_may_be_a_blurred_comma_is_doubtful():
    pytest.importorskip("rapidocr")
    page = Image.new("L", (900, 500), 235)
    text = "1. The town had 11.500 people.\n2. The lake has a pH of 5.9."
    ImageDraw.Draw(page).multiline_text((80, 80), text, 30, ImageFont.load_default(34), spacing=26)
    assert [bool(item.fault) for item in read(saved(page, "PNG"), "photo.png").items] == [True, False]
