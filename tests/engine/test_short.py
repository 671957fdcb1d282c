import pytest

from engine import Checker, Label, languages
from engine.article import Article, Origin
from engine.errors import SourceError, StatementError
from engine.job import Finding
from engine.questions import keys, short
from engine.sources.library import library_in
from engine.verdict import Evidence

TOWN = """== Harlow Mill ==
Harlow Mill was built in 1794 by Josiah Pennick, a wool merchant from Leeds. The mill burned down in 1851.
Harlow Mill had three storeys.
== The riot ==
Hand weavers attacked the mill because power looms had taken their work.
== Key words ==
A piecer was a child who joined broken threads.
An overlooker was an adult who supervised the workers.
Doffer: a boy who took full bobbins off the frames"""
HARBOURS = {
    "ja": "青葉港は宮城県の港である。青葉港は1924年に開港した。青葉港を設計したのは山田太郎である。",
    "zh": "青葉橋是臺灣的一座鐵路橋。青葉橋於1924年通車。青葉橋由工程師林文雄設計。",
}
PROVEN = {
    "entailment.entailed": 0.99,
    "entailment.contradicted": 0,
    "answer.odds": 3,
    "evidence.relevance": 8,
}


def shelve(home, *articles, code="en"):
    library_in(home).replace("test", articles, languages.load(code))


@pytest.fixture
async def checker(home):
    shelve(home, Article("town.md", TOWN, Origin.NOTES))
    async with Checker(source="library") as checker:
        yield checker


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("1. Who built Harlow Mill?", "Josiah Pennick"),
        ("who built harlow mill", "Josiah Pennick"),
        ("Harlow Mill burned down in ________.", "1851"),
        ("A(n) ____ was a child who joined broken threads.", "piecer"),
        ("Name the merchant who built Harlow Mill. [1 mark]", "Josiah Pennick"),
    ],
)
async def test_an_answer_comes_with_the_sentence_that_holds_it(checker, question, expected):
    answer = await checker.ask(question)
    assert (answer.question, answer.answer_text, answer.sure) == (question, expected, True)
    assert expected in answer.evidence[0].text


@pytest.mark.parametrize(
    "question",
    [
        "Why did the hand weavers attack the mill?",
        "Explain why the hand weavers attacked the mill.",
        "Who built Ostby Mill?",
        "Who owned Harlow Mill in 1900?",
        "Who did NOT build Harlow Mill?",
        "Harlow Mill was built in ____ by ____.",
        "Harlow Mill was built by Josiah Pennick.",
    ],
)
async def test_what_no_sentence_answers_gets_passages_and_no_claim(checker, question):
    answer = await checker.ask(question)
    assert (answer.answer_text, answer.sure) == (None, False)
    assert "mill" in answer.evidence[0].text.lower()


@pytest.mark.parametrize(
    ("code", "question", "expected"),
    [
        ("ja", "青葉港を設計したのは誰ですか？", "山田太郎"),
        ("ja", "青葉港は（　）に開港した。", "1924年"),
        ("zh", "青葉橋是誰設計的？", "林文雄"),
        ("zh", "青叶桥于哪一年通车？", "1924年"),
    ],
)
async def test_japanese_and_chinese_questions_are_answered(home, code, question, expected):
    shelve(home, Article(HARBOURS[code][:3], HARBOURS[code]), code=code)
    async with Checker(source="library") as checker:
        answer = await checker.ask(question)
    assert answer.language == code
    assert answer.sure
    assert expected in answer.answer_text


@pytest.mark.parametrize(("builder", "dissent"), [("Ada Brandt", "Ada Brandt"), ("Pennick", None)])
async def test_notes_outrank_the_encyclopedia_which_dissents_only_with_another_answer(home, builder, dissent):
    mill = Article("Harlow Mill", f"Harlow Mill is a mill in Wexcombe. Harlow Mill was built by {builder}.")
    shelve(home, Article("town.md", TOWN, Origin.NOTES), mill)
    async with Checker(source="library") as checker:
        answer = await checker.ask("Who built Harlow Mill?")
    assert answer.answer_text == "Josiah Pennick"
    assert (answer.dissent and answer.dissent.answer_text) == dissent


async def test_an_outage_is_an_error_unless_the_notes_answer(home):
    shelve(home, Article("town.md", TOWN, Origin.NOTES))
    async with Checker(source="auto") as checker:
        assert (await checker.ask("Who built Harlow Mill?")).outage
        with pytest.raises(SourceError):
            await checker.ask("Who wrote Animal Farm?")


