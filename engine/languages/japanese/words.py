"""Folding and search terms. Libraries are indexed with these: a change needs a new import."""

import re

from engine.languages.cjk.text import HIRAGANA, KATAKANA, WORD, plain
from engine.languages.han import HAN

# Older forms that live on in names, each followed by today's; then kana with more than one spelling.
_PAIRS = """國国 學学 澤沢 龍竜 齋斎 齊斉 邊辺 邉辺 廣広 德徳 藝芸 櫻桜 濱浜 嶋島 髙高 﨑崎 眞真
    惠恵 榮栄 實実 壽寿 條条 會会 應応 體体 萬万 與与 寶宝 圓円 傳伝 佛仏 瀧滝 藏蔵 淺浅
    關関 鷗鴎 驛駅 鐵鉄 縣県 舊旧 黑黒 禮礼 靈霊 豐豊 樂楽 澁渋 彌弥 峯峰 嶽岳 曾曽 兒児
    亞亜 假仮 戰戦 黨党 團団 經経 聲声 譽誉 靜静 顯顕 鹽塩 ヶケ ヵカ ヰイ ヱエ ヲオ ヂジ
    ヅズ ヴブ"""
_SPELLINGS = {pair[0]: pair[1] for pair in _PAIRS.split()}
_SPELLINGS |= {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ"}
_SPELLING = re.compile(f"ヴ[ァィェォ]|[{''.join(key for key in _SPELLINGS if len(key) == 1)}]")

# Hiragana are mostly grammar. Only a run that starts a phrase is likely to be a word, such as ひらがな.
_HIRAGANA_WORD = (
    rf"(?<![^\s、,。「『])(?![こそあど][のれこう]|また|なお|しかし|さらに|ただし|という|および"
    rf"|[いあ]る)[{HIRAGANA}]{{3}}"
)
_TERM = re.compile(
    rf"(?=((?!(?<=\d)[年月日])(?:[{HAN}]{{2}}|(?<![{HAN}])[{HAN}])"
    rf"|[{KATAKANA}]{{3}}|(?<![{KATAKANA}])[{KATAKANA}]{{2}}|{WORD}|{_HIRAGANA_WORD}))"
)


def fold(text: str) -> str:
    return _SPELLING.sub(lambda match: _SPELLINGS[match[0]], plain(text))


def terms(text: str) -> list[str]:
    """Overlapping pairs of kanji, and triples of katakana, of which pairs are too common to tell much."""
    return _TERM.findall(fold(text))
