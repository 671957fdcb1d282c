"""A stand-in for Wikipedia on loopback: a real MediaWiki, behind a server that searches and caches.

It holds the school library, the real pages and the pages of `data/table-pages.jsonl`. The library names no
redirects, so they are made by rule. Search follows CirrusSearch's relaxed profile, without its boosts for
phrases and for well-linked pages.
"""

import json
import lzma
import re
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import unquote, urlencode
from urllib.request import urlopen

from benchmarks.memo import folder, remembered
from engine import Settings
from engine.article import split_lead
from engine.documents.html import parse_html
from engine.sources.page import article_of
from tests.mediawiki import Reply, Request, Scripted, Wiki, install, scripted, serving

VERSION = 1
"""Raised when the wiki's pages change."""
OWN_PAGES = Path(__file__).parent / "data" / "table-pages.jsonl"
WEIGHTS = {"title": 0.3, "redirects": 0.27, "opening": 0.5, "text": 0.6}

_STOP_WORDS = re.compile(
    "a|an|and|are|as|at|be|but|by|for|if|in|into|is|it|no|not|of|on|or|such|that|the|their|then|there|these"
    "|they|this|to|was|will|with"
)
_OTHER_NAME = re.compile(
    r"(?:also (?:known as|called)|known as|or simply) (?:the |an? )?([^\W\d][\w' -]{2,40})[,;)]"
)


def real_pages(data: Path) -> dict[str, str]:
    paths = sorted((data / "wikipedia-pages").glob("*.html.xz"))
    return {
        each.name.split(".")[0].replace("_", " "): lzma.decompress(each.read_bytes()).decode()
        for each in paths
    }


def settings_for(server: Scripted, home: Path) -> Settings:
    return Settings(home=home, wikipedia={"api_url": server.api_url, "contact": "benchmark@example.org"})


@contextmanager
def wikipedia(data: Path, delay: float = 0, *, heavy: bool = False) -> Iterator[Scripted]:
    """Built the first time. If `heavy`, one of the real pages is served in place of each of the others."""
    place, real = folder() / f"wiki-{VERSION}", real_pages(data)
    if not (place / "search.sqlite").exists():
        _build(place, data, real)

    def reply(request: Request) -> Reply:
        title = unquote(request.path).removeprefix("/wiki/").replace("_", " ")
        if title in real or (heavy and request.path.startswith("/wiki/")):
            return Reply(real.get(title) or list(real.values())[len(title) % len(real)], delay=delay)
        try:
            key = [VERSION, request.path, request.query]
            return Reply(remembered("wiki", key, lambda: _answer(wiki, place, request)), delay=delay)
        except HTTPError as error:
            return Reply("", error.code, delay=delay)

    with serving(place) as wiki, scripted(reply) as server:
        yield server


def _answer(wiki: Wiki, place: Path, request: Request) -> str:
    if request.path.startswith("/wiki/"):
        return _get(wiki.api_url.replace("/api.php", request.path))
    if request.query.get("generator") != "search":
        return _get(f"{wiki.api_url}?{urlencode(request.query)}")
    titles = _search(place, request.query["gsrsearch"])[: int(request.query["gsrlimit"])]
    query = {key: value for key, value in request.query.items() if not key.startswith(("gsr", "generator"))}
    reply = json.loads(_get(f"{wiki.api_url}?{urlencode(query | {'titles': '|'.join(titles)})}"))
    for page in reply.get("query", {}).get("pages", []):
        page["index"] = titles.index(page["title"]) if page["title"] in titles else len(titles)
    return json.dumps(reply)


def _get(url: str) -> str:
    with urlopen(url) as response:
        return response.read().decode()


