"""Setting the bot up: `/server` for managers, and `/retrain` and `/rollback` for operators."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.chat.commands.parameters import LANGUAGES, for_managers, language_name
from bot.chat.context import Context, Interaction, NotAllowedError, answering
from bot.chat.limits import TryLaterError
from bot.feedback import retraining
from bot.translation import say
from engine.verdict import LanguageCode

logger = logging.getLogger(__name__)
server = for_managers("server", "Set the bot up for this server")


@server.command(description="Choose the language of statements that could be in several")
@app_commands.describe(language="Leave it out to have no default")
@app_commands.choices(language=LANGUAGES)
async def language(interaction: Interaction, language: LanguageCode | None = None) -> None:
    async with answering(interaction) as ctx:
        await ctx.log.servers.set_language(ctx.require_manager(), language)
        name = language_name(language) if language else say("none")
        await ctx.edit(content=say("Default language: {language}.", language=name))


@server.command(description="Choose a role that may review, besides the managers")
@app_commands.describe(role="Leave it out to have only the managers review")
async def reviewers(interaction: Interaction, role: discord.Role | None = None) -> None:
    async with answering(interaction) as ctx:
        servers = ctx.log.servers
        await servers.set_reviewer_role(ctx.require_manager(), role.id if role else None)
        name = role.mention if role else say("none")
        await ctx.edit(content=say("Reviewer role: {role}.", role=name))


@app_commands.command(description="Refit the judges on the settled labels (for the bot's operators)")
@app_commands.describe(language="Whose judges; by default, every language that has labels")
@app_commands.choices(language=LANGUAGES)
async def retrain(interaction: Interaction, language: LanguageCode | None = None) -> None:
    async with answering(interaction) as ctx:
        _require_idle_operator(ctx)
        async with ctx.services.retraining:
            reports = await retraining.retrain(ctx.log, ctx.services.checker, language)
        for lines in map(retraining.report_lines, reports):
            # Measuring many labels again can outlast the 15 minutes for which Discord takes a reply.
            logger.info("retrained", extra={"facts": {"report": lines}})
            if not ctx.interaction.is_expired():
                await ctx.tell("\n".join(lines))


@app_commands.command(description="Undo the last retraining (for the bot's operators)")
@app_commands.describe(language="Whose judges; by default, English")
@app_commands.choices(language=LANGUAGES)
async def rollback(interaction: Interaction, language: LanguageCode = "en") -> None:
    async with answering(interaction) as ctx:
        _require_idle_operator(ctx)
        judges = await asyncio.to_thread(ctx.services.checker.judges.rollback, language)
        await ctx.edit(content=retraining.rolled_back(judges))


def _require_idle_operator(ctx: Context) -> None:
    if not ctx.is_operator:
        raise NotAllowedError("The judges serve every server, so only the bot's operators can change them.")
    if ctx.services.retraining.locked():
        raise TryLaterError("A retraining is already running.")
