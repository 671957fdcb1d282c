import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import StatementError
from engine.questions.kinds import is_topic, plan
from engine.verdict import Kind

TYPED = {
    Kind.STATEMENT: [
        "Paris is in France.",
        "Is Paris in France?",
        "True or false? Paris is in France.",
        "Paris is in France. Is this true?",
        "3. Paris is in France. [1 mark]",
        "Paris is in France. ____",
        "____ Paris is in France.",
        "Paris is in France. ( )",
        "Lincoln, who led the Union, died in 1865.",
        "Dr. J. Snow traced cholera to a pump.",
        "Velden is a town. It has a lighthouse.",
        "What is now Turkey was part of Rome.",
        "How plants are classified depends on their seeds.",
        "Is Paris in France? Yes or no",
        "True or false? No, Paris is not in Spain.",
        "State governments collect taxes.",
        "Hey Jude was released in 1968.",
        "Please Please Me is an album.",
        "The mill made cloth, wool or cotton.",
        "Paris is in France.\nAnswer: True",
        "Lima is in Peru. The answer: yes",
        "1.\tParis is in France.",
        "徳川家康は江戸幕府を開きましたか？",
        "次の文は正しいか。徳川家康は江戸幕府を開いた。",
        "李白是唐朝詩人嗎？",
        "（ ）1. 李白是唐朝诗人。",
    ],
    Kind.OPEN: [
        "Who built Harlow Mill?",
        "who built harlow mill",
        "how high is harlow mill",
        "what year did the mill burn down",
        "WHO BUILT HARLOW MILL?",
        "3. Harlow Mill burned down in ________.",
        "____ built Harlow Mill.",
        "The leader of the riot was ___",
        "Name the top predator in Blackmere Pond. [1 mark]",
        "Explain why the hand weavers attacked the mill. [4 marks]",
        "Define osmosis.",
        "whats a piecer",
        "The mill made cloth for the ...",
        "do you know who built the mill",
        "I need help with Harlow Mill",
        "The mill burned down in which year?",
        "A child who joined threads was called...",
        "Is the Sun a star or a planet?",
        "A mill burned down in 1851. Who rebuilt it?",
        "江戸幕府を開いたのは誰ですか。",
        "江戸幕府を開いたのは（　）である。",
        "誰統一了六國？",
        "唐朝的首都是____。",
    ],
    Kind.KEYED: [
        "1. Who built Harlow Mill?\nAnswer: Josiah Pennick",
        "Who built Harlow Mill? Josiah Pennick",
        "Q: Who built Harlow Mill?\nA: Josiah Pennick",
        "Did Harlow Mill burn down? No",
        "Did Harlow Mill burn down? Answer: Yes",
        "青葉港は宮城県にありますか？ いいえ",
        "李白是唐朝诗人吗？不是",
        "Harlow Mill burned down in ____. Answer: 1851",
        "Piecer\ta child who joined broken threads",
        "Piecer – a child who joined broken threads",
        "江戸幕府を開いたのは誰？ 答え：徳川家康",
        "誰統一了六國？秦始皇",
    ],
    Kind.CHOICE: [
        "Which city is in Alberta?\nA) Toronto\nB) Edmonton\nC) Regina\nAnswer: B",
        "The capital of Peru is:\n1. Lima\n2. Quito",
        "Which statement is true?\n1. Lima is in Peru.\n2. Quito is in Peru.",
        "Which two countries share Hispaniola?\nA) Haiti and Cuba\nB) Cuba and Peru\nC) Peru and Chile",
        "Put the phases in order.\nA) prophase, metaphase\nB) metaphase, prophase",
        "Who built the mill, Josiah Pennick or the Earl of Tarn?",
        "Who wrote it?\nA. A. A. Milne\nB. B. B. King",
        "首都はどこか。①東京②京都③奈良",
    ],
    Kind.COMPOSITE: [
        "Which TWO were cargoes?\nA) coal  B) iron  C) cloth  D) salt\nAnswer: A, C",
        "Which are true?\nI. One.\nII. Two.\n(a) I only\n(b) I and II\nAns. (b)\nBoth are in chapter 3.",
        "Put these in order, earliest first: the fire, the flood, the riot",
        "按时间先后排列：明朝、唐朝、元朝",
        "Which came first, the fire or the flood?",
        "下列说法正确的是：①李白是诗人 ②杜甫是画家 ③王维是诗人 A.①② B.①③ C.②③",
    ],
    Kind.ESSAY: [
        "Velden is a town. It has a lighthouse. It was founded in 1821.",
        "Velden is a town. I think it is beautiful.",
        "Statement I: Lima is in Peru.\nStatement II: Quito is in Peru.\nWhich is true?",
        "1. Lima is in Peru.\n2. Quito is in Peru.\nWhich are true?",
        "My notes:\n1. Lima is in Peru.\n2. Quito is in Ecuador.",
        "Why did Rome fall? It was invaded in 410. It fell in 476.",
        "織田信長は尾張の大名である。1560年に今川義元を破った。1582年に死んだ。",
        "李白是唐朝诗人。他生于701年。他死于762年。",
    ],
}


