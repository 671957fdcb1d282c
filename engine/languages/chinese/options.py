"""How a Chinese question turns an option into a statement."""

import re

from engine.languages.chinese.declarative import QUESTION_WORD
from engine.languages.chinese.topics import leans_on_context
from engine.languages.chinese.words import simplified
from engine.languages.cjk.options import BLANK, Reading

_AMONG = re.compile("[请請][问問]，?|(?:下列|以下|下面)(?:[选選][项項]中?|各[项項]中?)?，?|呢$")
_JUDGED = re.compile(
    "(?:何者|哪一?[个项种句]?(?:叙述|说法|描述|表述)?|叙述|说法|描述|表述|^)(?:中?，)?[是为]?最?"
    "(?:(?P<wrong>错误?|有误|不(?:正确|准确|恰当|适当|对|符合史实)|[为是]非)"
    "|正确|准确|恰当|适当|为是|[为是]真|对|符合史实)的?(?:是|一项是)?$"
)
ABOUT = re.compile("(?:关于|有关|对于?)(.+?)(?:的(?:叙述|说法|描述|表述)|[，,])")
_ASKED_FOR = re.compile(
    "(?:哪一?[个位座种项本部条]|什么)(?:朝代|国家|城市|皇帝|人物|时候|地方|条约|事件|战[争役]"
    "|河流|省份|[省人年国])?|哪一?(?:年|国|朝)"
    f"|(?:多少|几)(?=(?P<unit>[年个人次岁]|公里|米))|(?!为何$)(?:{QUESTION_WORD.pattern})"
)
_DENIAL = re.compile("(?:并?不(?=[是属包在位能会具符])|没(?=有)|未(?=曾)|并?非(?![洲常]))")


def read_question(question: str) -> Reading:
    asked = _AMONG.sub("", question)
    blank = BLANK.search(asked)
    if blank and blank.end() == len(asked):
        asked, blank = asked[: blank.start()].rstrip("。?？:： "), None
    read = simplified(asked)
    if judged := _JUDGED.search(read):
        about = ABOUT.search(read)
        name = asked[about.start(1) : about.end(1)] if about else ""
        return lambda option: _with_topic(name, option), bool(judged["wrong"])
    *_, word = None, *_ASKED_FOR.finditer(read)
    gap = blank or word
    before, after = (asked[: gap.start()], asked[gap.end() :]) if gap else (asked, "")
    unit = gap.groupdict().get("unit") if gap else None
    plain_before, plain_after = (before, after) if blank else _affirmed(before, after)

    def stated(option: str) -> str:
        return (
            plain_before
            + option
            + (plain_after[len(unit) :] if unit and not option[-1].isdigit() else plain_after)
        )

    return stated, (plain_before, plain_after) != (before, after)


def _affirmed(before: str, after: str) -> tuple[str, str]:
    """Without the 不 of 何者不是… and of 不属于…的是."""
    if denial := _DENIAL.match(simplified(after)):
        return before, ("是" if denial[0].endswith("非") else "") + after[denial.end() :]
    denial = _DENIAL.search(simplified(before))
    if denial and not after and before.endswith(("的是", "包括", "包含")) and not denial[0].endswith("非"):
        return before[: denial.start()] + before[denial.end() :], after
    return before, after


def _with_topic(name: str, option: str) -> str:
    if not name or name in option or not leans_on_context(option):
        return option
    return name + re.sub("^[他她它][们們]?", "", re.sub("^其", "的", option))
