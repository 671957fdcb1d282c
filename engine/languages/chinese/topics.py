"""A Chinese sentence's topic: finding it, copying it into each clause, and the titles that it may have."""

import re

from engine.languages.chinese.words import simplified
from engine.languages.cjk.text import outside_brackets
from engine.languages.cjk.titles import ranked
from engine.languages.parse import Parse

_VERB = (
    "是|(?<![行作因认成称])为|属于|位于|位在|地处|[坐座]落|出生|生于|卒于|逝世|毕业|就读|成立"
    "|创[立建办]|始建|建[于立成]|担任|出任|历任|曾|被"
    "|拥有|具有|共有|获得|荣获|[又简俗别古旧通]称|又名|原名|分布|发[行源生现明]|隶属|来自|源[于自]"
    "|包[括含]|成为"
)
_DATE = r"(?:[于在自]?(?:公元|西元)?前?\d{3,4}年(?:\d+月)?(?:\d+日)?[时起间]?，?)"
_ADVERB = "(?:并且?|而且|且|同时|也|亦|还|之?后来?|随后|现在?|目前|主要|通常|一般|最[早初]|已经?|则|又)"
# What belongs to a subject that may go unsaid: 总面积…, 首都是….
_BELONGING = (
    "(?:(?:全[市县国])?总?(?:面积|人口)|现址|[学本俗全]名|全[长程称]|首[都府]|总部|前身|现任..|海拔"
    "|父亲|母亲|代表作|校[址长]|祖籍)"
)
_PREDICATE = re.compile(f"{_VERB}|{_DATE}|[于在由有与以]|[，,]|{_ADVERB}(?=[{_VERB[0]}为有在于])")
_OWNER = re.compile(f"(.{{2,}}?)的?{_BELONGING}")
_DESCRIBED = re.compile(
    f"(?:{_DATE}|{_VERB}|{_BELONGING}[为是]"
    f"|[于在由])[^，,是]{{0,30}}?的(?=[^的，,]{{2,20}}?(?:{_VERB}|[于在，,]))"
)
_HEADLESS = re.compile(
    f"{_ADVERB}{{0,2}}(?:{_VERB}|{_DATE}(?:{_VERB}|[任获改随赴在与以由]))(?<!为(?=了))|[并且]|后任"
    f"|现任(?!..[为是])"
)
_PRONOUN = re.compile("[他她它]们?(?!的)")
_POINTING = re.compile(
    f"{_DATE}?{_ADVERB}?，?(?:[他她它牠该此这]|其(?![中他实余])|本[片剧书作站校市县]|全[市县国校书剧]"
    f"|{_BELONGING})"
)
_WIDE_SCOPE = re.compile(
    "因为|由于|虽然|如果|为了|除了|不仅|不但|认为|表示|指出|相传|传[说言]|据说|[使让令说]"
)
_CONJUNCTION = re.compile("(?:并且?|而且|且|同时|也|亦|还|之?后来?|随后|则)*")
# In 编号为E10的佐古木站 the noun that comes first only describes the real topic.
_MAYBE_DESCRIBING = re.compile(f"为[^，]{{1,40}}的|是[^，]{{1,40}}的[^，]{{2,30}}?(?:{_VERB})")
_LONGEST_TOPIC = 20
_GRAMMAR = re.compile(
    r"(?:\d+[年月日])+|[^\w·‧•]|[位属生]于|称[作为]|叫做|一[个种位座名条部]|[委拥具]?有"
    r"|[的是为于在与及被曾由将了而也并从以]|(?<![共昭])和"
    "|(?<![社议国教学协运工])会|$"
)
_LONGEST_TITLE = 25


def topic(sentence: str) -> str:
    """The name that it opens with, after any description: 淄博市 in 位于山东的淄博市总面积是…."""
    read = outside_brackets(simplified(sentence))
    start = described.end() if (described := _DESCRIBED.match(read)) else 0
    predicate = _PREDICATE.search(read, start)
    end = predicate.start() if predicate else start
    if owner := _OWNER.fullmatch(read, start, end):
        end = owner.end(1)
    return sentence[start:end] if end - start <= _LONGEST_TOPIC else ""


def leans_on_context(sentence: str) -> bool:
    read = outside_brackets(simplified(sentence[:80]))
    return bool(_POINTING.match(read) or (_HEADLESS.match(read) and not _DESCRIBED.match(read)))


def _sure_topic(sentence: str) -> str:
    """In 甲的乙是…，位于… it could be either that lies there."""
    name = topic(sentence)
    if _MAYBE_DESCRIBING.match(outside_brackets(simplified(sentence)), sentence.index(name) + len(name)):
        return ""
    return "" if len(name) < 2 or re.search("[的、了]", outside_brackets(name)) else name


def with_topic(sentence: str, previous: str) -> str | None:
    name, read = _sure_topic(previous), simplified(sentence)
    if name and (pronoun := _PRONOUN.match(read)):
        return name + sentence[pronoun.end() :]
    return (name and _continued(name, sentence, read)) or None


def _continued(name: str, clause: str, read: str) -> str | None:
    """The clause with `name` as its subject, if it plainly has none."""
    if re.match("其(?![中他实余后间次])", read):
        return name + ("" if _HEADLESS.match(read, 1) else "的") + clause[1:]
    if _HEADLESS.match(read) and not _DESCRIBED.match(read):
        return name + clause[_CONJUNCTION.match(read).end() :]  # type: ignore[union-attr]
    return None


def split(sentence: str) -> list[str]:
    name, read = _sure_topic(sentence), outside_brackets(simplified(sentence))
    if not name or _WIDE_SCOPE.search(read):
        return [sentence]
    after = sentence.index(name) + len(name)
    comma = re.compile("[，；;]|,(?!\\d)").search(read, after + 2)
    if not comma or not re.search(f"{_VERB}|有", read[after : comma.start()]):
        return [sentence]
    rest = _continued(name, sentence[comma.end() :], read[comma.end() :])
    return [sentence[: comma.start()] + "。", *split(rest)] if rest else [sentence]


def titles(parse: Parse) -> list[str]:
    stretches = []
    start = 0
    for word in _GRAMMAR.finditer(simplified(parse.text)):
        if 0 < word.start() - start <= _LONGEST_TITLE:
            stretches.append(parse.text[start : word.start()])
        start = word.end()
    subject = topic(parse.text)
    return ranked(parse, [*subject.split("的")[::-1], parse.subject, subject, *stretches[:1]], stretches)
