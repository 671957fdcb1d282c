"""Puts collections into the library's tables and takes them out."""

import json
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from engine.article import Article, Origin, Redirect, split_lead, unqualified
from engine.languages.language import Language
from engine.sources.library.chunking import chunks
from engine.sources.library.schema import (
    Naming,
    create_indexes,
    indexed,
    indexes,
    lead_index,
    passage_index,
    text_index,
)
from engine.sources.outline import blocks_of


def remove(db: sqlite3.Connection, name: str, language: str | None) -> int:
    """Returns how many collections had that name: one for each language."""
    found = db.execute(
        "SELECT id, language FROM collections WHERE name = ? AND language = coalesce(?, language)",
        (name, language),
    ).fetchall()
    private = has_notes(db, name)
    for collection, code in found:
        _unindex(db, code, "collection = ?", collection)
        _remove_notes(db, code, "collection = ?", collection)
        db.execute("DELETE FROM collections WHERE id = ?", (collection,))
        if private:
            compact(db, code)
    return len(found)


def create(
    db: sqlite3.Connection, name: str, language: str, archive: Path | None = None, size: int = 0
) -> int:
    create_indexes(db, language)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    added = db.execute(
        "INSERT INTO collections (name, language, imported, archive, size) VALUES (?, ?, ?, ?, ?)",
        (name, language, now, archive and str(archive), size),
    )
    return added.lastrowid or 0


def add(db: sqlite3.Connection, collection: int, entry: Article | Redirect, language: Language) -> int:
    """Returns how many of its lines were set aside."""
    if isinstance(entry, Redirect):
        naming = Naming.SECTION if entry.to_section else Naming.REDIRECT
        _add_name(db, collection, entry.target, entry.title, naming, language)
    elif entry.origin is Origin.NOTES:
        _remove_notes(db, language.code, "collection = ? AND title = ?", collection, entry.title)
        added = db.execute("INSERT INTO notes VALUES (NULL, ?, ?, ?)", (collection, entry.title, entry.text))
        return index_note(db, added.lastrowid or 0, language)
    else:
        _add_article(db, collection, entry, language)
    return 0


def finish(db: sqlite3.Connection, collection: int, language: str) -> tuple[int, int]:
    """Returns the numbers of articles and of redirects that were kept."""
    # A redirect may come before its target, so only now is it known to have none.
    db.execute(
        "DELETE FROM names WHERE collection = :id"
        " AND NOT EXISTS (SELECT 1 FROM articles WHERE collection = :id AND title = names.title)",
        {"id": collection},
    )
    query = "SELECT count(*) FROM names WHERE collection = ? AND naming IN (?, ?)"
    (redirects,) = db.execute(query, (collection, Naming.REDIRECT, Naming.SECTION)).fetchone()
    articles = count(db, collection)
    # All of an index is rewritten, so a small import leaves it.
    if 2 * articles > indexed(db, language):
        compact(db, language)
    return articles, redirects


def count(db: sqlite3.Connection, collection: int) -> int:
    """Counts a collection's articles and files of notes, and keeps the number as its size."""
    (size,) = db.execute(
        "SELECT (SELECT count(*) FROM articles WHERE collection = :id AND origin != :notes)"
        " + (SELECT count(*) FROM notes WHERE collection = :id)",
        {"id": collection, "notes": Origin.NOTES},
    ).fetchone()
    db.execute("UPDATE collections SET size = ? WHERE id = ?", (size, collection))
    return int(size)


def compact(db: sqlite3.Connection, language: str) -> None:
    """An index in one piece is quicker to search, and keeps no word of what was deleted from it."""
    for index in indexes(language):
        db.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")


def has_notes(db: sqlite3.Connection, name: str) -> bool:
    query = "SELECT 1 FROM collections c JOIN notes ON c.id = collection WHERE name = ?"
    return db.execute(query, (name,)).fetchone() is not None


def index_note(db: sqlite3.Connection, row: int, language: Language) -> int:
    """Returns how many lines were set aside."""
    from engine.sources.exercises import lesson_of

    query = "SELECT title, outline FROM notes WHERE id = ?"
    title, outline = db.execute(query, (row,)).fetchone()
    lesson = lesson_of(title, blocks_of(outline), language)
    for text, searched in chunks(lesson.blocks, language):
        added = db.execute("INSERT INTO passages VALUES (NULL, ?, ?)", (row, text))
        db.execute(
            f"INSERT INTO {passage_index(language.code)} (rowid, text) VALUES (?, ?)",
            (added.lastrowid, " ".join(language.terms(searched))),
        )
    return lesson.set_aside


def index_article(db: sqlite3.Connection, row: int, language: Language) -> None:
    query = "SELECT collection, title, infobox, lead, rest FROM articles WHERE id = ?"
    collection, title, infobox, lead, rest = db.execute(query, (row,)).fetchone()
    title_terms = language.terms(title)
    heading, opening = " ".join(title_terms), " ".join(language.terms(lead))
    further = " ".join(language.terms("\n".join([rest, *(value for _, value in json.loads(infobox))])))
    db.execute(
        f"INSERT INTO {lead_index(language.code)} (rowid, title, lead) VALUES (?, ?, ?)",
        (row, heading, opening),
    )
    db.execute(
        f"INSERT INTO {text_index(language.code)} (rowid, text) VALUES (?, ?)",
        (row, f"{heading} {opening} {further}"),
    )
    db.executemany(
        "INSERT OR IGNORE INTO title_terms VALUES (?, ?)", [(term, collection) for term in title_terms]
    )
    _add_name(db, collection, title, title, Naming.TITLE, language)
    _add_name(db, collection, title, unqualified(title), Naming.UNQUALIFIED, language)


def _remove_notes(db: sqlite3.Connection, language: str, condition: str, *values: object) -> None:
    rows = f"SELECT p.id FROM notes n JOIN passages p ON n.id = note WHERE {condition}"
    db.execute(f"DELETE FROM {passage_index(language)} WHERE rowid IN ({rows})", values)
    db.execute(f"DELETE FROM notes WHERE {condition}", values)


def _add_article(db: sqlite3.Connection, collection: int, article: Article, language: Language) -> None:
    title = article.title
    same = "collection = ? AND title = ?"
    if db.execute(f"SELECT 1 FROM articles WHERE {same}", (collection, title)).fetchone():
        _unindex(db, language.code, same, collection, title)
        db.execute(f"DELETE FROM articles WHERE {same}", (collection, title))
    lead, rest = split_lead(article.text)
    infobox = json.dumps(article.infobox, ensure_ascii=False)
    row = db.execute(
        "INSERT INTO articles VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (collection, title, article.origin.value, article.url, article.revision, infobox, lead, rest),
    ).lastrowid
    index_article(db, row or 0, language)
    for alias in article.aliases:
        _add_name(db, collection, title, alias, Naming.REDIRECT, language)


def _add_name(
    db: sqlite3.Connection, collection: int, title: str, written: str, naming: Naming, language: Language
) -> None:
    db.execute(
        "INSERT INTO names VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (collection, title, written) DO UPDATE SET naming = min(naming, excluded.naming)",
        (collection, title, written, language.fold(written), naming),
    )


def _unindex(db: sqlite3.Connection, language: str, condition: str, *values: object) -> None:
    for index in (lead_index(language), text_index(language)):
        db.execute(f"DELETE FROM {index} WHERE rowid IN (SELECT id FROM articles WHERE {condition})", values)
