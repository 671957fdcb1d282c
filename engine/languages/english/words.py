"""Folding and search terms. Libraries are indexed with these: a change needs a new import."""
# ruff: noqa: SIM905

import re
import threading
import unicodedata
from collections.abc import Iterable
from itertools import chain, filterfalse

from Stemmer import Stemmer  # type: ignore[import-not-found]

# Left out on purpose, since each is also a name: "I", "US", "May", "Will".
STOP_WORDS = frozenset(
    """a about above after again against all also although am among an and another any are as at be because
    been before being below between both but by can cannot could did do does doing during each either for from
    had has have having he her here hers herself him himself his how however if in into is it its itself just
    me might more most must my neither no nor not of off on once only onto or other our out over own same
    shall she should since so some such than that the their theirs them themselves then there these they this
    those though through to too under until up upon very was we were what when where whether which while who
    whom whose why with within without would yet you your
    arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt wasnt werent wont wouldnt""".split()
)

# Letters that Unicode does not take apart, and marks that people type in several ways.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h"}
    | dict.fromkeys("‘’ʻʼ′", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys([*map(chr, range(0x300, 0x370)), "\xad", "\u200b", "\u200e", "\u200f", "\ufeff"], "")
)
_WORD = re.compile(
    r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+\.\d+|(?:[a-z]\.)+[a-z](?![^\W_])|[^\W_]+(?:'[a-z]+)*"
)
_MOST_REMEMBERED = 200_000
_LONGEST_REMEMBERED = 40


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)


def terms(text: str) -> list[str]:
    return list(chain.from_iterable(map(_TERMS.__getitem__, text.lower().split())))


class _Terms(dict[str, tuple[str, ...]]):
    """The terms of each run of characters between spaces, so that most words cost one look-up."""

    def __init__(self) -> None:
        self._stemmer = Stemmer("english", 0)
        self._lock = threading.Lock()

    def __missing__(self, run: str) -> tuple[str, ...]:
        word = run.strip('(),.:;"')
        if word.isascii() and word.isalpha():
            found = self._stems([word]) if word == run else self[word]
        else:
            found = self._stems(map(_bare, _WORD.findall(fold(run))))
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(run) <= _LONGEST_REMEMBERED:
            self[run] = found
        return found

    def _stems(self, words: Iterable[str]) -> tuple[str, ...]:
        with self._lock:
            return tuple(self._stemmer.stemWords(filterfalse(STOP_WORDS.__contains__, words)))


def _bare(word: str) -> str:
    if word.isalnum():
        return word
    if word[0].isdigit() and "'" not in word:
        return word.replace(",", "")
    return word.removesuffix("'s").replace("'", "").replace(".", "")


_TERMS = _Terms()
