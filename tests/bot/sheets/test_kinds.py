"""Open questions, cards, essays and questions built from statements, from the sheet to its reports."""

import json
from dataclasses import replace

import lxml.html
import pytest

from bot.log import Log
from bot.sheets.outcome import KeyStatus, Outcome, tally
from bot.sheets.reports import report
from bot.sheets.reports.anki import deck
from bot.sheets.reports.records import of_outcome
from bot.sheets.running import Request, run_sheet
from bot.sheets.sheet import Item, ItemType
from engine.errors import OpenQuestionError, SourceError, StatementError
from engine.verdict import Form, Label
from tests.bot.sheets.files import CAPITAL, CITIES, NILE, ULM, F, T, read
from tests.bot.sheets.test_reports import ANSWER, cells, keyed, notes
from tests.bot.verdicts import COMPOSITE, ESSAY, FALSE, SHORT, ScriptedChecker, verdict

CONTRADICTED, UNCONFIRMED, CONFIRMED = KeyStatus
UNKNOWN = Label.NOT_ENOUGH_EVIDENCE


class Scripted(ScriptedChecker):
    async def ask(self, question, **options):
        self.checked.append(("ask", question))
        return replace(SHORT, question=question)

    async def audit(self, question, key, **options):
        self.checked.append(("audit", key))
        if key == "all of them":
            raise StatementError("It makes no claim.")
        return verdict(f"The bridge opened in {key}.", label={"1931": F, "1932": T}.get(key, UNKNOWN))

    async def proofread(self, text, **options):
        return ESSAY


@pytest.fixture
def checker():
    return Scripted()


@pytest.fixture
async def run(home, checker):
    async with Log(home) as log:
        yield lambda text, name, **more: run_sheet(read(text, name), checker, log, Request(), **more)


def cards(outcomes):
    return [fields[:2] for fields in notes(report(outcomes, "out.apkg", "Quiz")).values()]


async def test_a_deck_is_audited_and_keeps_its_own_backs(run):
    fronts = [f"When did the {each} bridge open?" for each in ("old", "new", "red")]
    text = "".join(f"{front}\t{back}\n" for front, back in zip(fronts, ("1932", "1700", "1931"), strict=True))
    outcomes = await run(text, "quizlet.txt")

    assert [each.status for each in outcomes] == [CONFIRMED, UNCONFIRMED, CONTRADICTED]
    assert cards(outcomes) == [
        [fronts[0], "1932"],
        [fronts[1], "1700 (unconfirmed)"],
        [fronts[2], "⚠️ Do not learn the key, “1931”: the evidence contradicts it."],
    ]
    tags = [each.strip() for (each,) in notes(report(outcomes, "out.apkg", "Quiz"), "tags").values()]
    assert tags == ["", "examcheck::unconfirmed", "examcheck::contradicted"]
    page = lxml.html.fromstring(report(outcomes, "out.html", "Quiz"))
    assert [each.text_content() for each in page.xpath("//p[@class='group'] | //h2")] == [
        *("Keys that the evidence contradicts", f"3. {fronts[2]}"),
        *("Keys that need your eye", f"2. {fronts[1]}"),
        *("Keys confirmed", f"1. {fronts[0]}"),
    ]
    assert [row[0] for row in cells(outcomes, "out.xlsx")[1:]] == ["3", "2", "1"]
    assert list(tally(outcomes).values())[:3] == [1, 1, 1]


@pytest.mark.parametrize(
    ("key", "status"),
    [
        ({}, None),
        ({"answers": ["1932", "in 1932"]}, CONFIRMED),
        ({"answer": 1931}, CONTRADICTED),
        ({"answer": "all of them"}, UNCONFIRMED),
    ],
)
async def test_a_json_question_without_options_is_answered_whatever_its_key(run, key, status):
    row = {"id": "q1", "chapter": 3, "question": "The bridge opened in ________.", **key}
    (record,) = map(of_outcome, await run(json.dumps(row), "quiz.jsonl"))
    assert (record["question"], record["answer_text"], record["sure"]) == (row["question"], "1932", True)
    assert record.get("key_status") == status


