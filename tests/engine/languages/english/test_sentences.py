import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages.english.sentences import leans_on_context, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["J. R. R. Tolkien met Dr. Smith.", "They talked."],
        ["She joined the U.S. Navy.", "Later she left the U.S.", "The ship stayed."],
        ["He was born c. 1480 near St. Albans.", "Nobody knows where."],
        ["Symphony No. 5 is loud.", "1808 saw its premiere."],
        ['He said "Stop."', '"Why?" she asked.'],
        ["Emma (pub. London. Three volumes) sold well.", "It lasted."],
        ["A bracket (never closes.", "Yet this is a sentence."],
        ["It fought in World War I.", "After that it sank."],
        ["Oklahoma! Opened is no title, nor is Roe v. Wade."],
        ["3. Pi is about 3.14, see example.Com."],
        ["It went on . . . and on."],
    ],
)
def test_splitting(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_missing_space_and_a_line_end_both_split():
    assert sentences("It fell in 1453.The city stayed\nA list") == [
        "It fell in 1453.",
        "The city stayed",
        "A list",
    ]


@given(st.text(alphabet='ab AI1.!?()"\n'))
def test_nothing_is_lost_or_changed(paragraph):
    found = sentences(paragraph)
    assert all(sentence and sentence in paragraph for sentence in found)
    assert "".join("".join(found).split()) == "".join(paragraph.split())


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("He died in 1865.", True),
        ("Its capital is Juneau.", True),
        ("In 1905, she moved to Bern.", True),
        ("On May 5, 1821, he died.", True),
        ("In 1905 they left.", True),
        ("The city lies on the Seine.", True),
        ("The film stars nobody famous.", True),
        ("The album was Queen's last.", True),
        ("The city of Rome lies on the Tiber.", False),
        ("The poet Keats died young.", False),
        ("The Beatles split in 1970.", False),
        ("Henry ruled England.", False),
        ("In 1905, Einstein said that he agreed.", False),
    ],
)
def test_leaning_on_context(sentence, leans):
    assert leans_on_context(sentence) is leans
