"""`data/library-format-1.sqlite.xz` was written by the release that had format 1, and is never remade."""

import asyncio
import lzma
import sqlite3
import unicodedata
import zlib
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest

from engine import languages
from engine.article import Article
from engine.sources.library import indexing, migration, schema

EXTRAS = {"en": "spacy", "ja": "ja_ginza", "zh": "opencc"}


def language_of(code):
    if not find_spec(EXTRAS[code]):
        pytest.skip(f"The {code} extra is not installed.")
    return languages.load(code)


@pytest.fixture
def old(library):
    library.path.parent.mkdir()
    packed = Path(__file__).with_name("data") / "library-format-1.sqlite.xz"
    library.path.write_bytes(lzma.decompress(packed.read_bytes()))
    return library


def run(library, statement):
    with closing(sqlite3.connect(library.path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


async def test_format_1_opens_whole(old, en):
    assert run(old, "PRAGMA user_version") == [(1,)]
    (lead,) = await old.named(["donau"], en)
    assert await old.whole(lead, en) == Article(
        "Danube",
        "The Danube is a river.\n== Fish ==\nSturgeon spawn in it.",
        url="https://wiki.example/Danube",
        revision=7,
        aliases=("Donau",),
        infobox=(("Mouth", "Black Sea"),),
    )
    assert (
        await old.search("Sturgeons reach the Black Sea", en)
        == [lead]
        == await old.named(["Danube fish"], en)
    )
    assert [each.text for each in await old.named(["kurt godel"], en)] == ["He was born in Brno."]
    assert run(old, "PRAGMA user_version") == [(schema.FORMAT,)]
    assert {each.name for each in old.collections()} == {"course", "mills.md", "mixed", "wiki"}


async def test_the_parts_of_long_notes_become_one_file_again(old, en):
    (passage,) = await old.notes("axolotl", en)
    assert (passage.title, passage.text) == ("mills.md", "== Mills ==\nAxolotls lived in the last millpond.")
    (text,) = (text for text in old.texts("en") if "Axolotls" in text)
    assert [line.split()[1] for line in text.split("\n")] == ["Mills", *map(str, range(300)), "lived"]


@pytest.mark.parametrize(("code", "title"), [("ja", "琵琶湖"), ("zh", "长江")])
async def test_each_language_is_indexed_when_it_is_first_read(old, en, code, title):
    await old.search("river", en)
    assert [each.title for each in await old.search(title, language_of(code))] == [title]


async def test_exercises_that_were_already_imported_are_set_aside(old, en):
    found = await old.notes("Apollo Calgary Alberta Aristotle Kell Orley north freezes mouths", en)
    assert {each.text.split("\n")[-1] for each in found} == {
        "Apollo 11 was the first crewed landing. Apollo 11 landed on the Moon in July 1969.",
        "Edmonton is the capital of Alberta.",
        "The Tamber rises in the Kell Hills.",
        "Fact: Orley Bridge was built in 1764.",
    }


async def test_a_note_that_was_given_its_folders_language_gets_its_own(old):
    assert [each.title for each in await old.notes("ゾルビア", language_of("ja"))] == ["c.txt"]
    assert [(c.language, c.articles) for c in old.collections() if c.name == "mixed"] == [
        ("en", 2),
        ("ja", 1),
    ]


async def test_notes_are_never_found_as_articles(old, en):
    assert await old.search("axolotl", en) == await old.named(["mills.md"], en) == []
    run(old, "UPDATE articles SET origin = 'notes' WHERE title = 'Danube'")
    assert await old.search("sturgeon", en) == await old.named(["Danube"], en) == []


async def test_an_old_library_takes_imports_and_removals(old, en):
    assert old.remove("course")
    old.replace("new", [Article("Rhine", "A river.")], en)
    assert {each.title for each in await old.search("Apollo Rhine sturgeon", en)} == {"Danube", "Rhine"}


async def test_a_new_format_derives_terms_and_names_again(old, en, monkeypatch):
    before = await old.notes("Edmonton", en), await old.search("sturgeon", en), await old.named(["Donau"], en)
    fold, terms = type(en).fold, type(en).terms
    monkeypatch.setattr(type(en), "fold", lambda self, text: fold(text)[::-1])
    monkeypatch.setattr(type(en), "terms", lambda self, text: [each[::-1] for each in terms(text)])
    assert await old.notes("Edmonton", en) == []
    for module in (schema, migration, migration.storage):
        monkeypatch.setattr(module, "FORMAT", module.FORMAT + 1)
    after = await old.notes("Edmonton", en), await old.search("sturgeon", en), await old.named(["Donau"], en)
    assert all(after)
    assert after == before


async def test_an_interrupted_migration_leaves_the_old_format(old, en, monkeypatch):
    before = run(old, "SELECT * FROM articles")
    with monkeypatch.context() as broken:
        broken.setattr(indexing, "compact", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await old.search("sturgeon", en)
    assert (run(old, "PRAGMA user_version"), run(old, "SELECT * FROM articles")) == ([(1,)], before)
    assert await old.search("sturgeon", en)


async def test_readers_that_come_together_all_see_the_migrated_library(old, en):
    found = await asyncio.gather(*(old.notes("axolotl", en) for _ in range(8)))
    assert [len(each) for each in found] == [1] * 8
    assert run(old, "SELECT count(*) FROM passages WHERE text LIKE '%Axolotl%'") == [(1,)]


WORDS = """
a about above after again against all almost also although always am among an and another any are as
at be because been before being below between both but by can cannot could did do does doing done down during
each either ever every few first for from had has have having he her here hers herself him himself his how
however I if in into is it its itself just last least less like many may me might more most much must my near
neither never no nor not now of off often on once one only onto or other our out over own per same several
shall she should since so some still such than that the their theirs them themselves then there these they
this those though three through thus to too two under until up upon US very via was we were what when where
whether which while who whom whose why will with within without would yes yet you your aren't can't didn't
isn't won't running generously studies nationalization mice born wrote largest colour centre organise
O'Brien's U.S.A. e.g. well-known 1,234.5 3.14 1990s 21st 71% $5 −40°C H₂O CO2 10²³ ½ Gödel Straße naïve ﬁre
鎌倉幕府は1192年に源頼朝が開いた。ヴェルサイユ条約、コンピューター・ウイルス、三ヶ月、國學、ﾃﾚﾋﾞ、第２次世界大戦、人々。
长江是中国最长的河流，於1949年10月1日成立了。臺灣著名的乾隆皇帝，三千五百公里，马克思·韦伯。"""
# Every letter of Unicode 3.2, on which all versions of Python agree.
LETTERS = "".join(
    each for each in map(chr, range(0x10000)) if unicodedata.ucd_3_2_0.category(each)[0] in "LNPS"
)
FINGERPRINTS = {3: {"en": 254718564, "ja": 3098725842, "zh": 877667252}}


@pytest.mark.parametrize("code", EXTRAS)
def test_terms_and_folding_change_only_with_the_format(code):
    """If this fails, raise `schema.FORMAT` and add a line for it. Never edit a released format's."""
    language = language_of(code)
    found = [(language.fold(text), language.terms(text)) for text in (WORDS, LETTERS)]
    assert zlib.crc32(ascii(found).encode()) == FINGERPRINTS[schema.FORMAT][code]
