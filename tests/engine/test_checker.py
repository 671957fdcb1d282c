import asyncio
import csv
import json
from pathlib import Path

import pytest

from bot.chat.embeds import answer_embed
from bot.presentation import remarks
from bot.sheets.reports.records import of_result
from engine import Checker, Label, Settings, languages
from engine.article import Article, Origin
from engine.errors import SetupError, SourceError, StatementError
from engine.sources.library import library_in
from tests.mediawiki import Reply, mediawiki, scripted

with (Path(__file__).parents[2] / "benchmarks/data/traps.tsv").open(encoding="utf-8", newline="") as file:
    TRAPS = list(csv.DictReader(file, delimiter="\t"))

VELDEN = Article(
    "Velden",
    "Velden is a port town in Denmark. It was founded in 1821 by Marta Oss.\n"
    "== Lighthouse ==\nIts lighthouse is 31 metres tall.",
)


def shelve(home, *articles, scope=None, language="en"):
    library_in(home, scope).replace("test", articles, languages.load(language))


def wiki_at(url):
    return Settings(wikipedia={"api_url": url, "contact": "tests@example.org", "deadline_seconds": 12})


def marked(verdict):
    wrong, right = verdict.correction.wrong, verdict.correction.right
    return verdict.statement[slice(*wrong)], verdict.evidence[0].text[slice(*right)]


async def test_no_trap_is_answered_wrongly_and_nearly_all_covered_ones_are_answered(sample_home):
    truths = {"true": Label.SUPPORTED, "false": Label.REFUTED}
    async with Checker(source="sample") as checker:
        said = [(trap, (await checker.check(trap["statement"])).label) for trap in TRAPS]
    assert [
        trap for trap, label in said if label not in (truths[trap["truth"]], Label.NOT_ENOUGH_EVIDENCE)
    ] == []
    covered = [label for trap, label in said if trap["covered"] == "yes"]
    assert covered.count(Label.NOT_ENOUGH_EVIDENCE) <= 0.05 * len(covered)


async def test_a_false_date_is_marked_against_the_true_one(sample_home):
    async with Checker(source="sample") as checker:
        verdict = await checker.check("3) True or false: Apollo 11 landed on the Moon in 1968")
    assert verdict.label is Label.REFUTED
    assert "July 20, 1969" in verdict.evidence[0].text
    assert marked(verdict) == ("1968", "1969")
    assert verdict.evidence[0].origin is Origin.SAMPLE


@pytest.mark.parametrize(
    ("statement", "label"),
    [
        ("Velden was founded in the 19th century.", Label.SUPPORTED),
        ("Velden was founded in the 1830s.", Label.REFUTED),
        ("Velden was founded before 1800.", Label.REFUTED),
        ("Velden's lighthouse is more than 90 feet tall.", Label.SUPPORTED),
        ("Velden's lighthouse is more than 120 feet tall.", Label.REFUTED),
        ("Velden has a famous cheese market.", Label.NOT_ENOUGH_EVIDENCE),
        ("Marta Lund was born in Riga.", Label.NOT_ENOUGH_EVIDENCE),
    ],
)
async def test_numbers_are_computed_and_silence_is_not_denial(home, statement, label):
    shelve(home, VELDEN)
    async with Checker(source="library") as checker:
        assert (await checker.check(statement)).label is label


async def test_one_false_clause_makes_a_statement_false_and_is_shown(home):
    shelve(home, VELDEN)
    async with Checker(source="library") as checker:
        verdict = await checker.check("Velden is a port town and was founded in 1921.")
    assert verdict.label is Label.REFUTED
    assert [part.label for part in verdict.parts] == [Label.SUPPORTED, Label.REFUTED]
    assert marked(verdict) == ("1921", "1821")


@pytest.mark.parametrize("judge", ["svm", "nak", "lwf"])
async def test_with_no_article_every_judge_says_not_enough_evidence(judge):
    async with Checker(source="library", judge=judge) as checker:
        verdict = await checker.check("Velden is a port town.")
    assert (verdict.label, verdict.evidence, verdict.judge) == (Label.NOT_ENOUGH_EVIDENCE, (), judge)


