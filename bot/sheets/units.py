"""An item's lines, and what a comparison of all the items shows: their template and their ticks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.sheets import keys
from bot.sheets.headers import role
from bot.sheets.items import is_question
from bot.sheets.labels import DENIES
from bot.sheets.lines import TextLine, split_tick
from engine.documents.keys import folded, is_finished
from engine.documents.typography import width

_MOSTLY = 0.7
_WIDEST_WORDS = 20
_WIDEST_CAPTION = 50
_TAG = re.compile(
    r"(?:\[[^\]_]{2,25}\]|【[^】]{2,15}】|(?:Question|Statement|问题|問題|题目)[:：])\s?(?=.{5})"
)
_WORDING = re.compile(r"^[a-z]|[是为為有はを]$|(?i:following|consider|match)|下列|以下|次の")
"""Of a question, though it has no full stop."""
_FIELD = re.compile(r"[^:：】]{1,20}[:：】]")
_ENDING = re.compile(
    r"(?<=\S)\s?(?:[#+<←⬅★☆◎○〇@^=~👈][-<=]*|[(\[（【][^\W\d][^\W\d ]{0,11}(?: \w+)?[)\]）】])$"
)
TYPES = (
    r"(?i:fill[\s-]in(?:[\s-]the[\s-]blanks?)?|true\s?(?:or|/)\s?false|(?:short|long)[\s-]answer|mcq"
    r"|(?:multiple|single)[\s-](?:choice|select)|easy|medium|hard"
    r"|(?:[单單多][项項]?[选選][择擇]?|判[断斷]|填空)[题題]|[\d./\s]+(?:points?|marks?|pts?|分|点))"
)
_TYPE = re.compile(rf"\W{{0,3}}{TYPES}(?i:\squestion)?(?:\s?\(.{{1,20}}\))?\W{{0,2}}")


@dataclass
class Draft:
    stem: list[TextLine]
    part: str = ""
    options: list[list[TextLine]] = field(default_factory=list)
    key: list[TextLine] = field(default_factory=list)
    repeats: list[TextLine] = field(default_factory=list)
    """Lines beneath the options that each give one of them again, as its key does."""

    def is_named_by(self, line: TextLine) -> bool:
        if line.label or line.heading or line.code or len(line.text) < 2:
            return False
        texts = [lines[0].text for lines in self.options]
        return (
            bool(self.options)
            and not any(each.text for each in self.key if each.label)
            and len(keys.by_text(folded(line.text), [*map(folded, texts)])) == 1
        )


def remove_template(units: Sequence[Draft]) -> list[TextLine]:
    """Takes from the stems, and returns, what is no sentence and only heads an item or comes in most."""
    counts = Counter(each for unit in units for each in {_template(line) for line in unit.stem})
    removed = []
    for unit in units:
        worded = any(is_finished(line.text) and not line.code for line in unit.stem)
        captions = {
            line
            for line, below in pairwise([*unit.stem, TextLine(0, "")])
            if _is_caption(line, first=line is unit.stem[0])
            and (below.code or below.apart or not re.match(r"[a-z\d]", below.whole) or below.marker)
            and (
                _names_a_field(line)
                or counts[_template(line)] >= max(2, _MOSTLY * len(units))
                or (line.heading and worded)
            )
        }
        if any(line.text and not line.code and line not in captions for line in unit.stem):
            removed += [line for line in unit.stem if line in captions]
            unit.stem = [replace(line, whole="", text="") if line in captions else line for line in unit.stem]
    openings = [next((at for at, line in enumerate(unit.stem) if line.text), 0) for unit in units]
    tags = [_TAG.match(unit.stem[at].text) for unit, at in zip(units, openings, strict=True)]
    if sum(map(bool, tags)) >= max(2, _MOSTLY * len(units)):
        for unit, at, tag in zip(units, openings, tags, strict=True):
            line = unit.stem[at]
            unit.stem[at] = (
                replace(line, text=line.text[tag.end() :], whole=line.whole.replace(tag[0], "", 1))
                if tag
                else line
            )
    return removed


def _template(line: TextLine) -> str:
    """A field's name, or the line without its numbers if it is too short to have been wrapped."""
    if found := _FIELD.match(line.text):
        return found[0]
    return re.sub(r"\d+", "0", line.text) if width(line.text) < _WIDEST_WORDS else str(line.row)


def _is_caption(line: TextLine, *, first: bool) -> bool:
    if _TYPE.fullmatch(line.text):
        return True
    text = line.text.rstrip(":：")
    if line.style == "-" and not _FIELD.match(text):
        return False
    speaks = is_finished(text) or is_question(text) or line.keyed or _WORDING.search(text)
    return 0 < width(text) < _WIDEST_CAPTION and not (speaks or line.code or (line.value and not first))


def _names_a_field(line: TextLine) -> bool:
    text = line.text.strip("[]()【】*:：")
    return bool(_TYPE.fullmatch(line.text) or (len(text) > 1 and text.isalpha() and role(text)))


def with_keys_from_above(units: list[Draft]) -> tuple[list[Draft], list[TextLine]]:
    """Where each question's key is in a header above it: the questions, and the rest of their headers."""
    headed = [
        (header, unit)
        for header, unit in pairwise(units)
        if unit.options
        and not (unit.key or header.options)
        and header.key
        and keys.is_letter(header.key[0].text)
    ]
    if 2 * len(headed) < _MOSTLY * len(units):
        return units, []
    for header, unit in headed:
        unit.key = header.key
    headers = {header.stem[0].row for header, _ in headed}
    rest = [line for header, _ in headed for line in header.stem]
    return [unit for unit in units if unit.stem[0].row not in headers], rest


def learn_ticks(units: Sequence[Draft]) -> None:
    """Such as "+" among stars or a closing "(Ans)": what sets a few options apart in most lists."""
    lists = [unit for unit in units if unit.options]
    options = [lines[0] for unit in lists for lines in unit.options]
    if any(unit.key for unit in lists) or 2 * sum(split_tick(line)[1] for line in options) > len(lists):
        return
    uses = Counter(sign for line in options for sign in _signs(line))
    parted = Counter(
        sign
        for unit in lists
        for sign, count in Counter(each for lines in unit.options for each in _signs(lines[0])).items()
        if count < len(unit.options) and 2 * uses[sign] < len(options) and not DENIES.search(sign)
    )
    for tick, count in parted.most_common(1):
        for lines in (
            each for unit in lists for each in unit.options if count >= max(3, _MOSTLY * len(lists))
        ):
            if (marker := lines[0].marker) and tick in _signs(lines[0]):
                text = lines[0].text.removesuffix(tick).strip()
                lines[0] = replace(lines[0], text=text, marker=replace(marker, ticked=True))


def _signs(option: TextLine) -> list[str]:
    opening = re.sub(r"[\w\s]", "", option.whole[: option.marker.end if option.marker else 0])
    return [f"^{opening}", *(found[0].strip() for found in _ENDING.finditer(option.text[-30:]))]
