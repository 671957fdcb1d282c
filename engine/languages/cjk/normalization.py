"""An evidence sentence as an entailment model reads it best."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.languages.quantity import Quantity

_BRACKETS = re.compile(r"([（(])((?:[^（）()]|[（(][^（）()]{0,60}[)）]){0,200})([)）])")
_PART = re.compile(r"((?:[^（(、，；;]|[（(][^（）()]{0,60}[)）])+)([、，；;]*)")
_DASH = re.compile(r" ?[-－–—―−─~～〜]{1,2} ?")
_NOT_A_PERSON = re.compile(
    "(?:時代|時期|时代|时期|年間|年间|[朝国國乱亂役変變藩党黨社校軍军漢汉]|戦争|戰爭|战争|戦い|事件"
    "|革命|運動|运动|幕府|内閣|政権|政權|政权|文化)$"
)
_LIFETIMES = (15, 122)
_LONGEST_NAME = 30


@dataclass(frozen=True)
class Normalizer:
    quantities: Callable[[str], Sequence[Quantity]]
    reading: re.Pattern[str]
    """Matches a part of a bracket that only says how a name sounds."""
    defines: re.Pattern[str]
    """What follows the bracket in an article's first sentence."""
    life: str
    """A template for `born` and `died`."""

    def normalize(self, sentence: str) -> str:
        text = _BRACKETS.sub(self._bracket, sentence)
        for date in reversed(self.quantities(text)):
            year = re.search(r"\d+(?=年)", date.alone)
            if year and not _says(year[0], date.text):
                text = f"{text[: date.end]}({date.alone}){text[date.end :]}"
        return text

    def _bracket(self, match: re.Match[str]) -> str:
        parts = [
            (part, mark) for part, mark in _PART.findall(match[2]) if not self.reading.fullmatch(part.strip())
        ]
        inner = "".join((self._life(part.strip(), match) or part) + mark for part, mark in parts).rstrip(
            "、，；;"
        )
        return match[1] + inner + match[3] if inner else ""

    def _life(self, part: str, bracket: re.Match[str]) -> str | None:
        """Only after the name that opens a definition: elsewhere two dates are as likely to be a reign."""
        name = bracket.string[: min(bracket.start(), _LONGEST_NAME + 1)].strip()
        if len(name) > _LONGEST_NAME or re.search("[、，はがを的是]", name) or _NOT_A_PERSON.search(name):
            return None
        dates = self.quantities(part)
        if len(dates) != 2 or not self.defines.match(bracket.string, bracket.end()):
            return None
        born, died = dates
        whole = born.start == 0 and died.end == len(part) and _DASH.fullmatch(part, born.end, died.start)
        if not whole or born.kind != "time" or not _LIFETIMES[0] <= died.low - born.low <= _LIFETIMES[1]:
            return None
        return self.life.format(born=born.alone or born.text, died=died.alone or died.text)


def _says(year: str, date: str) -> bool:
    return any(int(digits) == int(year) for digits in re.findall(r"\d+", date))
