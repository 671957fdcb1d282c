"""Chinese in either script. It is compared and parsed as Simplified, and shown as the asker wrote."""

import re
from importlib.metadata import distribution

from engine.languages.chinese import grammar, topics, words
from engine.languages.chinese.declarative import QUESTION_WORD, declarative
from engine.languages.chinese.options import read_question
from engine.languages.chinese.phrasing import ChinesePhrasing
from engine.languages.chinese.pipeline import nlp
from engine.languages.cjk.language import Cjk
from engine.languages.cjk.normalization import Normalizer
from engine.languages.cjk.quantities import QuantityReader
from engine.languages.parse import Tag

# Without the extra this raises a ModuleNotFoundError, as an import would.
distribution("spacy-pkuseg")
# The first year of the Republic, of each Ming and Qing reign, and of others that school history dates by.
_ERAS = """民国1912 洪武1368 建文1399 永乐1403 洪熙1425 宣德1426 正统1436 景泰1450 天顺1457 成化1465
    弘治1488 正德1506 嘉靖1522 隆庆1567 万历1573 泰昌1620 天启1621 崇祯1628 永历1647 崇德1636
    顺治1644 康熙1662 雍正1723 乾隆1736 嘉庆1796 道光1821 咸丰1851 同治1862 光绪1875 宣统1909
    建安196 开皇581 武德618 贞观627 开元713 天宝742 庆历1041 熙宁1068 靖康1126 明治1868
    大正1912 昭和1926 平成1989 令和2019"""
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


class Chinese(Cjk):
    code = "zh"
    pipeline = nlp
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
    orders = _ORDERS
    comparisons = (
        re.compile("^(?P<one>[^，不]+?)比(?P<other>[^，\\d]+?)[更还要]*[大小高低长短多少重轻快慢远近强弱]。"),
        re.compile("^(?P<one>[^，不]+?)[大小高低长短多少]于(?P<other>[^，\\d]+)。"),
    )
    quantity_reader = QuantityReader({era[:2]: int(era[2:]) for era in _ERAS.split()})
    phrasing = ChinesePhrasing()

    fold = staticmethod(words.fold)
    terms = staticmethod(words.terms)
    leans_on_context = staticmethod(topics.leans_on_context)
    for_models = staticmethod(words.simplified)
    with_topic = staticmethod(topics.with_topic)
    split = staticmethod(topics.split)
    parse = staticmethod(grammar.parse)
    declarative = staticmethod(declarative)
    read_question = staticmethod(read_question)
    titles = staticmethod(topics.titles)

    def __init__(self, variant: str | None = None) -> None:
        self.variant = variant

    def in_script(self, text: str) -> str:
        """Character for character, so that offsets hold."""
        if self.variant == "zh-cn":
            return words.simplified(text)
        return words.traditional(text) if self.variant == "zh-tw" else text

    def normalize(self, sentence: str) -> str:
        return Normalizer(self.quantities, _READING, _DEFINES, "{born}出生，{died}逝世").normalize(sentence)
