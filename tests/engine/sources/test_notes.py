import io
import sys
import textwrap
import zipfile
from importlib.util import find_spec
from pathlib import Path

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import languages
from engine.article import Article, Origin
from engine.documents import files
from engine.documents.blocks import as_text
from engine.documents.files import MOST_LINES
from engine.documents.pdf import MOST_PAGES
from engine.documents.wrapping import paragraphs
from engine.errors import FileError, SetupError
from engine.sources.importing import import_path
from engine.sources.notes import read_notes
from engine.sources.outline import FIRST_ROW, blocks_of
from tests.engine.sources.files import pdf_of, printed, ruled

PARAGRAPH = (
    "The mitochondria of a cell release energy from sugar, and they were named in 1898 by the "
    "microbiologist Carl Benda. A well-fed liver cell holds more than a thousand of them."
)


@pytest.fixture
def read(tmp_path):
    def text_of(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return as_text(
            each for each in blocks_of(read_notes(tmp_path / name, name).text) if each.mark != FIRST_ROW
        )

    return text_of


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("Gödel’s café opened in Zürich.", each) for each in ("utf-8-sig", "utf-16", "cp1252")),
        ("Daë Bôgä-Voçgümô: 0 °C", "utf-8"),
        ("Ice melts at 0 °C and costs £5.", "cp1252"),
        ("鎌倉幕府は源頼朝が開いた。江戸幕府は徳川家康が開いた。", "cp932"),
        ("长江是中国最长的河流，它流入东海。黄河是第二长的河流。", "gb18030"),
        ("長江是中國最長的河流，它流入東海。黃河是第二長的河流。", "cp950"),
    ],
)
def test_encodings(read, text, encoding):
    assert read("a.txt", text.encode(encoding)) == text


@given(st.integers(40, 100))
def test_wrapped_lines_are_rejoined(width):
    lines = textwrap.wrap(PARAGRAPH, width)
    assert list(paragraphs(["Cells", *lines, "", *lines])) == ["Cells", PARAGRAPH, "", PARAGRAPH]


@given(st.text(st.characters(exclude_categories=["Cs", "Cf", "Cc"]), min_size=1))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert files.decode(text.encode(), "a") == text


def test_wrapped_japanese_is_rejoined_without_spaces(read):
    text = "鎌倉幕府は源頼朝が開いた武家の政権である。その後、室町幕府と江戸幕府が続いた。"
    assert read("a.txt", f"{text[:18]}\n{text[18:36]}\n{text[36:]}") == text


@pytest.mark.parametrize("bullet", ["", "- ", "• ", "1. "])
@pytest.mark.parametrize("case", [str, str.lower])
def test_one_fact_a_line_stays_so(read, bullet, case):
    facts = [
        case("Oslo is the capital and largest city of Norway"),
        case("Bern is where the Swiss government sits"),
    ]
    assert read("a.txt", "".join(f"{bullet}{fact}\r\n" for fact in facts)) == "\n".join(facts)


def test_markdown(read):
    text = (
        "---\ntags: exam\n---\n"
        "# Cells\nA **cell** is\n[small](https://a.example), ~~never~~ 10<sup>-5</sup> m.\n\n"
        "- One\n- Two\n\n| Part | Job | Count |\n|-|-|-|\n| Nucleus | Control | 1 |\n"
    )
    assert read("a.md", text).split("\n") == [
        *("== Cells ==", "A cell is small, 10⁻⁵ m.", "One", "Two"),
        "| Part: Nucleus; Job: Control; Count: 1",
    ]


def test_markdown_with_one_fact_a_line(read):
    text = "**Oslo** is in Norway\nBern is in Switzerland"
    assert read("a.md", text) == text.replace("*", "")
    assert read("a.md", textwrap.fill(PARAGRAPH, 60)) == PARAGRAPH


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_split_accents_and_colour_codes_leave_no_trace(read, name):
    assert read(name, "\x1b[32mGo\u0308del was a logician.\x1b[0m\0") == "Gödel was a logician."


