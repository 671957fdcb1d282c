"""Short answers, essays and questions built from statements, as they are shown, quizzed and erased."""

import asyncio
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.embeds import COLOURS, answer_embed, essay_embeds, question_text
from bot.log import Asker, Authority, Check, InputKind, Settlement
from bot.log.claims import claims
from bot.presentation import result_name
from engine.article import Origin
from engine.verdict import Component, Correction, Evidence, Form, Label
from tests.bot.chat.test_export import cards
from tests.bot.chat.world import buttons, text, title
from tests.bot.verdicts import COMPOSITE, ESSAY, FALSE, QUOTED, SHORT, STATEMENT, TRUE, essay, verdict

NOTED = replace(QUOTED, origin=Origin.NOTES, article="notes.md", url=None)
ORDER = replace(COMPOSITE, question="Put in order.", form=Form.ORDER, answers=(2, 0, 1), parts=())


@pytest.fixture
def show(world, school):
    """Has /check give this result."""

    async def reply(result, **options):
        async def script(typed):
            return result

        world.checker.script = script
        return await school.check(**options)

    return reply


def fields(reply):
    return [(field.name, field.value.split("\n— ")[0]) for field in reply.embeds[0].fields]


async def test_a_sure_answer_is_marked_in_its_sentence(show):
    reply = await show(SHORT)
    assert title(reply) == "✅ 1932 · 91% confident"
    assert fields(reply) == [("Evidence 1", "> It opened to traffic in **__1932__**.")]


async def test_when_not_sure_the_passages_are_shown_and_the_guess_nowhere(school, show):
    reply = await show(replace(SHORT, answer_text="Tuesday", sure=False, evidence=(QUOTED, *TRUE.evidence)))
    assert title(reply) == "❓ Not sure"
    assert reply.embeds[0].colour.value == COLOURS[Label.NOT_ENOUGH_EVIDENCE]
    assert [name for name, _ in fields(reply)] == ["Passage 1", "Passage 2"]
    assert "Tuesday" not in text(reply) + text(await school.use(school.ann, "history"))
    assert "nothing to ask" in text(await school.use(school.ann, "quiz"))
    assert "None of your checks" in text(await school.use(school.ann, "export"))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("When did the bridge open?", "✅ 1932"),
        ("year of the bridge", "✅ 1932"),
        ("Is the bridge red?", "❌"),
    ],
)
async def test_ask_takes_a_question_bare_words_or_yes_or_no(school, typed, shown):
    reply = await school.use(school.ann, "ask", question=typed, private=True)
    assert title(reply).startswith(shown)
    assert reply.ephemeral


async def test_an_essay_costs_a_check_for_each_sentence(school, show):
    await show(ESSAY, statement=" ".join(f"The bridge has {number} towers." for number in range(25)))
    assert re.search(r"The limit is 10 checks a minute. Try again in 1[45]\d s", text(await school.check()))
    assert title(await show(FALSE, by=school.ben)).startswith("❌")


async def test_an_essay_waits_with_the_sheets_and_not_with_single_checks(world, school):
    async def occupy():
        async with world.bot.services.queue.turn("a sheet", background=True):
            await asyncio.Event().wait()

    world.configure(discord={"concurrent_checks": 2, "queue_size": 1})
    await world.restart()
    rows = [asyncio.create_task(occupy()) for _ in range(2)]

    assert "The queue is full" in text(
        await school.check("Ann built it. The bridge is red. The river is wide.")
    )
    assert title(await school.check()).startswith("❌")
    for task in rows:
        task.cancel()


async def test_each_part_of_a_question_has_its_verdict_and_its_sentence(show):
    reply = await show(COMPOSITE)
    assert title(reply) == "✅ A) 1 only · 88% confident"
    assert reply.embeds[0].description.startswith("1\\. The bridge is an arch.\n2\\. The bridge opened")
    assert fields(reply) == [
        ("✅ 1 · True", "The bridge is an arch.\n> It is an arch."),
        ("❌ 2 · False", "The bridge opened in **~~1931~~**.\n> It opened to traffic in **__1932__**."),
    ]


async def test_an_unshown_link_is_admitted(show):
    reply = await show(replace(COMPOSITE, sure=False, link_unshown=True))
    assert title(reply) == "❓ Not sure"
    assert "**" not in reply.embeds[0].description
    assert "does not show whether one explains the other" in text(reply)


