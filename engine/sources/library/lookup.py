"""Reads articles out of the library's tables."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

from engine.article import Article, Origin
from engine.languages.language import Language
from engine.sources.library.schema import Naming
from engine.sources.source import MOST_ALIASES, MOST_TITLES


def named(db: sqlite3.Connection, titles: Sequence[str], language: Language) -> list[int]:
    """Article ids in the order of the titles, but those found only without their qualifier last."""
    matches = [
        (naming == Naming.UNQUALIFIED, position, written != title, naming, row)
        for position, title in enumerate(titles)
        for naming, written, row in db.execute(
            "SELECT naming, written, a.id FROM names n"
            " CROSS JOIN collections c ON c.id = n.collection"
            " CROSS JOIN articles a ON a.collection = n.collection AND a.title = n.title"
            " WHERE folded = ? AND language = ? ORDER BY naming LIMIT ?",
            (language.fold(title), language.code, MOST_TITLES),
        )
    ]
    return [match[-1] for match in sorted(matches)]


def leads(db: sqlite3.Connection, rows: Iterable[int], most: int) -> list[Article]:
    """The same article in two collections counts once."""
    found: dict[Article, None] = {}
    for row in dict.fromkeys(rows):
        # Some libraries of format 3 hold a second copy of their notes among the articles.
        if (lead := _lead(db, row)).origin is not Origin.NOTES:
            found[lead] = None
        if len(found) == most:
            break
    return list(found)


def passages(db: sqlite3.Connection, rows: Iterable[int], most: int, language: Language) -> list[Article]:
    """The same words in two files count once. One that opens with "he" brings the paragraph before it."""
    found: dict[str, Article] = {}
    for row in rows:
        title, text, before = db.execute(
            "SELECT title, p.text, coalesce(b.text, '') FROM passages p JOIN notes n ON n.id = p.note"
            " LEFT JOIN passages b ON b.id = p.id - 1 AND b.note = p.note WHERE p.id = ?",
            (row,),
        ).fetchone()
        above, _, own = text.rpartition("\n")
        if before and before.rpartition("\n")[0] == above and language.opens_with_pronoun(own):
            text = f"{before}\n{own}"
        found.setdefault(text, Article(title, text, Origin.NOTES))
        if len(found) == most:
            break
    return list(found.values())


def archives(db: sqlite3.Connection, language: Language) -> list[Path]:
    query = "SELECT archive FROM collections WHERE language = ? AND archive IS NOT NULL"
    return [Path(path) for (path,) in db.execute(query, (language.code,))]


def _lead(db: sqlite3.Connection, row: int) -> Article:
    collection, title, origin, url, revision, infobox, text, rest = db.execute(
        "SELECT collection, title, origin, url, revision, infobox, lead, rest FROM articles WHERE id = ?",
        (row,),
    ).fetchone()
    aliases = db.execute(
        "SELECT written FROM names WHERE collection = ? AND title = ? AND naming = ?"
        " ORDER BY length(written), written LIMIT ?",
        (collection, title, Naming.REDIRECT, MOST_ALIASES),
    )
    return Article(
        title,
        text,
        Origin(origin),
        url,
        revision,
        whole=not rest,
        aliases=tuple(alias for (alias,) in aliases),
        infobox=tuple((label, value) for label, value in json.loads(infobox)),
        rest=rest,
    )
