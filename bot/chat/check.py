"""`/check`, and the same for a message through its context menu."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.chat.access import asker_of, notes_scope
from bot.chat.answering import Interaction, answering
from bot.chat.limits import BusyError
from bot.chat.voting import show_for_votes
from bot.log import Asker, Provenance
from engine.verdict import JudgeName, LanguageCode, Verdict

LANGUAGES = [
    app_commands.Choice(name="English", value="en"),
    app_commands.Choice(name="Japanese", value="ja"),
    app_commands.Choice(name="Chinese", value="zh"),
]
PATIENCE_SECONDS = 10 * 60
"""Leaves time to say so within the 15 minutes for which Discord accepts a reply."""

logger = logging.getLogger(__name__)


@app_commands.command(description="Say whether a statement is true, and quote the evidence")
@app_commands.describe(
    statement="A statement or a yes-or-no question",
    private="Show the reply to you alone",
    judge="svm is the most accurate; nak and lwf follow two research papers",
    language="The statement's language, where the text does not show it",
)
@app_commands.choices(language=LANGUAGES)
async def check(
    interaction: Interaction,
    statement: str,
    private: bool = False,
    judge: JudgeName | None = None,
    language: LanguageCode | None = None,
) -> None:
    async with answering(interaction, private=private):
        asker = asker_of(interaction, private=private)
        verdict = await _verdict(interaction, asker, statement, judge, language)
        await _reply(interaction, asker, verdict, Provenance.COMMAND)


@app_commands.context_menu(name="Check this statement")
async def check_message(interaction: Interaction, message: discord.Message) -> None:
    async with answering(interaction, private=False):
        asker = asker_of(interaction)
        # Mentions become names, so that no user id reaches the log.
        verdict = await _verdict(interaction, asker, message.clean_content)
        await _reply(interaction, asker, verdict, Provenance.MESSAGE)


async def _verdict(
    interaction: Interaction,
    asker: Asker,
    statement: str,
    judge: JudgeName | None = None,
    language: LanguageCode | None = None,
) -> Verdict:
    bot = interaction.client
    bot.allowance.spend(asker.person)
    server = await bot.log.servers.get(asker.server)
    notes = notes_scope(asker.server) if asker.server else None
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), bot.queue.turn(asker.person):
            return await bot.checker.check(
                statement, judge=judge, language=language, default_language=server.language, notes=notes
            )
    except TimeoutError as error:
        raise BusyError("The check took too long. Try again later.") from error


async def _reply(interaction: Interaction, asker: Asker, verdict: Verdict, provenance: Provenance) -> None:
    log = interaction.client.log
    check_id = await log.record(verdict, provenance, asker)
    facts = {"check": check_id, "verdict": verdict.label, "judge": verdict.judge, "seconds": verdict.seconds}
    logger.info("checked", extra={"facts": facts})
    await show_for_votes(interaction, await log.checks.require(check_id))
