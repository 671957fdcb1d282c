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
        (
            "If you fear spiders what do you suffer from?",
            "arachnophobia",
            "If you fear spiders, you suffer from arachnophobia.",
        ),
        ("What does 'gato' mean in Spanish?", "cat", "'gato' means cat in Spanish."),
        ("How many keys are there on a piano?", "88", "There are 88 keys on a piano."),
        ("How old was Keats when he died?", "25", "Keats was 25 years old when he died."),
        ("What is a lute?", "A stringed instrument", "A lute is a stringed instrument."),
        ("Basalt is what type of rock?", "igneous", "Basalt is igneous rock."),
        ("In what decade was Sputnik launched?", "1950s", "Sputnik was launched in the 1950s."),
        ("Which of these is found in granite?", "Crystals", "Crystals are found in granite."),
        ("Which of these is/are found in granite?", "Quartz", "Quartz is found in granite."),
        ("Who founded Apple?", "Steve Jobs", "Steve Jobs founded Apple."),
        ("Which gas always forms in fires?", "Steam", "Steam always forms in fires."),
        ("Which of these plays is a tragedy?", "Macbeth'", "Macbeth is a tragedy."),
        ("How do bats find moths?", "By echolocation", "Bats find moths by echolocation."),
        (
            "Why can't we hear in space?",
            "there is no air",
            "We can not hear in space because there is no air.",
        ),
        ("Name the capital of Peru.", "Lima", "The capital of Peru is Lima."),
        (
            "A word that reads the same backwards.",
            "Palindrome",
            "Palindrome is a word that reads the same backwards.",
        ),
        (
            "What is the main effect of a drought?",
            "The crops die.",
            "The main effect of a drought is that the crops die.",
        ),
        ("Which is a feature of glaciers?", "They move slowly.", "Glaciers move slowly."),
        ("Osmosis is a kind of diffusion. What does this process move?", "water", "Osmosis moves water."),
        (
            "Peru is large. Its capital is ____. Many live there.",
            "Lima",
            "Peru is large. Its capital is Lima.",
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
        ("In which of these cities did Mozart not live?", "Oslo", "Mozart lived in Oslo."),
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
