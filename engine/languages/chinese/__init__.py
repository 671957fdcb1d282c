"""Chinese in either script. It is compared and parsed as Simplified, and shown as the asker wrote."""

import re
from collections.abc import Sequence
from importlib.metadata import distribution

from engine.languages.chinese import topics, words
from engine.languages.chinese.eras import ERAS
from engine.languages.chinese.options import read_question
from engine.languages.chinese.phrasing import ChinesePhrasing
from engine.languages.chinese.pipeline import nlp
from engine.languages.chinese.titles import titles
from engine.languages.chinese.typed import QUESTION_WORD, declarative
from engine.languages.cjk.dates import Calendar
from engine.languages.cjk.gloss import Glosser
from engine.languages.cjk.language import Unspaced
from engine.languages.cjk.quantities import Reckoner
from engine.languages.parse import Parse, Tag

# Without the extra this raises a ModuleNotFoundError, as an import would.
distribution("spacy-pkuseg")
_READING = re.compile(
    r".{0,8}(?:拼音|注音|[发發读讀]音|音[标標]|IPA|[转轉][写寫]|[罗羅][马馬]字|假名).*|.{0,12}[:：]|\W*"
)
_DEFINES = re.compile(" ?[，,是为為爲]")
_HAPPENED = "(?:的?(?:发生|爆发|建立|成立|出现|出生|开始|签订|生活)(?:的?(?:时间|年代))?)?"
_ORDERS = tuple(
    re.compile(f"(?P<one>.+?){_HAPPENED}{rest}。")
    for rest in (
        f"比(?P<other>.+?){_HAPPENED}得?[更还要]*(?:早|(?P<later>晚)){_HAPPENED}",
        f"(?:早|(?P<later>晚))于(?P<other>.+?){_HAPPENED}",
        f"[在于](?P<other>.+?){_HAPPENED}[之以](?:前|(?P<later>后)){_HAPPENED}",
    )
)


class Chinese(Unspaced):
    code = "zh"
    pipeline = nlp
    wordnet_code = "cmn"
    pronoun = re.compile("(?:[^，]{1,8}，)?[他她它牠该該此这這其]")
    what = "什么"
    asking = re.compile(f"{QUESTION_WORD.pattern}|[什甚]麼|誰|幾(?!乎)|何[時處種國]|[是为為叫][?？:：]?$")
    explaining = re.compile(
        "(?<![称稱名作成])[为為](?:[什甚][么麼]|何(?![?？]?$))|怎[么麼样樣]|如何|原因|[简簡试試]述|[说說]明|解[释釋]|下列|以下"
    )
    asked_for = (
        (re.compile("[谁誰]|何人|哪一?位"), (Tag.PERSON,)),
        (re.compile("何[时時年]|哪一?年|[时時]候|[几幾]年"), (Tag.DATE,)),
        (re.compile("哪[里裡裏儿兒]|何[地处處]|地方|城市|[国國]家"), (Tag.LOCATION,)),
    )
    definition = "＿＿是{definition}。"
    orders = _ORDERS
    comparisons = (
        re.compile("^(?P<one>[^，不]+?)比(?P<other>[^，\\d]+?)[更还要]*[大小高低长短多少重轻快慢远近强弱]。"),
        re.compile("^(?P<one>[^，不]+?)[大小高低长短多少]于(?P<other>[^，\\d]+)。"),
    )
    reckoner = Reckoner(Calendar(ERAS))
    phrasing = ChinesePhrasing()

    fold = staticmethod(words.fold)
    terms = staticmethod(words.terms)
    leans_on_context = staticmethod(topics.leans_on_context)
    for_models = staticmethod(words.simplified)
    clauses = staticmethod(topics.clauses)
    declarative = staticmethod(declarative)
    read_question = staticmethod(read_question)
    titles = staticmethod(titles)

    def __init__(self, variant: str | None = None) -> None:
        self.variant = variant

    def in_script(self, text: str) -> str:
        """Character for character, so that offsets hold."""
        if self.variant == "zh-cn":
            return words.simplified(text)
        return words.traditional(text) if self.variant == "zh-tw" else text

    def gloss(self, sentence: str) -> str:
        return Glosser(self.quantities, _READING, _DEFINES, "{born}出生，{died}逝世").gloss(sentence)

    def parse(self, texts: Sequence[str], *, entities: bool = True) -> list[Parse]:
        from engine.languages.chinese.grammar import parse

        return parse(texts, entities)
