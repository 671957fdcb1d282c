"""Buttons that carry all that they need in their id, and so still work after a restart."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, Self

import discord

from bot.chat.answering import answering

Action = Callable[..., Awaitable[None]]


class Button(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"\w+(:\w+)*"):
    """Calls a function marked with `@Button.action`, on the interaction and the arguments as strings."""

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

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        action, *arguments = self.custom_id.split(":")
        async with answering(interaction):
            await self._actions[action](interaction, *arguments)


def row(*buttons: Button) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(button)
    # A finished view is sent but not kept in memory. Presses find `Button` by its template.
    view.stop()
    return view
