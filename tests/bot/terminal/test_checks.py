import asyncio
import subprocess
import sys
from dataclasses import replace

import click
import pytest

from bot.log import InputKind, Log
from bot.terminal import drawing, main
from engine.article import Origin
from engine.verdict import Label, Part
from tests.bot.verdicts import ESSAY, FALSE, QUOTED, SHORT, verdict
from tests.mediawiki import Reply, mediawiki, scripted

APOLLO = "Apollo 11 landed on the Moon in 1968."
ARISTOTLE = "Aristotle tutored Alexander the Great."
KEYS = ["check_id", "statement", "verdict", "confidence", "evidence", "judge", "language", "seconds"]
PAGES = {
    "Apollo 11": "'''Apollo 11''' was a spaceflight. Apollo 11 landed on the [[Moon]] on July 20, 1969.",
    "Aristotle": "'''Aristotle''' was a Greek philosopher. He tutored [[Alexander the Great]] from 343 BC.",
}


def logged(home, check_id):
    async def get():
        async with Log(home) as log:
            return await log.checks.get(check_id)

    return asyncio.run(get())


def assert_both_verdicts(records, source):
    (false,), (true,) = (records("check", each, "--source", source) for each in (APOLLO, ARISTOTLE))
    assert list(false)[:8] == list(true)[:8] == KEYS
    assert (false["verdict"], true["verdict"]) == ("refuted", "supported")
    assert "1969" in false["evidence"][0]["text"]
    assert "tutored Alexander the Great" in true["evidence"][0]["text"]
    assert (true["evidence"][0]["article"], true["judge"], true["language"]) == ("Aristotle", "svm", "en")
    return false


def test_verdicts_from_the_sample_are_logged(sample_home, records):
    false = assert_both_verdicts(records, "sample")
    check = logged(sample_home, false["check_id"])
    assert (check.verdict.statement, check.verdict.label) == (APOLLO, Label.REFUTED)
    assert check.kind is InputKind.TERMINAL


def test_verdicts_from_a_real_mediawiki(records, monkeypatch):
    with mediawiki(PAGES) as wiki:
        monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__API_URL", wiki.api_url)
        monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__CONTACT", "teacher@school.test")
        false = assert_both_verdicts(records, "wikipedia")
    assert false["evidence"][0]["url"].startswith(wiki.api_url.removesuffix("api.php"))


def test_an_outage_is_an_error_and_a_single_check_needs_no_contact(records, monkeypatch):
    with scripted(Reply({"error": {"code": "internal_api_error", "info": "The database is down."}})) as wiki:
        monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__API_URL", wiki.api_url)
        monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__DEADLINE_SECONDS", "1")
        (record,) = records("check", APOLLO, status=1)
    assert wiki.requests
    assert list(record) == ["statement", "error"]
    assert "Wikipedia" in record["error"]


def test_the_readable_verdict_and_its_features(sample_home, examcheck):
    output = examcheck("check", "--source", "sample", "--explain", *ARISTOTLE.split()).stdout
    assert output.startswith(f"{ARISTOTLE}\nTrue (")
    assert "2016 sample" in output
    features = logged(sample_home, 1).verdict.features
    assert [line.split() for line in output.splitlines()[-len(features) :]] == [
        [name, f"{value:.4f}"] for name, value in features.items()
    ]


def test_a_reviewed_statement_shows_its_correction(sample_home, examcheck, records):
    arguments = ("check", ARISTOTLE, "--source", "sample", "--judge", "lwf")
    (first,) = records(*arguments)
    label = "supported" if first["verdict"] == "refuted" else "refuted"
    examcheck("review", first["check_id"], label)
    assert records(*arguments)[0]["reviewed"] == label
    name = "True" if label == "supported" else "False"
    output = examcheck(*arguments).stdout
    assert output.startswith(f"{ARISTOTLE}\n{name}. Corrected by a reviewer")
    assert "confident" not in output


def test_an_empty_library_is_named_as_the_cause(examcheck):
    assert "library is empty" in examcheck("check", APOLLO, "--source", "library", "--judge", "lwf").stderr


@pytest.mark.parametrize("statement", ["", "x" * 501, "Москва стоит на реке."])
def test_a_refusal_goes_to_standard_error(examcheck, statement):
    result = examcheck("check", statement, "--source", "library", status=1)
    assert (result.stdout, result.stderr.splitlines()[-1][:7]) == ("", "Error: ")


