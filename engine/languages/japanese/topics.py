"""A Japanese sentence's topic: finding it, copying it into each clause, and the titles that it may have."""

import re

from engine.languages.cjk.text import HIRAGANA, KATAKANA, outside_brackets
from engine.languages.cjk.titles import ranked
from engine.languages.han import HAN
from engine.languages.parse import Parse

# 「のは」 ends a clause and 「には」 a place or a time: neither marks a subject.
_TOPIC = re.compile(f"(?:^|(?<=[、，,]))([^、，,はがを]{{1,30}}?(?<![{HIRAGANA}]))(?:とは|は)[、，,]?")
_SUBJECT = re.compile(f"(?<![{HIRAGANA}])(?:と?は|が|も(?!って|と))|[らちのどれんみ][はが]")
_PRONOUN = re.compile("(?:彼女?ら?|[こそ]れら?|同[氏人社寺校国市])[はがも][、，,]?")
_POINTING = re.compile(
    r"(?:^|[、，, ])(?:彼女?ら?[はがのもをに]|[こそ]れら?[はがもをに]|[こそ]の[^、，]{1,8}[はがも]"
    r"|(?:同[氏人社寺校国市地書作誌党家]|本[作書項曲校社]|当[寺社校地山駅])[はがもの])"
)
# What belongs to the article's subject: 父は…, 首都は….
_BELONGING = re.compile(
    "(?:[父母妻夫子兄弟姉妹号字諱姓]|[祖養実義][父母]|[正側]室|[長次三嫡][男女]|[幼本別旧法戒学]名"
    "|[通別愛略]称|[官山院]号|官位|名称|墓所?"
    "|首都|人口|面積|本尊|開[基山]|祭神|宗派|作者|著者|監督|所在地|本社|出身|代表作|全長|標高|高さ"
    "|創建|成立|現在|当初|当時|晩年|以[後降]|.*[年月日頃])(?:は|に)"
)
_ENDINGS = {
    "であり": ("である", "であった"),
    "され": ("される", "された"),
    "なり": ("なる", "なった"),
    "生まれ": ("生まれる", "生まれた"),
    "務め": ("務める", "務めた"),
    "受け": ("受ける", "受けた"),
    "行い": ("行う", "行った"),
    "開き": ("開く", "開いた"),
    "建て": ("建てる", "建てた"),
    "破り": ("破る", "破った"),
    "結び": ("結ぶ", "結んだ"),
    "し": ("する", "した"),
}
_LINK = re.compile(f"({'|'.join(_ENDINGS)})(?<!に[対際関反]し)(?<![{HIRAGANA}]し)[、，,]")
# These reach back over the whole sentence, or over its first clause.
_WIDE_SCOPE = re.compile(
    "ない|なかっ|ません|ため|こと|ので|のは|ように|ようと|たと|ると|という|[たる][^、，。とがのらめりれ]"
)
_NOUN = f"[{HAN}{KATAKANA}A-Za-z][{HAN}{KATAKANA}A-Za-z0-9・=＝]{{0,29}}"
_DATE = re.compile(r"\d+(?:年代?|世紀)(?:\d+月)?(?:\d+日)?(?:には?)?[、，,]?")
_STRETCH = re.compile(_NOUN)
_OPENING = re.compile(f" ?([{HIRAGANA}]{{0,6}}{_NOUN})(?=[はがのをにでと])")
_LINKED = re.compile(f"(?<![{HAN}{KATAKANA}])(?=({_NOUN}の{_NOUN}い?))")
_EVENT = re.compile("の(?:[乱変役陣儀戒制法令道]|戦い|合戦|改[革新]|大[獄火]|新政|飢饉|大飢饉)$")


def topic(sentence: str) -> str:
    match = _TOPIC.search(outside_brackets(sentence))
    found = sentence[match.start(1) : match.end(1)] if match else ""
    return "" if _BELONGING.fullmatch(found + "は") else found


def leans_on_context(sentence: str) -> bool:
    masked = outside_brackets(sentence)
    subject = _SUBJECT.search(masked)
    if subject is None or _POINTING.search(masked, 0, subject.end()):
        return True
    return bool(_BELONGING.fullmatch(re.split("[、，,]", masked[: subject.end()])[-1]))


def with_topic(sentence: str, previous: str) -> str | None:
    name = topic(previous)
    if name and (pronoun := _PRONOUN.match(sentence)):
        return f"{name}は{sentence[pronoun.end() :]}"
    masked = outside_brackets(sentence)
    return (
        f"{name}は{sentence}"
        if name and not _SUBJECT.search(masked) and not re.search("[こそ][のれこ]", masked)
        else None
    )


def split(sentence: str) -> list[str]:
    """「AはBを開き、Cを定めた」 makes two claims about A, if nothing else could be a subject."""
    masked = outside_brackets(sentence)
    name, marked = topic(sentence), _TOPIC.search(masked)
    link = _LINK.search(masked, marked.end()) if marked and name else None
    if (
        not marked
        or not link
        or _SUBJECT.search(masked, marked.end())
        or _WIDE_SCOPE.search(masked, marked.end())
    ):
        return [sentence]
    if re.search("[こそ][のれこ]|同", masked[link.end() :]):
        return [sentence]
    past = sentence.rstrip("。．").endswith(("た", "んだ", "いだ"))
    first = sentence[: link.start()] + _ENDINGS[link[1]][past] + "。"
    return [first, *split(f"{name}は{sentence[link.end() :]}")]


def titles(parse: Parse) -> list[str]:
    """応仁の乱 is one name; most other phrases with の are not, and come later."""
    text = _DATE.sub(" ", parse.text)
    linked = _LINKED.findall(text)
    opening = _OPENING.match(text)
    topics = [*filter(_EVENT.search, linked), *([opening[1]] if opening else [])]
    if any(entity.text in parse.subject for entity in parse.entities):
        topics.append(parse.subject)
    return ranked(parse, topics, _STRETCH.findall(text), linked)
