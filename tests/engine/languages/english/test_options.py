import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages.english.options import read_options


def option_statement(question, option):
    return read_options(question, [option]).statements[0]


def asks_for_exception(question):
    return read_options(question, ["Lima"]).exception


@pytest.mark.parametrize(
    ("question", "option", "expected"),
    [
        ("Who painted Guernica?", "Picasso", "Picasso painted Guernica."),
        ("Which of these rivers flows through Cairo?", "The Nile", "The Nile flows through Cairo."),
        ("____ is the capital of Peru.", "Lima", "Lima is the capital of Peru."),
        ("Peru lies in ...", "South America.", "Peru lies in South America."),
        ("Which statement is true?", "Lima is in Peru", "Lima is in Peru."),
        ("Which is true of Mars?", "It has two moons.", "Mars has two moons."),
        ("Which of these is found in granite?", "Crystals", "Crystals are found in granite."),
        ("Which of these is/are found in granite?", "Quartz", "Quartz is found in granite."),
        ("Who founded Apple?", "Steve Jobs", "Steve Jobs founded Apple."),
        ("Which gas always forms in fires?", "Steam", "Steam always forms in fires."),
        ("Which of these plays is a tragedy?", "Macbeth'", "Macbeth is a tragedy."),
        ("Which is a feature of glaciers?", "They move slowly.", "Glaciers move slowly."),
        (
            "Peru is large. Its capital is ____. Many live there.",
            "Lima",
            "Peru is large. Its capital is Lima.",
        ),
        ("2. What is the capital of Peru?", "Lima", "What is the capital of Peru? Lima."),
        ("Name the capital of Peru.", "Lima", "What is the capital of Peru? Lima."),
        ("What does a barometer measure?", "air pressure", "What does a barometer measure? Air pressure."),
        ("What is a young swan called?", "A cygnet", "What is a young swan called? A cygnet."),
        ("Which tool is the surveyor using?", "A level", "Which tool is the surveyor using? A level."),
        ("A young swan is a(n):", "Immature bird", "A young swan is an immature bird."),
        ("A/an ____ lays eggs.", "emu", "An emu lays eggs."),
        (
            "Osmosis is a kind of diffusion. What does this process move?",
            "water",
            "What does Osmosis move? Water.",
        ),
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
        ("All of these are noble gases EXCEPT", "Neon", "Neon is one of the noble gases."),
        (
            "In which of these cities did Mozart not live?",
            "Oslo",
            "In which of these cities did Mozart live? Oslo.",
        ),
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


def test_an_option_cannot_refer_to_itself():
    read = read_options("Which vitamins are in butter?", ["C", "A and B", "K"])
    assert read.combinations == (None,) * 3


@given(st.lists(st.sampled_from(["Iron", "A and B", "B and C", "all of these", "I and II", "I only", "II"])))
def test_an_option_refers_only_to_those_that_are_checked(options):
    read = read_options("Which is a metal? I. Tin II. Neon", options)
    for statement, named in zip(read.statements, read.combinations, strict=True):
        assert (statement is None) != (named is None)
        assert all(read.statements[place] for place in named or ())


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
