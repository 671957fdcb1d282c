import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages.english.clauses import MOST_CLAUSES, clauses


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Huxley was a writer who died in London.", "Huxley was a writer.|Huxley died in London."),
        (
            "Ayn Rand, a French-born novelist, wrote Anthem.",
            "Ayn Rand wrote Anthem.|Ayn Rand was a French-born novelist.",
        ),
        ("Mozart, who died in 1791, wrote operas.", "Mozart wrote operas.|Mozart died in 1791."),
        ("Einstein was born in Ulm and died in Bern.", "Einstein was born in Ulm.|Einstein died in Bern."),
        (
            "Einstein was born in Ulm and raised in Bern.",
            "Einstein was born in Ulm.|Einstein was raised in Bern.",
        ),
        ("Oslo is in Norway and Bern is in Italy.", "Oslo is in Norway.|Bern is in Italy."),
        (
            "Bach and Liszt were both born in Eisenach.",
            "Bach was born in Eisenach.|Liszt was born in Eisenach.",
        ),
        ("Oslo and Bern are both ports.", "Oslo is one of the ports.|Bern is one of the ports."),
        ("Bach and Liszt both composed masses.", "Bach composed masses.|Liszt composed masses."),
        (
            "Bach and Handel were both born in the same year.",
            "Bach and Handel were both born in the same year.",
        ),
        ("Oslo is in Norway; Bern is in Italy.", "Oslo is in Norway.|Bern is in Italy."),
        (
            "Marie Curie was a chemist. She died in 1934.",
            "Marie Curie was a chemist.|Marie Curie died in 1934.",
        ),
    ],
)
def test_each_claim_gets_its_subject(text, expected):
    assert clauses(text) == expected.split("|")


@pytest.mark.parametrize(
    "text",
    [
        "Gagarin was the first man who flew in space.",
        "Huxley was not a writer who died in London.",
        "Huxley was a son of a teacher who died in London.",
        "Einstein was born in Ulm or died in Bern.",
        "Nolan wrote and directed Inception.",
        "Pride and Prejudice is a novel.",
        "Some birds swim in the sea and fly over land.",
        "Plato said that Atlantis was rich and was flooded.",
        "If Oslo is in Norway, Bern is in Italy and Rome is in Spain.",
        "George Orwell wrote Animal Farm. It is a satire.",
        "Rome defeated Carthage and destroyed it.",
        "The founder of Rome was a twin. It is a city in Italy.",
        "Paris, Texas, is a city.",
    ],
)
def test_unsafe_splits_are_not_made(text):
    assert clauses(text) == [text]


@given(
    st.lists(st.sampled_from(["Oslo", "is", "a city", "and", "who", ",", ";", ".", "He", "died"])).map(
        " ".join
    )
)
def test_any_text_gives_a_few_clauses(text):
    found = clauses(text)
    assert found == [text] or (1 < len(found) <= MOST_CLAUSES and all(found))
