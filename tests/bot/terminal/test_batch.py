import json
from pathlib import Path

import pytest

from tests.mediawiki import Reply, scripted

SHEET = """Statement,Answer
Aristotle tutored Alexander the Great.,T
He won it.,T
Apollo 11 landed on the Moon in 1968.,T
"""


@pytest.fixture
def sheet():
    Path("quiz.csv").write_text(SHEET)
    return "quiz.csv"


def test_a_disagreement_comes_first_and_a_bad_row_sets_the_status(sample_home, examcheck, sheet):
    result = examcheck("batch", sheet, "--source", "sample", "--out", "report.html", status=1)
    assert result.stdout.startswith("4. Apollo 11 landed on the Moon in 1968.\n   False")
    assert "3. He won it.\n   Not checked." in result.stdout
    assert "Keys that need your eye: no. 3.\nDisagree with the key: 1 · " in result.stdout
    assert "Keys confirmed: 1 · True: 1 · False: 1 · Not checked: 1" in result.stdout
    assert result.stderr.endswith("Could not check no. 3.\n")
    assert "tutored Alexander the Great" in Path("report.html").read_text(encoding="utf-8")


def test_json_lines_in_and_out_keep_their_order(sample_home, records):
    lines = [
        json.dumps({"statement": "Aristotle tutored Alexander the Great."}),
        "{broken",
        json.dumps({"question": "Which city is the capital of Alberta?", "options": ["Calgary", "Edmonton"]}),
        json.dumps({"text": "The bridge opened in 1932.", "hypothesis": "The bridge opened in 1931."}),
    ]
    true, bad, question, pair = records("batch", "-", "--source", "sample", input="\n".join(lines), status=1)
    assert (true["verdict"], question["answer"], pair["verdict"]) == ("supported", 1, "refuted")
    assert (bad["row"], "error" in bad, "verdict" in bad) == (2, True, False)


def test_a_sheet_asks_for_the_contact_and_an_outage_is_no_verdict(examcheck, records, monkeypatch):
    Path("quiz.txt").write_text("Aristotle tutored Alexander the Great.\n")
    with scripted(Reply("Forbidden", 403)) as wiki:
        monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__API_URL", wiki.api_url)
        assert "contact" in examcheck("batch", "quiz.txt", status=1).stderr
        assert wiki.requests == []
        monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__CONTACT", "teacher@school.test")
        (record,) = records("batch", "quiz.txt", status=1)
    assert "403" in record["error"]
    assert "verdict" not in record


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("quiz.csv", "is an input"),
        ("link.csv", "is an input"),
        ("no/out.csv", "Cannot write"),
        ("a.pdf", "end in"),
    ],
)
def test_out_is_checked_before_the_work(examcheck, home, sheet, out, message):
    Path("link.csv").hardlink_to(sheet)
    assert message in examcheck("batch", sheet, "--source", "library", "--out", out, status=1).stderr
    assert Path(sheet).read_text() == SHEET
    assert not home.exists()


def test_a_sheet_on_standard_input_is_not_overwritten_even_by_force(examcheck, sheet):
    assert "is an input" in examcheck("batch", "-", "--out", sheet, "--force", input=SHEET, status=1).stderr
    assert Path(sheet).read_text() == SHEET


def test_another_file_is_replaced_only_by_force(examcheck):
    Path("quiz.jsonl").write_text("{broken")
    Path("marks.csv").write_text("Name,Mark\n")
    command = ("batch", "quiz.jsonl", "--source", "library", "--out", "marks.csv")
    assert "--force" in examcheck(*command, status=1).stderr
    assert Path("marks.csv").read_text() == "Name,Mark\n"
    assert "Wrote" in examcheck(*command, "--force", status=1).stderr
    assert "Wrote" in examcheck(*command, status=1).stderr


def test_the_papers_methods_make_no_deck(examcheck, sheet):
    assert (
        "too often wrong" in examcheck("batch", sheet, "--judge", "nak", "--out", "a.apkg", status=1).stderr
    )


def test_a_dry_run_shows_the_items_and_touches_nothing(examcheck, records, home):
    Path("quiz.txt").write_text(
        "Quiz\n\n1. Lima is in Peru. (T)\n2. Which is it?\na) Po\n*b) Nile\n3. Who wrote Emma?\n"
    )
    assert records("batch", "quiz.txt", "--dry-run") == [
        {"statement": "Lima is in Peru.", "key": "supported", "id": "1", "kind": "statement", "row": 3},
        {
            "question": "Which is it?",
            "options": ["Po", "Nile"],
            "key": 1,
            "id": "2",
            "kind": "choice",
            "row": 4,
        },
        {"question": "Who wrote Emma?", "id": "3", "kind": "open", "row": 7},
    ]
    result = examcheck("batch", "quiz.txt", "--dry-run")
    assert result.stderr.startswith("Items: 3 · Keys: 2 · Lines left out: 1\n")
    assert "2. Which is it?\n   A) Po\n   B) Nile\n   Key: B) Nile\n" in result.stdout
    assert not home.exists()


@pytest.mark.parametrize(
    ("second", "status"), [("2. Which?\nA) Po\nB) Nile\nAnswer: E", 1), ("3. It is.", 0)]
)
def test_only_a_doubt_that_could_make_a_key_wrong_fails_the_run(examcheck, second, status):
    Path("quiz.txt").write_text(f"1. Lima is in Peru. (T)\n{second}")
    assert "no. " in examcheck("batch", "quiz.txt", "--dry-run", status=status).stderr


def test_an_open_question_is_answered_and_its_key_audited(sample_home, records):
    row = '{"question": "Who tutored Alexander the Great?", "answers": ["Aristotle"]}'
    (record,) = records("batch", "-", "--source", "sample", input=row)
    assert (record["answer_text"], record["sure"], record["key_status"]) == ("Aristotle", True, "confirmed")
