import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages.numbering import bare

MARKS = [
    "3) ",
    "12. ",
    "Q7. ",
    "q7: ",
    "Question 2 - ",
    "(a) ",
    "b. ",
    "iv) ",
    "①",
    "• ",
    "- ",
    "1.2. ",
    "4\t",
]


@pytest.mark.parametrize("mark", [*MARKS, "問1 ", "（２）", "第3題：", "\ufeff1. (a) "])
def test_numbering_goes(mark):
    assert bare(f"{mark}Oslo is a city.") == "Oslo is a city."


@pytest.mark.parametrize(
    "text",
    [
        "1969 was a common year.",
        "3.5 million people live there.",
        "A. A. Milne wrote poems.",
        "C. elegans is a worm.",
        "-40 degrees is cold.",
        "(500) Days of Summer is a film.",
        "2001: A Space Odyssey is a film.",
        '"Help!" came before "Yesterday"',
    ],
)
def test_what_only_looks_like_numbering_stays(text):
    assert bare(text) == text


@pytest.mark.parametrize("typed", ['"Zoë\'s here"', "“Zoe\u0308's\u00a0 he\u200bre”", "1) **Zoë's here**"])
def test_wrapping_and_invisible_characters_go(typed):
    assert bare(typed) == "Zoë's here"


@given(st.text())
def test_the_result_is_one_trimmed_line(text):
    assert bare(text) == " ".join(bare(text).split())