def _search(place: Path, text: str) -> list[str]:
    """It wants all of three terms or fewer, all but one of four or five, and half of more."""
    terms = [
        word
        for word in dict.fromkeys(re.findall(r"\w+", re.sub(r"['’]s\b", "", text)))
        if not _STOP_WORDS.fullmatch(word)
    ]
    needed = len(terms) if len(terms) <= 3 else len(terms) - 1 if len(terms) <= 5 else len(terms) // 2
    matched, scores = Counter(), Counter()
    with closing(sqlite3.connect(place / "search.sqlite")) as db:
        for term in terms:
            pages = set()
            for field, weight in WEIGHTS.items():
                query = f"SELECT rowid, bm25({field}) FROM {field} WHERE {field} MATCH ?"
                for page, score in db.execute(query, (f'"{term}"',)):
                    pages.add(page)
                    scores[page] -= weight * score
            matched.update(pages)
        best = [page for page, _ in scores.most_common() if matched[page] >= needed][:50]
        return [db.execute("SELECT name FROM names WHERE rowid = ?", (page,)).fetchone()[0] for page in best]


def _build(place: Path, data: Path, real: dict[str, str]) -> None:
    with lzma.open(data / "libraries" / "school.jsonl.xz", "rt", encoding="utf-8") as file:
        texts = {row["title"]: row["text"] for row in map(json.loads, file)}
    for title, markup in real.items():
        article = article_of(title, parse_html(markup))
        texts[title] = "\n".join([article.text, *map(": ".join, article.infobox)])
    pages = {title: _as_wikitext(text) for title, text in texts.items()}
    for row in map(json.loads, OWN_PAGES.read_text(encoding="utf-8").splitlines()):
        pages[row["title"]], texts[row["title"]] = row["wikitext"], re.sub("<[^>]*>", " ", row["wikitext"])
    names = {title: _other_names(title, text) for title, text in texts.items()}
    claims = Counter([*texts, *(name for others in names.values() for name in others)])
    names = {title: [name for name in others if claims[name] == 1] for title, others in names.items()}
    pages |= {name: f"#REDIRECT [[{title}]]" for title, others in names.items() for name in others}
    shutil.rmtree(place, ignore_errors=True)
    place.mkdir()
    install(place, pages, searchable=False)
    (place / "pages.xml").unlink()
    _index(place, texts, names)


def _as_wikitext(text: str) -> str:
    return re.sub(
        r"[<\[{|]|''|^[*#:; ]", lambda mark: "".join(f"&#{ord(each)};" for each in mark[0]), text, flags=re.M
    ).replace("\n", "\n\n")


def _other_names(title: str, text: str) -> set[str]:
    """Without its qualifier, in small letters, a plural, a surname, and what its first words call it."""
    bare, opening = re.sub(r" \(.*\)$", "", title), text[:300]
    names = {bare, bare.capitalize(), *_OTHER_NAME.findall(opening)}
    if f"{bare.lower()}s" in text:
        names.add(f"{bare}s")
    if re.search(r"\d{4} ?[–-] ?[\w ,]*\d{4}\)", opening) and re.search(r"\) was an? ", opening):
        names.add(bare.split()[-1])
    return {name[0].upper() + name[1:] for each in names if (name := each.strip())} - {title}


def _index(place: Path, texts: dict[str, str], names: dict[str, list[str]]) -> None:
    with closing(sqlite3.connect(place / "search.new")) as db, db:
        db.execute("CREATE TABLE names (name TEXT)")
        for field in WEIGHTS:
            db.execute(
                f"CREATE VIRTUAL TABLE {field} USING fts5(words, content='', tokenize='porter unicode61')"
            )
        for page, (title, text) in enumerate(texts.items(), start=1):
            db.execute("INSERT INTO names (rowid, name) VALUES (?, ?)", (page, title))
            fields = title, " ".join(names[title]), split_lead(text)[0], text
            for field, words in zip(WEIGHTS, fields, strict=True):
                db.execute(f"INSERT INTO {field} (rowid, words) VALUES (?, ?)", (page, words))
    (place / "search.new").rename(place / "search.sqlite")
