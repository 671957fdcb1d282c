"""Every interaction is acknowledged first, and gets an answer whatever fails."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, TypeAlias

import discord

from bot.chat.embeds import error_embed
from bot.chat.limits import restarting
from bot.translation import speaking
from engine.errors import ExamcheckError

if TYPE_CHECKING:
    from bot.chat.client import ExamBot

Interaction: TypeAlias = "discord.Interaction[ExamBot]"

logger = logging.getLogger(__name__)


@asynccontextmanager
async def answering(interaction: Interaction, *, private: bool = True) -> AsyncIterator[None]:
    """Wraps the body of a command or button. Inside, `say` speaks the user's locale."""
    with speaking(interaction.locale.value), interaction.client.working():
        try:
            if interaction.type is discord.InteractionType.component:
                await interaction.response.defer()
            else:
                await interaction.response.defer(ephemeral=private)
            yield
        except asyncio.CancelledError:
            await report(interaction, restarting())
            raise
        except Exception as error:
            await report(interaction, error)


async def report(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, ExamcheckError):
        # The template alone, since the values may hold what a user typed.
        logger.info("refused", extra={"facts": {"kind": type(error).__name__, "reason": error.template}})
    else:
        logger.error("interaction failed", exc_info=error)
        error = ExamcheckError("Something went wrong in the bot. Its operator can see the cause in its log.")
    try:
        if not interaction.response.is_done():
            await interaction.response.send_message(embed=error_embed(error), ephemeral=True)
        elif interaction.type is discord.InteractionType.component:
            await interaction.followup.send(embed=error_embed(error), ephemeral=True)
        else:
            await interaction.edit_original_response(embed=error_embed(error), view=None)
    except discord.HTTPException:
        logger.warning("could not report a failure", exc_info=True)
