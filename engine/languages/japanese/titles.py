"""The phrases of a Japanese sentence that may be articles' titles."""

import re

from engine.languages.cjk.text import HIRAGANA, KATAKANA
from engine.languages.cjk.titles import ranked
from engine.languages.han import HAN
from engine.languages.parse import Parse

_NOUN = f"[{HAN}{KATAKANA}A-Za-z][{HAN}{KATAKANA}A-Za-z0-9・=＝]{{0,29}}"
_DATE = re.compile(r"\d+(?:年代?|世紀)(?:\d+月)?(?:\d+日)?(?:には?)?[、，,]?")
_STRETCH = re.compile(_NOUN)
_OPENING = re.compile(f" ?([{HIRAGANA}]{{0,6}}{_NOUN})(?=[はがのをにでと])")
_LINKED = re.compile(f"(?<![{HAN}{KATAKANA}])(?=({_NOUN}の{_NOUN}い?))")
_EVENT = re.compile("の(?:[乱変役陣儀戒制法令道]|戦い|合戦|改[革新]|大[獄火]|新政|飢饉|大飢饉)$")


def titles(parse: Parse) -> list[str]:
    """応仁の乱 is one name; most other phrases with の are not, and come later."""
    text = _DATE.sub(" ", parse.text)
    linked = _LINKED.findall(text)
    opening = _OPENING.match(text)
    topics = [*filter(_EVENT.search, linked), *([opening[1]] if opening else [])]
    if any(entity.text in parse.subject for entity in parse.entities):
        topics.append(parse.subject)
    return ranked(parse, topics, _STRETCH.findall(text), linked)
