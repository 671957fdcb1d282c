import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec

import pytest

from engine import languages
from engine.article import Article, Redirect, split_lead
from engine.errors import SourceError
from engine.sources.library import library_in, search, storage
from engine.sources.source import MOST_TITLES

ARTICLES = [
    Redirect("The Danube", "Danube"),
    Redirect("Danube fish", "Danube", to_section=True),
    Redirect("Lost", "Nowhere"),
    Article(
        "Danube",
        "The Danube is a river.\n== Fish ==\nSturgeon spawn in it.",
        infobox=(("Mouth", "Black Sea"),),
    ),
    Article("Vienna", "Vienna is a city on the Danube river."),
    Article("Arthur Schopenhauer", "He was a philosopher."),
    Article("Recovery (album)", "An album."),
    Article("Recovery", "Getting well."),
    Article("Kurt Gödel", "A logician."),
]


def titles(articles):
    return [article.title for article in articles]


@pytest.fixture
def stocked(library, en):
    library.replace("first", ARTICLES, en)
    return library


@pytest.mark.parametrize(
    ("statement", "title"),
    [
        ("The Danube is a volcano in Peru.", "Danube"),
        ("Vienna lies on the Thames river.", "Vienna"),
        ("Sturgeons spawned there.", "Danube"),
        ("Schopenhaur played football.", "Arthur Schopenhauer"),
        ('"Vienna" NEAR( OR * -\0 title:', "Vienna"),
    ],
)
async def test_search_puts_the_right_article_first(stocked, en, statement, title):
    assert titles(await stocked.search(statement, en))[0] == title


async def test_search_leaves_out_common_terms_first(stocked, en, monkeypatch):
    monkeypatch.setattr(search, "MOST_POSTINGS", 2)
    assert titles(await stocked.search("river philosopher", en)) == ["Arthur Schopenhauer"]


async def test_named_gives_exact_titles_before_qualified_ones(stocked, en):
    found = await stocked.named(["RECOVERY", "kurt godel", "Lost", "danube fish", "the danube"], en)
    assert titles(found) == ["Recovery", "Kurt Gödel", "Danube", "Recovery (album)"]


async def test_named_is_bounded(library, en):
    library.replace("many", [Article(f"Mars ({number})", "Text.") for number in range(30)], en)
    assert len(await library.named(["Mars"], en)) == MOST_TITLES


async def test_a_lead_carries_its_infobox_and_aliases_and_grows_whole(stocked, en):
    (lead,) = await stocked.named(["Danube"], en)
    assert (lead.text, lead.whole, lead.aliases) == ("The Danube is a river.", False, ("The Danube",))
    whole = await stocked.whole(lead, en)
    assert (whole.text, whole.whole, whole.infobox) == (ARTICLES[3].text, True, ARTICLES[3].infobox)


def test_a_text_without_headings_leads_with_its_first_paragraphs():
    lead, rest = split_lead("\n".join(["x" * 900] * 5))
    assert (lead.count("\n"), rest.count("\n")) == (2, 1)


async def test_importing_again_replaces_that_collection_alone(stocked, en):
    stocked.replace("second", [Article("Danube", "A waltz.\n== Key ==\nD major.")], en)
    wholes = [await stocked.whole(lead, en) for lead in await stocked.named(["Danube"], en)]
    assert [whole.text.split()[-1] for whole in wholes] == ["it.", "major."]
    assert stocked.replace("first", [Article("Rhine", "A river.")], en).replaced
    assert titles(await stocked.search("Vienna river", en)) == ["Rhine"]
    assert [(each.name, each.articles) for each in stocked.collections()] == [("first", 1), ("second", 1)]
    assert (stocked.remove("first"), stocked.remove("first")) == (True, False)
    assert list(stocked.texts("en")) == ["A waltz.\n== Key ==\nD major."]


async def test_a_repeated_title_is_reported(library, en):
    imported = library.replace("twice", [Article("Ice", "Early."), Article("Ice", "Late.")], en)
    assert (imported.articles, len(imported.skipped)) == (1, 1)
    assert await library.search("early", en) == []


def test_readers_see_the_old_articles_during_an_import_and_after_its_failure(stocked, en, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_SECONDS", 0)
    before = list(stocked.texts("en"))

    def entries():
        yield Article("Rhine", "A river.")
        assert list(stocked.texts("en")) == before
        with pytest.raises(SourceError, match="Another import"):
            stocked.remove("first")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stocked.replace("first", entries(), en)
    assert list(stocked.texts("en")) == before


async def test_a_killed_import_loses_nothing(stocked, en, home):
    script = f"""
import os, pathlib
from engine import languages
from engine import languages
from engine.article import Article
from engine.sources.library import library_in
from engine.sources.sample import sample_library
def entries():
    yield from (Article(str(number), "word " * 20_000) for number in range(30))
    os._exit(9)
library_in(pathlib.Path({str(home)!r})).replace("first", entries(), languages.load("en"))
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9  # noqa: ASYNC221
    assert titles(await stocked.search("Vienna word", en)) == ["Vienna"]


async def test_reading_creates_nothing(library, en):
    assert await library.search("ice", en) == await library.named(["Ice"], en) == library.collections() == []
    assert not library.path.exists()


def test_a_newer_or_damaged_file_is_an_error(stocked):
    with closing(sqlite3.connect(stocked.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(SourceError, match="newer examcheck"):
        stocked.collections()
    stocked.path.write_text("not a database " * 100)
    with pytest.raises(SourceError, match="Cannot use the library"):
        stocked.collections()


async def test_a_scope_is_seen_by_itself_alone_and_is_deleted_whole(home, en):
    notes = library_in(home, "../server-1")
    notes.replace("notes", ARTICLES, en)
    assert notes.path.parent == home / "notes"
    for other in (None, "server-1", "server-2"):
        assert await library_in(home, other).search("Vienna", en) == []
    notes.delete()
    assert list(notes.path.parent.iterdir()) == []


@pytest.mark.parametrize(
    ("code", "extra", "articles", "statement"),
    [
        (
            "ja",
            "ja_ginza",
            {"富士山": "富士山は火山である。", "琵琶湖": "琵琶湖は滋賀県の湖。"},
            "琵琶湖は海である。",
        ),
        ("zh", "opencc", {"泰山": "泰山位于山东。", "长江": "长江流入东海。"}, "長江流入黃海。"),
    ],
)
async def test_search_needs_no_spaces_and_keeps_languages_apart(
    library, en, code, extra, articles, statement
):
    if not find_spec(extra):
        pytest.skip(f"The {code} extra is not installed.")
    language = languages.load(code)
    library.replace("wiki", [Article(*each) for each in articles.items()], language)
    assert titles(await library.search(statement, language))[0] == list(articles)[1]
    assert await library.named(list(articles), en) == []