def test_html(read):
    markup = (
        "<?xml version='1.0' encoding='utf-8'?><title>T</title><script>x()</script><nav>Home</nav>"
        "<table><tr><td><h2>Notes</h2><div>Caf&eacute; <b>open</b>s<p>Late</p>at night</div></table>"
    )
    assert read("a.HTML", markup) == "== Notes ==\nCafé opens\nLate\nat night"


def test_word(read):
    document, data = docx.Document(), io.BytesIO()
    document.add_heading("Moles", 2)
    paragraph = document.add_paragraph("A mole is 6×10", style="List Number")
    paragraph.add_run("23 ").font.superscript = True
    paragraph.add_run("things.")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Symbol", "mol"
    document.save(data)
    assert read("a.docx", data.getvalue()) == "== Moles ==\nA mole is 6×10²³ things.\n| Symbol: mol"


def test_pdf_is_cited_by_page_without_its_running_header(read):
    power = "(A mole is 6 x 10) ' /F 7 Tf 4 Ts (23) Tj /F 10 Tf 0 Ts ( things, said in 1909.) Tj"
    bodies = printed(*textwrap.wrap(PARAGRAPH, 60)), power, printed("The end.")
    pages = (f"{printed('Biology')} {body} {printed(number)}" for number, body in enumerate(bodies, start=1))
    assert read("a.pdf", pdf_of(*pages)).split("\n") == [
        *("== Page 1 ==", PARAGRAPH, "== Page 2 ==", "A mole is 6 x 10²³ things, said in 1909."),
        *("== Page 3 ==", "The end."),
    ]


def test_a_sentence_that_runs_over_the_page_is_whole(read):
    first, second, *others = textwrap.wrap(PARAGRAPH, 45)
    start, end = PARAGRAPH.split(". ")
    text = read("a.pdf", pdf_of(printed(first, second), printed(*others)))
    assert text.split("\n") == ["== Page 1 ==", f"{start}.", "== Page 2 ==", end]


def test_hyphens_at_the_ends_of_a_narrow_column(read):
    lines = ["The well-known and long-lived Franco-", "Prussian scholar described the mito-"]
    lines += [
        "chondria of a large and rather well-",
        "fed liver cell in a paper printed in",
        "Berlin in 1898.",
    ]
    assert read("a.pdf", pdf_of(printed(*lines))).split("\n")[1:] == [
        "The well-known and long-lived Franco-Prussian scholar described the mitochondria of a large and "
        "rather well-fed liver cell in a paper printed in Berlin in 1898."
    ]


def test_a_ruled_table_in_a_pdf_is_read_by_its_header(read):
    rows = [["River", "Continent", "Length"], ["Nile", "North\nAfrica", "6,650 km"]]
    assert read("a.pdf", pdf_of(ruled(rows))).endswith(
        "River: Nile; Continent: North Africa; Length: 6,650 km"
    )


def zip_of(size):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * size)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", lambda: pdf_of(""), "may be a scan"),
        ("a.pdf", lambda: b"%PDF-1.4 cut", "damaged"),
        ("a.docx", lambda: b"plain text", "damaged"),
        ("a.docx", lambda: zip_of(10), "damaged"),
        ("a.docx", lambda: zip_of(files.MOST_TEXT_BYTES + 1), "unpacks to more than 20 MB"),
        ("a.txt", lambda: b" " * (files.MOST_TEXT_BYTES + 1), "larger than 20 MB"),
        ("a.txt", lambda: bytes(range(256)) * 5, "not text"),
        ("a.html", lambda: "<div>" * 5_000 + "Lost", "Cannot read"),
        ("a.md", lambda: "\n", "holds no text"),
        ("a.md", lambda: "a\n" * (MOST_LINES + 1), "250,000 lines or tags"),
        ("a.html", lambda: "<p>a" * (MOST_LINES + 1), "250,000 lines or tags"),
        ("a.pdf", lambda: pdf_of(*[""] * (MOST_PAGES + 1)), "more than 3,000 pages"),
    ],
)
def test_a_bad_file_says_why(read, name, data, cause):
    with pytest.raises(FileError, match=cause):
        read(name, data())


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not limit a process's memory.")
def test_a_pdf_page_that_fills_the_memory_is_refused(read):
    with pytest.raises(FileError, match="too complex"):
        read("a.pdf", pdf_of("0.001 TL" + "".join(f" ({number} {'a' * 50}) '" for number in range(150_000))))


