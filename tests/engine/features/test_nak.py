import numpy as np
import pytest
from pytest import approx

from engine.features import nak
from engine.languages import load
from engine.languages.parse import Tag
from engine.languages.vectors import WordVectors

ENGLISH = load("en")


def pair(text, hypothesis):
    return ENGLISH.parse([text, hypothesis])


def test_overlaps_are_shares_of_the_hypothesis():
    parses = pair("The old dog chased a cat in the park.", "The old dog chased a bird.")
    assert nak.token_overlap(*parses) == approx(5 / 6)
    assert nak.chunk_overlap(*parses) == approx(2 / 3)
    assert nak.four_gram_overlap(*parses) == approx(2 / 3)
    assert nak.noun_overlap(*parses) == approx(1 / 2)


def test_an_empty_set_gives_nothing():
    parses = pair("It rained.", "It rained.")
    assert nak.four_gram_overlap(*parses) == nak.noun_overlap(*parses) == 0


def test_jaro_distance():
    assert nak.jaro_distance("martha", "marhta") == approx((6 / 6 + 6 / 6 + 5 / 6) / 3)
    assert nak.jaro_distance("abc", "xyz") == nak.jaro_distance("", "") == 0


@pytest.mark.parametrize(
    ("text", "hypothesis", "score"),
    [
        ("She leaves.", "She may leave.", 1),
        ("She may leave.", "She leaves.", -1),
        ("She must leave.", "She may leave.", -1),
        ("She must leave.", "She should leave.", 1),
        ("She left.", "She sang.", 0),
    ],
)
def test_modality(text, hypothesis, score):
    assert nak.modality(*pair(text, hypothesis)) == score


def test_named_entities_are_matched_within_their_tag():
    parses = pair("Barack Obama visited France in 2010.", "Barack Obama flew in 2011.")
    scores = {tag: nak.named_entity_matching(*parses, tag, ENGLISH) for tag in Tag}
    assert scores == approx(dict.fromkeys(Tag, 0) | {Tag.PERSON: 1, Tag.DATE: (3 / 4 + 3 / 4 + 1) / 3})


def test_tense_follows_table_1():
    tenses = ["She sings.", "She sang.", "She will sing."]
    table = [[nak.tense(*pair(text, hypothesis)) for hypothesis in tenses] for text in tenses]
    assert table == [[1, 1, 1], [0, 1, 1], [0, 0, 1]]


def test_negations_are_counted_over_both_sentences():
    assert nak.negative_expression(*pair("He won.", "He did not win.")) == -1
    assert nak.negative_expression(*pair("He never won.", "He did not win.")) == 1


def test_hypernyms_count_in_one_direction():
    narrow, wide = pair("A poodle sat in the car.", "An animal sat in the automobile.")
    assert nak.synsets_hypernyms(narrow, wide, ENGLISH) == 1
    assert nak.synsets_hypernyms(wide, narrow, ENGLISH) == 1 / 2


def test_wikipedia_is_the_share_of_the_definition():
    text, definition = pair("Paris is large.", "Paris is a city.")
    assert nak.wikipedia(text, definition) == 2 / 4
    assert nak.wikipedia(text, None) == 0


@pytest.mark.parametrize(
    ("hypothesis", "score"),
    [
        ("The bird saw the fish.", 0.6),
        ("The bird saw the zorblat.", 0.8),
        ("The bird saw the table.", 0),
        ("The university saw the dog.", 0.8),
    ],
)
def test_word2vec_takes_the_worst_of_the_best_cosines(hypothesis, score):
    table = {"dog": (2, 0), "cat": (0, 1), "bird": (3, 4), "fish": (3, -4), "universiti": (4, 3)}
    rows = {word: row for row, word in enumerate(table)}
    vectors = WordVectors(rows.get, np.array(list(table.values()), np.float32))
    parses = pair("The dog and the cat saw the zorblat.", hypothesis)
    assert nak.word2vec_distance(*parses, ENGLISH, vectors) == approx(score)


def test_each_value_has_its_name():
    text, hypothesis = pair("A poodle did not bark in 2010.", "A dog barks.")
    features = nak.nak_features(text, hypothesis, hypothesis, ENGLISH, ENGLISH.vectors())
    assert (len(nak.ALIGNMENT), len(features)) == (5, 11 + 8)
    expected = {"token_overlap": 2 / 3, "noun_overlap": 0, "modality": 1, "tense": 0, "negation": -1}
    expected |= {"synsets_hypernyms": 1, "wikipedia": 2 / 3, "entity_date": 0}
    assert {name: features[f"nak.{name}"] for name in expected} == approx(expected)
