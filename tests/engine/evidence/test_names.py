import pytest

from engine import languages
from engine.article import Article
from engine.evidence.names import goes_by, namesakes, topic_of
from engine.evidence.sentences import by_bm25

ENGLISH = languages.load("en")


def topic(statement):
    return topic_of(ENGLISH.parse([statement])[0], ENGLISH)


@pytest.mark.parametrize(
    ("statement", "title", "lead", "other"),
    [
        ("Alex Haley was born in 1921.", "Bill Haley", "Bill Haley was a singer.", True),
        ("Apollo 17 was launched in 1972.", "Apollo 11", "Apollo 11 flew before Apollo 17.", True),
        ("Apollo 17 was launched in 1972.", "Apollo", "Apollo is a god.", True),
        ("Henry VII had six wives.", "Henry VIII", "Henry VIII was a king.", True),
        ("Haley was born in 1925.", "Bill Haley", "Bill Haley was a singer.", False),
        ("Mary Ann Evans wrote novels.", "Mary Evans", "Mary Ann Evans was a writer.", False),
        ("Alex Haley lived in Tennessee.", "Tennessee", "Tennessee is a state.", False),
    ],
)
def test_namesakes_and_numbered_siblings_are_told_apart(statement, title, lead, other):
    article = Article(title, lead)
    assert namesakes([article], topic(statement), ENGLISH) == ({article} if other else set())


def test_a_longer_name_is_a_namesake_once_the_subject_has_its_own_article():
    father, son = Article("John Adams", "A president."), Article("John Quincy Adams", "A president.")
    assert namesakes([son, father], topic("John Adams was born in 1767."), ENGLISH) == {son}


def test_an_article_goes_by_its_aliases_and_not_by_a_siblings_number():
    article = Article("Myanmar (country)", "Myanmar is in Asia.", aliases=("Burma",))
    assert goes_by(article, ("burma",), ENGLISH)
    assert goes_by(article, ("myanmar",), ENGLISH)
    assert not goes_by(Article("Apollo 11", "Apollo 11 flew."), ("apollo", "17"), ENGLISH)


def test_a_namesakes_sentences_count_only_where_they_name_the_subject():
    text = "He was born in 1925. He once met Alex Haley.\n" + "He toured widely. " * 20
    article = Article("Bill Haley", "Bill Haley was a singer. " * 14 + text)
    ranked = by_bm25([article], topic("Alex Haley was born in 1921."), ENGLISH)
    assert [each.passage.text for each in ranked] == ["He once met Alex Haley."]


def test_a_pronoun_counts_as_naming_the_articles_subject():
    articles = [Article("Ada Brandt", "She was born in Riga."), Article("Oskar Lund", "He was born in Riga.")]
    ranked = by_bm25(articles, topic("Oskar Lund was born in Oslo."), ENGLISH)
    assert [each.passage.text for each in ranked] == ["He was born in Riga."]