async def test_an_essay_is_marked_and_corrected(school, show):
    reply = await show(ESSAY)
    assert title(reply) == "❌ False: 2 · True: 1 · Not enough evidence: 1 · Not judged: 1"
    assert reply.embeds[0].description == (
        "The bridge is an arch. ✅ It opened in **~~1931~~** **__1932__**. ❌ I like it. "
        "**~~The bridge is red.~~** ❌ The bridge hums. ❓"
    )
    assert [value for _, value in fields(reply)] == [
        "The bridge opened in **~~1931~~**.\n> It opened to traffic in **__1932__**.",
        "The bridge is red.\n> It is grey.",
    ]
    await school.ben.click(reply, label="Quote for every sentence")
    assert fields(reply)[0] == (
        "✅ True · 93% confident · check 2",
        "The bridge is an arch.\n> It is an arch.",
    )


async def test_a_long_essay_has_pages_that_turn_after_a_restart(world, school, show):
    reply = await show(essay(*(verdict(f"It has {number} towers.") for number in range(25))), private=True)
    await world.restart()
    read = text(reply)
    while "Next page" in buttons(reply):
        await school.ann.click(reply, label="Next page")
        read += text(reply)
    assert (title(reply), buttons(reply)) == ("❌ False: 25 (3/3)", ["Previous page"])
    assert re.findall(r"~~It has (\d+)", read) == [str(number) for number in range(25)]


async def test_a_servers_correction_holds_inside_an_essay_and_not_for_every_it(school, show):
    await school.vote(await show(FALSE), "✅", school.ben, school.cho, school.dev)
    reply = await show(ESSAY)
    assert "It opened in 1931. ✅" in text(reply)
    assert "Corrected by a majority" in fields(reply)[0][1]

    other = replace(ESSAY.sentences[1].verdict, read_as="The tunnel opened in 1931.")
    assert title(await show(essay(other))) == "❌ False: 1"


@pytest.mark.parametrize(
    "result",
    [
        replace(SHORT, evidence=(NOTED,), dissent=replace(SHORT, answer_text="1933")),
        replace(COMPOSITE, dissent=replace(COMPOSITE, answer=1)),
        replace(COMPOSITE, parts=(Component("1", replace(TRUE, evidence=(NOTED,), dissent=FALSE)),)),
        essay(replace(TRUE, evidence=(NOTED,), dissent=FALSE)),
    ],
)
async def test_every_kind_has_its_notices_and_its_credit(school, show, result):
    shown = text(await show(replace(result, outage=True)))
    assert "Wikipedia could not be reached" in shown
    assert "disagrees with the notes" in shown or "Without your notes" in shown
    assert "Text from Wikipedia, CC BY-SA." in shown
    assert "Wikipedia was down" in text(await school.use(school.ann, "history"))


async def test_each_kind_makes_cards_and_an_essay_one_for_each_decided_sentence(world, school, show):
    for result in (SHORT, COMPOSITE, ESSAY):
        await show(result)
    assert {front[:26]: back for front, back in cards(world, await school.use(school.ann, "export"))} == {
        SHORT.question: "1932 (91%)",
        "1. The bridge is an arch.\n": "A) 1 only (88%)",
        TRUE.statement: "True (93%)",
        STATEMENT: "False (93%)",
        "The bridge is red.": "False (93%)",
    }


async def test_each_kind_has_one_line_of_history_and_is_forgotten(world, school, show):
    for result in (SHORT, COMPOSITE, ESSAY):
        await show(result)
    listed = (await school.use(school.ann, "history")).embeds[0].description
    assert [line.split("**")[1] for line in listed.split("\n")] == [result_name(ESSAY), "A) 1 only", "1932"]

    await school.ann.click(forgotten := await school.use(school.ann, "forget"), label="Delete my data")
    assert "checks (3)" in text(forgotten)
    assert world.sql("SELECT * FROM checks") == []


async def test_an_essay_expires_with_its_sentences(world, show):
    await show(ESSAY)
    world.sql("UPDATE checks SET created = 0 WHERE essay IS NULL")
    await world.bot.log.erase.older_than(365)
    assert world.sql("SELECT * FROM checks") == []


@pytest.mark.parametrize(("result", "answer"), [(SHORT, "1932"), (ORDER, "Both → 1 only → 2 only")])
@pytest.mark.parametrize(("grade", "score"), [("I knew it", "1 of 1"), ("I missed it", "0 of 1")])
async def test_an_answer_that_no_button_gives_is_a_flashcard(school, show, result, answer, grade, score):
    await show(result)
    quiz = await school.use(school.ann, "quiz")
    assert (answer in text(quiz), buttons(quiz)) == (False, ["Show the answer"])
    await school.ann.click(quiz, label="Show the answer")
    assert answer in title(quiz)
    await school.ann.click(quiz, label=grade)
    assert f"Score: {score}." in quiz.content


