"""Lines that claim nothing: titles, instructions, and the blanks for a pupil's name."""

import re

from bot.sheets.headers import Header, role
from bot.sheets.lines import TextLine
from engine.documents.keys import is_finished, split_key

_NOT_AN_ITEM = re.compile(
    r"(?:name|date|class|score|time(?:\sallowed)?|instructions?|directions?|(?:quiz\s)?(?:title|description))\s?:"
    r"|total(?:\smarks)?\s?:?\s?[_/\d\s]{1,20}(?:marks|points)?$"
    r"|(?:decide|say|state|mark|write|circle|tick|indicate|determine|read"
    r"|answer|choose|select|are(?=\sthese|\sthe\sf))"
    r"(?=\s(?:each|every|all|whether|if|the|these|your|true|T)\b)"
    r".{0,120}\b(?:statements?|sentences?|questions?|true\sor\sfalse|T\sor\sF|answers?)\b"
    r"|true\s?(?:or|/)\s?false\W*$|end\sof\s(?:the\s)?(?:test|exam|quiz|paper)\W*$|good\sluck\W*$"
    r"|(?:氏名|姓名)\s?[:：]|[次以]下?の.{0,40}(?:○|正誤)|判[断斷](?:[题題]|下列)"
    r"|(?:[次以]下?の|各).{0,80}(?:なさい|答えよ)[。．]?$",
    re.IGNORECASE,
)
_PART = (
    r"(?i:part|section|round|unit|chapter)\s(?P<latin>[A-Za-z]|\d\d?|[IVX]+)\b"
    r"|第(?P<han>\w{1,2})(?:部|章|[节節])"
)
_SECTION = re.compile(
    rf"(?:{_PART})(?:$|\s?[:.(–—-]|(?<=[^\x00-\x7f])[^。？]*$)"
    r"|(?:是非|判[断斷]|填[空充]|[简簡问問]答|(?:[单單多複复][项項]?)?[选選][择擇]?)[题題](?:$|\s?[(（:：]\s?[每共本\d下在])"
)
_LONGEST_TITLE = 10
"""Words."""


def is_instruction(text: str) -> bool:
    return bool(_NOT_AN_ITEM.match(text) or _SECTION.match(text)) and not re.search(
        r"(?i)false[:?]\s\w", text
    )


def is_no_claim(line: TextLine) -> bool:
    return (
        bool(line.heading)
        or (role(line.text) not in (None, Header.NOTE) and " " not in line.text[20:])
        or is_instruction(line.text)
    )


def may_be_title(line: TextLine) -> bool:
    short = len(line.text.split()) <= _LONGEST_TITLE and not is_finished(split_key(line.text)[0])
    return short or line.text.endswith((":", "：")) or is_no_claim(line)


def names_a_section(line: TextLine) -> bool:
    counted = line.style == "一." and re.search(r"每小?[题題]|共\s?\d+\s?分", line.text)
    return bool(counted or _SECTION.match(line.text))


def introduces_items(line: TextLine) -> bool:
    """Such as 一、是非題, or "Are these true or false?": the lines beneath it are not its options."""
    whether = re.search(
        r"(?i)true\s?(?:or|/)\s?false\W*$|\bT\s?(?:or|/)\s?F\b|正誤を[答判]|判[断斷]下列", line.text[:300]
    )
    return names_a_section(line) or bool(whether)


def part_name(heading: str) -> str:
    """The "2" of "Part 2" and of "Answers for part 2"."""
    found = re.search(rf"{_PART}|^(?P<counted>[一二三四五六七八九十])、", heading)
    return found[found.lastgroup or 0].lower() if found else ""
