"""What is asked of MediaWiki. Each query brings text, revision, infobox and redirects in one reply."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate
from urllib.parse import quote

from engine.sources.source import MOST_HITS, MOST_TITLES

LONGEST_SEARCH = 300
LONGEST_TITLE_LIST = 6_000
"""Once encoded. Servers refuse addresses past about 8,000 bytes."""

_WORD = re.compile(r"[^\W_]+(?:[.,'’-][^\W_]+)*")
_NO_TITLE = re.compile(r"[#<>\[\]|{}]")
_ARTICLE = {
    "prop": "extracts|info|pageprops|revisions",
    "ppprop": "disambiguation",
    "rvprop": "content",
    "rvslots": "main",
    "rvsection": "0",
    "redirects": "1",
}
_LEADS = _ARTICLE | {
    "prop": f"{_ARTICLE['prop']}|redirects",
    "exintro": "1",
    "exlimit": "max",
    "rdprop": "title|fragment",
    "rdnamespace": "0",
    "rdlimit": "max",
}


def search_text(text: str) -> str:
    """Words alone, in lower case: any syntax, even AND or a minus sign, would make every term required."""
    words = " ".join(_WORD.findall(unicodedata.normalize("NFC", text).lower()))
    return next(iter(textwrap.wrap(words, LONGEST_SEARCH)), "")


def possible_titles(titles: Iterable[str]) -> list[str]:
    spaced = dict.fromkeys(" ".join(unicodedata.normalize("NFC", title).split()) for title in titles)
    valid = [
        title
        for title in spaced
        if title and title.isprintable() and len(title.encode()) <= 255 and not _NO_TITLE.search(title)
    ][:MOST_TITLES]
    lengths = accumulate(len(quote(f"{title}|", safe="")) for title in valid)
    return [title for title, length in zip(valid, lengths, strict=True) if length <= LONGEST_TITLE_LIST]


def named(titles: Sequence[str]) -> dict[str, str]:
    return _LEADS | {"titles": "|".join(titles)}


def search(text: str) -> dict[str, str]:
    return _LEADS | {
        "generator": "search",
        "gsrsearch": text,
        "gsrwhat": "text",
        "gsrnamespace": "0",
        "gsrlimit": str(MOST_HITS),
        "gsrqdprofile": "perfield_builder_relaxed",
    }


def whole(title: str) -> dict[str, str]:
    return _ARTICLE | {"titles": title}


def in_script(variant: str | None) -> dict[str, str]:
    return {"variant": variant, "converttitles": "1", "inprop": "varianttitles"} if variant else {}