@pytest.mark.parametrize(("letter", "score"), [("A", "1 of 1"), ("B", "0 of 1")])
async def test_a_question_with_options_is_asked_with_them(school, show, letter, score):
    await show(COMPOSITE)
    quiz = await school.use(school.ann, "quiz")
    assert ("**" in text(quiz), quiz.embeds[0].fields, buttons(quiz)) == (False, [], ["A", "B", "C"])
    await school.ann.click(quiz, label=letter)
    assert f"Score: {score}." in quiz.content


async def test_an_essay_is_quizzed_by_its_decided_sentences_as_they_were_read(school, show):
    await show(ESSAY)
    quiz, asked = await school.use(school.ann, "quiz"), set()
    assert title(quiz) == "True or false? 1 of 3"
    for _ in range(3):
        asked.add(quiz.embeds[0].description)
        await school.ann.click(quiz, label="True")
        await school.ann.click(quiz, label=buttons(quiz)[0])
    assert asked == {TRUE.statement, STATEMENT, "The bridge is red."}


async def test_a_sheets_question_is_not_asked_if_its_key_differs(world, school):
    log = world.bot.log
    asker = Asker(log.person(school.ann.id), school.guild.id)
    rows = {SHORT: Label.REFUTED, replace(SHORT, question="Which year?"): Label.SUPPORTED}
    keys = {await log.record(each, InputKind.SHEET, asker): key for each, key in rows.items()}
    keys[await log.record(essay(TRUE), InputKind.SHEET, asker)] = None
    await log.sheets.add(asker, None, "paper.txt", "csv", b"", keys)

    quiz = await log.quizzes.require(await log.quizzes.start(asker, sheet=1), asker.person)
    assert {each.check_id for each in quiz.questions} == {2, 4}


TEXTS = st.builds(
    lambda filler, times: filler * times, st.sampled_from(["*", "a ", "語", "@\n#"]), st.integers(9, 700)
)
EVIDENCE = st.builds(Evidence, TEXTS, TEXTS, st.just(QUOTED.url), st.sampled_from(Origin), section=TEXTS)
VERDICTS = st.builds(
    verdict,
    TEXTS,
    label=st.sampled_from(Label),
    evidence=st.tuples(EVIDENCE, EVIDENCE, EVIDENCE),
    correction=st.none() | st.just(Correction((0, 700), (0, 700))),
    dissent=st.none() | st.builds(verdict, evidence=st.tuples(EVIDENCE)),
)
WORST = {"judge": "nak", "outage": True}


def assert_fits_as_text(embed):
    assert len(embed) <= 6000
    assert len(embed.title) <= 256
    assert 0 < len(embed.description) <= 4096
    assert len(embed.fields) <= 25
    assert all(len(field.name) <= 256 and 0 < len(field.value) <= 1024 for field in embed.fields)
    assert not re.search(r"(?<!\\)@", str([embed.title, embed.description, *(f.value for f in embed.fields)]))


@given(st.lists(VERDICTS | TEXTS, min_size=1, max_size=14), st.booleans())
def test_every_page_of_any_essay_fits(sentences, overruled):
    def logged(result, settlement=None, sentences=()):
        return Check(
            10**9, datetime.now(UTC), InputKind.COMMAND, Asker(), result, False, settlement, None, sentences
        )

    whole = essay(*sentences, **WORST)
    settlement = Settlement(Label.SUPPORTED, Authority.MAJORITY) if overruled else None
    check = logged(whole, sentences=tuple(logged(each, settlement) for each in claims(whole)))
    for embed in essay_embeds(check, quote_all=True):
        assert_fits_as_text(embed)


@given(
    VERDICTS, st.integers(0, 30), TEXTS, st.booleans(), st.sampled_from([Form.ONE, Form.SEVERAL, Form.ORDER])
)
def test_any_answer_fits(part, parts, words, sure, form):
    common = {"question": words * 3, "sure": sure, "evidence": part.evidence, **WORST}
    short = replace(SHORT, answer_text=words, **common)
    assert_fits_as_text(answer_embed(replace(short, dissent=short), 10**9))
    answer = replace(COMPOSITE, options=(words,) * 10, form=form, answers=tuple(range(10)), **common)
    assert len(question_text(answer, reveal=False)) <= 4096
    assert_fits_as_text(
        answer_embed(replace(answer, dissent=answer, parts=(Component(words, part),) * parts), 10**9)
    )
