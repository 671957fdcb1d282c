"""The commands that list and prune the library."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.terminal.options import config_option, json_option, language_option, load_settings
from bot.terminal.output import count, echo, emit, note
from engine.errors import ExamcheckError, SetupError
from engine.verdict import LanguageCode

if TYPE_CHECKING:
    from engine.settings import Settings
    from engine.sources.library import Library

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


def warn_if_empty(settings: "Settings") -> None:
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


def own_library() -> "Library":
    from engine.sources.library import library_in

    return library_in(load_settings().home)
