"""The numbers and dates of a sentence, and the sentence with another in place of one of them."""

import re
from dataclasses import replace
from functools import lru_cache

from engine.languages.english.amounts import amounts
from engine.languages.english.dates import MONTH, dates
from engine.languages.english.numerals import NUMBER, number, ordinal_text
from engine.languages.quantity import Quantity, amount

_SPACES = str.maketrans("\u00a0\u2009\u202f\u2011", "   -")
_PREDECESSORS = re.compile(
    rf"\bpreceded by (?:exactly |only )?(?P<before>{NUMBER}) (?:other |previous |earlier )?"
    r"(?P<noun>(?:[\w.]{1,20} ){0,2}?\w{2,20}[^\Ws])s\b"
    rf"|\bha[ds] (?P<older>{NUMBER}) (?:older|elder) siblings\b",
    re.ASCII,
)
_PREPOSITION = re.compile(r"\b(?:in|on|during) $", re.IGNORECASE)
_OWN_PREPOSITION = re.compile(
    r"(?:after|before|by|prior|between|around|about|circa|approximately|ca?|not?|later|earlier)(?![a-z])",
    re.IGNORECASE,
)
_OTHER_PREPOSITION = re.compile(r"\b(?:from|since|until|of|to|in|on) $", re.IGNORECASE)
_DETERMINER = re.compile(r"(?:\b(?:an?|the|his|her|its|their)|['’]s) $", re.IGNORECASE)
_HYPHENATED = re.compile(r"-(year|month|week|day|hour|minute|mile|foot|inch|\w*metre|\w*meter|acre|ton)$")
_ARTICLE = re.compile(r"\b([Aa])n? $")
_VOWEL_SOUND = re.compile(r"[aeiAEIO]|8|1[18](?:\d\d)?(?!\d)")


# One check asks of the same sentence when it ranks it, chooses it and compares it.
@lru_cache(maxsize=1024)
def quantities(text: str) -> tuple[Quantity, ...]:
    rest = text if text.isascii() else text.translate(_SPACES)
    found: list[Quantity] = []
    for read in (_places_in_line, dates, amounts):
        if new := read(rest):
            found += new
            rest = _blanked(rest, new)
    return tuple(replace(q, text=text[q.start : q.end]) for q in sorted(found, key=lambda q: q.start))


def substitute(text: str, claimed: Quantity, found: Quantity) -> str:
    before, after = text[: claimed.start], text[claimed.end :]
    words = found.alone or found.text
    if not words[1:2].isupper() and not re.match(MONTH, words, re.IGNORECASE):
        words = words[0].lower() + words[1:]
    if claimed.kind in ("time", "day"):
        before, words = _dated(before, claimed, words, found)
    elif claimed.text in ("once", "twice", "thrice") and not found.alone:
        words += " times"
    elif claimed.text in ("once", "twice", "thrice"):
        words = found.text
    elif _HYPHENATED.search(words) and not _HYPHENATED.search(claimed.text) and found.kind != "ordinal":
        words = _HYPHENATED.sub(r" \1" if re.match("(?:1|one)-", words) else r" \1s", words)
        words = words.replace("foots", "feet").replace("inchs", "inches")
    elif line := _PREDECESSORS.fullmatch(claimed.text):
        rank = f"the {ordinal_text(round(found.low))}" if found.exact else words
        words = f"{rank} {line['noun']}" if line["noun"] else f"was {rank} child"
    if article := _ARTICLE.search(before):
        before = before[: article.start()] + article[1] + ("n " if _VOWEL_SOUND.match(words) else " ")
    return before + (words if before else words[0].upper() + words[1:]) + after


def _places_in_line(text: str) -> list[Quantity]:
    """Whoever was preceded by 39 presidents was the 40th."""
    found = []
    for match in _PREDECESSORS.finditer(text):
        rank = int(number(match["before"] or match["older"])) + 1
        place = amount(rank, "ordinal")
        found.append(replace(place, text=match[0], start=match.start(), alone=ordinal_text(rank)))
    return found


def _blanked(text: str, found: list[Quantity]) -> str:
    characters = list(text)
    for quantity in found:
        characters[quantity.start : quantity.end] = "|" * len(quantity.text)
    return "".join(characters)


def _dated(before: str, claimed: Quantity, words: str, found: Quantity) -> tuple[str, str]:
    """What precedes the new date and the date itself, with the preposition that it takes."""
    one_day = found.high - found.low < (1.5 if found.kind == "day" else 0.004)
    if _DETERMINER.search(before):
        year = re.search(r"\d{3,4}(?: BCE?)?$", words)
        whole_years = claimed.high - claimed.low > 0.9
        return before, year[0] if year and whole_years else words.removeprefix("the ")
    if not found.exact and not _OWN_PREPOSITION.match(words) and not words.startswith("the "):
        words = "the " + words.replace("-century", " century")
    preposition = _PREPOSITION.search(before)
    if preposition:
        before = before[: preposition.start()]
    elif not _OWN_PREPOSITION.match(claimed.text) or _OTHER_PREPOSITION.search(before):
        return before, words
    return before, words if _OWN_PREPOSITION.match(words) else f"{'on' if one_day else 'in'} {words}"
