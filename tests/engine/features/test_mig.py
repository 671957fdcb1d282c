from math import isfinite, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.features import mig, nak
from engine.languages import load

ENGLISH = load("en")


def pair(statement, sentence):
    return ENGLISH.parse([statement, sentence])


@pytest.mark.parametrize(
    ("sentence", "score"),
    [
        ("The army won the war.", 1),
        ("The army did not win the war.", -1),
        ("The army lost the war.", -1),
        ("The army did not lose the war.", 1),
        ("The army won the war, but lost a ship.", 1),
        ("Although it did not rest, the army won the war.", 1),
    ],
)
def test_antonyms_and_negation(sentence, score):
    assert mig.antonyms_and_negation(*pair("The army won the war.", sentence), ENGLISH) == score


def test_passive_detection():
    assert mig.passive_detection(*pair("The dog chased the cat.", "The cat was chased.")) == -1
    assert mig.passive_detection(*pair("The dog was fed.", "The cat was chased.")) == 1


@pytest.mark.parametrize(
    ("sentence", "ratio"),
    [
        ("The cat was chased by the dog.", 1),
        ("The dog chased a bird.", 1 / 2),
        ("The cat chased the dog.", 0),
    ],
)
def test_subject_and_object_match_ratio(sentence, ratio):
    assert mig.subject_and_object_match_ratio(*pair("The dog chased the cat.", sentence)) == ratio


def test_number_match_ratio():
    found = ENGLISH.quantities("In 1805 it had 3 ships and 40 guns.")
    assert mig.number_match_ratio(ENGLISH.quantities("It had three ships in 1805."), found) == 1
    assert mig.number_match_ratio(ENGLISH.quantities("It had three ships in 1806."), found) == 1 / 2
    assert mig.number_match_ratio([], found) == 0.5


def test_typed_dependencies_reach_over_several_steps():
    # The links: chase-dog, chase-cat, cat-black and, in two steps, chase-black.
    statement, birds = pair("The dogs chased black cats.", "The dogs chased black birds.")
    assert mig.typed_dependencies_similarity(statement, statement) == 1
    # With dog-the and chase-the there are six, and the sentence lacks the two that name the cat.
    assert mig.typed_dependencies_similarity(statement, birds) == approx(4 / 6)


def test_the_sums_weigh_each_sentence_by_its_relatedness():
    statement, denial = pair("Barack Obama won the election.", "Barack Obama did not win the election.")
    related = [("B", denial), ("A", statement), ("A", statement)]
    against, first, second = mig.relatedness(statement, related, ENGLISH)
    assert first == second == approx(sqrt(5) * 2 / 3)
    assert 0 < against < sqrt(5) / 3
    features = mig.mig_features(statement, related, ENGLISH)
    agreeing = first + second + against
    assert [features[name] for name in mig.TERMS] == approx(
        [first + second - against, agreeing, agreeing, 0, agreeing]
    )
    assert [features[name] for name in mig.BEST] == approx([1] * 5 + [sqrt(5), 2 / 3, 1, 1, 1, 0.5, 1])


def test_no_sentences_score_nothing():
    (statement,) = ENGLISH.parse(["It rained."])
    assert mig.mig_features(statement, [], ENGLISH) == dict.fromkeys(mig.TERMS + mig.BEST, 0)


SENTENCES = st.lists(st.sampled_from(["Rome", "was", "not", "won", "by", "3", "cats", ".", " "]), max_size=8)


@given(SENTENCES.map(" ".join), SENTENCES.map(" ".join))
def test_both_papers_give_finite_numbers_for_any_pair(first, second):
    statement, sentence = pair(first, second)
    assert all(map(isfinite, mig.mig_features(statement, [("A", sentence)], ENGLISH).values()))
    features = nak.nak_features(sentence, statement, sentence, ENGLISH, ENGLISH.vectors())
    assert all(-1 <= value <= 1 for value in features.values())
