"""Whole essays and questions, judged by the real models against one small library."""

import pytest

from engine import Answer, Checker, Essay, Label, ShortAnswer, Verdict, languages
from engine.article import Article
from engine.errors import SourceError, StatementError
from engine.sources.library import library_in
from engine.verdict import Form, Unjudged

TRUE, FALSE = Label.SUPPORTED, Label.REFUTED
ARTICLES = {
    "en": [
        Article(
            "Velden",
            "Velden is a port town in Denmark. It was founded in 1821 by Marta Oss.\n"
            "Its lighthouse was built in 1864. A fire destroyed the town hall in 1902.\n"
            "Velden exports salt and timber. It has never exported coal or wine.\n"
            "The harbour closed in 1950 because it had filled with sand.",
        ),
        Article(
            "Jon Brandt", "Jon Brandt (1790–1850) was a painter. He was born in Bergen. He taught Piet Lund."
        ),
        Article("Piet Lund", "Piet Lund (1815–1888) was a sculptor. He was born in Riga."),
        Article("Salt War", "The Salt War was a war fought from 1710 to 1714. The war ended in 1714."),
        Article("Herring Riot", "The Herring Riot was a riot that took place in 1733."),
    ],
    "ja": [
        Article(
            "青木源蔵", "青木源蔵は江戸時代の医師である。1750年に長崎で生まれた。1812年に京都で死去した。"
        )
    ],
    "zh": [Article("林远山", "林远山是清朝的画家。他于1750年出生于苏州。他于1812年在北京去世。")],
}
STATEMENTS = "1. Velden is a port town in Denmark.\n2. Velden exports wine.\n"
CODES = "(a) 1 only\n(b) 2 only\n(c) Both 1 and 2\n(d) Neither 1 nor 2"
LINKS = (
    "\n(a) Both A and R are true and R is the correct explanation of A"
    "\n(b) Both A and R are true but R is not the correct explanation of A"
    "\n(c) A is true but R is false\n(d) A is false but R is true"
)


@pytest.fixture
async def checker(home):
    for code, articles in ARTICLES.items():
        library_in(home).replace(code, articles, languages.load(code))
    async with Checker(source="library") as checker:
        yield checker


def outcomes(essay):
    return [each.verdict.label if each.verdict else each.unjudged for each in essay.sentences]


async def test_an_essay_is_marked_and_corrected(checker):
    text = (
        "My town\n\nVelden is a port town in Denmark. However, it was founded in\n1851. "
        "I think it is beautiful. Why visit? This made it rich."
    )
    essay = await checker.proofread(text)
    assert outcomes(essay) == [
        *(Unjudged.NO_CLAIM, TRUE, FALSE),
        *(Unjudged.OPINION, Unjudged.NO_CLAIM, Unjudged.UNCLEAR_SUBJECT),
    ]
    false = essay.sentences[2]
    assert false.verdict.statement == text[slice(*false.span)]
    assert false.verdict.read_as == "Velden was founded in 1851."
    assert essay.corrected == text.replace("1851", "1821")


@pytest.mark.parametrize(
    ("place", "outcome"), [("Bergen", TRUE), ("Riga", Unjudged.UNCLEAR_SUBJECT), ("Madrid", FALSE)]
)
async def test_a_pronoun_that_could_mean_two_people_is_false_only_of_both(checker, place, outcome):
    essay = await checker.proofread(f"Jon Brandt taught Piet Lund. He was born in {place}.")
    assert outcomes(essay)[1] == outcome


@pytest.mark.parametrize("sentence", ["The war ended in 1945.", "The sculptor was born in Riga."])
async def test_a_vague_subject_is_not_taken_from_a_stranger_s_article(checker, sentence):
    essay = await checker.proofread(f"Velden is in Denmark. {sentence}")
    assert outcomes(essay)[1] not in (TRUE, FALSE)


@pytest.mark.parametrize(
    "text",
    [
        "青木源蔵は江戸時代の医師である。1790年に生まれた。私はとても偉いと思う。",
        "林远山是清朝的画家。他于1790年出生。我觉得他很伟大。",
    ],
)
async def test_essays_in_japanese_and_chinese(checker, text):
    assert outcomes(await checker.answer(text)) == [TRUE, FALSE, Unjudged.OPINION]


