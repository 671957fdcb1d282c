import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import StatementError
from engine.languages.english.declarative import declarative


@pytest.mark.parametrize(
    "typed",
    [
        "Oslo is in Norway",
        "3) True or false: Oslo is in Norway.",
        "T/F - OSLO IS IN NORWAY",
        "oslo is in norway",
        "Is it true that Oslo is in Norway?",
        "Oslo is in Norway. (T/F)",
        "Oslo is in Norway. True or false?",
        "Oslo is in Norway, isn't it?",
        "Oslo is in Norway, right?",
        "“Oslo is in Norway.”",
        "Q7. Is Oslo in Norway??",
        "is oslo in norway",
        "Isn't Oslo in Norway?",
    ],
)
def test_ways_to_type_one_statement(typed):
    assert declarative(typed) == "Oslo is in Norway."


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("Did Mary Shelley write Frankenstein?", "Mary Shelley wrote Frankenstein."),
        ("Did Apollo 11 land on the Moon", "Apollo 11 landed on the Moon."),
        ("Does the Nile flow north?", "The Nile flows north."),
        ("Do bats use sound to hunt?", "Bats use sound to hunt."),
        ("Has Canada ever won the World Cup?", "Canada has won the World Cup."),
        ("Can penguins fly?", "Penguins can fly."),
        ("Is there water on Mars?", "There is water on Mars."),
        ("Was Albert Einstein German?", "Albert Einstein was German."),
        ("Was Alexander the Great a king?", "Alexander the Great was a king."),
        ("Is the capital of Kenya Nairobi?", "The capital of Kenya is Nairobi."),
        ("Is the largest city in Alberta Calgary?", "The largest city in Alberta is Calgary."),
        ("Are all metals solid at room temperature?", "All metals are solid at room temperature."),
        ("Was Lincoln president during the Civil War?", "Lincoln was president during the Civil War."),
        ("In 1066, did the Normans invade England?", "In 1066, the Normans invaded England."),
    ],
)
def test_questions_become_statements(question, statement):
    assert declarative(question) == statement


@pytest.mark.parametrize(
    "text",
    [
        "Will Smith is an actor.",
        "Will Smith played Ali.",
        "Do the Right Thing is a film.",
        "Who Framed Roger Rabbit is a film.",
        "What is now Turkey belonged to Rome.",
        "When Lincoln died, Johnson took over.",
        "A Boolean can be true or false.",
        "It Happened One Night won five Oscars.",
        "It takes light eight minutes to reach the Earth.",
        "It was Edison who made the phonograph.",
        "It is believed that Luke was a doctor.",
        "iPhones are phones.",
        "Penguins swim.",
    ],
)
def test_statements_are_left_alone(text):
    assert declarative(text) == text
    assert declarative(text.removesuffix(".")) == text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Who wrote Emma?", "yes or no"),
        ("when did the war end", "yes or no"),
        ("Is the capital Paris or Lyon?", "yes or no"),
        ("He won it", 'what "He" is'),
        ("He won the Nobel Prize in 1921.", 'what "He" is'),
        ("It is the largest state in the United States.", 'what "It" is'),
        ("Was it in 1969?", 'what "It" is'),
        ("Paris", "no claim"),
        ("Albert Einstein", "no claim"),
        ("asdf qwer", "no claim"),
        ("3) True or false:", "no claim"),
    ],
)
def test_refusals_say_why(typed, message):
    with pytest.raises(StatementError, match=message):
        declarative(typed)


@given(
    st.text()
    | st.lists(st.sampled_from(["Is", "did", "ever", "not", "Oslo", "go", ",", "?", "."])).map(" ".join)
)
def test_anything_gives_a_sentence_or_a_refusal(typed):
    try:
        text = declarative(typed)
    except StatementError as error:
        assert str(error).endswith('."')
    else:
        assert text.rstrip("\"”’')").endswith((".", "!"))


@pytest.mark.parametrize(
    ("card", "statement"),
    [
        ("Slate → metamorphic rock", "Slate is metamorphic rock."),
        ("Capital of Peru - Lima", "Capital of Peru is Lima."),
        ("Star Wars: A New Hope won an Oscar", "Star Wars: A New Hope won an Oscar."),
        ("C + O2 → CO2", "C + O2 → CO2."),
    ],
)
def test_a_flashcard_says_what_a_thing_is(card, statement):
    assert declarative(card) == statement
