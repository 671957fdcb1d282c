"""`/check`, and the same for a message through its context menu."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypedDict

import discord
from discord import app_commands

from bot.chat.access import asker_of, notes_scope
from bot.chat.answering import Interaction, answering
from bot.chat.limits import BusyError
from bot.chat.voting import show_for_votes
from bot.log import Asker, Provenance
from bot.translation import say
from engine.verdict import Answer, JudgeName, LanguageCode, Verdict

LANGUAGES = [
    app_commands.Choice(name="English", value="en"),
    app_commands.Choice(name="Japanese", value="ja"),
    app_commands.Choice(name="Chinese", value="zh"),
]
PATIENCE_SECONDS = 10 * 60
"""Leaves time to say so within the 15 minutes for which Discord accepts a reply."""

logger = logging.getLogger(__name__)


class Place(TypedDict):
    """What the checker is told about the server in which it is asked."""

    default_language: LanguageCode | None
    notes: str | None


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
        async with turn(interaction, asker) as place:
            verdict = await interaction.client.checker.check(
                statement, judge=judge, language=language, **place
            )
        await _reply(interaction, asker, verdict, Provenance.COMMAND)


@app_commands.context_menu(name="Check this statement")
async def check_message(interaction: Interaction, message: discord.Message) -> None:
    async with answering(interaction, private=False):
        asker = asker_of(interaction)
        async with turn(interaction, asker) as place:
            # Mentions become names, so that no user id reaches the log.
            verdict = await interaction.client.checker.check(message.clean_content, **place)
        await _reply(interaction, asker, verdict, Provenance.MESSAGE)


def language_name(code: str) -> str:
    return next(say(choice.name) for choice in LANGUAGES if choice.value == code)


async def place_of(interaction: Interaction, asker: Asker) -> Place:
    server = await interaction.client.log.servers.get(asker.server)
    return Place(default_language=server.language, notes=notes_scope(asker.server) if asker.server else None)


@asynccontextmanager
async def turn(interaction: Interaction, asker: Asker) -> AsyncIterator[Place]:
    """One single check's share of the bot: within the person's limit, in the queue, and in time to reply."""
    bot = interaction.client
    bot.allowance.spend(asker.person)
    bot.runs.checking(asker)
    place = await place_of(interaction, asker)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), bot.queue.turn(asker.person):
            yield place
    except TimeoutError as error:
        raise BusyError("The check took too long. Try again later.") from error


async def record(
    interaction: Interaction, asker: Asker, result: Verdict | Answer, provenance: Provenance
) -> int:
    check_id = await interaction.client.log.record(result, provenance, asker)
    found = {"verdict": result.label} if isinstance(result, Verdict) else {"sure": result.sure}
    facts = {"check": check_id, **found, "judge": result.judge, "seconds": result.seconds}
    logger.info("checked", extra={"facts": facts})
    return check_id


async def _reply(interaction: Interaction, asker: Asker, verdict: Verdict, provenance: Provenance) -> None:
    check_id = await record(interaction, asker, verdict, provenance)
    await show_for_votes(interaction, await interaction.client.log.checks.require(check_id))