async def test_a_long_essay_is_refused(checker):
    with pytest.raises(StatementError, match="the limit is 8000"):
        await checker.proofread("Velden is in Denmark. " * 400)


async def test_an_outage_is_an_error_and_no_verdict():
    async with Checker(source="wikipedia") as checker:
        with pytest.raises(SourceError):
            await checker.proofread("Velden is in Denmark. It is a port.")


@pytest.mark.parametrize(("asked", "option"), [("correct", 0), ("not correct", 1)])
async def test_the_option_follows_from_the_statements(checker, asked, option):
    answer = await checker.answer(f"Consider these:\n{STATEMENTS}Which is/are {asked}?\n{CODES}")
    assert (answer.answer, answer.sure) == (option, True)
    assert [(part.name, part.verdict.label) for part in answer.parts] == [("1", TRUE), ("2", FALSE)]


async def test_a_statement_without_evidence_leaves_the_answer_unsure(checker):
    question = "Which are correct?\n1. Velden is in Denmark.\n2. Velden has a famous cheese market."
    assert not (await checker.choose(question, ["1 only", "2 only", "Both 1 and 2"])).sure


async def test_a_link_counts_only_where_a_sentence_gives_it(checker):
    assertion = "Assertion (A): The harbour of Velden closed in 1950.\nReason (R): "
    shown = await checker.answer(f"{assertion}The harbour had filled with sand.{LINKS}")
    assert (shown.answer, shown.link_unshown) == (0, False)
    unshown = await checker.answer(f"{assertion}Velden exports salt.{LINKS}")
    assert (unshown.link_unshown, unshown.sure) == (True, False)


async def test_which_two(checker):
    answer = await checker.choose("Which TWO does Velden export?", ["coal", "salt", "wine", "timber"])
    assert (answer.form, answer.answer_text, answer.sure) == (Form.SEVERAL, "salt; timber", True)


@pytest.mark.parametrize(("order", "places"), [("earliest first", (2, 1, 0)), ("latest first", (0, 1, 2))])
async def test_events_are_put_in_order(checker, order, places):
    events = ["Velden is founded", "The Herring Riot", "The Salt War"]
    answer = await checker.choose(f"Put these events in order, {order}.", events)
    assert (answer.form, answer.answers) == (Form.ORDER, places)
    assert [part.verdict.label for part in answer.parts] == [TRUE] * 3


async def test_an_order_with_no_measure_is_one_of_time(checker):
    answer = await checker.answer("Put these in order: Herring Riot, Salt War")
    assert (answer.answers, answer.sure) == ((1, 0), True)


async def test_one_of_several_is_stated_in_the_singular(checker):
    answer = await checker.choose("Which two of these are towns?", ["Velden", "Riga", "Bacteria"])
    assert [part.verdict.statement for part in answer.parts] == [
        "Velden is one of the towns.",
        "Riga is one of the towns.",
        "Bacteria are towns.",
    ]


async def test_dates_do_not_settle_an_order_of_size(checker):
    assert not (await checker.choose("Put in order, largest first.", ["Salt War", "Herring Riot"])).sure


async def test_a_matching(checker):
    answer = await checker.answer(
        "Match them.\n1. Jon Brandt   A. Founded Velden\n2. Piet Lund   B. Was a painter\n"
        "3. Marta Oss   C. Was a sculptor"
    )
    assert (answer.form, answer.answers) == (Form.MATCHING, (1, 2, 0))
    assert [(part.name, part.verdict.label) for part in answer.parts] == [
        ("1-B", TRUE),
        ("2-C", TRUE),
        ("3-A", TRUE),
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Is Velden in Denmark?", Verdict),
        ("Who founded Velden?", ShortAnswer),
        ("Salt War", ShortAnswer),
        ("difference between salt and timber", ShortAnswer),
        ("Who founded Velden? Marta Oss", Verdict),
        ("Where is Velden?\nA) Denmark\nB) Peru", Answer),
        ("Velden is a port. It is in Denmark. It exports salt.", Essay),
    ],
)
async def test_each_kind_gets_its_own_result(checker, text, kind):
    assert type(await checker.answer(text)) is kind