def test_entail(records, home):
    (record,) = records("entail", "The bridge opened in 1932.", "The bridge opened in 1931.")
    assert list(record)[:8] == KEYS
    assert (record["statement"], record["verdict"]) == ("The bridge opened in 1931.", "refuted")
    assert "credit" not in record
    assert logged(home, record["check_id"]).kind is InputKind.PAIR


@pytest.mark.parametrize("command", ["ask", "check"])
def test_an_open_question_is_answered_with_its_sentence(sample_home, records, command):
    (record,) = records(command, "Who tutored Alexander the Great?", "--source", "sample")
    assert (record["answer_text"], record["sure"]) == ("Aristotle", True)
    assert "Aristotle" in record["evidence"][0]["text"]
    assert "CC BY-SA" in record["credit"]


def test_a_question_that_nothing_answers_gets_passages_and_status_0(sample_home, records):
    (record,) = records("ask", "What was the name of Albert Einstein's tortoise?", "--source", "sample")
    assert (record["answer_text"], record["sure"]) == (None, False)
    assert record["evidence"]


def test_an_essay_is_read_from_standard_input_and_a_reviewer_can_overrule_a_sentence(
    sample_home, examcheck, records
):
    arguments, typed = (
        ("check", "-", "--source", "sample"),
        f"{ARISTOTLE}\n\nI think history is fun. {APOLLO}",
    )
    (record,) = records(*arguments, input=typed)
    assert record["corrected"] == typed.replace("1968", "1969")

    examcheck("review", record["check_id"] + 1, "unknown")
    lines = examcheck(*arguments, "--explain", input=typed).stdout.splitlines()
    assert lines[:4] == [
        *(f"> {ARISTOTLE} (?)", ">"),
        "> I think history is fun. Apollo 11 landed on the Moon in [1968 → 1969]. ✗",
        "False: 1 · Not enough evidence: 1 · Not judged: 1",
    ]
    assert lines[-1].startswith(f"“{ARISTOTLE}” Corrected by a reviewer")


QUESTION = "Which city is the capital of Alberta?"


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [((QUESTION, "Calgary", "Edmonton", "-40"), None), (("-",), f"{QUESTION}\nA) Calgary\nB) Edmonton\n")],
)
def test_choose(sample_home, records, arguments, typed):
    (record,) = records("choose", *arguments, "--source", "sample", input=typed)
    assert list(record)[:4] == ["check_id", "question", "answer", "sure"]
    assert (record["question"], record["answer"]) == (QUESTION, 1)


def test_check_gives_a_pasted_question_the_keys_that_choose_does(sample_home, records):
    (record,) = records("check", f"{QUESTION} A) Calgary B) Edmonton", "--source", "sample", "--explain")
    assert list(record)[:4] == ["check_id", "question", "answer", "sure"]
    assert record["answer"] == 1


def test_choose_without_options_or_with_a_mistyped_flag(examcheck, records):
    assert "no options" in records("choose", QUESTION, "--source", "library", status=1)[0]["error"]
    assert "--sorce" in examcheck("choose", QUESTION, "A", "B", "--sorce", "sample", status=2).stderr


def test_config_goes_before_or_after_the_command_and_options_outrank_it(records, tmp_path):
    (tmp_path / "mine.toml").write_text('[check]\njudge = "nak"\n')
    pair, config = ("entail", ARISTOTLE, ARISTOTLE), ("--config", "mine.toml")
    assert records(*config, *pair)[0]["judge"] == records(*pair, *config)[0]["judge"] == "nak"
    assert records(*pair, *config, "--judge", "lwf")[0]["judge"] == "lwf"


def test_a_drawn_verdict_teaches_without_colour(capsys):
    dissent = verdict(label=Label.SUPPORTED, evidence=(replace(QUOTED, text="It opened in 1931."),))
    noted = (replace(QUOTED, origin=Origin.NOTES, article="notes.md", url=None, section="Bridges"),)
    parts = (Part("It is long.", Label.SUPPORTED, 0.9), Part("It opened in 1931.", Label.REFUTED, 0.9))
    drawing.draw(replace(FALSE, evidence=noted, read_as="A bridge opened.", parts=parts, dissent=dissent), 4)
    assert capsys.readouterr().out.splitlines() == [
        *("The bridge opened in 1931.", "False (93% confident)", "Correction: “1931” should be “1932”."),
        *("Read as: A bridge opened.", "True: It is long.", "False: It opened in 1931."),
        *("Without your notes: True.", "“It opened in 1931.” (Harbour Bridge)"),
        *("", "  “It opened to traffic in 1932.”", "    notes.md § Bridges", ""),
        "Text from your notes. Text from Wikipedia, CC BY-SA. Check 4, by the svm judge.",
    ]


