"""The commands that fill, list and prune the library."""

from dataclasses import asdict
from pathlib import Path

import click

from bot.terminal.options import config_option, json_option, language_option, load_settings
from bot.terminal.output import complain, count, echo, emit, note, note_skipped, progress_bar
from engine import languages
from engine.errors import ExamcheckError, FileError, SetupError
from engine.settings import Settings
from engine.sources.library import Imported, Library, library_in
from engine.verdict import LanguageCode

_EMPTY = "Your library is empty. Add articles or notes with `examcheck import`."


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
    collections = own_library().collections()
    for each in collections:
        if as_json:
            emit(asdict(each))
        else:
            echo(f"{each.language}  {each.imported[:10]}  {count(each.articles, 'article'):>18}  {each.name}")
    if not collections:
        note(_EMPTY)


def warn_if_empty(settings: Settings) -> None:
    """Otherwise every verdict would be a lack of evidence, with no word of why."""
    if settings.check.source == "notes" and not own_library().has_notes():
        raise SetupError("--source notes reads your notes alone, and you have none. Try `examcheck import`.")
    if settings.check.source == "library" and not own_library().collections():
        note(_EMPTY)


@library.command()
@click.argument("collection")
@language_option
@config_option
def remove(collection: str, language: LanguageCode | None) -> None:
    """Remove a collection, by its name or the path it came from."""
    shelf = own_library()
    for name in (collection, str(Path(collection).resolve())):
        if shelf.remove(name, language):
            echo(f"Removed {name}.")
            return
    raise ExamcheckError("There is no collection {name}. `examcheck library` lists them.", name=collection)


def own_library() -> Library:
    return library_in(load_settings().home)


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

    PATH is a MediaWiki dump or JSON Lines, plain or compressed; a Kiwix ZIM file; a file of notes, such as
    text, Markdown, Word or PDF; or a folder of notes. Each file's language is told from its text, unless
    --lang gives it. Exercises in notes are set aside. Importing a collection again replaces it.
    """
    if collection and len(paths) > 1:
        raise click.UsageError("--collection names one PATH, since each would replace the one before.")
    shelf, failed = own_library(), False
    for path in paths:
        try:
            _show(_import(shelf, path, language, collection), as_json)
        except FileError as error:
            failed = True
            complain(str(error))
            if as_json:
                emit({"collection": collection or str(path), "error": str(error)})
    click.get_current_context().exit(int(failed))


def _import(shelf: Library, path: Path, language: LanguageCode | None, collection: str | None) -> Imported:
    from engine.sources.importing import import_path

    with progress_bar(path.name, "articles") as bar:
        given = languages.load(language) if language else None
        return import_path(shelf, path, given, collection, lambda n: bar.update(n - bar.n))


def _show(imported: Imported, as_json: bool) -> None:
    note_skipped(imported.skipped)
    if as_json:
        emit(asdict(imported))
        return
    replacing = ", in place of the earlier import" if imported.replaced else ""
    echo(f"Imported {count(imported.articles, 'article')} as {imported.collection}{replacing}.")
    if imported.set_aside:
        echo(f"Set aside {count(imported.set_aside, 'line')} of exercises, questions or myths.")
