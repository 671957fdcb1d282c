"""Answer keys, as teachers write them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from bot.sheets.sheet import Item, Key
from engine.verdict import Label

_WORDS = {
    Label.SUPPORTED: "t|true|y|yes|right|correct|supported|supports|entailment|1|o|○|◯|〇|⭕|✓|✔|✅|√"
    "|正|正しい|はい|まる|マル|真|对|對|是|正确|正確",
    Label.REFUTED: "f|false|n|no|wrong|incorrect|refuted|refutes|contradiction|0|x|×|✕|✖|✗|✘|❌|╳"
    "|誤|誤り|いいえ|ばつ|バツ|偽|假|错|錯|否|非|错误|錯誤",
    Label.NOT_ENOUGH_EVIDENCE: "not enough evidence|not enough info|not given|nei|ng|unknown|neutral",
}
_LABELS = {word: label for label, words in _WORDS.items() for word in words.split("|")}
_OPTION_NAMES = ("abcdefghij", "アイウエオカキクケコ", "甲乙丙丁戊己庚辛壬癸")
_OPTION_INDEX = {name: index for names in _OPTION_NAMES for index, name in enumerate(names)}


def _folded(written: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", written).casefold().replace("_", " ").split())
    return text.strip(" .。()[]【】*").removesuffix(".0")


def truth(written: str) -> Label | None:
    return _LABELS.get(_folded(written))


def letter(index: int) -> str:
    return chr(ord("A") + index) if index < 26 else str(index + 1)


def is_letter(written: str) -> bool:
    return _folded(written) in _OPTION_INDEX


def is_key(written: str) -> bool:
    return truth(written) is not None or is_letter(written)


def option(written: str, options: Sequence[str], first: int = 1) -> int | None:
    """The option meant by a letter, a number counted from `first`, or its text; None if they conflict."""
    folded, texts = _folded(written), [_folded(each) for each in options]
    meant = {index for index, text in enumerate(texts) if text == folded}
    name, _, rest = folded.replace(")", " ").replace(".", " ", 1).removeprefix("option ").partition(" ")
    index = int(name) - first if name.isdecimal() and len(name) < 3 else _OPTION_INDEX.get(name)
    if index is not None and 0 <= index < len(options) and _folded(rest) in ("", texts[index]):
        meant.add(index)
    return meant.pop() if len(meant) == 1 else None


def keyed(item: Item, written: str, first: int = 1) -> Item:
    """The item with its key. A question whose options are True and False becomes a statement."""
    chosen = option(written, item.options, first)
    key: Key | None = chosen if item.options else truth(written)
    labels = [truth(each) for each in item.options if len(each) > 1 or each in "○×TF"]
    if len(labels) == len(item.options) and set(labels) == {Label.SUPPORTED, Label.REFUTED}:
        item, key = replace(item, options=()), truth(written) if chosen is None else labels[chosen]
    return replace(item, key=key, written_key=written)
