import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages import load
from engine.languages.parse import Modality, Tag, Tense

ENGLISH = load("en")


def parse(text):
    return ENGLISH.parse([text])[0]


def roles(parsed):
    return {(role, parsed.tokens[index].lemma) for role, index in parsed.predicates[0].arguments}


def test_active_and_passive_have_the_same_roles():
    active, passive = parse("The dog chased the cat."), parse("The cat was chased by the dog.")
    assert roles(active) == roles(passive) == {("subject", "dog"), ("object", "cat")}
    assert [each.predicates[0].passive for each in (active, passive)] == [False, True]
    assert passive.chunks == ("cat", "was chased", "dog")


def test_prepositions_and_lists_are_arguments():
    assert roles(parse("She sold apples and pears in Paris.")) == {
        ("subject", "she"),
        ("object", "apple"),
        ("object", "pear"),
        ("in", "paris"),
    }


def test_the_main_predicate_comes_first_and_its_subject_has_no_aside():
    parsed = parse("Marie Curie, who discovered radium, died in France.")
    assert [predicate.lemma for predicate in parsed.predicates] == ["die", "discover"]
    assert parsed.subject == "Marie Curie"


def test_entities_get_the_papers_tags():
    parsed = parse("Barack Obama paid Microsoft $5 million in Germany in 2010.")
    assert [(entity.text, entity.tag) for entity in parsed.entities] == [
        ("Barack Obama", Tag.PERSON),
        ("Microsoft", Tag.ORGANIZATION),
        ("$5 million", Tag.MONEY),
        ("Germany", Tag.LOCATION),
        ("2010", Tag.DATE),
    ]


@pytest.mark.parametrize(
    ("text", "tense", "modality"),
    [
        ("She is leaving.", Tense.PRESENT, Modality.ASSERTED),
        ("She did leave.", Tense.PAST, Modality.ASSERTED),
        ("She has left.", Tense.PAST, Modality.ASSERTED),
        ("She will leave.", Tense.FUTURE, Modality.ASSERTED),
        ("She probably left.", Tense.PAST, Modality.PROBABLE),
        ("She may leave.", Tense.PRESENT, Modality.POSSIBLE),
        ("She wanted to leave.", Tense.PAST, Modality.WISHED),
        ("She must leave.", Tense.PRESENT, Modality.OBLIGED),
        ("She had to leave.", Tense.PAST, Modality.OBLIGED),
    ],
)
def test_tense_and_modality(text, tense, modality):
    (leave,) = (predicate for predicate in parse(text).predicates if predicate.lemma == "leave")
    assert (leave.tense, leave.modality) == (tense, modality)


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("He didn’t win.", True),
        ("He never won.", True),
        ("He won no prizes.", True),
        ("He failed to win.", True),
        ("He no longer wins.", True),
        ("He not only won but also smiled.", False),
        ("He won with Never Let Me Go.", False),
    ],
)
def test_negation(text, negated):
    parsed = parse(text)
    assert next(each for each in parsed.predicates if each.lemma == "win").negated is negated
    assert parsed.negations == negated


@given(
    st.lists(st.sampled_from(["The", "of", "was", "not", "’s", "Rome", "11", "won", "and", *'(),"\né-'])).map(
        " ".join
    )
    | st.text()
)
def test_any_text_parses_with_true_offsets_and_gives_usable_titles(text):
    parsed = parse(text)
    assert all(text.startswith(span.text, span.start) for span in parsed.tokens + parsed.entities)
    assert parsed.subject in text
    assert all(title.strip() and "|" not in title for title in ENGLISH.titles(parsed))