@pytest.mark.parametrize(("text", "kind"), [(text, kind) for kind, texts in TYPED.items() for text in texts])
def test_the_kind_is_worked_out(text, kind):
    assert plan(text).kind is kind


@pytest.mark.parametrize(
    ("text", "asked", "key"),
    [
        ("Who built it?\nAnswer: Josiah Pennick", "Who built it?", "Josiah Pennick"),
        ("Q: Who built the mill?\nA: Josiah Pennick", "Q: Who built the mill?", "Josiah Pennick"),
        ("Who wrote Winnie-the-Pooh? A. A. Milne", "Who wrote Winnie-the-Pooh?", "A. A. Milne"),
        ("The mill was built in {{c1::1794::year}}.", "The mill was built in 1794.", ""),
    ],
)
def test_a_key_is_taken_from_its_question(text, asked, key):
    assert (plan(text).text, plan(text).key) == (asked, key)


@pytest.mark.parametrize(
    ("text", "asked", "key"),
    [
        ("hi, can you tell me who built the mill?", "who built the mill?", ""),
        ("Could you please explain the riot", "explain the riot", ""),
        ("can you tell me if the mill burned down?", "the mill burned down?", ""),
        ("What is a piecer? thanks!", "What is a piecer?", ""),
        ("Who built the mill? I don't know, please help", "Who built the mill?", ""),
        ("Who built the mill? I need it for homework", "Who built the mill?", ""),
        ("who was Pennick? he is in my test", "who was Pennick?", ""),
        ("What is a piecer? (in simple words)", "What is a piecer?", ""),
        ("Who ruled in 1590? Elizabeth I", "Who ruled in 1590?", "Elizabeth I"),
        ("Who built the mill? Explain your answer.", "Who built the mill?", ""),
        ("Who built the mill? I think it was Pennick", "Who built the mill?", "Pennick"),
        ("江戸幕府を開いたのは誰？教えてください", "江戸幕府を開いたのは誰？", ""),
        ("請問誰統一了六國？謝謝", "誰統一了六國？", ""),
    ],
)
def test_courtesy_is_neither_a_claim_nor_a_key(text, asked, key):
    assert (plan(text).text, plan(text).key) == (asked, key)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((each, True) for each in ("Harlow Mill", "osmosis?", "causes of the riot", "徳川家康", "秦始皇")),
        *((each, False) for each in ("bones of birds contain air", "birds fly", "hello", "True or false?")),
    ],
)
def test_a_topic_is_told_from_a_claim(text, expected):
    assert is_topic(text, None, "ja" if text == "徳川家康" else None) is expected


def test_an_essay_costs_a_check_for_each_claim():
    assert (
        plan("Lima is in Peru. I think it is lovely. Is it big? Quito is in Ecuador. It is high.").checks == 3
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Lima is in Peru. " * 81, "81 sentences, and the limit is 80"),
        ("Lima is in Peru and " * 401, "the limit is 8000"),
        ("Lima is in Peru and " * 30, "the limit is 500"),
        ("Who built the mill? When did it open?", "several questions"),
        ("Who built the mill? Pennick. When did it open? 1794.", "several questions"),
        ("1. Which?\nA) x\nB) y\n2. Which is it?\nA) z\nB) w", "several questions"),
    ],
)
def test_limits(text, message):
    with pytest.raises(StatementError, match=message):
        plan(text)


PIECES = (
    "Which two|Match|in order|1.|2.|A)|B)|(i)|(ii)|①|②|Statement I:|Reason:|only|both|is|true|?|."
    "|\n|\t|Answer:|X|正|。"
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=30))
def test_anything_has_a_kind_or_a_clear_error(pieces):
    try:
        assert plan(" ".join(pieces)).checks > 0
    except StatementError as error:
        assert error.template
