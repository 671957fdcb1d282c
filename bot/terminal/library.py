"""The commands that fill, list and prune the library, and learn word vectors from it."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.terminal.options import config_option, json_option, language_option, load_settings, source_option
from bot.terminal.output import complain, emit, note, progress_bar, say
from engine.errors import ExamcheckError, FileError
from engine.verdict import LanguageCode

if TYPE_CHECKING:
    from engine.settings import Settings
    from engine.sources.entries import Imported
    from engine.sources.library import Library

_MOST_SKIPPED_SHOWN = 20
_EMPTY = "Your library is empty. Add articles or notes with `examcheck import`."


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--collection", help="The name that it is kept and replaced under.  [default: its full path]")
@language_option
@json_option
@config_option
def import_(
    paths: tuple[Path, ...], collection: str | None, language: LanguageCode | None, as_json: bool
) -> None:
    """Add articles or notes to your library.

    PATH is a MediaWiki dump or JSON Lines, plain or compressed; a Kiwix ZIM file; notes as text, Markdown,
    HTML, docx or PDF; or a folder of notes. They are taken to be English unless --lang says otherwise.
    Importing a collection again replaces it.
    """
    if collection and len(paths) > 1:
        raise click.UsageError("--collection names one PATH, since each would replace the one before.")
    shelf, failed = _library(), False
    for path in paths:
        try:
            _show(_import(shelf, path, language or "en", collection), as_json)
        except FileError as error:
            failed = True
            complain(str(error))
            if as_json:
                emit({"collection": collection or str(path), "error": str(error)})
    click.get_current_context().exit(int(failed))


def _import(shelf: "Library", path: Path, language: LanguageCode, collection: str | None) -> "Imported":
    from engine import languages
    from engine.sources.importing import import_path

    with progress_bar(path.name, "articles") as bar:
        return import_path(shelf, path, languages.load(language), collection, lambda n: bar.update(n - bar.n))


def _show(imported: "Imported", as_json: bool) -> None:
    for cause in imported.skipped[:_MOST_SKIPPED_SHOWN]:
        note(f"Skipped: {cause}")
    if more := imported.skipped[_MOST_SKIPPED_SHOWN:]:
        note(f"Skipped {len(more):,} more.")
    if as_json:
        emit(asdict(imported))
        return
    replacing = ", in place of the earlier import" if imported.replaced else ""
    say(f"Imported {_count(imported.articles, 'article')} as {imported.collection}{replacing}.")


@click.group(invoke_without_command=True)
@json_option
@config_option
@click.pass_context
def library(context: click.Context, as_json: bool) -> None:
    """List or prune your library."""
    if context.invoked_subcommand is None:
        context.invoke(list_, as_json=as_json)


@library.command("list")
@json_option
@config_option
def list_(as_json: bool) -> None:
    """Show each collection."""
    collections = _library().collections()
    for each in collections:
        if as_json:
            emit(asdict(each))
        else:
            say(f"{each.language}  {each.imported[:10]}  {_count(each.articles, 'article'):>18}  {each.name}")
    if not collections:
        note(_EMPTY)


def warn_if_empty(settings: "Settings") -> None:
    """Otherwise every verdict would be a lack of evidence, with no word of why."""
    if settings.check.source == "library" and not _library().collections():
        note(_EMPTY)


@library.command()
@click.argument("collection")
@language_option
@config_option
def remove(collection: str, language: LanguageCode | None) -> None:
    """Remove a collection, by its name or the path it came from."""
    shelf = _library()
    for name in (collection, str(Path(collection).resolve())):
        if shelf.remove(name, language):
            say(f"Removed {name}.")
            return
    raise ExamcheckError("There is no collection {name}. `examcheck library` lists them.", name=collection)


@click.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.  [default: vectors, in EXAMCHECK_HOME]",
)
@source_option
@language_option
@config_option
def vectors(out: Path | None, language: LanguageCode | None) -> None:
    """Train skip-gram word vectors on your library.

    With --source sample, they are trained on the sample.
    """
    from engine import languages
    from engine.languages.vectors import train_vectors, vectors_path
    from engine.sources import shelves

    settings, tongue = load_settings(), languages.load(language or "en")
    shelf = (shelves.sample if settings.check.source == "sample" else shelves.library)(settings.home)
    folder = (out or settings.home / "vectors").resolve()
    lines = (line for text in shelf.texts(tongue.code) for line in text.splitlines())
    note("Training. This takes about a minute for each thousand long articles.")
    words = train_vectors(
        (tongue.terms(sentence) for line in lines for sentence in tongue.sentences(line)),
        vectors_path(folder, tongue),
    )
    say(f"Wrote vectors for {_count(words, 'word')} to {vectors_path(folder, tongue)}.")
    say(f"To use them, set vectors = '{folder}' under [models], then `examcheck train --install` new judges.")


def _library() -> "Library":
    from engine.sources import shelves

    return shelves.library(load_settings().home)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
