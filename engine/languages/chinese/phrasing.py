"""How Chinese words essays, and questions that are built from statements. The patterns are Simplified."""

import re
from types import MappingProxyType

from engine.languages.chinese import topics
from engine.languages.chinese.declarative import declarative
from engine.languages.chinese.options import ABOUT
from engine.languages.chinese.words import simplified
from engine.languages.cjk.phrasing import UnspacedPhrasing
from engine.languages.parse import Parse
from engine.languages.phrasing import pattern

_REASON = r"(?:(?:理由|原因|R|第二叙述句?)\s*)"
_EXPLAINS = (
    r"(?:[是为]?\s*(?:断言|论断|A|第一叙述句?)\s*的(?:正确|合理)?解释|能?(?:正确)?解释\s*(?:断言|论断|A))"
)


class ChinesePhrasing(UnspacedPhrasing):
    prompt = pattern(r"\W*(?:(?:这(?:句话)?)?是?(?:对|正确|真)的?[吗吧]|对不对|对还是错|请?判断.{0,12})\W*")
    courtesy = pattern(
        r"^(?:(?:老师|[你您])好[，,！!。\s]+|请问[，,]?)+"
        r"|(?<=[?？。])(?:\s*(?:谢谢[你您]?|多谢|请(?:告诉我|回答|说明理由)|我?不(?:知道|确定)|求解答?)[，。！!]*)+$"
    )
    key = pattern(r"(?:正确|参考)?(?:答案?|解答)\s?[:：]\s*|【答案】")
    lead_in = pattern("(?:但是|然而|此外|另外|总之|而且|首先|其次|最后|例如|因此|所以|不过)，")
    hedge = pattern("我(?:个人)?(?:认为|觉得|相信|想)，?|在我看来，?|依我看，?")
    appraisal = pattern(
        "(?:很|非常|十分|真|太|最)(?:伟大|美丽?|有趣|了不起|精彩|棒|糟糕?|可惜|厉害|优美|无聊)[^，]{0,6}$"
        "|我们(?:都)?(?:应该|应当|必须|要)|值得我们"
    )
    personal = pattern("(?:^|，)我(?![国们])|本文|这篇(?:作文|文章)")

    yes_or_no = pattern("(?:(?P<yes>是的?|对|正确|[○√])|不是|不对|否|错误?|[×✕])(?:[。，]|$)")
    definition = "＿＿是{}。"
    kind_asked = pattern("(?:哪一?[个個位座种種项項本部条條]?|[什甚][么麼]|[_＿)）])([^，。？_＿]{1,4})")
    naming = "(?:[称稱名][为為作之]|叫做?)[「“《]?{0}|^{0}[是为為]"

    label = re.compile(
        r"(?:[陈叙]述|说法)?(?P<name>(?<=[述法])(?:[ⅠⅡⅢ一二三123]|I{1,3})|断言|论断|理由|第[一二]叙述句?)"
        r"(?:\s?[(（][AR][)）])?\s?[:：]\s*"
    )
    heading = pattern(r"[甲乙左右AB][栏组列][:：]")
    closing = pattern(r"(?<=[。；\s])(?=(?:上述|以上|其中|请问|下列|正确的))|[(（]\s*[)）]\s*$")
    code = pattern(
        rf"(?P<unlinked>{_REASON}并?[不非]{_EXPLAINS}|(?:无|没有)因果关系)"
        rf"|(?P<linked>{_REASON}{_EXPLAINS}|有因果关系)"
        "|(?P<other>以上皆非)|(?P<false>不正确|不对|错误?|[×✕])|(?P<true>正确|对|[√○])"
        "|(?P<first>断言|论断|第一叙述句?)|(?P<second>理由|第二叙述句?)"
        "|(?P<all>两者|二者|两叙述句?|全部|以上|都|均|皆)|(?P<none>没有|无)"
        "|(?P<filler>只有|[陈叙]述|说法|[仅只和与及但而且是属有])"
    )
    numbers = MappingProxyType({"一": 1, "两": 2, "二": 2, "三": 3, "四": 4, "五": 5})
    denying = pattern("错误|有误|错的|不(?:正确|准确|恰当|对|符合)")
    which = "是"
    how_many = pattern("有?(?:几|多少)[个项句条]")
    several = pattern(
        r"(?<=哪)(?P<count>[两二三四2-4])(?=[个项位种])|[(（【]?(?:[多复]选题?|(?P<number>双)选题?)[)）】]?"
    )
    plain = MappingProxyType({"count": "一"})
    joined = pattern("[、，,→—]|..[和与及]..")
    matching = pattern("连线|配对|匹配|搭配|对应|连起来|配合题")
    race = pattern(
        "(?:下列|以下)?(?:哪.{1,2})?(?:历史)?(?:事件)?中?，?(?:发生得?)?最(?:(?P<first>早|先)|晚|后)(?:发生)?(?:的是)?\\W*"
    )
    ordering = pattern("排序|排列|[顺次]序")
    in_time = pattern("时间|先后|年代|发生|事件|[早晚]到[早晚]|朝代")
    latest_first = pattern("[由从][晚近后][到至及]")
    cause = pattern("因为|由于|因此|所以|导致|因而|使得|造成|原因")

    pronoun = re.compile(
        "(?P<several>[他她它牠]们)|(?P<person>(?<![其吉])[他她]|此人)"
        "|(?P<thing>[它牠]|(?:该|这[个座场部本条次])(?:国家?|城?市|朝代|条约|战[争役]|事件|运动|小说|[书河山校省片]))"
        "|^(?P<owner>其(?![中他实余后间次]))|^(?P<event>这(?=[是使导让也]))"
    )
    as_subject, as_owner = "{}", "{}的"

    declarative = staticmethod(declarative)
    folded = staticmethod(simplified)
    lacks_subject = staticmethod(topics.leans_on_context)

    def read(self, sentence: str) -> tuple[str, Parse]:
        from engine.languages.chinese.grammar import parse

        parsed = parse([sentence])[0]
        if about := ABOUT.match(simplified(sentence), 2 * sentence.startswith("下列")):
            return sentence[slice(*about.span(1))], parsed
        topic = topics.topic(sentence)
        # Where no known verb ends the topic, it runs on into the predicate.
        return parsed.subject if parsed.subject and topic.startswith(parsed.subject) else topic, parsed

    def paired(self, question: str, item: str, option: str) -> str:
        if re.fullmatch(r"\d{3,4}年", option):
            return self.dated(item, option)
        if topics.leans_on_context(option) or "了" in option:
            return f"{item}{option}。"
        if relation := re.search("代表作|作品|著作|作者|首都|省[会會]", question):
            return f"{item}的{relation[0]}是{option}。"
        return f"{item}是{option}。" if len(option) > 6 else f"{item}与{option}有关。"

    def dated(self, event: str, time: str) -> str:
        return f"{time}，{event}。"

    def because(self, assertion: str, reason: str) -> str:
        return f"因为{reason.rstrip('。')}，所以{assertion}"
