"""The operator's commands: running the bot and its workers, and backing up."""

import asyncio
from pathlib import Path

import click

from bot.log.backup import back_up
from bot.terminal.options import config_option, judge_option, load_settings, source_option
from bot.terminal.output import echo
from engine.workers import require_extra


@click.command()
@source_option
@judge_option
@config_option
def bot() -> None:
    """Run the Discord bot, whose token is in DISCORD_TOKEN."""
    from bot.chat.serve import serve

    serve(load_settings())


@click.command()
@judge_option
@config_option
def worker() -> None:
    """Compute checks for a bot elsewhere.

    Give both the same workers.url, a Redis or Valkey server. The models of --judge are loaded at the start.
    """
    require_extra()
    from engine.workers.worker import work

    asyncio.run(work(load_settings(), lambda provenance: echo(f"Ready, with {provenance}.")))


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@config_option
def backup(folder: Path) -> None:
    """Copy the log, judges, library and notes to a new FOLDER.

    It is safe while the bot runs. To restore, stop the bot and put FOLDER in place of EXAMCHECK_HOME.
    """
    back_up(load_settings().home, folder)
    echo(f"Backed up to {folder}. It holds users' statements: keep it as private as the original.")
