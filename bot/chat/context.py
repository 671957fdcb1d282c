"""What a command, a button or a message is handed. It gets an answer whatever fails."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, ClassVar, Self

import discord

from bot.chat.embeds import error_embed
from bot.chat.limits import TryLaterError, restarting
from bot.chat.services import Services
from bot.log import Asker, Check
from bot.translation import explain, speaking
from engine.errors import ExamcheckError

Interaction = discord.Interaction[Any]
Action = Callable[..., Awaitable[None]]

logger = logging.getLogger(__name__)


class NotAllowedError(ExamcheckError):
    """This person may not do that. Checked at run time, as admins can override a command's hint."""


class Context:
    """One interaction: who is asking, what they may do, and the services that answer them."""

    def __init__(self, interaction: Interaction, services: Services) -> None:
        self.interaction, self.services, self.log = interaction, services, services.log
        self.person = services.log.person(interaction.user.id)
        self.locale, self.permissions = interaction.locale.value, interaction.app_permissions

    @property
    def server(self) -> int | None:
        """None in a DM, and in a server where only the user has installed the app."""
        guild_id = self.interaction.guild_id
        return guild_id if guild_id and self.interaction.client.get_guild(guild_id) else None

    @property
    def is_operator(self) -> bool:
        return self.interaction.user.id in self.services.operators

    def asker(self, *, private: bool = False) -> Asker:
        return Asker(self.person, self.server, private or self.interaction.guild_id is None)

    async def edit(self, **message: Any) -> discord.InteractionMessage:
        return await self.interaction.edit_original_response(**message)

    async def tell(self, content: str = "", **message: Any) -> None:
        """In a further message, which only this person sees."""
        await self.interaction.followup.send(content, ephemeral=True, **message)

    async def refuse(self, error: ExamcheckError) -> None:
        interaction, embed = self.interaction, error_embed(error)
        if not interaction.response.is_done():
            await interaction.response.send_message(embed=embed, ephemeral=True)
        elif interaction.type is discord.InteractionType.component:
            await self.tell(embed=embed)
        else:
            await self.edit(embed=embed, view=None)

    async def pressed_check(self, check_id: str) -> Check:
        """The check that a button under a reply names."""
        check, message = await self.log.checks.require(int(check_id)), self.interaction.message
        # Once a backup is restored, an old message may carry an id that has been given out again.
        elsewhere = check.reply and message and check.reply.message != message.id
        if elsewhere or (check.asker.private and check.asker.person != self.person):
            raise NotAllowedError("This check is someone else's.")
        return check

    def require_manager(self) -> int:
        """The server that this person manages."""
        if self.server is None or not self.interaction.permissions.manage_guild:
            raise NotAllowedError(
                "This needs the Manage Server permission, in a server that the bot has joined."
            )
        return self.server

    async def require_reviewer(self) -> None:
        user, role = self.interaction.user, (await self.log.servers.get(self.server)).reviewer_role
        has_role = isinstance(user, discord.Member) and any(each.id == role for each in user.roles)
        if not (
            self.is_operator or (self.server and (has_role or self.interaction.permissions.manage_guild))
        ):
            raise NotAllowedError(
                "Only this server's managers and reviewers, and the bot's operators, can review."
            )


class MessageContext:
    """One message to the bot, which is answered as a command is."""

    def __init__(self, message: discord.Message, services: Services, locale: str) -> None:
        self.message, self.services, self.log, self.locale = message, services, services.log, locale
        self.person = services.log.person(message.author.id)
        guild = message.guild
        self.server = guild.id if guild else None
        self.permissions = message.channel.permissions_for(guild.me) if guild else discord.Permissions.all()
        self._reply: discord.Message | None = None

    @property
    def may_send(self) -> bool:
        in_thread = isinstance(self.message.channel, discord.Thread)
        return self.permissions.send_messages_in_threads if in_thread else self.permissions.send_messages

    def asker(self, *, private: bool = False) -> Asker:
        return Asker(self.person, self.server, private or self.server is None)

    async def edit(self, **message: Any) -> discord.Message:
        """The first call sends the reply."""
        if self._reply:
            return await self._reply.edit(**message)
        if self.permissions.read_message_history:
            message["reference"] = self.message.to_reference(fail_if_not_exists=False)
        self._reply = await self.message.channel.send(**message)
        return self._reply

    async def refuse(self, error: ExamcheckError) -> None:
        """Some refusals cost nothing, so a flood of messages is told of them only once a minute."""
        with suppress(TryLaterError):
            if isinstance(error, TryLaterError | NotAllowedError):
                self.services.notice_limit.spend(self.person)
            if self.permissions.embed_links:
                await self.edit(embed=error_embed(error))
            else:
                await self.edit(content=explain(error))


Conversation = Context | MessageContext
"""Whatever can be given a verdict in reply."""


@asynccontextmanager
async def answering(interaction: Interaction, *, private: bool = True) -> AsyncIterator[Context]:
    """Wraps the body of a command or button, which is acknowledged first."""
    ctx = Context(interaction, interaction.client.services)
    async with responding(ctx):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.defer()
        else:
            await interaction.response.defer(ephemeral=private)
        yield ctx


@asynccontextmanager
async def responding(ctx: Conversation) -> AsyncIterator[None]:
    """Inside, `say` speaks the user's locale, and a failure is reported to them."""
    with speaking(ctx.locale), ctx.services.tasks.tracking():
        try:
            yield
        except asyncio.CancelledError:
            await _report(ctx, restarting())
            raise
        except Exception as error:
            await _report(ctx, error)


async def _report(ctx: Conversation, error: Exception) -> None:
    if isinstance(error, ExamcheckError):
        # The template alone, since the values may hold what a user typed.
        logger.info("refused", extra={"facts": {"kind": type(error).__name__, "reason": error.template}})
    else:
        logger.error("interaction failed", exc_info=error)
        error = ExamcheckError("Something went wrong in the bot. Its operator can see the cause in its log.")
    try:
        await ctx.refuse(error)
    except discord.HTTPException:
        logger.warning("could not report a failure", exc_info=True)


class Button(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"\w+(:\w+)*"):
    """Calls a function marked with `@Button.action`, on the context and the arguments as strings."""

    _actions: ClassVar[dict[str, Action]] = {}

    @classmethod
    def action(cls, function: Action) -> Action:
        """The function's name is kept in Discord's messages: renaming it breaks the old ones."""
        cls._actions[function.__name__] = function
        return function

    @classmethod
    def to(
        cls,
        action: Action,
        *arguments: object,
        label: str,
        emoji: str | None = None,
        style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    ) -> Self:
        custom_id = ":".join([action.__name__, *map(str, arguments)])
        return cls(discord.ui.Button(label=label, emoji=emoji, style=style, custom_id=custom_id))

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: Interaction) -> None:
        action, *arguments = self.custom_id.split(":")
        async with answering(interaction) as ctx:
            await self._actions[action](ctx, *arguments)


def row(*buttons: Button) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(button)
    # A finished view is sent but not kept in memory. Presses find `Button` by its template.
    view.stop()
    return view
