"""Japanese. GiNZA loads only when a sentence is first parsed."""

import re
from collections.abc import Sequence

from engine.languages.cjk.language import Cjk
from engine.languages.cjk.normalization import Normalizer
from engine.languages.cjk.quantities import QuantityReader
from engine.languages.cjk.text import HIRAGANA
from engine.languages.japanese import topics, words
from engine.languages.japanese.declarative import QUESTION_WORD, declarative
from engine.languages.japanese.eras import ERAS
from engine.languages.japanese.options import read_question
from engine.languages.japanese.phrasing import JapanesePhrasing
from engine.languages.japanese.pipeline import nlp
from engine.languages.parse import Parse, Tag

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
    definition = "＿＿は{definition}である。"
    orders = (_ORDER,)
    comparisons = (re.compile("^(?P<one>[^、，は]+)は[、，]?(?P<other>[^、，がは\\d]+)よりも?(?!.*ない)"),)
    quantity_reader = QuantityReader(ERAS)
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
