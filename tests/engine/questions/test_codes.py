import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.question import read_block
from engine.questions import codes
from engine.questions.composite import Belief, settle
from engine.verdict import Form


def read(text):
    question = read_block(text)
    return codes.read(question, codes.language_of(question, None, None))


def meanings(composite):
    """Each option's worlds, as "TF" for "1 only", with + or - for the link."""

    def written(world):
        truths = "".join("FT"[truth] for fact, truth in sorted(world.items()) if fact != codes.LINK)
        return truths + {True: "+", False: "-", None: ""}[world.get(codes.LINK)]

    return " ".join("/".join(map(written, worlds)) for worlds in composite.codes)


@pytest.mark.parametrize("gap", ["\n", " "])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "1. Consider these statements:\n1. One.\n2. Two.\nWhich is/are correct?\n"
            "(a) 1 only\n(b) 2 only\n(c) Both 1 and 2\n(d) Neither 1 nor 2",
            "TF FT TT FF",
        ),
        (
            "Which are true?\nI. One.\nII. Two.\nIII. Three.\n"
            "A) I and II only\nB) Only III\nC) All of the above",
            "TTF FFT TTT",
        ),
        (
            "(i) One.\n(ii) Two.\n(iii) Three.\nWhich of these hold?\n"
            "A) II only\nB) Both I and II\nC) I, II and III",
            "FTF TTF TTT",
        ),
        (
            "Which hold?\n(i) One.\n(ii) Two.\nA) (i) only\nB) (i) & (ii)\nC) None of the above",
            "TF TT FF/FT",
        ),
        (
            "Statement-I: One.\nStatement-II: Two.\n(a) Both statements are false\n"
            "(b) Statement-I is correct but Statement-II is not correct\n"
            "(c) Only the second statement is true",
            "FF TF FT",
        ),
        (
            "Assertion (A): One.\nReason (R): Two.\n"
            "(a) Both A and R are true and R is the correct explanation of A\n"
            "(b) Both (A) and (R) are true, but (R) does not explain (A)\n"
            "(c) Assertion is true, reason is false",
            "TT+ TT- TF",
        ),
        (
            "Assertion: One.\nReason: Two.\n"
            "a) Both are true and reason is the correct explanation of assertion\n"
            "b) Both are true but reason is not the explanation of assertion\nc) Both are false",
            "TT+ TT- FF",
        ),
        ("Statement 1 | One. Statement 2 | Two.\nA) True, True\nB) False, True\nC) T, F", "TT FT TF"),
        (
            "Consider:\n1. One.\n2. Two.\n"
            "How many of the above are correct?\n(a) Only one\n(b) Both\n(c) None",
            "FT/TF TT FF",
        ),
        (
            "次の文X・Yについて、正誤の組合せとして正しいものを選べ。\n"
            "X　One.\nY　Two.\n①X 正 Y 正\n②X－正　Y－誤\n③X 誤 Y 誤",
            "TT TF FF",
        ),
        (
            "正しいものの組合せを選べ。\nア　One.\nイ　Two.\nウ　Three.\n①アとイ\n②イ・ウ\n③アのみ",
            "TTF FTT TFF",
        ),
        (
            "關於這件事，下列說法正確的是？\n①One.\n②Two.\n③Three.\n(A) ①②\n(B) 只有③\n(C) 以上皆是",
            "TTF FFT TTT",
        ),
        (
            "陈述Ⅰ：One.\n陈述Ⅱ：Two.\n"
            "(A) Ⅰ对，Ⅱ对，有因果关系\n(B) Ⅰ、Ⅱ都正确，无因果关系\n(C) Ⅰ错误，Ⅱ正确",
            "TT+ TT- FT",
        ),
    ],
)
def test_what_each_option_says_of_the_statements(text, expected, gap):
    composite = read(text.replace("\n", gap))
    assert meanings(composite) == expected
    assert [entry.text for entry in composite.entries] == ["One.", "Two.", "Three."][: len(composite.entries)]


