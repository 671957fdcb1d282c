"""The operator's commands: running the bot and its workers, reviewing, retraining and backing up."""

from pathlib import Path

import click

from bot.terminal.options import (
    LANGUAGE,
    config_option,
    json_option,
    judge_option,
    load_settings,
    source_option,
)
from bot.terminal.output import echo, emit
from engine.verdict import Label, LanguageCode

LABELS = {"true": Label.SUPPORTED, "false": Label.REFUTED, "unknown": Label.NOT_ENOUGH_EVIDENCE} | {
    label.value: label for label in Label
}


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
    import asyncio

    from engine.workers import require_extra

    require_extra()
    from engine.workers.worker import work

    asyncio.run(work(load_settings(), lambda provenance: echo(f"Ready, with {provenance}.")))


@click.command()
@click.argument("check_id", type=int, required=False)
@click.argument(
    "label", type=click.Choice([*LABELS, "withdraw"], case_sensitive=False), required=False, metavar="[LABEL]"
)
@source_option
@json_option
@config_option
def review(check_id: int | None, label: str | None, as_json: bool) -> None:
    """Page through disputed checks, or settle one.

    LABEL is true, false or unknown, or a verdict as --json spells it; withdraw takes a reviewer's label back.
    """
    from bot.terminal import reviewing

    settings = load_settings()
    if check_id is not None and label == "withdraw":
        reviewing.withdraw(settings, check_id, as_json)
    elif check_id is not None and label:
        reviewing.settle(settings, check_id, LABELS[label], as_json)
    else:
        reviewing.page(settings, check_id, as_json)


@click.command()
@click.option("--lang", "language", type=LANGUAGE, help="Whose judges.  [default: each with labels]")
@source_option
@json_option
@config_option
def retrain(language: LanguageCode | None, as_json: bool) -> None:
    """Refit the judges on the settled labels.

    A new judge goes live only if it is no worse on rows kept out of the fit.
    """
    import asyncio
    from dataclasses import asdict

    from bot.feedback import retraining
    from bot.log import Log
    from engine import Checker

    settings = load_settings()

    async def run() -> list[retraining.RetrainingReport]:
        async with Log(settings.home) as log, Checker(settings=settings) as checker:
            return await retraining.retrain(log, checker, language)

    for report in asyncio.run(run()):
        if as_json:
            emit({"installed": report.outcome.installed, **asdict(report)})
        else:
            echo("\n".join(retraining.report_lines(report)))


@click.command()
@click.option("--lang", "language", type=LANGUAGE, default="en", show_default=True, help="Whose judges.")
@json_option
@config_option
def rollback(language: LanguageCode, as_json: bool) -> None:
    """Undo the last retraining."""
    from bot.feedback.retraining import rolled_back
    from engine import Checker

    judges = Checker(settings=load_settings()).judges.rollback(language)
    if as_json:
        emit({"language": language, "version": judges.version})
    else:
        echo(rolled_back(judges))


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@config_option
def backup(folder: Path) -> None:
    """Copy the log, judges, library and notes to a new FOLDER.

    It is safe while the bot runs. To restore, stop the bot and put FOLDER in place of EXAMCHECK_HOME.
    """
    from bot.log.backup import back_up

    back_up(load_settings().home, folder)
    echo(f"Backed up to {folder}. It holds users' statements: keep it as private as the original.")