def test_without_a_verdict_the_articles_and_nearest_sentence_are_shown(capsys):
    drawing.draw(verdict(label=Label.NOT_ENOUGH_EVIDENCE), 1)
    output = capsys.readouterr().out
    assert "Articles read: Harbour Bridge." in output
    assert output.index("nearest sentence") < output.index(QUOTED.text)


def test_escapes_in_a_statement_or_an_article_are_not_obeyed(capsys, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    text = "[red]a\x1b[2J\x9b1m\x07\u202e\r\nTrue (99% confident)"
    with click.Context(main, color=True):
        drawing.draw(verdict(text, evidence=(replace(QUOTED, text=text, article=text, url=text),)), 1)
    lines = capsys.readouterr().out.split("\n")
    assert all(line.isprintable() and not line.startswith("True") for line in lines)
    assert lines[0].startswith("[red]a")


def test_help_imports_nothing_heavy():
    script = (
        "import sys, bot.terminal; bot.terminal.main.main(['--help'], standalone_mode=False);"
        "print('Imported:', *{'pydantic', 'numpy', 'asyncio', 'discord'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("Imported:\n")


@pytest.mark.parametrize("command", main.commands)
def test_each_command_has_help(examcheck, command):
    assert "--config" in examcheck(command, "--help").stdout


@pytest.mark.parametrize("arguments", [("check", APOLLO), ("choose", QUESTION, "Calgary", "Edmonton")])
def test_notes_alone_without_any_is_an_error(examcheck, arguments, tmp_path):
    assert "you have none" in examcheck(*arguments, "--source", "notes", status=1).stderr
    (tmp_path / "articles.jsonl").write_text('{"title": "Lima", "text": "Lima is in Peru."}')
    examcheck("import", tmp_path / "articles.jsonl")
    assert "you have none" in examcheck(*arguments, "--source", "notes", status=1).stderr


def test_caveats_follow_the_verdict_and_no_percentage_stands_beside_a_lack_of_one(capsys):
    drawing.draw(verdict(label=Label.NOT_ENOUGH_EVIDENCE, judge="nak", outage=True), 1)
    assert capsys.readouterr().out.splitlines()[1:4] == [
        "Not enough evidence",
        "Wikipedia could not be reached, so this rests on the other sources alone.",
        "nak is a research paper's method and is often wrong. Not for revision.",
    ]


def test_a_verdict_from_notes_while_wikipedia_is_down_says_so(examcheck, records, tmp_path, monkeypatch):
    (tmp_path / "notes.md").write_text(f"# Aristotle\n\n{ARISTOTLE}\n")
    examcheck("import", tmp_path / "notes.md")
    with scripted(Reply({"error": {"code": "internal_api_error", "info": "The database is down."}})) as wiki:
        monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__API_URL", wiki.api_url)
        (record,), (alone,) = records("check", ARISTOTLE), records("check", ARISTOTLE, "--source", "notes")
    assert (record["verdict"], record["outage"]) == ("supported", True)
    assert (alone["verdict"], "outage" in alone) == ("supported", False)
    assert "Wikipedia could not be reached" in examcheck("review", record["check_id"]).stdout


def test_a_drawn_essay_is_marked_without_colour_and_its_lines_cannot_pose_as_ours(capsys):
    drawing.draw(replace(ESSAY, text=ESSAY.text.replace(" I like", "\nI like"), outage=True), 1)
    assert capsys.readouterr().out.splitlines() == [
        "> The bridge is an arch. ✓ It opened in [1931 → 1932]. ✗",
        "> I like it. [The bridge is red.] ✗ The bridge hums. (?)",
        "False: 2 · True: 1 · Not enough evidence: 1 · Not judged: 1",
        "Wikipedia could not be reached, so this rests on the other sources alone.",
        *("", "False (93% confident): It opened in 1931.", "Correction: “1931” should be “1932”."),
        *(
            "Read as: The bridge opened in 1931.",
            f"  “{QUOTED.text}”",
            "    Harbour Bridge",
            f"    {QUOTED.url}",
        ),
        *("", "False (93% confident): The bridge is red."),
        *("  “It is grey.”", "    Harbour Bridge", f"    {QUOTED.url}"),
        *("", "Text from Wikipedia, CC BY-SA. Check 1, by the svm judge."),
    ]


def test_a_drawn_guess_shows_the_passages_alone(capsys):
    drawing.draw(replace(SHORT, answer_text="Tuesday", sure=False), 1)
    output = capsys.readouterr().out
    assert output.splitlines()[1] == "Not sure"
    assert (QUOTED.text in output, "Tuesday" in output) == (True, False)
