"""Scripts, folding and search terms. Libraries are indexed with the last two: a change needs a new import."""

import re
from functools import cache

from opencc import OpenCC

from engine.languages.cjk.text import WORD, plain
from engine.languages.han import HAN, has_simplified

_STOP = re.compile(r"[的是了]|(?<=\d)[年月日]")
_TERM = re.compile(rf"(?=([{HAN}]{{2}}|(?<![{HAN}])[{HAN}]|{WORD}))")
_CONVERTIBLE = re.compile(f"[{HAN}]+")


@cache
def _converter(conversion: str) -> OpenCC:
    return OpenCC(conversion, include_tofu_risk_dictionaries=False)


def simplified(text: str) -> str:
    """Character for character, so that offsets into the result hold for the original."""
    return _convert("t2s", text)


def traditional(text: str) -> str:
    """Text that is Traditional already stays as it is: converting it again would turn 大里 into 大裡."""
    return _convert("s2tw", text) if has_simplified(text) else text


def _convert(conversion: str, text: str) -> str:
    """Run by run, because OpenCC stops at a NUL and refuses half a surrogate pair."""
    convert = _converter(conversion).convert
    return _CONVERTIBLE.sub(lambda run: new if len(new := convert(run[0])) == len(run[0]) else run[0], text)


def fold(text: str) -> str:
    # Taiwan writes 著 for both of the mainland's 著 and 着.
    return plain(simplified(text)).replace("著", "着")


def terms(text: str) -> list[str]:
    """Overlapping pairs of characters, which need no segmenter and miss no name."""
    return _TERM.findall(_STOP.sub(" ", fold(text)))
