"""What each option of a multiple-choice question claims."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from engine.languages.cjk.text import sentences
from engine.languages.numbering import bare, tidy
from engine.question import Options

BLANK = re.compile(r"[_＿]{2,}|＿|[(（\[【〔] ?[ア-オA-EＡ-ＥXＸ?？]? ?[)）\]】〕]|[○〇□]{2,}|□")

_OTHERS = "(?:以上|上記|上述|前述)(?:の|[选選][项項]|答案|各[项項])?"
_ALL = re.compile(
    f"{_OTHERS}(?:すべて|全て|全部|皆|都|均|全)[はが]?(?:是|[对對可]|正[确確]|正しい)?"
    "|(?:すべて|全て|いずれも|どれも)正しい|すべて|全て|[皆都]是|[都全][对對]"
)
_NONE = re.compile(
    f"{_OTHERS}(?:皆|都|均|全)(?:非|不是|不[对對]|不正[确確]|[错錯][误誤]?)|皆非|都不是"
    f"|(?:{_OTHERS})?(?:いずれ|どれ)(?:でもない|も(?:誤り|正しくない|当てはまらない))|該当なし"
    f"|(?:すべて|全て)誤り"
)
_SERIES = ("ABCDEFGHIJ", "アイウエオ", "①②③④⑤⑥⑦⑧⑨⑩")
_SOME = re.compile(r"\(?\w\)?(?:[、,と和与與及]\(?\w\)?)+(?:の両方|[皆都均](?:是|[对對]|正[确確])|が正しい)?")

Reading = tuple[Callable[[str], str], bool]
"""How an option becomes a statement, and whether the question asks for the exception."""


def read_options(question: str, options: Sequence[str], read: Callable[[str], Reading]) -> Options:
    options = [tidy(option).rstrip("。．") for option in options]
    labelled = [_named(option, place) for place, option in enumerate(options)]
    general = [bool(_ALL.fullmatch(option) or _NONE.fullmatch(option)) for option in options]
    named = [
        some if some and not any(labelled[each] or general[each] for each in some) else None
        for some in labelled
    ]
    plain = tuple(place for place in range(len(options)) if not (named[place] or general[place]))
    combinations = tuple(
        plain if _ALL.fullmatch(option) else () if _NONE.fullmatch(option) else some
        for option, some in zip(options, named, strict=True)
    )
    stated, exception = read(_asking(bare(question)))
    statements = tuple(
        f"{stated(option)}。" if place in plain else None for place, option in enumerate(options)
    )
    return Options(statements, combinations, exception)


def _named(option: str, place: int) -> tuple[int, ...] | None:
    """The earlier options that 「AとB」 names."""
    if not _SOME.fullmatch(option):
        return None
    labels = "".join(c if c in _SERIES[2] else unicodedata.normalize("NFKC", c) for c in option)
    for series in _SERIES:
        places = tuple(series.index(label) for label in labels if label in series)
        if len(places) > 1 and max(places) < place:
            return places
    return None


def _asking(question: str) -> str:
    """The sentence with the blank, if an instruction stands beside it."""
    parts = [part.rstrip("。．?？:： ") for part in sentences(question)]
    blanked = [
        part for part in parts if BLANK.search(part) and not re.search("空[欄所格]|に(?:入|当てはま)る", part)
    ]
    return blanked[0] if blanked and len(BLANK.sub("", blanked[0])) > 1 else question.rstrip("。．?？:： ")