@pytest.mark.parametrize(
    ("question", "cause"),
    [(" ", "nothing to check"), ("What is ____?", "names nothing"), ("Who? " * 200, "limit is 500")],
)
async def test_a_question_that_cannot_be_asked_is_refused(checker, question, cause):
    with pytest.raises(StatementError, match=cause):
        await checker.ask(question)


@pytest.mark.parametrize(
    ("front", "right", "wrong"),
    [
        ("Who built Harlow Mill?", "Josiah Pennick", "Samuel Oakes"),
        ("Harlow Mill burned down in ____.", "1851", "1830"),
        ("a child who joined broken threads", "Piecer", "Overlooker"),
        ("Piecer", "a child who joined broken threads", "an adult who supervised the workers"),
    ],
)
async def test_a_right_key_is_confirmed_and_a_swapped_one_flagged(checker, front, right, wrong):
    assert (await checker.audit(front, right)).label is Label.SUPPORTED
    assert (await checker.audit(front, wrong)).label is Label.REFUTED


@pytest.mark.parametrize(
    ("question", "wrong", "right"),
    [
        ("Who built Harlow Mill?", "Samuel Oakes", "Josiah Pennick"),
        ("When did Harlow Mill burn down?", "1830", "1851"),
    ],
)
async def test_a_flagged_key_is_marked_against_the_answer(checker, question, wrong, right):
    verdict = await checker.audit(question, wrong)
    assert verdict.statement[slice(*verdict.correction.wrong)] == wrong
    assert verdict.evidence[0].text[slice(*verdict.correction.right)] == right


@pytest.mark.parametrize(
    ("front", "key"),
    [("Who built Ostby Mill?", "Ada Brandt"), ("Scavenger", "a child who cleaned under the machines")],
)
async def test_a_key_that_the_evidence_says_nothing_of_is_not_flagged(checker, front, key):
    assert (await checker.audit(front, key)).label is Label.NOT_ENOUGH_EVIDENCE


@pytest.mark.parametrize(
    ("front", "key", "cause"),
    [
        ("Who built Harlow Mill?", " ", "key is empty"),
        ("Which of these is NOT a mill?", "Ostby", "options"),
        ("Who built Harlow Mill?", "None of the above", "options"),
        ("Who built Harlow Mill?", "both a and b", "options"),
    ],
)
async def test_a_key_that_makes_no_claim_is_refused(checker, front, key, cause):
    with pytest.raises(StatementError, match=cause):
        await checker.audit(front, key)


@pytest.mark.parametrize("typed", ["define doffer", "whats a doffer", "What does doffer mean?"])
async def test_a_definition_may_be_asked_for_in_short(checker, typed):
    answer = await checker.answer(typed)
    assert answer.answer_text == "a boy who took full bobbins off the frames"


async def test_a_bare_attribute_is_a_question():
    async with Checker(source="sample") as checker:
        assert (await checker.answer("capital of Alberta")).answer_text == "Edmonton"


@pytest.mark.parametrize(
    ("question", "answer", "trimmed"),
    [
        ("The ____ gland secretes it.", "adrenal glands", "adrenal"),
        ("It underwent frame ____.", "frame transformation", "transformation"),
        ("The ____ gland secretes it.", "gland", "gland"),
        ("Which gland secretes it?", "adrenal gland", "adrenal gland"),
    ],
)
def test_an_answer_does_not_repeat_the_words_round_its_blank(question, answer, trimmed):
    assert languages.load("en").phrasing.trimmed(answer, question) == trimmed


@pytest.mark.parametrize(
    ("code", "one", "other", "same"),
    [
        ("en", "3", "three", True),
        ("en", "three months", "3 months", True),
        ("en", "3", "four", False),
        ("en", "three months", "3 years", False),
        ("zh", "三年", "3年", True),
    ],
)
def test_a_number_is_the_same_in_words_and_in_figures(code, one, other, same):
    assert languages.load(code).same_answer(one, other, "") is same


@pytest.mark.parametrize(("key", "label"), [("3", Label.SUPPORTED), ("5", Label.REFUTED)])
async def test_a_key_in_figures_is_checked_against_words(checker, key, label):
    assert (await checker.audit("How many storeys did Harlow Mill have?", key)).label is label


