"""Japanese. GiNZA loads only when a sentence is first parsed."""

import re
from collections.abc import Sequence
from datetime import timedelta

from japanera import ERA_DATA_DAIKAKUJI, ERA_DATA_GENERAL, ERA_DATA_JIMYOUIN

from engine.languages.cjk.language import Cjk
from engine.languages.cjk.normalization import Normalizer
from engine.languages.cjk.quantities import QuantityReader
from engine.languages.cjk.text import HIRAGANA
from engine.languages.japanese import topics, words
from engine.languages.japanese.declarative import QUESTION_WORD, declarative
from engine.languages.japanese.options import read_question
from engine.languages.japanese.phrasing import JapanesePhrasing
from engine.languages.japanese.pipeline import nlp
from engine.languages.parse import Parse, Tag

# The lunar year starts about 5 February, and an era that began before then counts from the year before.
_TO_LUNAR_YEAR = timedelta(days=36)
_NEAR_NEW_YEAR = {"天平神護": 765, "天応": 781, "長和": 1012, "寛正": 1460, "明治": 1868, "平成": 1989}
_OLD_SPELLINGS = {"慶應": 1865}
# Before there were eras, years were counted by reign.
_REIGNS = {
    "推古": 593,
    "舒明": 629,
    "皇極": 642,
    "斉明": 655,
    "天智": 662,
    "天武": 672,
    "持統": 687,
    "文武": 697,
}
# The Western year in which each era began.
_ERAS = (
    {
        era.kanji: (era.since - _TO_LUNAR_YEAR).year
        for era in (*ERA_DATA_GENERAL, *ERA_DATA_DAIKAKUJI, *ERA_DATA_JIMYOUIN)
        if era.kanji
    }
    | _NEAR_NEW_YEAR
    | _OLD_SPELLINGS
    | _REIGNS
    | {f"{name}天皇": year for name, year in _REIGNS.items()}
)
_READING = re.compile(
    f"[{HIRAGANA}ー・ 　/／]*|[{HIRAGANA}]{{3}}[{HIRAGANA}ァ-ヺー・ 　]*|旧暦|(?:発音|IPA|[ピ拼][ン音]).*"
)
_DEFINES = re.compile(" ?と?は")
_ORDER = re.compile(
    "(?P<one>.+?)(?:が(?:起[きこ]っ?た|始まった|成立した|生まれた)の)?は[、，]?(?P<other>.+?)(?:よりも?|の)"
    "(?:前|先|早く|(?P<later>後|あと|遅く))"
    "(?:に?(?:起[きこ]っ?た|おこった|始まった|生まれた|成立した|行われた|結ばれた|活躍した)"
    "|(?:の(?:出来事|できごと|時代|人物|こと))?(?:である|だ|です))。"
)


class Japanese(Cjk):
    code = "ja"
    pipeline = nlp
    pronoun = re.compile("(?:[^、，]{1,8}[、，])?(?:彼|[こそ][れのこ]|同[年氏])")
    what = "何"
    asking = re.compile(f"{QUESTION_WORD.pattern}|(?:は|答えよ|答えなさい|書け|書きなさい)[?？。]?$")
    explaining = re.compile(
        "なぜ|何故|どうして|どうやって|どのように|理由|説明(?:せよ|し[なて])|述べ[よな]|(?:次|以下)の"
    )
    asked_for = (
        (re.compile("誰|だれ|人物"), (Tag.PERSON,)),
        (re.compile("いつ|何年|何世紀|何時代"), (Tag.DATE,)),
        (re.compile("どこ|何県"), (Tag.LOCATION, Tag.ORGANIZATION)),
    )
    orders = (_ORDER,)
    comparisons = (re.compile("^(?P<one>[^、，は]+)は[、，]?(?P<other>[^、，がは\\d]+)よりも?(?!.*ない)"),)
    quantity_reader = QuantityReader(_ERAS)
    phrasing = JapanesePhrasing()

    fold = staticmethod(words.fold)
    terms = staticmethod(words.terms)
    leans_on_context = staticmethod(topics.leans_on_context)
    with_topic = staticmethod(topics.with_topic)
    split = staticmethod(topics.split)
    declarative = staticmethod(declarative)
    read_question = staticmethod(read_question)
    titles = staticmethod(topics.titles)

    def normalize(self, sentence: str) -> str:
        return Normalizer(self.quantities, _READING, _DEFINES, "{born}生まれ、{died}没").normalize(sentence)

    def parse(self, texts: Sequence[str], *, entities: bool = True) -> list[Parse]:
        from engine.languages.japanese.grammar import parse

        return parse(texts, entities=entities)
