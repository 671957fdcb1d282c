"""An evidence sentence as an entailment model reads it best."""

import math
import re
from functools import lru_cache

from engine.languages.english.dates import dates
from engine.languages.quantity import Quantity

_BRACKETS = re.compile(r" ?\(((?:[^()]|\([^()]{0,80}\)){0,400})\)")
# IPA, and every script that is not Latin. Single Greek letters are left for science.
_FOREIGN = r"[\u0250-\u02ba\u02c8-\u02d1\u0400-\u1dbf\u1f00-\u1fff\u2e80-\ud7ff]|[\u0370-\u03ff]{3}"
_SOUNDS = re.compile(r" ?(?:\[[^\[\]]{0,120}\]|(?<!\w)/[^/]{1,60}/)")
_UNREADABLE = re.compile(
    rf"{_FOREIGN}|(?i:\bpronounced\b|pronunciation|\blisten\b|\bIPA\b|\bpinyin\b|\bromani[sz]ed\b)"
    r"|\b[a-z]+-[A-Z]{2,}\b|\b[A-Z]{2,}-[a-zə]+-[a-zə]+\b|^\W*(?:(?:US|UK|also|or|English)\b\W*)*$|:\W*$"
)
_DASH = re.compile(r" ?[-–—−] ?")
_IS_A = re.compile(r"(?:,|,[^;]{0,160}?,)? (?:was|is) (?P<what>[^.;]{0,120})")
_NAME = re.compile(
    r"(?:[\"“'(]?[A-ZÀ-ÞĀ-ž0-9][^ ]* |(?:of|the|de[lnr]?|d[aiu]|v[ao]n|l[ae]|y|ibn|bin|[ade]l?['-]\S+) )+"
)
_ALIAS = re.compile(r",$|, (?=[A-Z0-9]|(?:\w+ )?known )")
_RULER = re.compile(r"\b(?:Pope|King|Queen|Emperor|Empress|Sultan|Tsar|Pharaoh|President|Governor|Bishop) ")
_NOT_A_PERSON = re.compile(
    r"^(?:The|In|During|Under|After|Before) "
    r"|\b(?:Wars?|Battle|Siege|Revolution|Rebellion|Revolt|Crusade|Dynasty|Empire|Kingdom|Republic|Period"
    r"|Era|Age|Company|Party|League|Union|School|College|Railway|Council|Congress|Expedition|Campaign)\b"
)
_A_THING = re.compile(
    r"\b(?:war|conflict|battle|period|era|dynasty|empire|kingdom|state|republic|series|sitcom|show|band|group"
    r"|company|magazine|newspaper|movement|organi[sz]ation|party|ship|program|programme|campaign|club|team)"
    r"(?=[,.]|$| (?:of|in|that|which|between|from|and|\w+ed|fought|led)\b)"
)
_OLDEST = 122


@lru_cache(maxsize=1024)
def normalize(sentence: str) -> str:
    text = _SOUNDS.sub(lambda m: "" if re.search(_FOREIGN, m[0]) else m[0], sentence)
    return _BRACKETS.sub(_bracket, text)


def _bracket(match: re.Match[str]) -> str:
    parts = [part.strip(" ,") for part in match[1].split(";")]
    kept = [part for part in map(_readable, parts) if part]
    if kept and (life := _life(kept[-1], match)):
        kept[-1] = life
    elif kept == parts and not match[1].startswith(" "):
        return match[0]
    return f" ({'; '.join(kept)})" if kept else ""


def _readable(part: str) -> str:
    if not _UNREADABLE.search(part):
        return part
    # Dates often follow a pronunciation with no semicolon between them.
    start = re.search(r"\bborn\b", part)
    first = start.start() if start else next((date.start for date in dates(part)), len(part))
    return part[first:]


def _life(part: str, bracket: re.Match[str]) -> str | None:
    found = dates(f"({part})")
    if len(found) != 2 or any(date.kind != "time" for date in found):
        return None
    born, died = found
    whole = born.start == 1 and died.end == len(part) + 1
    if not whole or not _DASH.fullmatch(part, born.end - 1, died.start - 1):
        return None
    if not 10 <= died.low - born.low <= _OLDEST or not _follows_a_person(bracket):
        return None
    in_years = died.high - died.low > 0.9
    if in_years and (died.low - born.low < 20 or _RULER.search(bracket.string, 0, bracket.start())):
        return None
    return f"born {born.alone or born.text}, died {died.alone or died.text}{_age(born, died)}"


def _follows_a_person(bracket: re.Match[str]) -> bool:
    """As in an article's first sentence. Elsewhere such dates are as likely to be a reign."""
    if bracket.start() > 120:
        return False
    name = _ALIAS.split(bracket.string[: bracket.start()])[0] + " "
    described = _IS_A.match(bracket.string, bracket.end())
    if not described or not _NAME.fullmatch(name) or _NOT_A_PERSON.search(name):
        return False
    head = re.split(r" (?:who|of|in|from|during|for|with|and) ", described["what"])[0]
    return not _A_THING.search(head)


def _age(born: Quantity, died: Quantity) -> str:
    # A birthday counts from its first instant.
    youngest, oldest = math.floor(died.low - born.high + 1 / 366), math.floor(died.high - born.low - 1e-4)
    return f", aged {youngest}" if born.exact and died.exact and youngest >= oldest else ""
