"""Brings a file into the library."""

from collections.abc import Callable, Iterator
from pathlib import Path

import smart_open

from engine.languages.language import Language
from engine.sources.entries import Entry, Imported
from engine.sources.jsonl import read_jsonl
from engine.sources.library import Library


def import_path(
    library: Library,
    path: Path,
    language: Language,
    collection: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Imported:
    """`progress` is given the number of articles read so far."""

    def entries() -> Iterator[Entry]:
        with smart_open.open(path, encoding="utf-8-sig") as stream:
            for count, article in enumerate(read_jsonl(stream, path.name), start=1):
                yield article
                if progress:
                    progress(count)

    return library.replace(collection or str(path.resolve()), entries(), language)
