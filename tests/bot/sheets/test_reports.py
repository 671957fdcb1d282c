import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from bot.sheets.outcome import Outcome, tally, warnings
from bot.sheets.reports import FORMATS, report, require_replaceable
from bot.sheets.reports.anki import deck
from bot.sheets.sheet import Item
from engine.errors import FileError, StatementError
from engine.saving import save
from engine.verdict import Answer, Evidence, Label, Part
from tests.bot.sheets.files import CAPITAL, CITIES, NILE, ULM, F, T, read, workbook
from tests.bot.verdicts import FALSE, QUOTED, STATEMENT, verdict

ANSWER = Answer(CAPITAL, CITIES, 1, True, 0.9, (QUOTED,), "svm", "version-1", "en", 0.5)


def keyed(row, result, key):
    text, options = (result.question, CITIES) if isinstance(result, Answer) else (result.statement, ())
    return Outcome(Item(row, text, options=options, key=key, written_key=str(key)), result, 100 + row)


OUTCOMES = [
    keyed(1, verdict(NILE, label=T), T),
    Outcome(Item(2, "He won it."), error=StatementError("Who is he?")),
    keyed(3, FALSE, T),
    keyed(4, verdict(ULM, label=Label.NOT_ENOUGH_EVIDENCE), T),
    keyed(5, ANSWER, 0),
    keyed(6, replace(ANSWER, sure=False), 0),
]


def everywhere(text):
    """Outcomes with `text` in each place that a user or an article can fill."""
    evidence = Evidence(text, text, text, section=text)
    dissent = verdict(text, evidence=(evidence,))
    result = replace(dissent, read_as=text, parts=(Part(text, F, 0.5),), dissent=dissent)
    question = replace(ANSWER, question=text, options=(text, text))
    return [
        Outcome(Item(1, text, text, written_key=text), result, 1),
        Outcome(Item(2, text, options=(text, text)), question, 2),
        Outcome(Item(3, text), error=FileError("{text}", text=text)),
    ]


def cells(outcomes, name):
    data = report(outcomes, name, "Quiz")
    if name.endswith(".csv"):
        return [row[:-1] for row in csv.reader(io.StringIO(data.decode("utf-8-sig")))]
    rows = list(load_workbook(io.BytesIO(data)).active.iter_rows())
    assert {cell.data_type for row in rows for cell in row if cell.value} == {"s"}
    return [[cell.value or "" for cell in row] for row in rows[1:]]


def notes(data, column="flds"):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(zipfile.ZipFile(io.BytesIO(data)).read("collection.anki2"))
        assert database.execute("SELECT count(*) FROM cards").fetchone() > (0,)
        return {
            guid: fields.split("\x1f")
            for guid, fields in database.execute(f"SELECT guid, {column} FROM notes")
        }


def test_only_a_settled_result_disagrees():
    assert [outcome.item.row for outcome in OUTCOMES if outcome.disagrees] == [3, 5]
    assert tally(OUTCOMES) == {
        **{"Disagree with the key": 2, "True": 1, "False": 1, "Not enough evidence": 1},
        **{"Not checked": 1, "Answered": 1, "Not sure": 1, "Keys that need your eye": 2, "Keys confirmed": 1},
    }


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_table_lists_disagreements_first(name):
    header, *rows = cells(OUTCOMES, name)
    assert [row[0] for row in rows] == ["3", "5", "4", "6", "1", "2"]
    assert dict(zip(header, rows[0], strict=True)) == {
        **{"No.": "3", "Statement": STATEMENT, "Verdict": "False", "Confidence": "93%", "Key": "True"},
        **{"Disagrees": "Yes", "Correction": "1931 → 1932", "Evidence": QUOTED.text},
        **{"Source": "Harbour Bridge", "Link": QUOTED.url, "Remarks": ""},
        "Key status": "The evidence disagrees with the key.",
        "Licence": "Text from Wikipedia, CC BY-SA.",
    }
    assert (rows[1][2], rows[1][4]) == ("B) Lima", "A) Quito")
    assert (rows[5][2], rows[5][11]) == ("Not checked", "Who is he?")


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-40 is cold", "@SUM(A1)", "\t=1", "\r\n=1", "＝1", "a;=1", "#N/A"]
)
def test_no_cell_is_a_formula(text):
    for row in cells(everywhere(text), "out.csv"):
        assert not any(part.lstrip().startswith(tuple("=+-@＝")) for cell in row for part in cell.split(";"))
    assert cells(everywhere(text), "out.xlsx")[1][1] == text.strip()


def test_the_page_marks_the_correction_and_needs_nothing_else():
    page = lxml.html.fromstring(report(OUTCOMES, "out.html", "Quiz"))
    assert page.xpath("//span[@class='number']/text()") == ["3.", "5.", "4.", "6.", "1.", "2."]
    assert page.xpath("//h2/del/text()") == ["1931"]
    assert page.xpath("//blockquote/mark/text()") == ["1932"]
    assert set(page.xpath("//@href | //@src")) == {QUOTED.url}
    assert "CC BY-SA" in page.xpath("string(//footer)")


@pytest.mark.parametrize("text", ['"><script>alert(1)</script><img src=x>', "javascript:alert(1)"])
def test_text_stays_text_in_a_page_and_on_a_card(text):
    cards = "".join(
        field for card in notes(report(everywhere(text), "out.apkg", text)).values() for field in card
    )
    for markup in (report(everywhere(text), "out.html", text), f"<div>{cards}</div>"):
        tree = lxml.html.fromstring(markup)
        assert tree.xpath("//script | //img | //a[starts-with(@href, 'javascript')]") == []
        assert text in tree.text_content()