async def test_a_pair_needs_no_named_subject():
    async with Checker(source="library") as checker:
        same = await checker.entail("The bridge opened in 1932.", "The bridge opened in 1932.")
        other = await checker.entail("The bridge opened in 1932.", "The bridge opened in 1942.")
    assert (same.label, other.label) == (Label.SUPPORTED, Label.REFUTED)


async def test_an_outage_is_an_error_unless_the_library_settles_the_statement(home):
    shelve(home, VELDEN)
    with scripted(Reply({"error": {"code": "readonly", "info": "The wiki is down"}})) as server:
        async with Checker(settings=wiki_at(server.api_url)) as checker:
            assert (await checker.check("Velden is a town in Denmark.")).label is Label.SUPPORTED
            with pytest.raises(SourceError, match="The wiki is down"):
                await checker.check("Velden has a famous cheese market.")
            with pytest.raises(SourceError, match="The wiki is down"):
                await checker.choose("What is sold in Velden?", ["cheese", "wool"])


async def test_requests_keep_to_the_budget_and_a_repeat_makes_none():
    names = ["Velden", "Marta Oss", "Denmark", "Harbour", "Cheese", "Market", "Wool"]
    text = "Cheese is sold in Denmark.\n\nVelden has a harbour.\n\nMarta Oss painted a market."
    pages = {name: f"'''{name}''' is a page. {text}\n== More ==\nLittle is recorded." for name in names}
    statement = "Marta Oss sold cheese at the Velden harbour market in Denmark."
    with mediawiki(pages) as wiki:
        before = wiki.requests
        async with Checker("wikipedia", settings=wiki_at(wiki.api_url)) as checker:
            assert (await checker.check(statement)).label is Label.NOT_ENOUGH_EVIDENCE
            requests, pages_read = wiki.requests, wiki.pages
            assert requests - before <= 3
            assert pages_read == 6
            await checker.check(statement)
            assert (wiki.requests, wiki.pages) == (requests, pages_read)
            await checker.choose("What is sold in Velden?", ["cheese", "wool", "salt", "tin"])
            assert wiki.requests - requests <= 1 + 2 * 4


async def test_notes_outrank_the_encyclopedia_for_their_own_scope_alone(home):
    shelve(home, VELDEN)
    shelve(home, Article("week3.md", "Velden was founded in 1830.", Origin.NOTES), scope="class-a")
    async with Checker(source="library") as checker:
        theirs, others = await asyncio.gather(
            *(checker.check("Velden was founded in 1830.", notes=scope) for scope in ("class-a", "class-b"))
        )
    assert (theirs.label, theirs.evidence[0].article) == (Label.SUPPORTED, "week3.md")
    assert (theirs.dissent.label, theirs.dissent.evidence[0].article) == (Label.REFUTED, "Velden")
    assert (others.label, others.dissent) == (Label.REFUTED, None)


async def test_notes_outrank_the_encyclopedia_in_a_question_and_both_are_shown(home):
    shelve(home, VELDEN)
    shelve(home, Article("week3.md", "Velden was founded in 1830.", Origin.NOTES), scope="class-a")
    async with Checker(source="library") as checker:
        answer = await checker.choose("When was Velden founded?", ["1821", "1830", "1901"], notes="class-a")
    assert (answer.answer, answer.sure, answer.evidence[0].article) == (1, True, "week3.md")
    assert (answer.dissent.answer, answer.dissent.evidence[0].article) == (0, "Velden")
    assert of_result(answer, 1)["dissent"]["answer"] == 0
    assert "Without your notes: A) 1821." in remarks(answer)
    assert answer_embed(answer, 1).fields[-1].name.endswith("1821")


async def test_a_hypothesis_with_no_word_to_look_for_is_not_shown():
    async with Checker(source="library") as checker:
        assert (await checker.entail("李白是唐朝詩人。", "是的。")).label is Label.NOT_ENOUGH_EVIDENCE


