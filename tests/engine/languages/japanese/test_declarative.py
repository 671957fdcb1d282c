import pytest

from engine.errors import StatementError
from engine.languages import load

JA = load("ja")


@pytest.mark.parametrize(
    "typed",
    [
        "空海は真言宗を開いた",
        "① 空海は真言宗を開いた．",
        "問3．空海は真言宗を開いた。（○か×か）",
        "正誤問題：空海は真言宗を開いた。",
        "【○×】空海は真言宗を開いた。（　）",
        "次の文の正誤を答えよ。空海は真言宗を開いた。",
        "空海は真言宗を開いたか。",
        "空海は真言宗を開いたのですか？",
        "空海は真言宗を開いたというのは本当ですか",
        "空海は真言宗を開いた。正しいか？",
        "ア．空海は真言宗を開いた。",
        "【問3】空海は真言宗を開いた。",
        "空海は真言宗を開いた。合ってる？",
        "空海は真言宗を開いたで合ってますか",
        "空海は真言宗を開いたって本当",
        "空海は真言宗を開いたんじゃないの？",
        "空海は真言宗を開いたかどうか",
    ],
)
def test_what_people_type(typed):
    assert JA.declarative(typed) == "空海は真言宗を開いた。"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1924年，加藤高明が内閣を組織した．", "1924年，加藤高明が内閣を組織した。"),
        ("日本の首都は東京か？", "日本の首都は東京である。"),
        ("日本の首都は東京？", "日本の首都は東京である。"),
        ("『君たちはどう生きるか』は小説ですか", "『君たちはどう生きるか』は小説です。"),
        ("ユークリッドは幾何学を研究したか", "ユークリッドは幾何学を研究した。"),
        ("1603年江戸幕府成立", "1603年江戸幕府成立。"),
        ("徳川家康、江戸幕府を開く", "徳川家康、江戸幕府を開く。"),
    ],
)
def test_statements(typed, expected):
    assert JA.declarative(typed) == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("江戸幕府を開いたのは誰ですか", "yes or no"),
        ("日本の首都は？", "yes or no"),
        ("明治維新について説明しなさい。", "yes or no"),
        ("彼はそれを受賞した。", "who or what"),
        ("1192年に幕府を開いた。", "who or what"),
        ("徳川家康", "no claim"),
        ("江戸幕府を開いたのは誰", "yes or no"),
        ("江戸幕府を開いたのは（　）である。", "yes or no"),
        ("姫路城は兵庫県か岡山県か？", "yes or no"),
        ("1192年、彼は将軍になった。", "who or what"),
        ("この戦いは1600年に起こった。", "who or what"),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(StatementError, match=message):
        JA.declarative(typed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("家康は江戸幕府を開き、駿府で死去した。", ["家康は江戸幕府を開いた。", "家康は駿府で死去した。"]),
        ("奈良は古都であり、鹿で有名である。", ["奈良は古都である。", "奈良は鹿で有名である。"]),
        ("空海は僧である。彼は唐に渡った。", ["空海は僧である。", "空海は唐に渡った。"]),
        ("空海は僧である。唐に渡った。", ["空海は僧である。", "空海は唐に渡った。"]),
        ("信長は上洛し、義昭が将軍になった。", None),
        ("幕府は朝廷に対し、勅許を求めた。", None),
        ("政府は軍を派遣し、反乱を鎮圧しなかった。", None),
        ("家康は豊臣氏と対立し、挙兵した三成を破った。", None),
    ],
)
def test_clauses(text, expected):
    assert JA.clauses(text) == (expected or [text])


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("1603年に将軍となった。", True),
        ("その後、彼は京都に戻った。", True),
        ("同氏は会長を務めた。", True),
        ("父は藤原道長。", True),
        ("1603年、家康が将軍となった。", False),
        ("法隆寺（ほうりゅうじ）は寺である。", False),
        ("本能寺は京都にある。", False),
    ],
)
def test_leans_on_context(sentence, leans):
    assert JA.leans_on_context(sentence) is leans
