import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import StatementError
from engine.question import Question, read_block

STYLES = [
    "A. |B. |C. ",
    "a) |b) |c) ",
    "(A) |(B) |(C) ",
    "1. |2. |3. ",
    "1) |2) |3) ",
    "①|②|③",
    "Ａ．|Ｂ．|Ｃ．",
]


@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n", " ", "\n- "])
@pytest.mark.parametrize("style", STYLES)
def test_every_style_of_list_reads_alike(style, gap):
    options = ("Lima", "La Paz", "3.5 km")
    block = "Which is it?" + "".join(gap + a + b for a, b in zip(style.split("|"), options, strict=True))
    assert read_block(block) == Question("Which is it?", options)


@pytest.mark.parametrize(
    ("block", "text", "options"),
    [
        ("1. Which?\n1. x\n2. y", "1. Which?", ("x", "y")),
        ("Who?\nA. A. A. Milne\nB. B. B. King\nC. Poe", "Who?", ("A. A. Milne", "B. B. King", "Poe")),
        ("Which\nis it?\na) one\nline\nb) two", "Which is it?", ("one line", "two")),
        ("Which?\n1. x\n2. y\nA) 1 only\nB) both", "Which? 1. x 2. y", ("1 only", "both")),
        ("首都はどこか。①東京②京都③奈良", "首都はどこか。", ("東京", "京都", "奈良")),
        ("首都はどこか。\nア　東京\nイ　京都", "首都はどこか。", ("東京", "京都")),
        ("首都是哪里？A、北京B、上海C、南京", "首都是哪里？", ("北京", "上海", "南京")),
        ("首都是？（A）北京（B）上海", "首都是？", ("北京", "上海")),
    ],
)
def test_blocks(block, text, options):
    assert read_block(block) == Question(text, options)


@pytest.mark.parametrize(
    "text", ["Lima is in Peru.", "In 1950 A. Smith met B. Jones and C. Day.", "A. One\nB. Two", ""]
)
def test_a_statement_is_no_question(text):
    assert read_block(text) is None


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" ", ("a", "b"), "Put the question"),
        ("x" * 1501, ("a", "b"), "1501 characters"),
        ("Which?", ("a",), "this has 1"),
        ("Which?", ("a", " "), "Option 2 is empty"),
        ("Which?", ("a", "b" * 501), "Option 2 has 501"),
    ],
)
def test_limits(text, options, message):
    with pytest.raises(StatementError, match=message):
        Question(text, options)


def test_an_eleventh_option_is_refused():
    with pytest.raises(StatementError, match="this has 11"):
        read_block("Which?" + "".join(f"\n{n}. x" for n in range(1, 12)))


@given(st.lists(st.from_regex(r"[a-z]{2,8}( [a-z]{2,8})?", fullmatch=True), min_size=2, max_size=10))
def test_options_survive_pasting(options):
    block = "Which?" + "".join(f" ({n}) {option}" for n, option in enumerate(options, 1))
    assert read_block(block).options == tuple(options)
