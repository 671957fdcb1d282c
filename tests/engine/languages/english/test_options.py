import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages.english.options import asks_for_exception, option_statement, read_options


@pytest.mark.parametrize(
    ("question", "option", "expected"),
    [
        ("Who painted Guernica?", "Picasso", "Picasso painted Guernica."),
        ("2. What is the capital of Peru?", "Lima", "The capital of Peru is Lima."),
        ("Which of these rivers flows through Cairo?", "The Nile", "The Nile flows through Cairo."),
        ("In what year did the Titanic sink?", "1912", "The Titanic sank in 1912."),
        ("Where was Mozart born?", "Salzburg", "Mozart was born in Salzburg."),
        ("What does a barometer measure?", "Air pressure", "A barometer measures air pressure."),
        ("How many legs does a spider have?", "eight", "A spider has eight legs."),
        ("How tall is Ben Nevis?", "1,345 m", "Ben Nevis is 1,345 m tall."),
        ("What colour is a ripe lemon?", "yellow", "The colour of a ripe lemon is yellow."),
        ("What is a young swan called?", "A cygnet", "A young swan is called a cygnet."),
        ("Tango comes from what country?", "Argentina", "Tango comes from Argentina."),
        ("____ is the capital of Peru.", "Lima", "Lima is the capital of Peru."),
        ("Peru lies in ...", "South America.", "Peru lies in South America."),
        ("Which statement is true?", "Lima is in Peru", "Lima is in Peru."),
        ("Which is true of Mars?", "It has two moons.", "Mars has two moons."),
    ],
)
def test_an_option_becomes_a_statement(question, option, expected):
    assert option_statement(question, option) == expected
    assert not asks_for_exception(question)


@pytest.mark.parametrize(
    ("question", "option", "expected"),
    [
        ("Which of the following is NOT a metal?", "Neon", "Neon is a metal."),
        ("Which country doesn't border Peru?", "Chile", "Chile borders Peru."),
        ("Peru borders all of the following EXCEPT:", "Chile", "Peru borders Chile."),
        ("Which statement about Mars is false?", "It is red.", "Mars is red."),
    ],
)
def test_an_exception_is_checked_by_positive_statements(question, option, expected):
    assert option_statement(question, option) == expected
    assert asks_for_exception(question)


@pytest.mark.parametrize(
    "question",
    ["Why is Pluto not a planet?", "Who is the best player never elected?", "Who sang 'I'm Not in Love'?"],
)
def test_other_negations_ask_for_no_exception(question):
    assert not asks_for_exception(question)


def test_options_that_speak_of_the_others():
    options = ["Iron", "Tin", "Neon", "Both A and B", "All of the above.", "none of these"]
    read = read_options("Which is a metal?", options)
    assert read.statements == ("Iron is a metal.", "Tin is a metal.", "Neon is a metal.", None, None, None)
    assert read.combinations == (None, None, None, (0, 1), (0, 1, 2), ())


def test_letters_that_refer_to_no_option_are_names():
    read = read_options("Which vitamins dissolve in fat?", ["A and D", "B and C", "A and B", "C and D"])
    assert read.combinations == (None,) * 4


WORDS = [
    "Which",
    "what",
    "How",
    "many",
    "is",
    "did",
    "not",
    "of these",
    "called",
    "in",
    "this",
    ",",
    "?",
    ".",
]


@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_question_keeps_its_option(question):
    assert "Lima" in option_statement(question, "Lima")
