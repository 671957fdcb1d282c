import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import languages
from engine.article import Article, Origin
from engine.documents.blocks import Block
from engine.sources.library import search
from engine.sources.library.chunking import PASSAGE_CHARACTERS, chunks
from engine.sources.library.search import MOST_PASSAGES
from engine.sources.outline import as_outline, blocks_of


@pytest.fixture
def find(library, en):
    async def texts(statement, *lines):
        library.replace("notes", [Article("a.md", "\n".join(lines), Origin.NOTES)], en)
        return [each.text for each in await library.notes(statement, en)]

    return texts


async def test_the_best_paragraphs_of_all_files_come_under_their_headings(library, en):
    mills = "\n".join(["== Mills ==", *(f"Mill {n} stood by the river." for n in range(900)), "Otters swam."])
    library.replace("one", [Article("mills.md", mills, Origin.NOTES), Article("Otter", "An otter.")], en)
    library.replace("two", [Article("b.txt", "An otter hunted eels in the river.", Origin.NOTES)], en)
    found = await library.notes("Otters hunt in rivers.", en)
    assert len(found) == MOST_PASSAGES
    assert found[:2] == [
        Article("b.txt", "An otter hunted eels in the river.", Origin.NOTES),
        Article("mills.md", "== Mills ==\nOtters swam.", Origin.NOTES),
    ]
    library.remove("two")
    assert [each.title for each in await library.notes("eels or otters", en)] == ["mills.md"]


async def test_a_heading_finds_its_paragraphs(find):
    assert await find("Orley", "== Towns ==", "=== Orley ===", "It has a mill.") == [
        "== Orley ==\nIt has a mill."
    ]


async def test_nothing_is_found_without_notes_or_terms(library, en, find):
    assert await library.notes("mill", en) == await find('the " OR *', "A mill.") == []


async def test_common_terms_still_count_towards_the_score(find, monkeypatch):
    monkeypatch.setattr(search, "PASSAGE_POSTINGS", 2)
    monkeypatch.setattr(search, "CANDIDATES", 2)
    filler = [f"{word} {n}." for n, word in enumerate(["Rivers"] * 3 + ["Hills"] * 9)]
    assert await find("otter river", "Otters dig.", "Otters like rivers.", *filler) == [
        "Otters like rivers.",
        "Otters dig.",
    ]


@pytest.mark.parametrize("mark", ["", "•\t"])
async def test_an_item_comes_with_the_line_that_introduces_its_list(find, mark):
    lines = ["Trade grew. The town sold three goods:", "", f"{mark}Wool", f"{mark}Salt", "Tin came later."]
    assert await find("salt", *lines) == ["The town sold three goods:\nSalt"]
    assert await find("tin", *lines) == ["Tin came later."]


async def test_a_marked_list_needs_no_colon_and_a_nested_one_ends(find):
    lines = ["•\tExports", "◦\tWool", "•\tImports", "◦\tSalt", "•\tTolls were low."]
    assert [await find(word, *lines) for word in ("wool", "salt", "tolls")] == [
        ["Exports\nWool"],
        ["Imports\nSalt"],
        ["Tolls were low."],
    ]


@given(st.lists(st.integers(1, 60), min_size=1, max_size=40))
def test_a_long_paragraph_is_cut_between_sentences_and_loses_nothing(lengths):
    paragraph = " ".join(f"Mills {'grind ' * length}corn." for length in lengths)
    texts = [text for text, _ in chunks([Block(paragraph)], languages.load("en"))]
    assert " ".join(texts) == paragraph
    assert all(len(text) <= PASSAGE_CHARACTERS and text.endswith(".") for text in texts)


def test_an_outline_keeps_levels_marks_and_gaps():
    blocks = [Block("A", 1), Block("B = C", 3), Block("One", mark="a)"), Block(""), Block("x == y")]
    assert blocks_of(as_outline(blocks)) == blocks
