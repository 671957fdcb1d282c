"""`/sheet`: a whole paper, sent as an attachment."""

import asyncio
import logging
import time
from functools import partial
from pathlib import PurePath
from typing import Any, Literal

import discord
from discord import app_commands

from bot.chat.attachments import download, name_of, report_file
from bot.chat.commands.parameters import checking_options
from bot.chat.commands.quiz import quiz_on_sheet
from bot.chat.context import Button, Context, Interaction, answering, row
from bot.chat.limits import TryLaterError
from bot.chat.sheet_embeds import progress_embed, summary_embed
from bot.presentation import decided, for_revision
from bot.sheets.outcome import KeyStatus, Outcome
from bot.sheets.reading import read_sheet
from bot.sheets.reports import report, require_fit
from bot.sheets.running import Request, run_sheet
from bot.sheets.sheet import Sheet
from bot.translation import say
from engine.verdict import Essay, JudgeName, Label, LanguageCode, Verdict

MOST_MEGABYTES = 5
MOST_ITEMS = 500
PROGRESS_SECONDS = 5.0

logger = logging.getLogger(__name__)


@app_commands.command(description="Check a whole sheet of statements and questions, and its answer key")
@app_commands.describe(
    file="A document, spreadsheet, quiz export, Anki deck or photo; up to 5 MB and 500 items",
    format="The report's format; xlsx by default, and apkg is an Anki deck",
)
@checking_options
async def sheet(
    interaction: Interaction,
    file: discord.Attachment,
    # Not html by default, whose source Discord would show under the reply.
    format: Literal["xlsx", "html", "csv", "apkg", "jsonl"] = "xlsx",
    private: bool = False,
    judge: JudgeName | None = None,
    language: LanguageCode | None = None,
) -> None:
    async with answering(interaction, private=private) as ctx:
        services, asker = ctx.services, ctx.asker(private=private)
        require_fit(f"report.{format}", judge or services.checker.judge)
        services.rate_limit.spend(asker.person)
        request = Request(judge, language, asker=asker, **await services.place(asker))
        await services.tasks.run_sheet(asker, partial(_check, ctx, file, format, request))


async def _check(ctx: Context, file: discord.Attachment, extension: str, request: Request) -> None:
    services, name = ctx.services, name_of(file)
    gate = partial(services.queue.turn, request.asker.person, background=True)
    data = await download(file, MOST_MEGABYTES)
    async with gate():
        paper = await asyncio.to_thread(read_sheet, data, name, MOST_ITEMS)
    progress = _Progress(ctx, name, len(paper.items))
    await progress.show()
    deliver = partial(_deliver, ctx, name, extension, request, paper)
    try:
        await run_sheet(paper, services.checker, ctx.log, request, progress.advance, gate, deliver)
    except TryLaterError as error:
        raise TryLaterError("{cause} Send the same file, and it goes on from here.", cause=error) from error


async def _deliver(
    ctx: Context,
    name: str,
    extension: str,
    request: Request,
    paper: Sheet,
    outcomes: list[Outcome],
) -> None:
    written = await asyncio.to_thread(report, outcomes, f"report.{extension}", PurePath(name).stem, paper)
    keys = {each.check_id: _own_label(each) for each in outcomes if each.check_id}
    sheet_id = await ctx.log.sheets.add(
        request.asker, ctx.interaction.channel_id, name, extension, written, keys
    )
    logger.info("sheet checked", extra={"facts": {"sheet": sheet_id, "items": len(outcomes)}})
    results = [each.shown for each in outcomes if each.shown and for_revision(each.shown)]
    quizzable = any(decided(each) or isinstance(each, Essay) for each in results)
    show = partial(
        _edit,
        ctx,
        embed=summary_embed(sheet_id, name, outcomes, paper),
        view=row(Button.to(quiz_on_sheet, sheet_id, label=say("Quiz me"))) if quizzable else None,
    )
    # A channel may forbid files. The summary says where else the report is.
    if not await show(attachments=[report_file(sheet_id, extension, written)]):
        await show()


def _own_label(outcome: Outcome) -> Label | None:
    """What the sheet says of the statement or claim; of our answer to a question, whether it agrees."""
    key = outcome.item.key
    if key is None or isinstance(key, Label):
        return key
    audited = isinstance(outcome.result, Verdict)
    return Label.SUPPORTED if audited or outcome.status is KeyStatus.CONFIRMED else Label.REFUTED


class _Progress:
    def __init__(self, ctx: Context, name: str, total: int) -> None:
        self._ctx, self._name, self._total = ctx, name, total
        self._done, self._shown = 0, 0.0

    async def advance(self, _: Outcome) -> None:
        self._done += 1
        if self._done < self._total and time.monotonic() - self._shown >= PROGRESS_SECONDS:
            await self.show()

    async def show(self) -> None:
        await _edit(self._ctx, embed=progress_embed(self._name, self._done, self._total))
        self._shown = time.monotonic()


async def _edit(ctx: Context, **message: Any) -> bool:
    """Where the reply can no longer be edited, nothing is posted in its place: the report is in /history."""
    if ctx.interaction.is_expired():
        return False
    try:
        await ctx.edit(**message)
    except discord.HTTPException as error:
        logger.info("sheet reply not edited", extra={"facts": {"status": error.status}})
        return False
    return True
