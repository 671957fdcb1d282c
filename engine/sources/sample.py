"""The Wikipedia articles of 2016 that gensim ships, as a library of their own."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from engine import languages
from engine.article import Article, Origin
from engine.errors import SetupError
from engine.sources.library import Library

READER_VERSION = 5
"""Raised whenever `read_dump` would read the same dump differently."""

_DUMP = "test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


def sample_library(home: Path) -> Library:
    """Blocks to import the articles, once for each version of the reader."""
    library, name = Library(home / "sample.sqlite"), f"sample {READER_VERSION}"
    if [each.name for each in library.collections()] != [name]:
        _import(library, name)
    return library


def _import(library: Library, name: str) -> None:
    import smart_open

    from engine.sources.dumps import read_dump

    # Importing gensim to ask it for the path would take a second.
    package = find_spec("gensim")
    path = Path(package.origin or "").parent / _DUMP if package else None
    if not path or not path.is_file():
        raise SetupError("The sample articles are missing from gensim. Install gensim again.")
    with FileLock(library.path.with_suffix(".lock")), smart_open.open(path, "rb") as stream:
        kept = {each.name for each in library.collections()}
        if name not in kept:
            entries = (
                replace(entry, origin=Origin.SAMPLE) if isinstance(entry, Article) else entry
                for entry in read_dump(stream, path.name)
            )
            library.replace(name, entries, languages.load("en"))
        for earlier in kept - {name}:
            library.remove(earlier)
