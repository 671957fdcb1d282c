"""The commands that check one thing: a statement, a pair, a question or an essay."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import click

from bot.log import Check, InputKind, Log
from bot.presentation import correction_note, shown
from bot.sheets.reports.records import of_result
from bot.terminal import drawing
from bot.terminal.library import warn_if_empty
from bot.terminal.options import load_settings, reading_options, shared_options
from bot.terminal.output import echo, emit
from engine import Checker
from engine.errors import ExamcheckError, StatementError
from engine.question import read_block
from engine.verdict import Answer, LanguageCode, Result, Verdict

Work = Callable[[Checker], Awaitable[Result]]

_MOST_PASTED_BYTES = 100_000
"""Far past the engine's limit, so that it is the engine that refuses."""
_explain_option = click.option(
    "--explain", is_flag=True, help="Show every feature's value, or quote for all of an essay."
)


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@_explain_option
@shared_options
def check(words: tuple[str, ...], explain: bool, language: LanguageCode | None, as_json: bool) -> None:
    """Check a statement, a question or an essay.

    The kind is worked out from the TEXT. With - for TEXT, it is read from standard input.
    """
    text = _typed(words)
    _answer(lambda checker: checker.answer(text, language=language), {"statement": text}, as_json, explain)


@click.command()
@click.argument("words", metavar="QUESTION", nargs=-1, required=True)
@reading_options
def ask(words: tuple[str, ...], language: LanguageCode | None, as_json: bool) -> None:
    """Answer an open question, or fill a blank.

    When no answer can be proved, the best passages are shown.
    """
    question = _typed(words)
    _answer(lambda checker: checker.ask(question, language=language), {"question": question}, as_json)


@click.command()
@click.argument("text")
@click.argument("hypothesis")
@_explain_option
@shared_options
def entail(text: str, hypothesis: str, explain: bool, language: LanguageCode | None, as_json: bool) -> None:
    """Judge a HYPOTHESIS by one TEXT, with no search."""
    work = partial(Checker.entail, text=text, hypothesis=hypothesis, language=language)
    _answer(work, {"statement": hypothesis}, as_json, explain, InputKind.PAIR)


@click.command(context_settings={"ignore_unknown_options": True})  # "-40" is one of a question's options.
@click.argument("question")
@click.argument("options", metavar="[OPTION]...", nargs=-1)
@shared_options
def choose(question: str, options: tuple[str, ...], language: LanguageCode | None, as_json: bool) -> None:
    """Answer a multiple-choice question.

    Give the options after the QUESTION, or paste it whole, with A-D, 1-4 or ①-④ before them.
    With - for QUESTION, it is read from standard input.
    """
    if mistyped := next((each for each in (question, *options) if each.startswith("--")), None):
        raise click.NoSuchOption(mistyped)
    question = _typed([question])

    async def work(checker: Checker) -> Answer:
        if options:
            return await checker.choose(question, options, language=language)
        if block := read_block(question):
            return await checker.choose(block.text, block.options, language=language)
        raise StatementError("It has no options. Give them after the question, or letter them A) to D).")

    _answer(work, {"question": question}, as_json)


def _answer(
    work: Work,
    asked: dict[str, str],
    as_json: bool,
    explain: bool = False,
    kind: InputKind = InputKind.TERMINAL,
) -> None:
    try:
        logged = asyncio.run(_logged(work, kind))
    except ExamcheckError as error:
        if as_json:
            emit({**asked, "error": str(error)})
        raise
    (_print_json if as_json else _print)(logged, explain)


async def _logged(work: Work, kind: InputKind) -> Check:
    settings = load_settings()
    if kind is not InputKind.PAIR:
        warn_if_empty(settings)
    async with Log(settings.home) as log, Checker(settings=settings) as checker:
        return await log.checks.require(await log.record(await work(checker), kind))


def _typed(words: Sequence[str]) -> str:
    if list(words) == ["-"]:
        return sys.stdin.buffer.read(_MOST_PASTED_BYTES).decode("utf-8-sig", errors="replace")
    return " ".join(words)


def _print_json(logged: Check, explain: bool) -> None:
    record = of_result(logged.result, logged.id)
    if logged.correction:
        record["reviewed"] = logged.correction.label
    if corrected := [each for each in logged.sentences if each.correction]:
        record["reviewed"] = {each.verdict.statement: each.label for each in corrected}
    if explain and isinstance(logged.result, Verdict):
        record["features"] = dict(logged.result.features)
    emit(record)


def _print(logged: Check, explain: bool) -> None:
    note = correction_note(logged.result, logged.correction)
    drawing.draw(shown(logged), logged.id, note, quote_all=explain)
    for each in logged.sentences:
        if each.correction:
            echo(f"“{each.verdict.statement}” {correction_note(each.verdict, each.correction)}")
    if explain and isinstance(logged.result, Verdict):
        drawing.draw_features(logged.result)