@pytest.mark.parametrize(
    "text",
    [
        "1. Match each person to their role.\n"
        "  1. Ann    A. Baker\n  2. Bob    B. Smith\n            C. Vicar",
        "Match the columns:\nColumn A\n1. Ann\n2. Bob\nColumn B\nA. Baker\nB. Smith\nC. Vicar",
    ],
)
def test_two_columns_are_a_matching(text):
    composite = read(text)
    assert (composite.task, composite.codes) == (Form.MATCHING, ())
    assert [entry.text for entry in composite.entries] == ["Ann", "Bob"]
    assert composite.question.options == ("Baker", "Smith", "Vicar")


@pytest.mark.parametrize(
    "options", ["(a) A-2, B-3, C-1\n(b) A-1, C-3, B-2", "Code: A B C\n(a) 2 3 1\n(b) 1 2 3"]
)
def test_a_matching_with_codes(options):
    composite = read(
        f"Match:\nList I  List II\nA. Ann  1. Baker\nB. Bob  2. Smith\nC. Cy  3. Vicar\n{options}"
    )
    assert [entry.text for entry in composite.column] == ["Baker", "Smith", "Vicar"]
    assert composite.codes == ([codes.matched([1, 2, 0], 3)], [codes.matched([0, 1, 2], 3)])


@pytest.mark.parametrize(
    "text",
    [
        "Arrange in order: (i) fire (ii) flood (iii) riot\nA) i, ii, iii  B) ii, iii, i",
        "古い順に並べよ。\nⅠ　fire\nⅡ　flood\nⅢ　riot\n①Ⅰ－Ⅱ－Ⅲ\n②Ⅱ→Ⅲ→Ⅰ",
        "按时间先后排列：①fire ②flood ③riot\nA.①②③\nB.②③①",
    ],
)
def test_an_order_with_codes(text):
    composite = read(text)
    assert [entry.text for entry in composite.entries] == ["fire", "flood", "riot"]
    assert composite.codes == ([codes.in_order([0, 1, 2])], [codes.in_order([1, 2, 0])])


@pytest.mark.parametrize(
    ("stem", "count"),
    [
        ("Which TWO are metals?", 2),
        ("Select the two metals.", 2),
        ("Which are metals? (Choose three.)", 3),
        ("Which are metals? Select all that apply.", None),
        ("金属であるものを二つ選べ。", 2),
        ("下列哪兩個是金屬？", 2),
        ("（多选）下列属于金属的是？", None),
    ],
)
def test_how_many_options_are_wanted(stem, count):
    composite = read(f"{stem}\nA) Fe\nB) Cu\nC) Zn\nD) Ne")
    assert (composite.task, composite.count) == (Form.SEVERAL, count)


@pytest.mark.parametrize(
    "text",
    [
        "A cell has (1) a wall and (2) a nucleus. How many moles are there?\nA) 1\nB) 2\nC) 3",
        "Which vitamins dissolve in fat?\nA) A and D\nB) B and C",
        "Which order of insects has the most species?\nA) beetles\nB) flies",
    ],
)
def test_a_plain_question_is_left_alone(text):
    assert read(text) is None


@given(st.lists(st.sampled_from([True, False, None]), min_size=2, max_size=2), st.floats(0.51, 0.99))
def test_an_answer_is_sure_only_if_every_part_that_matters_is_shown(shown, confidence):
    candidates = {places: [codes.chosen(places, 2)] for places in [(), (0,), (1,), (0, 1)]}
    beliefs = {
        (at, at): Belief(1 - confidence if truth is False else confidence, truth)
        for at, truth in enumerate(shown)
    }
    best, probability, sure = settle(candidates, beliefs)
    assert best == tuple(at for at, truth in enumerate(shown) if truth is not False)
    assert sure == (None not in shown and confidence**2 >= 0.85)
    assert probability <= confidence**2 + 1e-9