@pytest.mark.parametrize(
    ("question", "key", "label"),
    [
        ("Did Josiah Pennick build Harlow Mill?", "Yes", Label.SUPPORTED),
        ("Did Josiah Pennick build Harlow Mill?", "No.", Label.REFUTED),
        ("Did Harlow Mill burn down in 1830?", "No, it was later", Label.SUPPORTED),
        ("Harlow Mill burned down in 1830.", "True", Label.REFUTED),
        ("Did Ada Brandt sail to Ostby?", "No", Label.NOT_ENOUGH_EVIDENCE),
    ],
)
async def test_a_key_of_yes_or_no_is_checked(checker, question, key, label):
    verdict = await checker.audit(question, key)
    assert (verdict.statement, verdict.label) == (f"{question} {key}", label)


@pytest.mark.parametrize(
    ("front", "back", "claim"),
    [
        ("Platelets", "fight infection", "Platelets fight infection."),
        ("Red blood cells", "Carry oxygen", "Red blood cells carry oxygen."),
        ("Aorta", "carries blood from the heart", "Aorta carries blood from the heart."),
        ("Platelets", "blood cells that form clots", "Platelets are blood cells that form clots."),
        ("Fief", "land granted for service", "Fief is land granted for service."),
        (
            "25 September 1066",
            "Battle of Stamford Bridge",
            "Battle of Stamford Bridge was on 25 September 1066.",
        ),
        ("Harlow Mill burns down", "1851", "Harlow Mill burned down in 1851."),
        ("青葉港の開港", "1924年", "青葉港の開港は1924年である。"),
    ],
)
def test_a_card_is_read_as_a_sentence(front, back, claim):
    assert keys.read(front, back, None, None).claim.text == claim


async def test_a_key_that_the_quotations_lack_is_not_confirmed(checker):
    assert (
        await checker.audit("Harlow Mill was built by a ____ merchant.", "typical")
    ).label is not Label.SUPPORTED


@pytest.mark.parametrize(
    ("code", "answer", "sure"),
    [("zh", "1966年", True), ("zh", "這一年", False), ("en", "this process", False)],
)
def test_an_answer_that_only_points_at_another_is_never_sure(code, answer, sure):
    question = short.read({"en": "What made it?", "zh": "大橋何時通車？"}[code], code, None)
    (guess,) = short.guesses([Finding("", PROVEN, answer=answer)], question)
    assert guess.sure is sure


@pytest.mark.parametrize(
    ("question", "answer", "sure"),
    [
        ("Who hanged Oakes?", "Leeds", False),
        ("When was Oakes hanged?", "Leeds", False),
        ("Where was Oakes hanged?", "Leeds", True),
        ("When was Oakes hanged?", "March 1812", True),
        ("Who was hanged?", "Oakes", True),
        ("Where is Oakes?", "Oakes was hanged", False),
    ],
)
def test_an_answer_of_the_wrong_sort_is_never_sure(question, answer, sure):
    quoted = Evidence("Oakes was hanged in Leeds in March 1812.", "town.md", None)
    (guess,) = short.guesses(
        [Finding("", PROVEN, (quoted,), answer=answer)], short.read(question, "en", None)
    )
    assert guess.sure is sure


HANSA = """Its leading city was Lübeck, which Henry the Lion rebuilt in 1159.
In 1241 Lübeck allied with Hamburg.

The League had a kontor in London. Novgorod exported furs and wax. Bergen exported dried cod.

Tambora erupted in 1815. Krakatoa erupted in 1883, and its tsunamis killed about 36,000 people."""


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("What did London export?", "Wool"),
        ("When was Lübeck founded?", "1143"),
        ("Where is Krakatoa?", "Indonesia"),
    ],
)
async def test_a_key_is_not_flagged_by_notes_that_only_name_its_subject(home, question, key):
    shelve(home, Article("hansa.md", HANSA, Origin.NOTES))
    async with Checker(source="notes") as checker:
        assert (await checker.audit(question, key)).label is Label.NOT_ENOUGH_EVIDENCE


async def test_a_place_is_not_confirmed_as_the_key_to_who(home):
    notes = "The pirate Ned Oakes was captured in 1811 and executed in Leeds."
    shelve(home, Article("pirates.md", notes, Origin.NOTES))
    async with Checker(source="notes") as checker:
        assert (await checker.audit("Who executed Ned Oakes?", "Leeds")).label is not Label.SUPPORTED
        assert (await checker.audit("Where was Ned Oakes executed?", "Leeds")).label is Label.SUPPORTED
