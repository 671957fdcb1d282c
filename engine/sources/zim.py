"""A Kiwix archive, read where it lies through its own search index."""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from engine.article import Article
from engine.errors import SetupError, SourceError
from engine.languages.language import Language
from engine.sources.blocks import as_text, without_back_matter
from engine.sources.leads import lead_of
from engine.sources.pages import html_blocks, parse_html, text_of
from engine.sources.source import MOST_HITS

if TYPE_CHECKING:
    from libzim.reader import Archive, Entry

MOST_WORDS = 6

_LIBZIM = threading.Lock()  # Its search is not thread-safe.
_REVISION = re.compile(r'href="(https?://[^"<> ]{1,500}?[?&;]oldid=([0-9]{1,18}))"')
_DISAMBIGUATION = re.compile(r'id="disambig|mw:PageProp/disambiguation')


def size(path: Path) -> int:
    with _opened(path) as archive:
        if not archive.has_fulltext_index:
            raise SourceError("{path} has no search index. Take an archive that has one.", path=path)
        return int(archive.article_count)


def named(path: Path, titles: Sequence[str]) -> list[Article]:
    return [lead_of(article) for article in _named(path, titles)]


def whole(path: Path, lead: Article) -> Article | None:
    return next((replace(each, aliases=lead.aliases) for each in _named(path, [lead.title])), None)


def _named(path: Path, titles: Sequence[str]) -> list[Article]:
    with _opened(path) as archive:
        spellings = (each for title in titles if title for each in (title, title[0].upper() + title[1:]))
        return _articles(
            archive.get_entry_by_title(each) for each in spellings if archive.has_entry_by_title(each)
        )


def search(path: Path, text: str, language: Language) -> list[Article]:
    """Its search needs every word, so each is left out in turn, and neighbours are tried in pairs."""
    with _opened(path) as archive:
        from libzim.search import Query, Searcher

        searcher = Searcher(archive)
        counts = {
            word: searcher.search(Query().set_query(word)).getEstimatedMatches()
            for word in _words(text, language)[: 4 * MOST_WORDS]
        }
        rarest = sorted(filter(counts.get, counts), key=counts.__getitem__)[:MOST_WORDS]
        words = [word for word in counts if word in rarest]
        queries = [tuple(words), *combinations(words, max(1, len(words) - 1)), *pairwise(words)]
        scores: Counter[str] = Counter()
        for query in filter(None, dict.fromkeys(queries)):
            hits = searcher.search(Query().set_query(" ".join(query))).getResults(0, MOST_HITS)
            scores.update({hit: len(query) / rank for rank, hit in enumerate(hits, start=1)})
        best = [hit for hit, _ in scores.most_common(MOST_HITS)] or [
            hit for word in rarest[:2] for hit in searcher.search(Query().set_query(word)).getResults(0, 2)
        ]
        return [lead_of(each) for each in _articles(map(archive.get_entry_by_path, best))]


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
    return list(dict.fromkeys(words))


def _articles(entries: Iterable["Entry"]) -> list[Article]:
    asked: dict[str, tuple[Entry, set[str]]] = {}
    for entry in entries:
        target = entry.get_redirect_entry() if entry.is_redirect else entry
        asked.setdefault(target.path, (target, set()))[1].add(entry.title)
    return [article for entry, titles in asked.values() if (article := _article(entry, titles))]


def _article(entry: "Entry", titles: set[str]) -> Article | None:
    item = entry.get_item()
    markup = bytes(item.content).decode(errors="replace") if item.mimetype.startswith("text/html") else ""
    if _DISAMBIGUATION.search(markup):
        return None
    root = parse_html(markup)
    rows = root.xpath("(//table[contains(@class, 'infobox')])[1]//tr[th and td]")
    infobox = tuple((text_of(row.find("th")).lstrip("• "), text_of(row.find("td"), ", ")) for row in rows)
    for element in list(root.iter("table", "figure", "h1")):
        element.clear(keep_tail=True)
    text = as_text(without_back_matter(html_blocks(root)))
    # The footer, and so the last such link, credits the revision that was copied.
    url, revision = (_REVISION.findall(markup) or [("", "")])[-1]
    article = Article(
        entry.title,
        text,
        url=url.replace("&amp;", "&") or None,
        revision=int(revision) if revision else None,
        aliases=tuple(sorted(titles - {entry.title})),
        infobox=tuple(row for row in infobox if all(row)),
    )
    return article if text else None
