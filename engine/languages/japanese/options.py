"""How a Japanese question turns an option into a statement."""

import re

from engine.languages.cjk.options import BLANK, Reading
from engine.languages.japanese.declarative import QUESTION_WORD, affirmed
from engine.languages.japanese.topics import leans_on_context

_AMONG = re.compile("(?:次|以下|下記)の[^、，。]{0,8}?(?:うち|中)(?:から|で)?[、，]?")
_CHOOSE = re.compile("[、，]?(?:[1１一]つ)?(?:選べ|選びなさい|選んでください|答えよ|答えなさい)$")
_JUDGED = re.compile(
    "(?:最も)?(?:(?P<wrong>誤っている|誤った|誤りの|誤りを含む|誤りである|(?:間違|まちが)(?:っている|った)"
    "|正しくない|(?:適[切当]|妥当)では?ない|不適[切当]な|(?:誤り|間違い|まちがい)(?=[はを](?:どれ|$)))"
    "|正しい|(?:適[切当]|妥当)な)"
    "(?:もの|の|文章?|記述|説明|(?=[はを](?:どれ|$)))"
)
ABOUT = re.compile("([^、，。]+?)(?:について|に関し|に関する|の説明|の記述)")
_AS = re.compile("([^。]+?)として[、，]?$")
_DENIED = re.compile(
    "(では?|してい|てい|[しれらわかがたまばさ])(ない"
    "|なかった)(?=(?:もの|の|[^ぁ-ん、，]{1,4})[はを](?:どれ|どこ|誰|だれ|何|$))"
)
_AFFIRMED = {
    "で": ("である", "であった"),
    "では": ("である", "であった"),
    "してい": ("している", "していた"),
    "てい": ("ている", "ていた"),
    "し": ("する", "した"),
    "れ": ("れる", "れた"),
    "ら": ("る", "った"),
    "わ": ("う", "った"),
    "た": ("つ", "った"),
    "か": ("く", "いた"),
    "が": ("ぐ", "いだ"),
    "ま": ("む", "んだ"),
    "ば": ("ぶ", "んだ"),
    "さ": ("す", "した"),
}
_ASKED_FOR = re.compile(
    f"(?:どの|どんな)(?:ような)?[^ぁ-ん、，]{{1,6}}"
    f"|何(?:という[^ぁ-ん、，]{{1,6}}|(?P<unit>世紀|時代|[年人県代個回歳]))|{QUESTION_WORD.pattern}"
)


def read_question(question: str) -> Reading:
    asked = _CHOOSE.sub("", _AMONG.sub("", question)).rstrip("、，")
    if blank := BLANK.search(asked):
        return lambda option: asked[: blank.start()] + option + asked[blank.end() :], False
    if judged := _JUDGED.search(asked):
        return lambda option: _judged(asked[: judged.start()], option), bool(judged["wrong"])
    positive = _DENIED.sub(lambda match: _AFFIRMED[match[1]][match[2] != "ない"], asked)
    return lambda option: _answered(affirmed(positive), option), positive != asked


def _judged(lead: str, option: str) -> str:
    is_sentence = option.endswith(("た", "る", "だ", "い", "す"))
    about, role = ABOUT.search(lead), _AS.search(lead)
    if role and not is_sentence:
        return f"{role[1]}は{option}である"
    return f"{about[1]}は{option}" if about and is_sentence and leans_on_context(option) else option


def _answered(question: str, option: str) -> str:
    *_, word = None, *_ASKED_FOR.finditer(question)
    if word is None:
        return f"{question.removesuffix('は').removesuffix('を')}は{option}である"
    answer = option + (word["unit"] if word["unit"] and option[-1:].isdigit() else "")
    rest = question[word.end() :]
    if word[0] == "いつ" and not re.match("[でかまにの頃ご]|$", rest):
        answer += "に"
    return question[: word.start()] + answer + ("である" if rest in ("", "か", "です") else rest)
