"""The options that commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, TypeVar, get_args

import click

from engine.errors import FileError
from engine.saving import writing
from engine.verdict import JudgeName, LanguageCode, SourceName

if TYPE_CHECKING:
    from bot.settings import BotSettings

Command = TypeVar("Command", bound=Callable[..., object])

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
LANGUAGE = click.Choice(get_args(LanguageCode))


def _setting(name: str, kind: "click.Path | click.Choice[str]", help: str) -> Callable[[Command], Command]:
    """An option that reaches its command through `load_settings`."""

    def remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
        if value is not None:
            context.meta[f"examcheck.{name}"] = value

    return click.option(f"--{name}", type=kind, expose_value=False, callback=remember, help=help)


config_option = _setting(
    "config", EXISTING_FILE, "The settings file.  [default: config.toml, here or in EXAMCHECK_HOME]"
)
source_option = _setting(
    "source",
    click.Choice(get_args(SourceName)),
    "Where articles come from: auto is library plus Wikipedia; notes is your notes alone.  [default: auto]",
)
judge_option = _setting(
    "judge",
    click.Choice(get_args(JudgeName)),
    "svm is the most accurate; nak and lwf are two papers' methods, not for revision.  [default: svm]",
)
language_option = click.option(
    "--lang", "language", type=LANGUAGE, help="The language, where the text does not show it."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def reading_options(command: Command) -> Command:
    """For a command that reads articles, and has no judge to choose."""
    return source_option(language_option(json_option(config_option(command))))


def shared_options(command: Command) -> Command:
    return judge_option(reading_options(command))


def require_writable(out: Path, inputs: Iterable[Path]) -> None:
    """Asked before long work, whose result would otherwise be lost."""
    if out.exists() and any(out.samefile(each) for each in inputs if each.exists()):
        raise FileError("{path} is an input, and would be overwritten. Choose another --out.", path=out)
    with writing(out), out.open("ab") if out.exists() else TemporaryFile(dir=out.parent):
        pass


def load_settings() -> "BotSettings":
    """The settings of the running command, under its `--config`, `--source` and `--judge`."""
    from bot.settings import BotSettings

    given = click.get_current_context().meta
    settings = BotSettings.load(given.get("examcheck.config"))
    chosen = {name: given[key] for name in ("source", "judge") if (key := f"examcheck.{name}") in given}
    return settings.model_copy(update={"check": settings.check.model_copy(update=chosen)})
