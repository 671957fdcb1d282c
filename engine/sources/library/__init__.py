"""Articles and notes kept in one SQLite file, with ranked search."""

import asyncio
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from engine import languages
from engine.article import Article, Origin, Redirect
from engine.documents.blocks import as_text
from engine.languages.language import Language
from engine.sources import zim
from engine.sources.library import indexing, migration, search, storage
from engine.sources.outline import blocks_of
from engine.sources.source import MOST_HITS, MOST_TITLES
from engine.turns import in_turn


@dataclass(frozen=True)
class Collection:
    name: str
    language: str
    articles: int
    imported: str
    """An ISO date and time, in UTC."""


@dataclass(frozen=True)
class Imported:
    collection: str
    articles: int
    redirects: int = 0
    replaced: bool = False
    """Whether an earlier import of the collection made way for this one."""
    skipped: tuple[str, ...] = ()
    """For each row or file that was left out, a message that says why."""
    set_aside: int = 0
    """How many lines of notes were left out of search, whole or in part, because they assert nothing."""


def library_in(home: Path, scope: str | None = None) -> "Library":
    """The user's library, or the notes of one scope, such as a Discord server, in a file of their own."""
    return Library(home / ("library.sqlite" if scope is None else f"notes/{quote(scope, safe='')}.sqlite"))


class Library:
    """Holds nothing open: each call makes its own connection, so any thread may call."""

    def __init__(self, path: Path) -> None:
        self.path = path

    async def named(self, titles: Sequence[str], language: Language) -> list[Article]:
        return await asyncio.to_thread(self._named, titles, language)

    async def search(self, text: str, language: Language) -> list[Article]:
        return await asyncio.to_thread(self._search, text, language)

    async def whole(self, lead: Article, language: Language) -> Article:
        return lead if lead.whole else replace(lead, text=f"{lead.text}\n{lead.rest}", whole=True)

    async def notes(self, text: str, language: Language) -> list[Article]:
        """The passages of all the notes that best match, best first: each under its heading and file name."""
        return await asyncio.to_thread(self._notes, text, language)

    async def close(self) -> None:
        pass

    # The rest blocks.

    def has_notes(self) -> bool:
        with self._reading() as db:
            return db.execute("SELECT 1 FROM notes").fetchone() is not None

    def collections(self) -> list[Collection]:
        with self._reading() as db:
            rows = db.execute(
                "SELECT name, language, size, imported FROM collections ORDER BY name, language"
            )
            return [Collection(*row) for row in rows]

    def replace(self, collection: str, entries: Iterable[Article | Redirect], language: Language) -> Imported:
        """If `entries` raises, the library stays as it was."""
        return self.replace_mixed(collection, ((language, entry) for entry in entries))

    def replace_mixed(
        self, collection: str, entries: Iterable[tuple[Language, Article | Redirect]], *, whole: bool = False
    ) -> Imported:
        """Replaces the collection in each of the entries' languages or, if `whole`, in every language."""
        rows: dict[str, int] = {}
        read = set_aside = 0
        with self._changing(collection) as db:
            replaced = indexing.remove(db, collection, None) if whole else 0
            for language, entry in entries:
                if language.code not in rows:
                    replaced += indexing.remove(db, collection, language.code)
                    migration.derive(db, language)
                    rows[language.code] = indexing.create(db, collection, language.code)
                set_aside += indexing.add(db, rows[language.code], entry, language)
                read += isinstance(entry, Article)
            counts = [indexing.finish(db, row, code) for code, row in rows.items()]
        articles, redirects = sum(each[0] for each in counts), sum(each[1] for each in counts)
        repeats = f"Articles left out because a later one has the same title: {read - articles}."
        return Imported(
            collection, articles, redirects, bool(replaced), (repeats,) if read > articles else (), set_aside
        )

    def attach(self, collection: str, archive: Path, language: Language) -> Imported:
        """Makes a ZIM file part of the library without copying it."""
        size = zim.size(archive)
        with self._changing(collection) as db:
            replaced = indexing.remove(db, collection, language.code)
            indexing.create(db, collection, language.code, archive, size)
        return Imported(collection, size, replaced=bool(replaced))

    def remove(self, collection: str, language: str | None = None) -> bool:
        """Whether there was such a collection."""
        if not storage.exists(self.path):
            return False
        with self._changing(collection) as db:
            return bool(indexing.remove(db, collection, language))

    def delete(self) -> None:
        storage.delete(self.path)

    def texts(self, language: str) -> Iterable[str]:
        """The whole text of each article, one at a time."""
        from engine.sources.exercises import lesson_of

        within = "JOIN collections c ON c.id = collection WHERE language = ?"
        with self._reading() as db:
            query = f"SELECT lead, rest FROM articles {within} AND origin != ?"
            for lead, rest in db.execute(query, (language, Origin.NOTES)):
                yield f"{lead}\n{rest}".rstrip()
            for title, outline in db.execute(f"SELECT title, outline FROM notes {within}", (language,)):
                yield as_text(lesson_of(title, blocks_of(outline), languages.load(language)).blocks)

    @contextmanager
    def _reading(self, language: Language | None = None) -> Iterator[sqlite3.Connection]:
        """In today's format, and with today's indexes for the language."""
        while True:
            with storage.reading(self.path) as db:
                if not migration.is_due(db, language):
                    yield db
                    return
            migration.migrate(self.path, language)

    @contextmanager
    def _changing(self, collection: str) -> Iterator[sqlite3.Connection]:
        with self._reading() as db:
            private = indexing.has_notes(db, collection)
        with storage.writing(self.path) as db:
            yield db
        if private:
            storage.scrub(self.path)

    def _notes(self, text: str, language: Language) -> list[Article]:
        with self._reading(language) as db:
            return search.in_notes(db, text, language)

    def _named(self, titles: Sequence[str], language: Language) -> list[Article]:
        with self._reading(language) as db:
            found = search.by_title(db, titles, language)
            archived = [zim.named(path, titles[:MOST_TITLES]) for path in _archives(db, language)]
        return in_turn([found, *archived])[:MOST_TITLES]

    def _search(self, text: str, language: Language) -> list[Article]:
        with self._reading(language) as db:
            found = search.by_text(db, text, language)
            archived = [zim.search(path, text, language) for path in _archives(db, language)]
        # Scores from different indexes cannot be compared, so each gives its best in turn.
        return in_turn([found, *archived])[:MOST_HITS]


def _archives(db: sqlite3.Connection, language: Language) -> list[Path]:
    query = "SELECT archive FROM collections WHERE language = ? AND archive IS NOT NULL"
    return [Path(path) for (path,) in db.execute(query, (language.code,))]
