"""Articles and notes kept in one SQLite file, with ranked search."""

import asyncio
import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from engine.article import Article, Origin
from engine.languages.language import Language
from engine.sources import shelving, zim
from engine.sources.entries import Collection, Entry, Imported
from engine.sources.leads import lead_of
from engine.sources.ranking import ranked
from engine.sources.schema import Naming, reading, writing
from engine.sources.source import MOST_ALIASES, MOST_HITS, MOST_TITLES


class Library:
    """Holds nothing open: each call makes its own connection, so any thread may call."""

    def __init__(self, path: Path) -> None:
        self.path = path

    async def named(self, titles: Sequence[str], language: Language) -> list[Article]:
        return await asyncio.to_thread(self._named, titles, language)

    async def search(self, text: str, language: Language) -> list[Article]:
        return await asyncio.to_thread(self._search, text, language)

    async def whole(self, lead: Article, language: Language) -> Article:
        return lead if lead.whole else await asyncio.to_thread(self._whole, lead, language)

    async def close(self) -> None:
        pass

    # The rest blocks.

    def collections(self) -> list[Collection]:
        with reading(self.path) as db:
            rows = db.execute(
                "SELECT name, language, size, imported FROM collections ORDER BY name, language"
            )
            return [Collection(*row) for row in rows]

    def replace(self, collection: str, entries: Iterable[Entry], language: Language) -> Imported:
        """If `entries` raises, the library stays as it was."""
        with writing(self.path) as db:
            replaced = shelving.remove(db, collection, language.code)
            row = shelving.create(db, collection, language.code)
            articles, redirects, read = shelving.fill(db, row, entries, language)
        repeats = f"Articles left out because a later one has the same title: {read - articles}."
        return Imported(
            collection, articles, redirects, bool(replaced), (repeats,) if read > articles else ()
        )

    def attach(self, collection: str, archive: Path, language: Language) -> Imported:
        """Makes a ZIM file part of the library without copying it."""
        size = zim.size(archive)
        with writing(self.path) as db:
            replaced = shelving.remove(db, collection, language.code)
            shelving.create(db, collection, language.code, archive, size)
        return Imported(collection, size, replaced=bool(replaced))

    def remove(self, collection: str, language: str | None = None) -> bool:
        """Whether there was such a collection."""
        if not self.path.exists():
            return False
        with writing(self.path) as db:
            return bool(shelving.remove(db, collection, language))

    def delete(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            self.path.with_name(self.path.name + suffix).unlink(missing_ok=True)

    def texts(self, language: str) -> Iterable[str]:
        """The whole text of each article, one at a time."""
        with reading(self.path) as db:
            for lead, rest in db.execute(
                "SELECT lead, rest FROM articles JOIN collections c ON c.id = collection WHERE language = ?",
                (language,),
            ):
                yield f"{lead}\n{rest}".rstrip()

    def _named(self, titles: Sequence[str], language: Language) -> list[Article]:
        with reading(self.path) as db:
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
            found = _leads(db, [match[-1] for match in sorted(matches)], MOST_TITLES)
            archived = [zim.named(path, titles[:MOST_TITLES]) for path in _archives(db, language)]
        return _interleaved(found, archived)[:MOST_TITLES]

    def _search(self, text: str, language: Language) -> list[Article]:
        with reading(self.path) as db:
            found = _leads(db, ranked(db, text, language), MOST_HITS)
            archived = [zim.search(path, text, language) for path in _archives(db, language)]
        return _interleaved(found, archived)[:MOST_HITS]

    def _whole(self, lead: Article, language: Language) -> Article:
        with reading(self.path) as db:
            # Two collections may share a title: the lead tells them apart.
            row = db.execute(
                "SELECT rest FROM collections c CROSS JOIN articles ON c.id = collection"
                " WHERE language = ? AND title = ? AND lead = ? AND rest != '' ORDER BY c.id DESC",
                (language.code, lead.title, lead.text),
            ).fetchone()
            if row:
                return replace(lead, text=f"{lead.text}\n{row[0]}", whole=True)
            archived = (each for path in _archives(db, language) for each in zim.named(path, [lead.title]))
            return next((replace(each, aliases=lead.aliases) for each in archived), lead)


def _archives(db: sqlite3.Connection, language: Language) -> list[Path]:
    query = "SELECT archive FROM collections WHERE language = ? AND archive IS NOT NULL"
    return [Path(path) for (path,) in db.execute(query, (language.code,))]


def _interleaved(found: list[Article], archived: list[list[Article]]) -> list[Article]:
    """Scores from different indexes cannot be compared, so each gives its best in turn."""
    rounds = zip_longest(found, *(map(lead_of, articles) for articles in archived))
    return [article for each in rounds for article in each if article]


def _leads(db: sqlite3.Connection, rows: Iterable[int], most: int) -> list[Article]:
    """The same article in two collections counts once."""
    leads: dict[Article, None] = {}
    for row in rows:
        leads[_lead(db, row)] = None
        if len(leads) == most:
            break
    return list(leads)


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
    # Notes have no lead that sums them up, so they come whole.
    if origin == Origin.NOTES and rest:
        text, rest = f"{text}\n{rest}", ""
    return Article(
        title,
        text,
        Origin(origin),
        url,
        revision,
        whole=not rest,
        aliases=tuple(alias for (alias,) in aliases),
        infobox=tuple((label, value) for label, value in json.loads(infobox)),
    )
