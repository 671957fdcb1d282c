"""Who is asking, and what they may do. Checked at run time, as admins can override a command's hint."""

import discord

from bot.chat.answering import Interaction
from bot.log import Asker
from engine.errors import ExamcheckError


class NotAllowedError(ExamcheckError):
    """This person may not do that."""


def server_of(interaction: Interaction) -> int | None:
    """None in a DM, and in a server where only the user has installed the app."""
    guild_id = interaction.guild_id
    return guild_id if guild_id and interaction.client.get_guild(guild_id) else None


def asker_of(interaction: Interaction, *, private: bool = False) -> Asker:
    person = interaction.client.log.person(interaction.user.id)
    return Asker(person, server_of(interaction), private or interaction.guild_id is None)


def notes_scope(server: int) -> str:
    return f"server-{server}"


def is_operator(interaction: Interaction) -> bool:
    return interaction.user.id in interaction.client.operators


def require_operator(interaction: Interaction) -> None:
    if not is_operator(interaction):
        raise NotAllowedError("The judges serve every server, so only the bot's operators can change them.")


def require_manager(interaction: Interaction) -> int:
    """The server that this person manages."""
    server = server_of(interaction)
    if server is None or not interaction.permissions.manage_guild:
        raise NotAllowedError("This needs the Manage Server permission, in a server that the bot has joined.")
    return server


async def require_reviewer(interaction: Interaction) -> None:
    if not await _reviews_here(interaction):
        raise NotAllowedError(
            "Only this server's managers and reviewers, and the bot's operators, can review."
        )


async def _reviews_here(interaction: Interaction) -> bool:
    server, user = server_of(interaction), interaction.user
    if is_operator(interaction):
        return True
    if server is None or not isinstance(user, discord.Member):
        return False
    chosen = (await interaction.client.log.servers.get(server)).reviewer_role
    return interaction.permissions.manage_guild or any(role.id == chosen for role in user.roles)
