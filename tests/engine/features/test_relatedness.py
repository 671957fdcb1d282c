from difflib import SequenceMatcher

from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from pytest import approx

from engine.features import mig
from engine.languages import load
from engine.languages.n_grams import bleu

ENGLISH = load("en")


def test_the_papers_own_example():
    pair = "ABCDEFGH", "ABIJDEFKLMN"
    assert mig.longest_common_string_similarity(*pair) == 0.375
    assert mig.parse_tree_similarity(*map(list, pair)) == 1 - 3 / 8


def test_word_overlap():
    assert mig.word_overlap_ratio(["a", "b", "c", "d"], ["d", "a", "x"]) == 1 / 2


def test_bleu():
    # 4 of 5 words, 3 of 4 pairs, 2 of 3 triples and 1 of 2 fours; smoothing adds one to all but the words.
    assert bleu(list("abcde"), list("abcdx")) == approx((4 / 5 * 4 / 5 * 3 / 4 * 2 / 3) ** 0.25)
    assert bleu(list("abc"), list("xyz")) == bleu(list("abc"), []) == 0


@given(st.text("abc", max_size=12), st.text("abcd", max_size=12))
def test_bleu_and_the_common_string_agree_with_the_libraries(first, second):
    expected = sentence_bleu([list(first)], list(second), smoothing_function=SmoothingFunction().method2)
    assert bleu(list(first), list(second)) == approx(expected)
    longest = SequenceMatcher(None, first, second, autojunk=False).find_longest_match().size
    assert mig.longest_common_string_similarity(first, second) == longest / max(len(first), 1)


def test_entity_overlap_takes_a_surname_for_the_name():
    statement, sentence, bare = ENGLISH.parse(
        ["Barack Obama visited France in 2010.", "Obama visited Germany in 2010.", "It rained."]
    )
    assert mig.named_entity_overlap_ratio(statement, sentence, ENGLISH) == 1 / 2
    assert mig.named_entity_overlap_ratio(bare, sentence, ENGLISH) == 0


def test_article_weights():
    assert mig.article_weights(["A", "B", "A", "A"]) == [3 / 4, 1 / 4, 3 / 4, 3 / 4]
