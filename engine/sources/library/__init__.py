"""Articles and notes kept in one SQLite file, with ranked search."""

import asyncio
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from engine import languages
from engine.article import Article, Origin
from engine.documents.blocks import as_text
from engine.languages.language import Language
from engine.sources import zim
from engine.sources.entries import Collection, Entry, Imported
from engine.sources.library import lookup, migration, shelving, storage
from engine.sources.library.ranking import ranked, ranked_passages
from engine.sources.outline import blocks_of
from engine.sources.source import MOST_HITS, MOST_TITLES
from engine.turns import in_turn

MOST_PASSAGES = 12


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

    def replace(self, collection: str, entries: Iterable[Entry], language: Language) -> Imported:
        """If `entries` raises, the library stays as it was."""
        return self.replace_mixed(collection, ((language, entry) for entry in entries))

    def replace_mixed(
        self, collection: str, entries: Iterable[tuple[Language, Entry]], *, whole: bool = False
    ) -> Imported:
        """Replaces the collection in each of the entries' languages or, if `whole`, in every language."""
        rows: dict[str, int] = {}
        read = set_aside = 0
        with self._changing(collection) as db:
            replaced = shelving.remove(db, collection, None) if whole else 0
            for language, entry in entries:
                if language.code not in rows:
                    replaced += shelving.remove(db, collection, language.code)
                    migration.derive(db, language)
                    rows[language.code] = shelving.create(db, collection, language.code)
                set_aside += shelving.add(db, rows[language.code], entry, language)
                read += isinstance(entry, Article)
            counts = [shelving.finish(db, row, code) for code, row in rows.items()]
        articles, redirects = sum(each[0] for each in counts), sum(each[1] for each in counts)
        repeats = f"Articles left out because a later one has the same title: {read - articles}."
        return Imported(
            collection, articles, redirects, bool(replaced), (repeats,) if read > articles else (), set_aside
        )

    def attach(self, collection: str, archive: Path, language: Language) -> Imported:
        """Makes a ZIM file part of the library without copying it."""
        size = zim.size(archive)
        with self._changing(collection) as db:
            replaced = shelving.remove(db, collection, language.code)
            shelving.create(db, collection, language.code, archive, size)
        return Imported(collection, size, replaced=bool(replaced))

    def remove(self, collection: str, language: str | None = None) -> bool:
        """Whether there was such a collection."""
        if not storage.exists(self.path):
            return False
        with self._changing(collection) as db:
            return bool(shelving.remove(db, collection, language))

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
            private = shelving.has_notes(db, collection)
        with storage.writing(self.path) as db:
            yield db
        if private:
            storage.scrub(self.path)

    def _notes(self, text: str, language: Language) -> list[Article]:
        with self._reading(language) as db:
            return lookup.passages(db, ranked_passages(db, text, language), MOST_PASSAGES, language)

    def _named(self, titles: Sequence[str], language: Language) -> list[Article]:
        with self._reading(language) as db:
            found = lookup.leads(db, lookup.named(db, titles, language), MOST_TITLES)
            archived = [zim.named(path, titles[:MOST_TITLES]) for path in lookup.archives(db, language)]
        return in_turn([found, *archived])[:MOST_TITLES]

    def _search(self, text: str, language: Language) -> list[Article]:
        with self._reading(language) as db:
            found = lookup.leads(db, ranked(db, text, language), MOST_HITS)
            archived = [zim.search(path, text, language) for path in lookup.archives(db, language)]
        # Scores from different indexes cannot be compared, so each gives its best in turn.
        return in_turn([found, *archived])[:MOST_HITS]
