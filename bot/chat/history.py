"""`/history`: a person's own checks."""

import discord
from discord import app_commands

from bot.chat.access import asker_of
from bot.chat.answering import Interaction, answering
from bot.chat.buttons import Button, row
from bot.chat.embeds import EMOJI
from bot.chat.markdown import plain
from bot.log import Check
from bot.translation import say
from bot.wording import label_name
from engine.verdict import Answer

PAGE = 10


@app_commands.command(description="List your own checks")
async def history(interaction: Interaction) -> None:
    async with answering(interaction):
        await history_page(interaction, "0")


@Button.action
async def history_page(interaction: Interaction, start: str) -> None:
    offset = int(start)
    checks = await interaction.client.log.checks.history(asker_of(interaction), PAGE + 1, offset)
    lines = "\n".join(map(_line, checks[:PAGE])) or say("No checks yet. Try /check.")
    buttons = []
    if offset:
        buttons.append(Button.to(history_page, offset - PAGE, label=say("Newer")))
    if len(checks) > PAGE:
        buttons.append(Button.to(history_page, offset + PAGE, label=say("Older")))
    embed = discord.Embed(title=say("Your checks"), description=lines)
    await interaction.edit_original_response(embed=embed, view=row(*buttons))


def _line(check: Check) -> str:
    result = check.result
    if isinstance(result, Answer):
        text, outcome = result.question, plain(result.options[result.answer], 80)
    else:
        text, outcome = result.statement, f"{EMOJI[check.label]} {label_name(check.label)}"
        if check.correction:
            outcome = say("{verdict} · corrected", verdict=outcome)
    return f"`{check.id}` **{outcome}** · {plain(text, 200)} · {discord.utils.format_dt(check.created, 'R')}"
