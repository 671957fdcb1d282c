"""The bot: its commands, as Discord is told of them in every locale, and the events that it listens to."""

import asyncio
import hashlib
import json
import logging
from functools import partial
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.ext import tasks

from bot.chat import messages, voting
from bot.chat.commands import about, admin, check, history, notes, quiz, review, sheet
from bot.chat.context import Button, Context, Interaction, responding
from bot.chat.services import Services
from bot.log import Log, LogError
from bot.settings import BotSettings
from bot.translation import catalogue

if TYPE_CHECKING:
    from engine import Checker

COMMANDS: tuple[app_commands.Command[Any, ..., Any] | app_commands.ContextMenu | app_commands.Group, ...] = (
    *(check.check, check.check_message, check.ask, check.choose, sheet.sheet, quiz.quiz),
    *(history.history, history.export, about.stats, history.forget, about.help_command),
    *(review.review, admin.server, notes.notes, admin.retrain, admin.rollback),
)
GRACE_SECONDS = 20.0
SYNC_RECORD = "discord-commands.sha256"
TYPED = (Location.command_name, Location.group_name, Location.parameter_name)

logger = logging.getLogger(__name__)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        # What people type stays English, so that /check is the same in every classroom and guide.
        if context.location in TYPED and not isinstance(context.data, app_commands.ContextMenu):
            return None
        return catalogue(locale.value).get(string.message)


class Tree(app_commands.CommandTree["ExamBot"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """For what fails before a command's body runs, such as a command that this version lacks."""
        async with responding(Context(interaction, self.client.services)):
            raise error


class ExamBot(discord.AutoShardedClient):
    def __init__(self, settings: BotSettings, checker: "Checker", log: Log) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_reactions=True, messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.log, self.services = log, Services(self, settings, checker, log)
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def finish(self) -> None:
        """Lets running work end, and tells everyone else that the bot is restarting."""
        self.services.queue.close()
        self._upkeep.cancel()
        await self.services.tasks.finish(GRACE_SECONDS)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(Button)
        await self._sync_if_changed()
        self._upkeep.start()

    async def on_ready(self) -> None:
        assert self.application_id
        invite = discord.utils.oauth_url(self.application_id, permissions=voting.PERMISSIONS)
        logger.info("ready", extra={"facts": {"servers": len(self.guilds), "invite": invite}})
        # Servers that removed the bot while it was off. Only this application's, so that starting with
        # the wrong token deletes nothing.
        for known in await self.log.servers.of(self.application_id):
            if not self.get_guild(known):
                await self._erase(known)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        assert self.application_id
        await self.log.servers.joined(guild.id, self.application_id)

    on_guild_available = on_guild_join

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with self.services.tasks.tracking():
            await self._erase(guild.id)

    async def on_message(self, message: discord.Message) -> None:
        assert self.user
        await messages.on_message(self.services, message, self.user.id)

    async def on_raw_reaction_add(self, event: voting.Reaction) -> None:
        with self.services.tasks.tracking():
            await voting.on_reaction(self.services, event)

    on_raw_reaction_remove = on_raw_reaction_clear = on_raw_reaction_clear_emoji = on_raw_reaction_add

    async def _sync_if_changed(self) -> None:
        """Discord limits how many commands may be created in a day, and a restart loop would use them up."""
        tree, translator, record = self.tree, Translator(), self.services.settings.home / SYNC_RECORD
        await tree.set_translator(translator)
        commands = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, commands]).encode()).hexdigest()
        await asyncio.to_thread(record.touch)
        if await asyncio.to_thread(record.read_text) != digest:
            await tree.sync()
            await asyncio.to_thread(record.write_text, digest)

    async def _erase(self, server: int) -> None:
        await self.services.tasks.stop(lambda asker: asker.server == server)
        # The notes go first: the log's entry is what has the next start finish an interrupted erasure.
        async with self.services.changing_notes():
            await asyncio.to_thread(self.services.notes(server).delete)
        try:
            await self.log.erase.server(server)
            logger.info("server erased", extra={"facts": {"server": server}})
        except LogError:
            logger.warning("erasure put off", exc_info=True, extra={"facts": {"server": server}})

    @tasks.loop(minutes=1)
    async def _upkeep(self) -> None:
        """Applies the retention period, finishes erasures, and shows labels settled in the terminal."""
        erase, days = self.log.erase, self.services.settings.log.retention_days
        erasing = partial(erase.older_than, days) if days else erase.scrub
        for step in (erasing, self.services.corrections.edit_replies):
            try:
                await step()
            except Exception:  # Otherwise the loop would end, and retention with it.
                logger.exception("upkeep failed")
