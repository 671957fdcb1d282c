import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages.english.words import fold, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1,000 soldiers", "1000 soldier"),
        ("Lincoln’s", "LINCOLN"),
        ("the U.S. army", "US armies"),
        ("Gödel in Łódź", "godel lodz"),
        ("1809–1865", "1809 1865"),
        ("ＡＢＣ", "abc"),
    ],
)
def test_spellings_of_one_thing_have_the_same_terms(one, other):
    assert terms(one) == terms(other) != []


def test_terms_keep_order_numbers_and_names_that_look_like_stop_words():
    assert terms("It wasn't 3.14 in May of World War I") == ["3.14", "may", "world", "war", "i"]
    assert terms("1,2,3") == ["1", "2", "3"]


def test_folding():
    assert fold("Søren’s Straße") == "soren's strasse"


@given(st.text(), st.text())
def test_terms_have_no_spaces_and_do_not_depend_on_neighbours(left, right):
    found = terms(f"{left} {right}")
    assert found == terms(left) + terms(right)
    assert all(term.split() == [term] for term in found)


def test_indexing_imports_no_heavy_library():
    code = (
        "import sys; from engine.languages import detect; english = detect('Rome is old.');"
        "english.terms('a'); english.sentences('a'); print({'spacy', 'nltk', 'gensim'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@given(st.lists(st.sampled_from([*"aZ1.,'’–-_(é ", ", ", "the", "1,000", "U.S.", "\xa0"])).map("".join))
def test_remembered_terms_are_those_of_the_whole_text(text):
    """A run with two terms is never remembered, so the whole text is then read by pattern."""
    assert terms(f"{text} one.two") == [*terms(text), "one", "two"]


def test_threads_may_meet_english_at_the_same_time():
    """Cards with rare words open the dictionary while the others are loading the language."""
    code = (
        "from concurrent.futures import ThreadPoolExecutor; from engine.languages import detect;"
        "cards = ['Lahar', 'Rome is old.', 'Kontor Bryggen Bergen', 'Caldera basin', 'Lava is hot.'];"
        "print({each.code for each in ThreadPoolExecutor(5).map(detect, cards)})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "{'en'}"
