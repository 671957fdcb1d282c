import pytest

from engine.errors import StatementError
from engine.languages import load

ZH = load("zh")


@pytest.mark.parametrize(
    "typed",
    [
        "李白是唐朝詩人",
        "（ ）1. 李白是唐朝詩人。",
        "是非題：李白是唐朝詩人。",
        "判斷題 李白是唐朝詩人（○/×）",
        "三、李白是唐朝詩人，對嗎？",
        "請問李白是唐朝詩人嗎",
        "李白是不是唐朝詩人？",
        "李白是否是唐朝詩人",
        "( ○ )1.李白是唐朝詩人。",
        "1．（2分）李白是唐朝詩人。______（判斷對錯）",
        "李白是唐朝詩人對嗎",
        "李白是唐朝詩人，是吧？",
        "李白難道不是唐朝詩人嗎？",
    ],
)
def test_what_people_type(typed):
    assert ZH.declarative(typed) == "李白是唐朝詩人。"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("长江是否流经重庆？", "长江流经重庆。"),
        ("火星有没有卫星？", "火星有卫星。"),
        ("火星是否有生命仍不清楚。", "火星是否有生命仍不清楚。"),
        ("几内亚位于非洲", "几内亚位于非洲。"),
        ("李白去過四川沒有？", "李白去過四川。"),
        ("林则徐对鸦片贸易表示反对吗", "林则徐对鸦片贸易表示反对。"),
        ("位于浙江的西湖是湖泊", "位于浙江的西湖是湖泊。"),
        ("毛泽东提倡实事求是", "毛泽东提倡实事求是。"),
        ("难道月球没有大气吗", "月球有大气。"),
        ("于谦是明朝人", "于谦是明朝人。"),
        ("他加祿語是一種語言", "他加祿語是一種語言。"),
        ("欧几里得研究几何吗", "欧几里得研究几何。"),
        ("赵国被秦国不战而降", "赵国被秦国不战而降。"),
    ],
)
def test_statements(typed, expected):
    assert ZH.declarative(typed) == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("誰統一了六國？", "yes or no.*統一"),
        ("长城有多长", "yes or no.*统一"),
        ("李白是唐朝人还是宋朝人？", "yes or no"),
        ("他赢得了比赛。", "who or what"),
        ("秦始皇", "no claim"),
        ("李白生於701年還是702年", "yes or no"),
        ("唐朝的首都是（ ）。", "yes or no"),
        ("____是唐朝的首都。", "yes or no"),
        ("於1911年推翻了清朝。", "who or what"),
        ("位於臺灣北部。", "who or what"),
        ("1911年，他推翻了清朝。", "who or what"),
        ("该国位于欧洲。", "who or what"),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(StatementError, match=message):
        ZH.declarative(typed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("李白是詩人，曾遊歷四川，並擔任翰林。", ["李白是詩人。", "李白曾遊歷四川。", "李白擔任翰林。"]),
        ("位於浙江的西湖是湖泊，其面積很大。", ["位於浙江的西湖是湖泊。", "西湖的面積很大。"]),
        ("杜甫是诗人。他生于河南。", ["杜甫是诗人。", "杜甫生于河南。"]),
        ("编号为七的车站属于东线，位于城北。", None),
        ("杭州是省会，西湖在城西，是名胜。", None),
        ("相传仓颉是史官，曾创造文字。", None),
        ("孔子的弟子是颜回，出生于鲁国。", None),
    ],
)
def test_clauses(text, expected):
    assert ZH.clauses(text) == (expected or [text])


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("他生於四川。", True),
        ("該校創立於1911年。", True),
        ("1945年畢業於清華大學。", True),
        ("總面積500平方公里。", True),
        ("位於浙江的西湖是湖泊。", False),
        ("1945年，日本投降。", False),
    ],
)
def test_leans_on_context(sentence, leans):
    assert ZH.leans_on_context(sentence) is leans