def test_a_deep_outline_keeps_its_last_level(read):
    assert read("a.md", "".join(f"{'  ' * depth}- Level {depth}\n" for depth in range(15))).endswith(
        "Level 14"
    )


async def test_the_matching_passage_of_a_long_file_comes_back_under_its_heading(library, en, tmp_path):
    (tmp_path / "book.md").write_text("# Cells\n" + f"{PARAGRAPH}\n\n" * 300 + "Axolotls regrow limbs.")
    assert import_path(library, tmp_path / "book.md", en).articles == 1
    (passage,) = await library.notes("axolotl", en)
    assert passage == Article("book.md", "== Cells ==\nAxolotls regrow limbs.", Origin.NOTES)
    assert await library.search("axolotl", en) == await library.named(["book.md", "Book"], en) == []


async def test_a_folder_reports_what_it_left_out(library, en, tmp_path):
    (tmp_path / "notes/term").mkdir(parents=True)
    for name in ("term/cell_biology.txt", "bad.pdf", "photo.jpg", ".hidden.txt", "~$open.docx"):
        (tmp_path / "notes" / name).write_text(PARAGRAPH)
    imported = import_path(library, tmp_path / "notes", en)
    assert [message.split()[0] for message in imported.skipped] == ["bad.pdf", "photo.jpg"]
    assert [each.title for each in await library.notes("mitochondria", en)] == ["term/cell_biology.txt"]


@pytest.fixture
def mixed(tmp_path):
    if not find_spec("ja_ginza"):
        pytest.skip("The ja extra is not installed.")
    (folder := tmp_path / "mixed").mkdir()
    for name, text in {
        "a.txt": "Zorbia is a town in Peru.",
        "b.txt": "Quenby is a river in Chile.",
        "c.txt": "ゾルビアはペルーの町である。",
        "d.txt": "Berlin liegt an der Spree und ist die Hauptstadt von Deutschland.",
        "e.txt": "1066, 1215",
    }.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def sizes(library):
    return {each.language: each.articles for each in library.collections()}


async def test_each_file_of_a_folder_keeps_its_own_language(library, mixed):
    imported = import_path(library, mixed)
    assert (imported.articles, sizes(library)) == (4, {"en": 3, "ja": 1})
    assert [each.title for each in await library.notes("ゾルビア", languages.load("ja"))] == ["c.txt"]
    assert [each.split(",")[0] for each in imported.skipped] == ["d.txt does not look like English"]
    (mixed / "c.txt").unlink()
    assert import_path(library, mixed).replaced
    assert sizes(library) == {"en": 3}


def test_a_file_whose_extra_is_missing_is_reported(library, mixed, monkeypatch):
    def load(code, load=languages.load):
        if code == "ja":
            raise SetupError("This language needs an extra.")
        return load(code)

    monkeypatch.setattr(languages, "load", load)
    assert "c.txt: This language needs an extra." in import_path(library, mixed).skipped
    assert sizes(library) == {"en": 3}


def test_a_file_in_another_language_is_refused_unless_its_language_is_given(library, en, mixed):
    with pytest.raises(FileError, match="does not look like English"):
        import_path(library, mixed / "d.txt")
    assert import_path(library, mixed, en).articles == 5


def test_han_characters_alone_take_the_language_of_the_folder(library, mixed):
    for name in ("a.txt", "b.txt", "e.txt"):
        (mixed / name).write_text("北条政子", "utf-8")
    import_path(library, mixed)
    assert sizes(library) == {"ja": 4}


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="It needs a device that never ends.")
def test_a_file_without_a_size_is_read_no_further_than_the_limit():
    with pytest.raises(FileError, match="larger than 1 MB"):
        files.read_bytes(Path("/dev/zero"), files.MEGABYTE)
