import json
import socket
from pathlib import Path

from engine import languages

NOTES = "# Vellmar Bridge\n\nThe Vellmar Bridge opened in 1932.\n"


def test_import_list_check_and_remove(examcheck, records):
    Path("bridges.md").write_text(NOTES)
    Path("more.jsonl").write_text(json.dumps({"title": "Lima", "text": "Lima is in Peru."}))
    assert "Imported 1 article as" in examcheck("import", "bridges.md").stdout
    assert "in place of the earlier" in examcheck("import", "bridges.md").stdout
    assert records("import", "more.jsonl", "--collection", "cities")[0]["articles"] == 1
    assert {each["name"] for each in records("library")} == {str(Path("bridges.md").resolve()), "cities"}

    (record,) = records("check", "The Vellmar Bridge opened in 1932.", "--source", "library")
    assert (record["verdict"], record["evidence"][0]["article"]) == ("supported", "bridges.md")

    examcheck("library", "remove", "bridges.md")
    assert examcheck("library", "list").stdout.split()[2:] == ["1", "article", "cities"]
    assert "no collection" in examcheck("library", "remove", "bridges.md", status=1).stderr


def test_notes_are_filed_under_their_own_language(examcheck, records):
    texts = {"en": NOTES, "ja": "青葉港は1924年に開港した。", "zh": "青葉橋是臺灣的一座鐵路橋。"}
    for code, text in texts.items():
        Path(f"{code}.txt").write_text(text, encoding="utf-8")
        examcheck("import", f"{code}.txt", "--collection", code)
    assert {each["name"]: each["language"] for each in records("library")} == {code: code for code in texts}


def test_the_import_says_how_much_it_set_aside(examcheck, records):
    Path("week.txt").write_text("Lima is in Peru.\n\nTrue or false?\n1. Lima is in Chile.")
    assert "Set aside 2 lines of exercises" in examcheck("import", "week.txt").stdout
    assert records("import", "week.txt")[0]["set_aside"] == 2


def test_a_sheet_cannot_be_checked_against_no_notes(examcheck):
    Path("lima.jsonl").write_text(json.dumps({"title": "Lima", "text": "Lima is in Peru."}))
    examcheck("import", "lima.jsonl")
    result = examcheck("batch", "-", "--source", "notes", input="Lima is in Peru.", status=1)
    assert "you have none" in result.stderr


def test_one_bad_path_stops_no_other(examcheck):
    Path("bridges.md").write_text(NOTES)
    result = examcheck("import", "missing.md", "bridges.md", status=1)
    assert "missing.md" in result.stderr
    assert "Imported 1 article" in result.stdout
    assert "one PATH" in examcheck("import", "a", "b", "--collection", "both", status=2).stderr


def test_vectors_are_trained_on_the_library(examcheck):
    assert "too little text" in examcheck("vectors", status=1).stderr
    Path("notes.txt").write_text("Otters swim in rivers.\n" * 5)
    examcheck("import", "notes.txt")
    assert "3 words" in examcheck("vectors", "--out", "trained").stdout
    assert "otter" in languages.load("en").vectors("trained")


def test_doctor_gives_remedies_and_fetches_nothing(records, monkeypatch, tmp_path, home):
    def refuse(*_):
        raise AssertionError("doctor opened a connection")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setenv("EXAMCHECK_CACHE", str(tmp_path / "cache"))
    found = {each["name"]: each for each in records("doctor")}
    assert found["English judges"]["state"] == "ok"
    assert {found[name]["state"] for name in ("English models", "Library", "Discord token")} == {"missing"}
    assert "EXAMCHECK_WIKIPEDIA__CONTACT" in found["Wikipedia contact"]["detail"]
    assert not home.exists()
    assert not (tmp_path / "cache").exists()


def test_doctor_fails_on_what_is_broken_and_keeps_the_token_secret(examcheck, monkeypatch, home):
    home.mkdir()
    (home / "log.sqlite3").write_text("This is no database. " * 100)
    monkeypatch.setenv("DISCORD_TOKEN", "not a secret token")
    output = examcheck("doctor", status=1).stdout
    assert {"Log", "Discord"} <= {
        line.split()[1] for line in output.splitlines() if line.startswith("broken")
    }
    assert "secret token" not in output
    Path("config.toml").write_text('[check]\njudge = "oracle"\n')
    assert "check.judge" in examcheck("doctor", status=1).stdout
