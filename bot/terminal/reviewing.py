"""`examcheck review`. Each step opens the log anew, so that nothing is held while a person thinks."""

import asyncio
import sys
from collections import Counter

import click

import engine
from bot import presentation
from bot.feedback.training_rows import lacking_row, measure, source_of
from bot.log import Check, Log
from bot.settings import BotSettings
from bot.sheets.reports.records import of_result
from bot.terminal import drawing
from bot.terminal.options import config_option, json_option, load_settings, source_option
from bot.terminal.output import echo, emit, note
from engine.errors import ExamcheckError
from engine.verdict import Label

KEYS = {"t": Label.SUPPORTED, "f": Label.REFUTED, "u": Label.NOT_ENOUGH_EVIDENCE}
LABELS = {"true": Label.SUPPORTED, "false": Label.REFUTED, "unknown": Label.NOT_ENOUGH_EVIDENCE} | {
    label.value: label for label in Label
}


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
    settings = load_settings()
    if check_id is not None and label == "withdraw":
        _withdraw(settings, check_id, as_json)
    elif check_id is not None and label:
        _settle(settings, check_id, LABELS[label], as_json)
    else:
        _page(settings, check_id, as_json)


def _page(settings: BotSettings, check_id: int | None, as_json: bool) -> None:
    disputes = asyncio.run(_disputes(settings, check_id))
    if not disputes:
        note("No check is waiting for review.")
    for check, tally in disputes:
        if as_json:
            settled = check.settlement.label if check.settlement else None
            emit({**of_result(check.result, check.id), "votes": dict(tally), "reviewed": settled})
            continue
        _draw(check, tally)
        if _attended():
            keys = click.Choice([*KEYS, "s", "q"], case_sensitive=False)
            key = click.prompt("True, false, unknown, skip or quit?", type=keys, default="s")
            if key == "q":
                return
            if key in KEYS:
                _settle(settings, check.id, KEYS[key], as_json)
        echo("")


def _settle(settings: BotSettings, check_id: int, label: Label, as_json: bool) -> None:
    async def run() -> None:
        async with Log(settings.home) as log:
            await log.labels.reviewable(check_id)
            await log.labels.settle(check_id, label, reviewer=None)
            if as_json:
                emit({"check_id": check_id, "reviewed": label})
            else:
                echo(f"Check {check_id} is settled: {presentation.label_name(label)}.")
            if check := await lacking_row(log, check_id):
                await _compute_row(settings, log, check)

    asyncio.run(run())


def _withdraw(settings: BotSettings, check_id: int, as_json: bool) -> None:
    async def run() -> bool:
        async with Log(settings.home) as log:
            await log.labels.reviewable(check_id)
            return await log.labels.withdraw(check_id, settings.feedback.votes_to_settle)

    if not asyncio.run(run()):
        raise ExamcheckError("Check {id} has no reviewer's label.", id=check_id)
    if as_json:
        emit({"check_id": check_id, "reviewed": None})
    else:
        echo(f"The reviewer's label on check {check_id} is withdrawn.")


async def _compute_row(settings: BotSettings, log: Log, check: Check) -> None:
    try:
        async with engine.Checker(source=source_of(check.verdict), settings=settings) as checker:
            await measure(log, checker, check)
    except ExamcheckError as error:
        note(f"The label is saved, and its training row is left for the next retraining. {error}")


async def _disputes(settings: BotSettings, check_id: int | None) -> list[tuple[Check, Counter[Label]]]:
    async with Log(settings.home) as log:
        checks = await log.labels.disputed() if check_id is None else [await log.labels.reviewable(check_id)]
        return [(check, await log.votes.tally(check.id)) for check in checks]


def _draw(check: Check, tally: Counter[Label]) -> None:
    drawing.draw(check.result, check.id)
    echo(f"Votes: {presentation.vote_counts(tally)}.")
    if check.settlement:
        echo(f"Settled by a {check.settlement.authority}: {presentation.label_name(check.label)}.")


def _attended() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
