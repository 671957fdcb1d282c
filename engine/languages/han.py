"""Telling Japanese from Chinese, and one Chinese script from the other, by their characters alone."""

import re

HAN = "々〆〇\u3400-\u4dbf\u4e00-\ud7ff\ue000-\ufaff\U00020000-\U000323af"
"""For use inside a character class. It takes in Hangul and private characters: libraries are indexed so."""

_CHARACTER = re.compile(f"[{HAN}]")
# Everyday in Traditional text outside Taiwan, though Big5 lacks them.
_ALSO_TRADITIONAL = frozenset("爲衆啓着峯羣裏綫麪牀衞僞纔竈祕鷄敎説")
_FIRST_RARE_IN_SHIFT_JIS = b"\x98\x9f"
# Japanese writes its grammar in kana, so these mark Chinese even where Japanese has the characters.
_CHINESE_GRAMMAR = re.compile(
    r"(?<![目標射])的|是(?![非正清])|(?<![完終修満投魅])了|(?<![存現所滞実不潜点駐健自])在(?![位住任日来庫籍留原])"
    r"|被(?![害告爆災服])|[於于這这們们嗎吗她與从從沒没並并曾已皆爲]|之[一後后前間间]|[一这那]个|[属称作成因][为為]|有着"
)


def guess(text: str) -> str | None:
    """ "ja", "zh-cn" or "zh-tw"; None if the text could as well be Japanese as Chinese."""
    characters = set(_CHARACTER.findall(text))
    not_simplified = sum(not _bytes(character, "gb2312") for character in characters)
    not_traditional = sum(not _is_traditional(character) for character in characters)
    not_japanese = sum(map(_strangeness_in_japanese, characters)) + len(_CHINESE_GRAMMAR.findall(text))
    not_chinese = min(not_simplified, not_traditional)
    if not_japanese + 0.5 <= not_chinese:
        return "ja"
    if not_japanese < not_chinese + 1:
        return None
    # The mainland keeps 於 only as a surname.
    return "zh-tw" if not_traditional < not_simplified + ("於" in characters) else "zh-cn"


def has_simplified(text: str) -> bool:
    """Whether any character is one that only Simplified Chinese uses."""
    characters = set(_CHARACTER.findall(text))
    return any(_bytes(character, "gb2312") and not _is_traditional(character) for character in characters)


def _is_traditional(character: str) -> bool:
    """Big5's second level holds old characters that Simplified Chinese has since taken over, such as 万."""
    code = _bytes(character, "big5")
    taken_over = code >= b"\xc9\x40" and b"" < _bytes(character, "gb2312") < b"\xd8\xa1"
    return (bool(code) and not taken_over) or character in _ALSO_TRADITIONAL


def _strangeness_in_japanese(character: str) -> float:
    """The second level of the Japanese standard holds rare characters and the forms used before 1946."""
    code = _bytes(character, "shift_jis")
    return 1.0 if not code else 0.5 if code >= _FIRST_RARE_IN_SHIFT_JIS else 0.0


def _bytes(character: str, encoding: str) -> bytes:
    return character.encode(encoding, "ignore")