async def test_both_the_answer_and_the_audit_are_taken_up_again(run, checker):
    async def interrupt(outcomes):
        raise SourceError("Stopped.")

    row = json.dumps({"question": SHORT.question, "answer": "1932"})
    with pytest.raises(SourceError):
        await run(row, "quiz.jsonl", deliver=interrupt)
    (again,) = await run(row, "quiz.jsonl")
    assert (again.resumed, again.answer.answer_text, len(checker.checked)) == (True, "1932", 2)


async def test_what_only_the_engine_knows_for_a_question_is_asked(run, checker):
    async def script(statement):
        raise OpenQuestionError("It is an open question.")

    checker.script = script
    (outcome,) = await run("Tell me the year of the bridge.", "quiz.txt")
    assert outcome.result.answer_text == "1932"


async def test_an_essay_is_marked_and_its_settled_sentences_are_cards(run):
    outcomes = await run(ESSAY.text, "homework.txt")
    assert b"<del>1931</del> <mark>1932</mark>" in report(outcomes, "out.html", "Quiz")
    assert ESSAY.corrected in cells(outcomes, "out.csv")[1]
    sentences = of_outcome(outcomes[0])["sentences"]
    assert [each.get("verdict") or each["unjudged"] for each in sentences] == [T, F, "opinion", F, UNKNOWN]
    assert [front for front, _ in cards(outcomes)] == [
        "The bridge is an arch.",
        FALSE.statement,
        "The bridge is red.",
    ]


async def test_an_order_that_the_engine_took_for_a_plain_question_is_not_compared(run):
    (outcome,) = await run("1. Put these in order:\nA) Noon\nB) Dawn\nC) Dusk\nAnswer: B, A, C", "quiz.txt")
    assert outcome.error
    assert outcome.status is UNCONFIRMED


@pytest.mark.parametrize(
    ("form", "found", "key", "status"),
    [
        (Form.SEVERAL, (1, 3), (3, 1), CONFIRMED),
        (Form.SEVERAL, (1, 3), 1, CONTRADICTED),
        (Form.ORDER, (1, 0, 2, 3), (1, 0, 2, 3), CONFIRMED),
        (Form.ORDER, (1, 0, 2, 3), (0, 1, 2, 3), CONTRADICTED),
        (Form.ONE, (), (1, 2), UNCONFIRMED),
        (Form.ONE, (), (0, 2), CONTRADICTED),
    ],
)
def test_keys_of_several_options(form, found, key, status):
    assert keyed(1, replace(ANSWER, form=form, answers=found), key).status is status


@pytest.mark.parametrize("name", ["out.html", "out.csv", "out.jsonl"])
def test_each_parts_verdict_is_shown(name):
    item = Item(1, COMPOSITE.question, options=COMPOSITE.options, kind=ItemType.COMPOUND)
    written = report([Outcome(item, COMPOSITE, 1)], name, "Quiz").decode()
    if name.endswith("jsonl"):
        assert [(each["name"], each["verdict"]) for each in json.loads(written)["parts"]] == [
            ("1", T),
            ("2", F),
        ]
    else:
        assert "1. True: The bridge is an arch." in written
        assert "2. False: The bridge opened in 1931." in written


def test_no_card_holds_a_guess_or_a_lack_of_evidence():
    undecided = [verdict(ULM, label=UNKNOWN), replace(ANSWER, sure=False), replace(SHORT, sure=False)]
    made = notes(deck([(each, None) for each in (*undecided, SHORT)], "Quiz"))
    assert [fields[:2] for fields in made.values()] == [[SHORT.question, "1932 (91%)"]]

    outcomes = [keyed(1, undecided[0], T), keyed(2, undecided[1], 0), keyed(3, verdict(NILE), T)]
    assert [back for _, back in cards(outcomes)] == [
        "True (unconfirmed)",
        f"A) {CITIES[0]} (unconfirmed)",
        "⚠️ Do not learn the key, “True”: the evidence contradicts it. The evidence says: False (93%).",
    ]
    assert cards(outcomes)[1][0].startswith(CAPITAL)
