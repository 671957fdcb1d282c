import pytest

from engine.languages import load

JA, ZH = load("ja"), load("zh")


@pytest.mark.parametrize(
    ("language", "question", "option", "statement", "exception"),
    [
        (JA, "問1 江戸幕府を開いたのは誰ですか？", "徳川家康", "江戸幕府を開いたのは徳川家康である。", False),
        (JA, "誰が金閣を建てたか。", "足利義満", "足利義満が金閣を建てた。", False),
        (JA, "応仁の乱は何年に始まったか。", "1467年", "応仁の乱は1467年に始まった。", False),
        (JA, "応仁の乱はいつ始まったか。", "1467年", "応仁の乱は1467年に始まった。", False),
        (JA, "日本の首都はどこか。", "東京", "日本の首都は東京である。", False),
        (JA, "日本の首都は？", "東京", "日本の首都は東京である。", False),
        (JA, "空欄に入る語を選べ。（　）は源氏物語を書いた。", "紫式部", "紫式部は源氏物語を書いた。", False),
        (JA, "次のうち，正しいものを一つ選べ。", "空海は真言宗を開いた。", "空海は真言宗を開いた。", False),
        (
            JA,
            "空海について述べた文として誤っているものはどれか。",
            "天台宗を開いた。",
            "空海は天台宗を開いた。",
            True,
        ),
        (
            JA,
            "金閣を建てた人物として正しいものを選べ。",
            "足利義満",
            "金閣を建てた人物は足利義満である。",
            False,
        ),
        (JA, "次のうち、四国に含まれない県はどれか。", "岡山県", "四国に含まれる県は岡山県である。", True),
        (JA, "空海の説明として適切ではないものはどれか", "唐に渡った", "空海は唐に渡った。", True),
        (JA, "空海について、まちがっているものはどれ？", "唐に渡った", "空海は唐に渡った。", True),
        (JA, "空海について誤りはどれか", "唐に渡った", "空海は唐に渡った。", True),
        (ZH, "以下哪项说法不准确？", "月球是恒星", "月球是恒星。", True),
        (ZH, "下列敘述何者為是？", "月球是衛星", "月球是衛星。", False),
        (ZH, "臺灣最高的山為何？", "玉山", "臺灣最高的山為玉山。", False),
        (ZH, "西湖位於哪個省份？", "浙江省", "西湖位於浙江省。", False),
        (ZH, "誰統一了六國？", "秦始皇", "秦始皇統一了六國。", False),
        (ZH, "李白是哪个朝代的诗人？", "唐朝", "李白是唐朝的诗人。", False),
        (ZH, "辛亥革命發生在哪一年？", "1911年", "辛亥革命發生在1911年。", False),
        (ZH, "中国最长的河流是（ ）", "长江", "中国最长的河流是长江。", False),
        (ZH, "____写了《史记》。", "司马迁", "司马迁写了《史记》。", False),
        (ZH, "下列何者正確？", "玉山在臺灣", "玉山在臺灣。", False),
        (ZH, "關於李白的敘述，下列何者錯誤？", "他是宋朝人", "李白是宋朝人。", True),
        (ZH, "下列说法不正确的是（ ）", "月球是恒星", "月球是恒星。", True),
        (ZH, "下列何者不是行星？", "月球", "月球是行星。", True),
        (ZH, "下列不属于四大发明的是", "地动仪", "属于四大发明的是地动仪。", True),
    ],
)
def test_an_option_becomes_a_statement(language, question, option, statement, exception):
    options = language.read_options(question, [option, "甲"])
    assert (options.statements[0], options.exception) == (statement, exception)


@pytest.mark.parametrize(
    ("language", "last", "combination"),
    [
        (ZH, "以上皆是", (0, 1, 2)),
        (ZH, "以上皆非", ()),
        (ZH, "A和C", (0, 2)),
        (JA, "すべて正しい", (0, 1, 2)),
        (JA, "上記のいずれでもない", ()),
        (JA, "①と②", (0, 1)),
    ],
)
def test_options_that_speak_of_the_others(language, last, combination):
    options = language.read_options("（ ）1", ["金", "銀", "銅", last])
    assert options.combinations == (None, None, None, combination)
    assert options.statements[3] is None
