import pytest

from engine.languages import load

ENGLISH = load("en")


def parse(text):
    return ENGLISH.parse([text])[0]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Apollo 11 landed on the Moon.", "Apollo 11"),
        ("Hannah and Her Sisters won three Oscars.", "Hannah and Her Sisters"),
        ("Fargo (season 3) is set in Minnesota.", "Fargo (season 3)"),
        ("In 1865, Abraham Lincoln's killer fled to Virginia.", "Abraham Lincoln"),
        ("Alkali metals react with water.", "Alkali metal"),
        ("The speed of light is constant.", "Speed of light"),
    ],
)
def test_the_subject_comes_first(text, first):
    assert ENGLISH.titles(parse(text))[0] == first


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("The Beatles played in Hamburg.", {"The Beatles", "Beatles", "Hamburg"}),
        ("Ringo joined the Beatles.", {"The Beatles"}),
        ('She sang "Let it be" twice.', {"Let it be"}),
        (
            "Einsteins theory of relativity explains black holes.",
            {"Einstein", "Theory of relativity", "Black hole"},
        ),
        ("Marie Curie and Pierre Curie married.", {"Marie Curie", "Pierre Curie"}),
        ("With Star Wars, Lucas grew rich.", {"Star Wars", "Lucas"}),
        ("alexander the great was taught by aristotle", {"Alexander the Great", "Aristotle"}),
        ("the battle of hastings was in 1066", {"Battle of Hastings"}),
    ],
)
def test_likely_titles_are_among_the_first_twenty(text, titles):
    assert titles <= set(ENGLISH.titles(parse(text))[:20])


def test_half_a_name_and_a_date_are_not_titles():
    assert ENGLISH.titles(parse("Neil Armstrong flew in July 1969.")) == ["Neil Armstrong"]


def test_mig_looks_up_phrases_then_words_then_synonyms():
    titles = ENGLISH.mig_titles(parse("Karl Benz built a car."))
    assert titles.index("Karl Benz") < titles.index("Build") < titles.index("Automobile")


def test_mig_keeps_sentences_that_share_two_content_words():
    sentences = ["Benz was in a hurry.", "Benz loved cars.", "Benz would build a car.", "Cars and a car."]
    statement = parse("Benz built a car.")
    assert ENGLISH.mig_sentences(statement, sentences) == [2, 1]
    assert len(ENGLISH.mig_sentences(statement, sentences * 50)) == 30
