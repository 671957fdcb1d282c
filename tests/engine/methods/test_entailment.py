import json
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import pytest

from engine import Checker, Label, languages
from engine.article import Article, Origin
from engine.features.version import FEATURE_VERSION
from engine.job import Job
from engine.methods import METHODS, Examiner
from engine.models.neural import Networks
from engine.sources.importing import import_path
from engine.sources.library import library_in
from engine.statement import read_statement

CASES = Path(__file__).with_name("cases")
FINGERPRINTS = {3: "c0a78282629a"}
ARTICLES = {
    "Velden was founded by Ada Brandt before 1800.": (
        Article(
            "Velden",
            "Velden is a port. It was founded in 1821 by Marta Oss.\n== Trade ==\n"
            + " ".join(f"Velden founded {number} markets." for number in range(20)),
            infobox=(("Founded", "1821"),),
        ),
        Article("Ada Brandt", "Ada Brandt (1770–1840) was a painter. She did not visit Velden."),
    ),
    "青葉港は1934年に開港した。": (Article("青葉港", "青葉港は宮城県の港である。大正13年に開港した。"),),
    "青叶桥是一座公路桥。": (Article("青葉橋", "青葉橋是臺灣的一座鐵路橋。它於1924年通車。"),),
}


class Hashing(Networks):
    """Gives other numbers for any other text, and the same ones on every processor."""

    def logits(self, model, first, second, threads):
        return [crc32(f"{place} {model} {first} {second}".encode()) % 7 for place in range(3)]


def rows(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def test_features_do_not_change_without_their_version():
    measured = [
        {name: round(value, 2) + 0.0 for name, value in finding.features.items()}
        for statement, articles in ARTICLES.items()
        for judge in METHODS
        for finding in Examiner(Hashing(1))(Job(judge, read_statement(statement), articles))
    ]
    fingerprint = sha256(json.dumps(measured, sort_keys=True).encode()).hexdigest()[:12]
    assert FINGERPRINTS.get(FEATURE_VERSION) == fingerprint, "Raise the version, and rebuild the judges."


@pytest.mark.parametrize("pair", rows("pairs.jsonl"), ids=lambda pair: pair["hypothesis"])
async def test_a_changed_symbol_formula_or_range_is_never_true(pair):
    async with Checker(source="library") as checker:
        assert (await checker.entail(pair["text"], pair["hypothesis"])).label is not Label.SUPPORTED


async def test_a_teachers_notes_settle_statements_and_none_wrongly(home):
    import_path(library_in(home), CASES / "wexcombe")
    async with Checker(source="notes") as checker:
        said = [(row, (await checker.check(row["statement"])).label) for row in rows("missed-in-notes.jsonl")]
    assert [row for row, label in said if label not in (row["label"], Label.NOT_ENOUGH_EVIDENCE)] == []
    assert sum(label == row["label"] for row, label in said) >= 4


@pytest.mark.parametrize(
    ("statement", "title", "text"),
    [
        ("Alex Haley was born in 1921.", "Bill Haley", "Bill Haley (born July 6, 1925) was a singer."),
        ("Apollo 17 was launched in 1972.", "Apollo 11", "Apollo 11 was a flight. It was launched in 1969."),
        ("Henry VII had one wife.", "Henry VIII", "Henry VIII was King of England. He had six wives."),
    ],
)
async def test_a_namesake_refutes_nothing(home, statement, title, text):
    library_in(home).replace("test", [Article(title, text)], languages.load("en"))
    async with Checker(source="library") as checker:
        assert (await checker.check(statement)).label is Label.NOT_ENOUGH_EVIDENCE


async def test_notes_that_name_the_subject_are_not_displaced_by_a_namesake(home):
    entries = [
        Article("town.md", "The canal was dug by hand, and opened to great cheers.", Origin.NOTES),
        Article("Ostby Canal", "The Ostby Canal is a waterway. The canal opened in 1914."),
    ]
    library_in(home).replace("test", entries, languages.load("en"))
    async with Checker(source="library") as checker:
        verdict = await checker.check("The canal opened in 1820.")
    assert (verdict.label, verdict.evidence[0].article) == (Label.NOT_ENOUGH_EVIDENCE, "town.md")


@pytest.mark.parametrize(
    ("statement", "label"),
    [
        ("Ada Brandt employed 75 weavers.", Label.SUPPORTED),
        ("Ada Brandt employed 20 weavers.", Label.REFUTED),
    ],
)
async def test_a_pronoun_in_notes_is_read_with_its_name_two_sentences_back(home, statement, label):
    text = "The mill was built by Ada Brandt. It had a water wheel.\n\nShe employed 75 weavers."
    library_in(home).replace("test", [Article("mill.md", text, Origin.NOTES)], languages.load("en"))
    async with Checker(source="notes") as checker:
        assert (await checker.check(statement)).label is label


async def test_a_namesake_with_the_false_year_is_not_quoted_first(home):
    entries = [
        Article("Kestrel 8", "Kestrel 8 was a probe that landed on Mars in 1988."),
        Article("Kestrel 11", "Kestrel 11 was a space probe. It touched down in 1991."),
    ]
    library_in(home).replace("test", entries, languages.load("en"))
    async with Checker(source="library") as checker:
        verdict = await checker.check("Kestrel 11 landed on Mars in 1988.")
    assert verdict.label is not Label.SUPPORTED
    assert verdict.evidence[0].article == "Kestrel 11"