async def test_a_heading_in_notes_is_the_subject_of_what_stands_under_it(home):
    text = "== Velden ==\nFounded in 1821.\n== Ostby ==\nFounded in 1905."
    shelve(home, Article("towns.md", text, Origin.NOTES))
    async with Checker(source="library") as checker:
        verdict = await checker.check("Ostby was founded in 1821.")
    assert (verdict.label, verdict.evidence[0].section) == (Label.REFUTED, "Ostby")


async def test_an_infobox_date_does_not_prove_a_claim_about_a_place(sample_home):
    async with Checker(source="sample") as checker:
        assert (await checker.check("Apollo 8 landed on the Moon.")).label is not Label.SUPPORTED


async def test_a_correction_comes_from_the_sentence_that_really_conflicts(sample_home):
    async with Checker(source="sample") as checker:
        assert marked(await checker.check("Alberta became a province in 1915.")) == ("1915", "1905")


async def test_questions_are_answered_with_their_evidence(home):
    shelve(home, VELDEN)
    async with Checker(source="library") as checker:
        founded = await checker.choose("When was Velden founded?", ["1721", "1821", "1921"])
        unknown = await checker.choose("Who is the mayor of Velden?", ["Ada Brandt", "Oskar Lund"])
    assert (founded.answer, founded.sure) == (1, True)
    assert "1821" in founded.evidence[0].text
    assert not unknown.sure


async def test_japanese_is_checked_with_era_years(home):
    text = "青葉港（あおばこう）は、宮城県にある港である。青葉港は大正13年に開港した。"
    shelve(home, Article("青葉港", text), language="ja")
    async with Checker(source="library") as checker:
        true, false = [await checker.check(f"青葉港は{year}年に開港した。") for year in (1924, 1934)]
    assert (true.language, true.label, false.label) == ("ja", Label.SUPPORTED, Label.REFUTED)


async def test_a_japanese_statement_with_a_relatives_name_is_false_by_the_sentence_with_the_right_one(home):
    text = (
        "青葉港は宮城県にある港である。1924年に伊達政一が防波堤を建設した。伊達政二は漁業組合の会長を務めた。"
    )
    shelve(home, Article("青葉港", text), language="ja")
    async with Checker(source="library") as checker:
        verdict = await checker.check("青葉港の防波堤を建設した人は伊達政二である。")
    assert verdict.label is Label.REFUTED
    assert "伊達政一" in verdict.evidence[0].text


async def test_a_year_before_christ_does_not_prove_the_same_year_after(home):
    shelve(
        home, Article("青葉王", "青葉王は伝説上の王である。青葉王は紀元前660年に即位した。"), language="ja"
    )
    async with Checker(source="library") as checker:
        assert (await checker.check("青葉王は660年に即位した。")).label is not Label.SUPPORTED


async def test_chinese_finds_the_other_script_and_quotes_in_the_askers(home):
    shelve(home, Article("青葉橋", "青葉橋是臺灣的一座鐵路橋，於1924年通車。"), language="zh")
    async with Checker(source="library") as checker:
        verdict = await checker.check("青叶桥是一座铁路桥。")
    assert (verdict.language, verdict.label) == ("zh", Label.SUPPORTED)
    assert verdict.evidence[0].text.startswith("青叶桥是台湾的一座铁路桥")


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (" ", "nothing to check"),
        ("a " * 300, "limit is 500"),
        ("Москва — столица России.", "does not look like"),
    ],
)
async def test_what_cannot_be_checked_is_refused(statement, message):
    async with Checker(source="library") as checker:
        with pytest.raises(StatementError, match=message):
            await checker.check(statement)


def test_an_unknown_source_or_judge_is_named():
    with pytest.raises(SetupError, match="'web': choose one of auto"):
        Checker(source="web")


async def test_a_row_holds_every_judges_features_and_no_text(home):
    shelve(home, VELDEN)
    async with Checker(source="library") as checker:
        row = await checker.measure("Velden is a port town.", Label.SUPPORTED)
        live = checker.judges.live("en")
    assert row.provenance == live.provenance
    assert all(set(live[name].features) <= set(row.features[name]) for name in ("svm", "nak", "lwf"))
    assert "velden" not in json.dumps(row.to_json()).casefold()
