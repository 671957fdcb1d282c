"""Telling Discord about the commands, in every locale."""

import asyncio
import hashlib
import json
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.translation import catalogue

TYPED = (Location.command_name, Location.group_name, Location.parameter_name)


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


async def sync_if_changed(tree: app_commands.CommandTree[Any], record: Path) -> None:
    """Discord limits how many commands may be created in a day, and a restart loop would use them up."""
    translator = Translator()
    await tree.set_translator(translator)
    commands = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps([tree.client.application_id, commands]).encode()).hexdigest()
    await asyncio.to_thread(record.touch)
    if await asyncio.to_thread(record.read_text) != digest:
        await tree.sync()
        await asyncio.to_thread(record.write_text, digest)
