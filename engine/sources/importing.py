"""Brings a file or a folder into the library."""

import io
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, repeat
from pathlib import Path
from statistics import mode
from typing import IO

import smart_open

from engine import languages
from engine.article import Article, Redirect
from engine.documents.files import MEGABYTE, decode, json_lines
from engine.documents.typography import one_line
from engine.errors import FileError, SetupError, StatementError
from engine.languages.language import Language
from engine.languages.script import written_in
from engine.sources.dumps import read_dump
from engine.sources.library import Imported, Library
from engine.sources.notes import formats, is_notes, language_of, read_notes

LONGEST_LINE = 20_000_000
"""Characters, in JSON Lines."""
_SAMPLED_ENTRIES = 20
_SAMPLED_CHARACTERS = 1000

_Page = Article | Redirect


def import_path(
    library: Library,
    path: Path,
    language: Language | None = None,
    collection: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Imported:
    """Replaces the collection, by default named by the full path. On any error the library is unchanged.

    Without a `language`, each file of notes has its own. Articles have that of most of the first ones, and a
    ZIM file is English. `progress` is given the number of articles read so far.
    """
    if not path.exists():
        raise FileError("There is no file or folder {name}.", name=path)
    name = collection or _printable(path.resolve())
    if path.suffix.lower() == ".zim":
        return library.attach(name, path.resolve(), language or languages.load("en"))
    skipped: list[str] = []
    if path.is_dir():
        notes = _folder(path, skipped)
        entries: Iterable[tuple[Language, _Page]]
        entries = ((language, each) for each in notes) if language else _in_own_languages(notes, skipped)
    else:
        entries = _file(path, language)
    # A folder may have lost its last file in some language. A chosen name may be another folder's too.
    whole = path.is_dir() and not language and not collection
    imported = library.replace_mixed(name, _counted(entries, path, progress, skipped), whole=whole)
    return replace(imported, skipped=(*skipped, *imported.skipped))


def _file(path: Path, language: Language | None) -> Iterable[tuple[Language, _Page]]:
    if is_notes(path):
        notes = read_notes(path, _printable(path.name))
        return [(language or languages.load(language_of(notes)), notes)]
    entries = _articles(path)
    first = list(islice(entries, _SAMPLED_ENTRIES))
    return zip(repeat(language or _language_of(first)), chain(first, entries))


def _in_own_languages(files: Iterable[Article], skipped: list[str]) -> Iterator[tuple[Language, _Page]]:
    """A file that could be in several, such as a list of Han names, waits for the language of most others."""
    codes: list[str] = []
    undecided: list[Article] = []

    def placed(notes: Article, default: str | None) -> Iterator[tuple[Language, _Page]]:
        try:
            code = language_of(notes, default)
            if default is None and code != language_of(notes, "ja"):
                undecided.append(notes)
                return
            language = languages.load(code)
        except FileError as error:
            skipped.append(str(error))
        except SetupError as error:
            skipped.append(f"{notes.title}: {error}")
        else:
            codes.append(language.code)
            yield language, notes

    for notes in files:
        yield from placed(notes, None)
    usual = mode(codes or ["en"])
    for notes in undecided:
        yield from placed(notes, usual)


def _language_of(entries: Iterable[_Page]) -> Language:
    codes = []
    for article in (each for each in entries if isinstance(each, Article)):
        # A list of figures, or of French words, has no say.
        with suppress(StatementError):
            codes.append(written_in(article.text[:_SAMPLED_CHARACTERS])[0])
    return languages.load(mode(codes or ["en"]))


def _counted(
    entries: Iterable[tuple[Language, _Page]],
    path: Path,
    progress: Callable[[int], object] | None,
    skipped: list[str],
) -> Iterator[tuple[Language, _Page]]:
    count = 0
    for language, entry in entries:
        yield language, entry
        count += isinstance(entry, Article)
        if progress:
            progress(count)
    if not count:
        raise FileError(
            "{name} holds nothing to import.{causes}", name=path, causes=" ".join(["", *skipped[:3]])
        )


def _folder(folder: Path, skipped: list[str]) -> Iterator[Article]:
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        # Word keeps a lock file, ~$name.docx, beside an open document.
        if not path.is_file() or any(part.startswith((".", "~$")) for part in relative.parts):
            continue
        title = _printable(relative.as_posix())
        if not is_notes(path):
            skipped.append(f"{title} is in none of the formats of notes: {formats()}.")
            continue
        try:
            yield read_notes(path, title)
        except FileError as error:
            skipped.append(str(error))


def _articles(path: Path) -> Iterator[_Page]:
    """Dumps have names such as pages.xml-p1p41242.bz2, so the content tells the format."""
    try:
        with smart_open.open(path, "rb") as stream:
            head = stream.read(MEGABYTE)
            stream.seek(0)
            if b"<mediawiki" in head[:1_000].replace(b"\0", b""):
                yield from read_dump(stream, path.name)
            elif not _is_json_lines(head, path):
                raise FileError(
                    "Cannot import {name}. Give a MediaWiki dump, JSON Lines, a ZIM file, "
                    "or notes as one of {formats}.",
                    name=path.name,
                    formats=formats(),
                )
            elif len(head) < MEGABYTE:
                yield from _from_json_lines(io.StringIO(decode(head, path.name), newline=None), path.name)
            else:
                yield from _from_json_lines(io.TextIOWrapper(stream, encoding="utf-8-sig"), path.name)
    except UnicodeDecodeError as error:
        raise FileError("{name} is not UTF-8 text. Save it as UTF-8.", name=path.name) from error
    except (OSError, EOFError, ImportError, lzma.LZMAError, zlib.error) as error:
        raise FileError("Cannot read {name}: {cause}", name=path.name, cause=error) from error


def _is_json_lines(head: bytes, path: Path) -> bool:
    return b'{"' in head[:100].translate(None, b" \0") or bool({".jsonl", ".ndjson"} & set(path.suffixes))


def _from_json_lines(stream: IO[str], name: str) -> Iterator[Article]:
    """`{"title", "text"}` a line, with an optional `"url"`."""
    for number, row in json_lines(_bounded_lines(stream, name)):
        match row:
            case {"title": str() | int() as title, "text": str(text), **others} if str(title).strip():
                url = _printable(others.get("url"))
                if body := "\n".join(filter(None, map(str.strip, _printable(text).splitlines()))):
                    linked = url.startswith(("https://", "http://"))
                    yield Article(one_line(_printable(title)), body, url=url if linked else None)
            case Exception():
                raise FileError(
                    "Line {number} of {name} is not JSON: {cause}", number=number, name=name, cause=row
                )
            case _:
                raise FileError(
                    'Line {number} of {name} needs a "title" and a "text".', number=number, name=name
                )


def _bounded_lines(stream: IO[str], name: str) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), ""), start=1):
        if len(line) == LONGEST_LINE:
            raise FileError(
                "Line {number} of {name} is longer than {most:,} characters.",
                number=number,
                name=name,
                most=LONGEST_LINE,
            )
        yield line


def _printable(text: object) -> str:
    """A file's name may hold bytes that are not text, and JSON can spell a NUL or half a surrogate pair."""
    return str(text).replace("\0", "").encode(errors="replace").decode()
