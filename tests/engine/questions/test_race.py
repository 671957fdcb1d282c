import pytest

from bot.presentation import result_name
from engine import Checker, languages
from engine.article import Article, Origin
from engine.sources.library import library_in

NOTES = "The Salt War began in 1069.\n\nThe Velden Survey, the first of its kind, was ordered in 1085."


@pytest.mark.parametrize(("question", "answer"), [("Which happened first?", 1), ("Which came last?", 0)])
async def test_which_came_first_is_settled_by_dates(home, question, answer):
    library_in(home).replace("test", [Article("dates.md", NOTES, Origin.NOTES)], languages.load("en"))
    async with Checker(source="notes") as checker:
        said = await checker.choose(question, ["The Velden Survey", "The Salt War"])
    assert (said.question, said.answer, said.answer_text) == (question, answer, said.options[answer])
    assert said.sure


async def test_the_two_may_be_offered_with_or(home):
    library_in(home).replace("test", [Article("dates.md", NOTES, Origin.NOTES)], languages.load("en"))
    async with Checker(source="notes") as checker:
        said = await checker.answer("Which came first, the Velden Survey or the Salt War?")
    assert (said.answer_text, said.sure) == ("the Salt War", True)


async def test_an_order_that_names_no_measure_is_of_time(home):
    library_in(home).replace("test", [Article("dates.md", NOTES, Origin.NOTES)], languages.load("en"))
    async with Checker(source="notes") as checker:
        said = await checker.answer("Put in order: the Velden Survey, the Salt War")
    assert (said.answers, said.sure) == ((1, 0), True)


async def test_no_guess_is_shown_if_only_one_has_a_date(home):
    library_in(home).replace("test", [Article("dates.md", NOTES, Origin.NOTES)], languages.load("en"))
    async with Checker(source="notes") as checker:
        said = await checker.answer("Which came first, the Great Flood or the Salt War?")
    assert result_name(said) == "Not sure"


@pytest.mark.parametrize(
    ("code", "question", "first"),
    [
        ("en", "Which of the following events happened first?", True),
        ("en", "Which president was the first to resign?", None),
        ("ja", "次のうち、最も新しい出来事はどれか。", False),
        ("ja", "最初に幕府を開いたのはだれか。", None),
        ("zh", "下列事件中，发生最早的是（ ）", True),
        ("zh", "最早的纸币是什么？", None),
    ],
)
def test_only_a_question_about_nothing_but_order_is_dated(code, question, first):
    race = languages.load(code).phrasing.race.fullmatch(question)
    assert (race and bool(race["first"])) is first
