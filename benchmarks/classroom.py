"""The real bot in a simulated Discord, in real time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from simcord import _runtime

from bot.chat.serve import prepare
from engine import Checker
from tests.bot.chat.world import World, running


@asynccontextmanager
async def classroom() -> AsyncIterator[World]:
    """An action returns as soon as it is sent: see `answered`."""
    async with Checker() as checker:
        await prepare(checker)
        async with running(checker) as world:
            # simcord takes one action at a time, and stops the bot's clock while any work is under way.
            env = world.env
            _runtime._restore_loop(env)
            env.backend.clock.now = lambda: datetime.now(UTC)
            env._settle_internal = lambda **_: asyncio.sleep(0)
            world.bot._upkeep.restart()
            await asyncio.sleep(0.1)
            yield world


async def answered(action: Awaitable):
    """What the action gives, once the bot has done all that it set off."""
    before = asyncio.all_tasks()
    result = await action
    await asyncio.gather(*asyncio.all_tasks() - before)
    return result


def failed(reply) -> bool:
    if reply is None or not (reply.embeds or reply.content):
        return True
    return any(embed.title.startswith("⚠️") for embed in reply.embeds)
