"""Folding and search terms. Libraries are indexed with these: a change needs a new import."""
# ruff: noqa: SIM905

import re
import string
import threading
import unicodedata
from itertools import filterfalse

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
_SEPARATORS = string.punctuation.translate(str.maketrans("", "", ".,'"))
_SPACED = bytes.maketrans(
    (string.ascii_uppercase + _SEPARATORS).encode(),
    (string.ascii_lowercase + " " * len(_SEPARATORS)).encode(),
)
_MOST_REMEMBERED = 100_000
_LONGEST_REMEMBERED = 40
_STEMMER, _STEMMING = Stemmer("english", 0), threading.Lock()


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)


def terms(text: str) -> list[str]:
    """A check stems 35,000 words, so most must cost no more than one look-up."""
    spaced = text.replace("–", " ").encode(errors="replace").translate(_SPACED).replace(b", ", b" ")
    try:
        return list(filter(None, map(_TERMS.__getitem__, spaced.rstrip(b".").split())))
    except KeyError:
        return _stems(text)


class _Terms(dict[bytes, str]):
    """The term of each run of characters between spaces, or "". A run with several terms is no key."""

    def __missing__(self, run: bytes) -> str:
        if len(stems := _stems(run.decode())) > 1 or len(run) > _LONGEST_REMEMBERED:
            raise KeyError(run)
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        return self.setdefault(run, "".join(stems))


def _stems(text: str) -> list[str]:
    folded = fold(text.lower())
    words = [folded] if folded.isalpha() else map(_bare, _WORD.findall(folded))
    with _STEMMING:
        return list(_STEMMER.stemWords(filterfalse(STOP_WORDS.__contains__, words)))


def _bare(word: str) -> str:
    if word.isalnum():
        return word
    if word[0].isdigit() and "'" not in word:
        return word.replace(",", "")
    return word.removesuffix("'s").replace("'", "").replace(".", "")


_TERMS = _Terms()
