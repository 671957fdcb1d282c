"""Brings a library of an older format up to date: what is stored stays, and the rest is derived again."""

import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from engine.article import Article, Origin
from engine.errors import FileError, SourceError
from engine.languages.language import Language
from engine.sources.library import indexing, storage
from engine.sources.library.schema import FORMAT, Naming, create_indexes, create_tables, version

_LATER_PART = re.compile(r"(.+) \(\d+\)")


def is_due(db: sqlite3.Connection, language: Language | None) -> bool:
    return version(db) < FORMAT or (language is not None and _is_stale(db, language))


def migrate(path: Path, language: Language | None) -> None:
    """One transaction. Whoever comes meanwhile waits for it, and then finds nothing left to do."""
    with storage.locked(path):
        with storage.reading(path) as db:
            if not is_due(db, language):
                return
        with storage.writing(path) as db:
            if (found := version(db)) < FORMAT:
                create_tables(db)
                if found == 1:
                    _join_parts_of_notes(db)
                    _part_languages(db)
                _drop_derived(db)
            if language:
                derive(db, language)
        if found == 1:
            # It may hold the words of notes that were removed long ago. Who reads is not failed for that.
            with suppress(SourceError):
                storage.scrub(path)


def _is_stale(db: sqlite3.Connection, language: Language) -> bool:
    return db.execute("SELECT 1 FROM stale WHERE language = ?", (language.code,)).fetchone() is not None


def _join_parts_of_notes(db: sqlite3.Connection) -> None:
    """Format 1 kept a file as articles "a.pdf", "a.pdf (2)"…, each opening with the heading in force."""
    files: dict[tuple[int, str], list[str]] = {}
    query = "SELECT collection, title, lead, rest FROM articles WHERE origin = ? ORDER BY id"
    for collection, title, lead, rest in db.execute(query, (Origin.NOTES,)):
        later = _LATER_PART.fullmatch(title)
        lines = files.setdefault(
            (collection, later[1] if later and (collection, later[1]) in files else title), []
        )
        part = f"{lead}\n{rest}".rstrip("\n").split("\n")
        in_force = next((line for line in reversed(lines) if line.startswith("== ")), None)
        lines += part[part[0] == in_force :]
    db.executemany(
        "INSERT INTO notes VALUES (NULL, ?, ?, ?)",
        ((*file, "\n".join(lines)) for file, lines in files.items()),
    )


def _part_languages(db: sqlite3.Connection) -> None:
    """Format 1 gave all the files of a folder one language, in which the others were never found."""
    from engine.sources.notes import language_of

    query = (
        "SELECT n.id, title, name, language, imported FROM notes n JOIN collections c ON c.id = collection"
        " WHERE collection IN (SELECT collection FROM notes GROUP BY collection HAVING count(*) > 1)"
    )
    for row, title, name, stored, imported in db.execute(query).fetchall():
        (text,) = db.execute("SELECT outline FROM notes WHERE id = ?", (row,)).fetchone()
        with suppress(FileError):
            if (code := language_of(Article(title, text), stored)) != stored:
                db.execute(
                    "INSERT OR IGNORE INTO collections (name, language, imported) VALUES (?, ?, ?)",
                    (name, code, imported),
                )
                db.execute(
                    "UPDATE OR IGNORE notes SET collection ="
                    " (SELECT id FROM collections WHERE name = ? AND language = ?) WHERE id = ?",
                    (name, code, row),
                )


def _drop_derived(db: sqlite3.Connection) -> None:
    for (index,) in db.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL %'").fetchall():
        db.execute(f'DROP TABLE "{index}"')
    db.execute("DELETE FROM passages")
    db.execute("DELETE FROM title_terms")
    db.execute(
        "DELETE FROM names WHERE naming = ?"
        " OR (collection, title) IN (SELECT collection, title FROM articles WHERE origin = ?)",
        (Naming.UNQUALIFIED, Origin.NOTES),
    )
    db.execute("DELETE FROM articles WHERE origin = ?", (Origin.NOTES,))
    for collection, code, archive in db.execute("SELECT id, language, archive FROM collections").fetchall():
        create_indexes(db, code)
        db.execute("INSERT OR IGNORE INTO stale VALUES (?)", (code,))
        if not archive:
            indexing.count(db, collection)


def derive(db: sqlite3.Connection, language: Language) -> None:
    """Indexes a language again, if it waits for that."""
    if not _is_stale(db, language):
        return
    within = "WHERE collection IN (SELECT id FROM collections WHERE language = ?)"
    db.create_function("fold", 1, language.fold, deterministic=True)
    db.execute(f"UPDATE names SET folded = fold(written) {within}", (language.code,))
    for table, index in (("articles", indexing.index_article), ("notes", indexing.index_note)):
        for (row,) in db.execute(f"SELECT id FROM {table} {within} ORDER BY id", (language.code,)).fetchall():
            index(db, row, language)
    indexing.compact(db, language.code)
    db.execute("DELETE FROM stale WHERE language = ?", (language.code,))