def test_a_card_keeps_its_id_when_its_verdict_changes():
    ((guid, (front, label, correction, evidence, source)),) = notes(deck([(FALSE, None)] * 2, "Quiz")).items()
    assert (front, label, correction) == (STATEMENT, "False (93%)", "<del>1931</del> → <mark>1932</mark>")
    assert QUOTED.url in evidence
    assert "CC BY-SA" in source
    again = notes(deck([(verdict(STATEMENT.lower(), label=T), None), (ANSWER, None)], "Another quiz"))
    assert len(again) == 2
    assert again[guid][1] == "True (93%)"


def test_json_lines_keep_the_sheets_order_and_the_fixed_keys():
    records = [json.loads(line) for line in report(OUTCOMES, "out.jsonl", "Quiz").splitlines()]
    assert [record["row"] for record in records] == [1, 2, 3, 4, 5, 6]
    tail = ["confidence", "evidence", "judge", "language", "seconds"]
    assert list(records[2])[:8] == ["check_id", "statement", "verdict", *tail]
    assert list(records[4])[:9] == ["check_id", "question", "answer", "sure", *tail]
    assert records[1] == {"statement": "He won it.", "error": "Who is he?", "row": 2}
    assert records[2]["evidence"] == [{"text": QUOTED.text, "article": QUOTED.article, "url": QUOTED.url}]
    assert records[2]["correction"] == {"wrong": "1931", "right": "1932"}
    assert (records[2]["key"], records[2]["disagrees"]) == ("supported", True)


@pytest.mark.parametrize("extension", FORMATS)
def test_characters_that_no_format_allows(extension):
    assert report(everywhere("a\x00\x0b\x1b\x1f\ud800\uffff\u2028b"), f"OUT{extension.upper()}", "\ud800")


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_is_one_line_of_json(text):
    assert len(report(everywhere(text), "out.jsonl", "Quiz").decode().splitlines()) == 3


def test_an_unknown_format_is_refused():
    with pytest.raises(FileError, match=r"must end in \.html"):
        report(OUTCOMES, "out.pdf", "Quiz")


def words(outcomes, name):
    data = report(outcomes, name, "Quiz")
    return str(notes(data) if "apkg" in name else cells(outcomes, name) if "xlsx" in name else data.decode())


@pytest.mark.parametrize("extension", FORMATS)
def test_an_outage_shows(extension):
    assert "could not be reached" in words([keyed(1, replace(FALSE, outage=True), T)], f"out{extension}")
    assert "could not be reached" not in words([keyed(1, FALSE, T)], f"out{extension}")


@pytest.mark.parametrize("name", ["out.html", "out.csv", "out.xlsx"])
def test_no_percentage_stands_beside_an_undecided_result(name):
    assert "%" not in words([OUTCOMES[3], OUTCOMES[5]], name)
    assert "93%" in words(OUTCOMES, name)


def test_the_papers_methods_are_marked_and_audit_and_teach_nothing():
    outcome = keyed(1, replace(FALSE, judge="nak"), T)
    assert not outcome.disagrees
    assert "not compared" in warnings([outcome])[-1]
    assert all(
        "Not for revision" in words([outcome], f"a.{each}") for each in ("html", "csv", "xlsx", "jsonl")
    )
    assert len(notes(report([outcome, OUTCOMES[0]], "out.apkg", "Quiz"))) == 1


def test_case_tells_cards_apart():
    gas, metal, small = ((verdict(f"{symbol} is cobalt."), None) for symbol in ("CO", "Co", "co"))
    assert len(notes(deck([gas, metal, small], "Quiz"))) == 3
    assert notes(deck([gas], "Quiz")).keys() != notes(deck([metal], "Quiz")).keys()


@pytest.mark.parametrize("extension", FORMATS)
def test_only_a_report_of_ours_may_be_replaced(tmp_path, extension):
    path = tmp_path / f"marks{extension}"
    save(path, report(OUTCOMES, path.name, "Quiz"))
    require_replaceable(path)
    for theirs in (b'{"row": 1}', b"Name,Mark\nAda,9", workbook(examcheck=[["Name", "Mark"]])):
        path.write_bytes(theirs)
        with pytest.raises(FileError, match="--force"):
            require_replaceable(path)


def test_a_report_with_a_column_added_is_the_teachers(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_bytes(report(OUTCOMES, path.name, "Quiz").rstrip() + b",Ask Ada\n")
    with pytest.raises(FileError, match="--force"):
        require_replaceable(path)


def test_a_full_disk_leaves_the_earlier_report(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "reports").mkdir()
    path, limits = tmp_path / "reports" / "out.html", resource.getrlimit(resource.RLIMIT_FSIZE)
    path.write_bytes(b"earlier")
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            save(path, b"x" * 2000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"earlier"]


@pytest.mark.parametrize("extension", ["html", "csv", "xlsx", "apkg"])
def test_a_report_begins_with_the_counts(extension):
    sheet = read(f"Quiz\n\n1. {NILE} (T)\n3. {ULM}", "quiz.txt")
    data = report(OUTCOMES, f"out.{extension}", "Quiz", sheet)
    match extension:
        case "html":
            start = lxml.html.fromstring(data).xpath("string(//p)")
        case "csv":
            start = data.decode().splitlines()[0]
        case "xlsx":
            start = load_workbook(io.BytesIO(data)).active["A1"].value
        case _:
            start = (
                zipfile.ZipFile(io.BytesIO(data))
                .read("collection.anki2")
                .decode(errors="replace")
                .replace("\\u00b7", "·")
            )
    assert "Items: 2 · Keys: 1 · Lines left out: 1" in start
