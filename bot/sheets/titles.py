"""Lines that claim nothing: titles, instructions, and the blanks for a pupil's name."""

import re

from bot.sheets.headers import role
from bot.sheets.inline import split_key
from bot.sheets.marks import Line, is_finished
from bot.sheets.wrapping import is_heading

_NOT_AN_ITEM = re.compile(
    r"(?:name|date|class|score|time(?:\sallowed)?|instructions?|directions?|explanation|source)\s?:"
    r"|total(?:\smarks)?\s?:?\s?[_/\d\s]{1,20}(?:marks|points)?$"
    r"|(?:part|section)\s(?:[A-Z]|\d\d?|[IVX]+)(?:$|\s?[:.(–—-])"
    r"|(?:decide|say|state|mark|write|circle|tick|indicate|determine|read"
    r"|answer|choose|select|are(?=\sthese|\sthe\sf))"
    r"(?=\s(?:each|every|all|whether|if|the|these|your|true|T)\b)"
    r".{0,120}\b(?:statements?|sentences?|questions?|true\sor\sfalse|T\sor\sF|answers?)\b"
    r"|true\s?(?:or|/)\s?false\W*$|end\sof\s(?:the\s)?(?:test|exam|quiz|paper)\W*$|good\sluck\W*$"
    r"|(?:氏名|姓名|解説|解析)\s?[:：]|[次以]下?の.{0,40}(?:○|正誤)|判[断斷](?:[题題]|下列)"
    r"|.{0,80}(?:なさい|答えよ)[。．]?$",
    re.IGNORECASE,
)
_SECTION = re.compile(r"(?:是非|(?:[单單多][项項]?)?[选選][择擇]?)[题題](?:$|\s?[(（:：]\s?[每共本])")
_LONGEST_TITLE = 10
"""Words."""


def is_instruction(text: str) -> bool:
    return bool(_NOT_AN_ITEM.match(text)) and not re.search(r"(?i)false[:?]\s\w", text)


def is_no_claim(line: Line) -> bool:
    return is_heading(line) or role(line.text) is not None or is_instruction(line.text)


def may_be_title(line: Line) -> bool:
    short = len(line.text.split()) <= _LONGEST_TITLE and not is_finished(split_key(line.text)[0])
    return short or line.text.endswith((":", "：")) or is_no_claim(line)


def names_a_section(line: Line) -> bool:
    """Such as 一、是非題: the numbered lines beneath it are items, not its options."""
    return bool(_SECTION.match(line.text))


def introduces_statements(stem: Line) -> bool:
    return bool(re.search(r"(?i)true\s?(?:or|/)\s?false|\bT\s?(?:or|/)\s?F\b|正誤|判[断斷]", stem.text[:300]))
