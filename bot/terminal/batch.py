"""The command that checks a whole sheet."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from typing import NoReturn

import click

import engine
from bot.log import Log
from bot.presentation import option_names, tally_line
from bot.sheets.outcome import (
    KeyStatus,
    Outcome,
    counts,
    credits,
    group_name,
    grouped,
    key_name,
    problems,
    tally,
    warnings,
)
from bot.sheets.reading import read_sheet
from bot.sheets.reports import report, require_fit, require_replaceable
from bot.sheets.reports.records import of_item, of_outcome
from bot.sheets.running import IN_FLIGHT, Request, run_sheet
from bot.sheets.sheet import MOST_BYTES, Sheet
from bot.terminal.drawing import draw_outcome
from bot.terminal.library import warn_if_empty
from bot.terminal.options import NEW_FILE, load_settings, require_writable, shared_options
from bot.terminal.output import echo, emit, note, note_skipped, progress_bar
from engine.errors import FileError
from engine.saving import save, writing
from engine.verdict import LanguageCode


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--out", type=NEW_FILE, help="Write a report: .html, .xlsx, .csv, .apkg (Anki) or .jsonl.")
@click.option("--force", is_flag=True, help="Let the report replace a file that is not an earlier report.")
@click.option("--dry-run", is_flag=True, help="Show the items as they were read, and check none.")
@click.option("--column", help="The header, letter or number of the column that holds a table's items.")
@shared_options
def batch(
    file: Path,
    out: Path | None,
    force: bool,
    dry_run: bool,
    column: str | None,
    language: LanguageCode | None,
    as_json: bool,
) -> None:
    """Check a sheet of statements and questions.

    FILE is text, a document, a spreadsheet, JSON, an export from Moodle, Kahoot, Quizlet or Anki,
    or a photo; - is standard input.
    If a run is interrupted, the same command takes it up where it stopped.
    """
    data = _bytes(file)
    if out and not dry_run:
        _require_out(out, file, data, force)
    sheet = _read(file, data, column)
    if dry_run:
        _show(sheet, as_json)
        _exit(sheet, "Could not read", [item.number for item in sheet.items if item.fault])

    def deliver(outcomes: list[Outcome]) -> None:
        if out:
            _write(outcomes, sheet, out, file.stem, force)
        if not as_json:
            _draw(outcomes, briefly=out is not None)

    try:
        outcomes = asyncio.run(_run(sheet, language, as_json, deliver))
    except KeyboardInterrupt:
        note("\nThe same command goes on from here.")
        raise
    for line in warnings(outcomes):
        note(line)
    if resumed := sum(outcome.resumed for outcome in outcomes):
        note(f"{resumed} of {len(outcomes)} were checked by the earlier, unfinished run.")
    if out:
        note(f"Wrote {out}.")
    _exit(sheet, "Could not check", [outcome.item.number for outcome in outcomes if outcome.error])


def _exit(sheet: Sheet, failure: str, numbers: list[str]) -> NoReturn:
    if numbers:
        note(f"{failure} no. {_listed(numbers)}")
    click.get_current_context().exit(int(bool(numbers) or not sheet.is_understood))


def _listed(numbers: list[str]) -> str:
    return ", ".join(numbers[:50]) + (", …" if numbers[50:] else ".")


def _require_out(out: Path, file: Path, data: bytes, force: bool) -> None:
    require_fit(out.name, load_settings().check.judge)
    with writing(out):
        # Standard input has no name, but a file with the same bytes is where it came from.
        piped = (
            str(file) == "-"
            and out.is_file()
            and out.stat().st_size == len(data)
            and out.read_bytes() == data
        )
        require_writable(out, [out if piped else file])
        TemporaryFile(dir=out.resolve().parent).close()
        if not force:
            require_replaceable(out)


def _write(outcomes: list[Outcome], sheet: Sheet, out: Path, title: str, force: bool) -> None:
    with writing(out):
        if not force:  # A long run gives time to save something under this name.
            require_replaceable(out)
        save(out, report(outcomes, out.name, title, sheet))


def _bytes(file: Path) -> bytes:
    try:
        with click.open_file(file, "rb") as stream:
            return bytes(stream.read(MOST_BYTES + 1))
    except OSError as error:
        raise FileError("Cannot read {name}: {cause}", name=file, cause=error.strerror) from error


def _read(file: Path, data: bytes, column: str | None) -> Sheet:
    sheet = read_sheet(data, "The input" if str(file) == "-" else file.name, column=column)
    note(counts(sheet))
    note_skipped([f"line {line.row}: {line.text[:100]}" for line in sheet.skipped if not line.problem])
    for line in problems(sheet):
        note(line)
    return sheet


def _show(sheet: Sheet, as_json: bool) -> None:
    for item in sheet.items:
        if as_json:
            emit(of_item(item))
            continue
        options = option_names(item.options)
        key = [f"Key: {key_name(item)}"] if item.written_key else []
        lines = [f"{item.number}. {item.text}", *options, *key, *map(str, filter(None, [item.fault]))]
        echo("\n   ".join(line.replace("\n", " ") for line in lines))


async def _run(
    sheet: Sheet, language: LanguageCode | None, as_json: bool, deliver: Callable[[list[Outcome]], None]
) -> list[Outcome]:
    settings = load_settings()
    if any(item.premise is None and not item.fault for item in sheet.items):
        warn_if_empty(settings)
    with progress_bar("Checking", "items", len(sheet.items)) as bar:

        async def show(outcome: Outcome) -> None:
            if as_json:
                with bar.external_write_mode():
                    emit(of_outcome(outcome))
            bar.update()

        async def finish(outcomes: list[Outcome]) -> None:
            bar.close()
            deliver(outcomes)

        async with Log(settings.home) as log, engine.Checker(settings=settings) as checker:
            if len(sheet.items) > IN_FLIGHT:
                checker.executor.divide_cores()
            return await run_sheet(
                sheet, checker, log, Request(settings.check.judge, language), show, deliver=finish
            )


def _draw(outcomes: list[Outcome], briefly: bool) -> None:
    """With a report to read, only what needs attention is printed."""
    groups, shown = grouped(outcomes), []
    for status, group in groups.items():
        if not briefly and list(groups) != [None]:
            echo(f"{group_name(status)}:\n")
        for outcome in group:
            if not briefly or outcome.disagrees or outcome.error:
                draw_outcome(outcome)
                shown.append(outcome)
    if briefly and (unconfirmed := [each.item.number for each in groups.get(KeyStatus.UNCONFIRMED, ())]):
        echo(f"{group_name(KeyStatus.UNCONFIRMED)}: no. {_listed(unconfirmed)}")
    echo(tally_line(tally(outcomes)))
    if licence := credits(shown):
        echo(licence)
