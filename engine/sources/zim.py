"""A Kiwix archive, read where it lies through its own search index."""

import math
import posixpath
import re
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from string import capwords
from typing import TYPE_CHECKING
from urllib.parse import unquote

from engine.article import Article, split_lead, unqualified
from engine.documents.html import parse_html
from engine.errors import SetupError, SourceError
from engine.languages.language import Language
from engine.sources.page import article_of
from engine.sources.source import MOST_HITS

if TYPE_CHECKING:
    from libzim.reader import Archive, Entry, Item

MOST_WORDS = 6
NAMED_WEIGHT = 8

_LIBZIM = threading.Lock()  # Its search is not thread-safe.
_REVISION = re.compile(r'href="(https?://[^"<> ]{1,500}?[?&;]oldid=([0-9]{1,18}))"')
_DISAMBIGUATION = re.compile(r'id="disambig(?:box)?"|mw:PageProp/disambiguation')
_REFRESH = re.compile(r"""(?i)http-equiv="refresh" content="\d+; ?url='?([^"#]*?)(?:#|'?")""")


def size(path: Path) -> int:
    with _opened(path) as archive:
        if not archive.has_fulltext_index:
            raise SourceError("{path} has no search index. Take an archive that has one.", path=path)
        # Its own count of articles includes the redirects.
        counter = archive.get_metadata("Counter") if "Counter" in archive.metadata_keys else b""
        pages = re.search(rb"text/html=(\d+)", counter)
        return int(pages[1] if pages else archive.article_count)


def named(path: Path, titles: Sequence[str]) -> list[Article]:
    with _opened(path) as archive:
        entries = (_entry(archive, title) for title in titles if title)
        return _leads(archive, filter(None, entries))


def search(path: Path, text: str, language: Language) -> list[Article]:
    with _opened(path) as archive:
        scores = _scores(archive, _words(text, language))
        terms = set(language.terms(text))
        entries = [archive.get_entry_by_path(hit) for hit in scores]
        entries.sort(key=lambda entry: -scores[entry.path] * _naming(entry.title, terms, language))
        return _leads(archive, entries[:MOST_HITS])


def _scores(archive: "Archive", words: Sequence[str]) -> dict[str, float]:
    """Its search needs every word, and one may be false, so it is asked for several choices of them."""
    from libzim.search import Query, Searcher

    searcher = Searcher(archive)
    counts = {word: searcher.search(Query().set_query(word)).getEstimatedMatches() for word in words}
    rarest = sorted(filter(counts.get, counts), key=counts.__getitem__)[:MOST_WORDS]
    kept = [word for word in counts if word in rarest]
    queries = [tuple(kept), *combinations(kept, max(1, len(kept) - 1)), *pairwise(kept), *zip(kept)]
    scores: dict[str, float] = defaultdict(float)
    for query in filter(None, dict.fromkeys(queries)):
        rarity = sum(math.log(1 + archive.article_count / counts[word]) for word in query)
        hits = searcher.search(Query().set_query(" ".join(query))).getResults(0, MOST_HITS)
        for rank, hit in enumerate(hits, start=1):
            scores[hit] += rarity / rank
    return scores


def _naming(title: str, terms: Set[str], language: Language) -> float:
    """From 1, up to `NAMED_WEIGHT` where the statement has every word of the title."""
    own = set(language.terms(unqualified(title)))
    return float(NAMED_WEIGHT ** (len(own & terms) / len(own))) if own else 1.0


@contextmanager
def _opened(path: Path) -> Iterator["Archive"]:
    try:
        from libzim.reader import Archive
    except ModuleNotFoundError as error:
        raise SetupError(
            'ZIM files need an extra. Run, where examcheck is installed: pip install "examcheck[zim]"'
        ) from error
    try:
        with _LIBZIM:
            yield Archive(path)
    except (RuntimeError, ValueError) as error:
        raise SourceError("Cannot read the archive {path}: {cause}", path=path, cause=error) from error


def _words(text: str, language: Language) -> list[str]:
    """The index stems for itself, so a word goes as it was typed, unless it is several terms."""
    words: list[str] = []
    for run in re.findall(r"\w+", text):
        terms = language.terms(run)
        words += [run.lower()] if len(terms) == 1 else terms
    return list(dict.fromkeys(words))[: 4 * MOST_WORDS]


def _entry(archive: "Archive", title: str) -> "Entry | None":
    """Some archives list no title for a redirect, but its path is its title too."""
    for spelling in (title, title[0].upper() + title[1:], capwords(title)):
        if archive.has_entry_by_title(spelling):
            return archive.get_entry_by_title(spelling)
        if archive.has_entry_by_path(path := spelling.replace(" ", "_")):
            return archive.get_entry_by_path(path)
    return None


def _leads(archive: "Archive", entries: Iterable["Entry"]) -> list[Article]:
    pages: dict[str, tuple[Item, set[str]]] = {}
    for entry in entries:
        item, names = entry.get_item(), {entry.title}  # It follows redirects to their end.
        # A redirect to a section is a little page of its own.
        if refresh := _REFRESH.search(_markup(item), 0, 2_000):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(item.path), unquote(refresh[1])))
            if archive.has_entry_by_path(target):
                item, names = archive.get_entry_by_path(target).get_item(), set()
        pages.setdefault(item.path, (item, set()))[1].update(names - {item.title})
    return [
        replace(article, aliases=tuple(sorted(names)))
        for item, names in pages.values()
        if (article := _lead(item.title, _markup(item)))
    ]


def _lead(title: str, markup: str) -> Article | None:
    if _DISAMBIGUATION.search(markup):
        return None
    # The footer, and so the last such link, credits the revision that was copied.
    link, revision = (_REVISION.findall(markup) or [("", "")])[-1]
    url = link.replace("&amp;", "&")
    root = parse_html(markup)
    for footer in root.xpath(".//div[a/@href = $url and not(p)]", url=url):
        footer.clear(keep_tail=True)
    article = replace(article_of(title, root), url=url or None, revision=int(revision) if revision else None)
    lead, rest = split_lead(article.text)
    if rest:
        return replace(article, text=lead, rest=rest, whole=False)
    return article if article.text else None


def _markup(item: "Item") -> str:
    return bytes(item.content).decode(errors="replace") if item.mimetype.startswith("text/html") else ""
