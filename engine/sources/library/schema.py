"""The library's tables."""

import sqlite3
from enum import IntEnum

FORMAT = 3
"""Raise it when the tables change, or anything that is derived from the stored articles and notes: a
language's `fold` or `terms`, the passages, what is set aside. An older library then derives it all again."""


class Naming(IntEnum):
    """How a name leads to its article, the surest first."""

    TITLE = 0
    REDIRECT = 1
    SECTION = 2
    UNQUALIFIED = 3  # "Recovery" for "Recovery (album)"


# `stale` lists the languages that wait to be indexed again, which takes their extra and is left to first use.
_TABLES = """
CREATE TABLE IF NOT EXISTS collections (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, language TEXT NOT NULL, imported TEXT NOT NULL,
    size INTEGER NOT NULL DEFAULT 0, archive TEXT, UNIQUE (name, language));
CREATE TABLE IF NOT EXISTS articles (
    id INTEGER PRIMARY KEY, collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    title TEXT NOT NULL, origin TEXT NOT NULL, url TEXT, revision INTEGER, infobox TEXT NOT NULL,
    lead TEXT NOT NULL, rest TEXT NOT NULL, UNIQUE (collection, title));
CREATE TABLE IF NOT EXISTS names (
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE, title TEXT NOT NULL,
    written TEXT NOT NULL, folded TEXT NOT NULL, naming INTEGER NOT NULL,
    PRIMARY KEY (collection, title, written)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS names_by_folded ON names (folded, naming);
CREATE TABLE IF NOT EXISTS title_terms (
    term TEXT NOT NULL, collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    PRIMARY KEY (term, collection)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (
    id INTEGER PRIMARY KEY, collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    title TEXT NOT NULL, outline TEXT NOT NULL, UNIQUE (collection, title));
CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY, note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE, text TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS passages_by_note ON passages (note);
CREATE TABLE IF NOT EXISTS stale (language TEXT PRIMARY KEY) WITHOUT ROWID
"""


def create_tables(db: sqlite3.Connection) -> None:
    """Those that are missing. One by one, since `executescript` would end the transaction."""
    for statement in _TABLES.split(";"):
        db.execute(statement)
    db.execute(f"PRAGMA user_version = {FORMAT}")


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def lead_index(language: str) -> str:
    """Each language has indexes of its own, so that a term's rarity is measured within it."""
    return f"leads_{language}"


def text_index(language: str) -> str:
    return f"texts_{language}"


def passage_index(language: str) -> str:
    return f"passages_{language}"


def indexes(language: str) -> dict[str, str]:
    """Each with its columns."""
    return {
        lead_index(language): "title, lead",
        text_index(language): "text",
        passage_index(language): "text",
    }


def indexed(db: sqlite3.Connection, language: str) -> int:
    """How many articles a language's indexes hold."""
    query = "SELECT total(size) FROM collections WHERE language = ? AND archive IS NULL"
    return int(db.execute(query, (language,)).fetchone()[0])


def create_indexes(db: sqlite3.Connection, language: str) -> None:
    # They are given ready-made terms, which the plain tokenizer leaves as they are.
    for name, columns in indexes(language).items():
        db.execute(f"CREATE VIRTUAL TABLE IF NOT EXISTS {name} USING fts5({columns}, tokenize = ascii)")
