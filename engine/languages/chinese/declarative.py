"""From what people type to a plain Chinese statement."""

import re

from engine.languages.chinese.words import simplified, traditional
from engine.languages.cjk.declarative import has_blank, no_claim, no_subject, open_question, without_prompts
from engine.languages.cjk.text import outside_brackets

_EXAMPLE = "秦始皇统一了六国。"
QUESTION_WORD = re.compile(
    "为什么|为何|怎么样?|怎样|如何|什么时候|什么|甚么|啥|谁"
    "|哪(?!怕|吒)(?:里|儿|一?[个位年国座种项本部条些])?|多少|多[大长高久远]"
    "|(?<![任几奈])何(?:时|地|处|人|者|种|年|国|在|$)|(?<![十好])几(?![乎何内里丁])"
)
_ORDER = re.compile("请?(?:简述|试述|列举|写出|说明一下|介绍一下)|请(?:说明|解释|介绍|描述)")
_PARTICLE = re.compile("(?:[吗嗎吧呢]|(?<![什甚怎那这這多])[么麼])$")
_EITHER = re.compile(
    r"是否(?=[是为為爲])|(是)否(?=[^。，]{0,12}的[^。，]{1,6}$)(?![在有曾位属屬于於由被能会會])|是否"
    r"|([能可])否|(\w{1,2})[不没沒]\3"
)
_RHETORICAL = re.compile("[难難]道(?:([^不没沒，]{0,12})(?:不(?=[是属屬在能会會])|[没沒](?=有)))?")
_OR_NOT = re.compile("(?<=.{4})(?<![经經也都还還并並])[没沒]有$")
_ALTERNATIVE = re.compile(r"是[^，]+还是|\d年?还是")
# These ask even with a full stop, or with no mark at all.
_OPEN_ENDING = re.compile("(?<![求如为自于国])是$|是(?:谁|什么)$")
_NO_SUBJECT = re.compile(
    r"(?:\d{3,4}年，)?(?:[他她它牠]们?(?![山信]|加禄)|[这那](?:个人?|些)?[是在有]|此人"
    "|(?:该|这个)(?:国家?|城?市|朝代|条约)|其(?:首都|人口|面积))"
    # Without 的, no later noun can be what the opening verb describes.
    "|(?:是(?![非否枝])|位于|属于|出?生于|于(?=公元|西元|\\d))[^的，,]*$"
)
_VERB = re.compile("[是为有在于了属会能不没叫称]")
_SHORTEST_WITHOUT_VERB = 5


def declarative(typed: str) -> str:
    text, asked = without_prompts(typed)
    example = _EXAMPLE if simplified(text) == text else traditional(_EXAMPLE)
    asked = asked or bool(_PARTICLE.search(text))
    # A statement with its full stop may hold a question without asking it: 火星是否有生命仍不清楚。
    may_ask = asked or not typed.rstrip().endswith(("。", ".", "．"))
    read = outside_brackets(simplified(text))
    if _ORDER.match(read) or (may_ask and QUESTION_WORD.search(read) and (asked or "，" not in read)):
        raise open_question(example)
    if has_blank(text) or _OPEN_ENDING.search(read) or (may_ask and _ALTERNATIVE.search(read)):
        raise open_question(example)
    if asked:
        text = _OR_NOT.sub("", _RHETORICAL.sub(r"\1", text))
    if may_ask:
        text = _EITHER.sub(
            lambda match: match[1] or match[2] or match[3] or "", _PARTICLE.sub("", text), count=1
        )
    if sum(map(str.isalnum, text)) < (3 if _VERB.search(read[1:]) else _SHORTEST_WITHOUT_VERB):
        raise no_claim(example)
    if _NO_SUBJECT.match(read):
        raise no_subject(example)
    return text + "。"
