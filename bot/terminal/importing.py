"""The command that fills the library."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.terminal.library import own_library
from bot.terminal.options import config_option, json_option, language_option
from bot.terminal.output import complain, count, echo, emit, note_skipped, progress_bar
from engine.errors import FileError
from engine.verdict import LanguageCode

if TYPE_CHECKING:
    from engine.sources.library import Imported, Library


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


def _import(
    shelf: "Library", path: Path, language: LanguageCode | None, collection: str | None
) -> "Imported":
    from engine import languages
    from engine.sources.importing import import_path

    with progress_bar(path.name, "articles") as bar:
        given = languages.load(language) if language else None
        return import_path(shelf, path, given, collection, lambda n: bar.update(n - bar.n))


def _show(imported: "Imported", as_json: bool) -> None:
    note_skipped(imported.skipped)
    if as_json:
        emit(asdict(imported))
        return
    replacing = ", in place of the earlier import" if imported.replaced else ""
    echo(f"Imported {count(imported.articles, 'article')} as {imported.collection}{replacing}.")
    if imported.set_aside:
        echo(f"Set aside {count(imported.set_aside, 'line')} of exercises, questions or myths.")
