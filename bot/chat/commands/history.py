"""A person's own data: `/history` lists it, `/export` makes an Anki deck of it, and `/forget` deletes it."""

import asyncio
import io

import discord
from discord import app_commands

from bot.chat.attachments import report_file
from bot.chat.context import Button, Context, Interaction, answering, row
from bot.chat.embeds import EMOJI
from bot.chat.markdown import plain
from bot.log import Asker, Check, InputKind, Log
from bot.log.sheets import ListedSheet
from bot.presentation import asked, caveats, decided, for_revision, result_name, shown
from bot.sheets.reports.anki import deck
from bot.translation import say
from engine.errors import ExamcheckError
from engine.verdict import Verdict

PAGE = 10
SHEETS_PAGE = 5
MOST_CHECKS = 5_000
EXPORT_PAGE = 200
"""Few enough to be read from the log without holding up the event loop."""


@app_commands.command(description="List your own checks and sheet reports")
async def history(interaction: Interaction) -> None:
    async with answering(interaction) as ctx:
        await history_page(ctx, "0")


@Button.action
async def history_page(ctx: Context, number: str) -> None:
    log, asker, page = ctx.log, ctx.asker(), int(number)
    checks = await log.checks.history(asker, PAGE + 1, page * PAGE)
    sheets = await log.sheets.history(asker, SHEETS_PAGE + 1, page * SHEETS_PAGE)
    lines = "\n".join(map(_line, checks[:PAGE])) or say("No checks yet. Try /check.")
    embed = discord.Embed(title=say("Your checks"), description=lines)
    if sheets:
        embed.add_field(name=say("Your sheets"), value="\n".join(map(_sheet_line, sheets[:SHEETS_PAGE])))
    buttons = [
        Button.to(send_report, each.id, label=say("Report {id}", id=each.id)) for each in sheets[:SHEETS_PAGE]
    ]
    if page:
        buttons.append(Button.to(history_page, page - 1, label=say("Newer")))
    if len(checks) > PAGE or len(sheets) > SHEETS_PAGE:
        buttons.append(Button.to(history_page, page + 1, label=say("Older")))
    await ctx.edit(embed=embed, view=row(*buttons))


@Button.action
async def send_report(ctx: Context, sheet_id: str) -> None:
    sheets = ctx.log.sheets
    extension, report = await sheets.report(int(sheet_id), ctx.asker())
    # An older report of the papers' methods does not say so itself.
    first = await sheets.first_check(int(sheet_id))
    warning = "\n".join(caveats(first.result)) if first and not for_revision(first.result) else None
    withheld = warning and extension == "apkg"
    files = [] if withheld else [report_file(int(sheet_id), extension, report)]
    await ctx.tell(warning or "", files=files)


def _sheet_line(sheet: ListedSheet) -> str:
    return f"`{sheet.id}` {plain(sheet.name, 100)} · {discord.utils.format_dt(sheet.created, 'R')}"


def _line(check: Check) -> str:
    result = shown(check)
    outcome = plain(result_name(result), 80)
    if isinstance(result, Verdict):
        outcome = f"{EMOJI[result.label]} {outcome}"
    if any(each.correction for each in (check, *check.sentences)):
        outcome = say("{verdict} · corrected", verdict=outcome)
    marks = "".join(f" · ⚠️ {each}" for each in caveats(result, brief=True))
    when = discord.utils.format_dt(check.created, "R")
    return f"`{check.id}` **{outcome}** · {plain(asked(result), 200)}{marks} · {when}"


@app_commands.command(description="Get your checks as an Anki deck")
async def export(interaction: Interaction) -> None:
    async with answering(interaction) as ctx:
        asker = ctx.asker()
        ctx.services.rate_limit.spend(asker.person)
        checks = (each for check in await _latest(ctx.log, asker) for each in check.sentences or (check,))
        cards = [(check.result, check.correction) for check in checks if _teaches(check)]
        if not cards:
            raise ExamcheckError("None of your checks here has an answer to learn yet. Try /check.")
        async with ctx.services.queue.turn(asker.person, background=True):
            packed = await asyncio.to_thread(deck, cards, "Discord")
        await ctx.edit(
            content=say(
                "Open this in Anki. It has the answered ones among your latest {most:,} checks. "
                "Importing a later export updates the cards.",
                most=MOST_CHECKS,
            ),
            attachments=[discord.File(io.BytesIO(packed), "examcheck.apkg")],
        )


async def _latest(log: Log, asker: Asker) -> list[Check]:
    checks: list[Check] = []
    while len(checks) < MOST_CHECKS and (page := await log.checks.history(asker, EXPORT_PAGE, len(checks))):
        checks += page
    return checks


def _teaches(check: Check) -> bool:
    """A pair's verdict holds only of its own text, and a guess should not be learnt."""
    return for_revision(check.result) and decided(shown(check)) and check.kind is not InputKind.PAIR


@app_commands.command(description="Delete your checks, sheets, quizzes, votes and training rows")
async def forget(interaction: Interaction) -> None:
    async with answering(interaction) as ctx:
        await ctx.edit(
            content=say(
                "This deletes your checks, sheets, quizzes, votes and training rows in every server, "
                "and cannot be undone."
            ),
            view=row(Button.to(forget_me, label=say("Delete my data"), style=discord.ButtonStyle.danger)),
        )


@Button.action
async def forget_me(ctx: Context) -> None:
    await ctx.services.tasks.stop(lambda asker: asker.person == ctx.person)
    checks, votes = await ctx.log.erase.person(ctx.person, ctx.services.settings.feedback.votes_to_settle)
    done = say(
        "Deleted your checks ({checks}), their training rows, and your votes ({votes}). "
        "Your sheets, reports and quiz scores are deleted too. "
        "Backups made before now keep a copy until the operator deletes them. "
        "Replies already posted stay in Discord, and a judge already trained keeps its numbers, "
        "which hold no text.",
        checks=checks,
        votes=votes,
    )
    kept = say("A reviewer's correction stays with its server, without your name or your words.")
    await ctx.edit(content=f"{done} {kept}", view=None)
    await ctx.services.corrections.edit_replies()
