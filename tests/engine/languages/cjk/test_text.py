import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import StatementError
from engine.languages import load

JA, ZH = load("ja"), load("zh")
PIECES = [
    *"0129０一十百万億零第年月日前約-~()（）「」。，、.はがの是的不何嗎か？ \n\x00%分之余A",
    "世紀",
    "大正",
    "民國",
    "以上",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.parametrize(
    "expected",
    [
        ["城は焼けた。", "のちに再建された。"],
        ["塔は高さ3．5メートルである．", "J．K．ローリングが訪れた．"],
        ["彼は「勝った。終わりだ。」と言った。", "皆が喜んだ。"],
        ["寺（現存しない。跡地は公園）があった。"],
        ["他说：“我来了。”", "众人散去。"],
        ["括号（没有关上。", "下一句。"],
    ],
)
def test_sentences(expected):
    assert JA.sentences("".join(expected)) == expected


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        (JA, "第一次世界大戦", "第１次世界大戦"),
        (JA, "一九二四年", "1924年"),
        (JA, "福澤 諭吉", "福沢諭吉"),
        (JA, "ヴェルサイユ", "ﾍﾞﾙｻｲﾕ"),
        (JA, "ロイド＝ジョージ", "ロイド・ジョージ"),
        (ZH, "臺灣的歷史", "台湾的历史"),
        (ZH, "爲著", "为着"),
        (ZH, "Café", "ＣＡＦＥ"),
    ],
)
def test_spellings_fold_alike(language, one, other):
    assert language.fold(one) == language.fold(other)
    assert language.terms(one) == language.terms(other) != []


def test_numerals_in_names_are_kept():
    assert JA.fold("九条兼実と八代") == "九条兼実と八代"


def test_terms():
    assert JA.terms("1,543年にポルトガル人が種子島へ来た") == [
        "1543",
        "ポルト",
        "ルトガ",
        "トガル",
        "人",
        "種子",
        "子島",
        "来",
    ]
    assert ZH.terms("鷹是DNA研究的對象") == ["鹰", "dna", "研究", "对象"]


@pytest.mark.parametrize("language", [JA, ZH])
@given(text=TEXTS)
def test_any_text_can_be_read(language, text):
    assert "".join("".join(language.sentences(text)).split()) == "".join(text.split())
    assert all(term.split() == [term] for term in language.terms(text))
    end = 0
    for quantity in language.quantities(text):
        assert end <= quantity.start
        assert text[quantity.start : quantity.end] == quantity.text != ""
        assert quantity.low <= quantity.high
        end = quantity.end
    assert language.leans_on_context(language.normalize(text)) in (True, False)
    assert all(language.read_options(text, ["甲", "乙"]).statements)
    try:
        statement = language.declarative(text)
    except StatementError:
        return
    assert statement.endswith("。")
    assert all(language.clauses(statement))
