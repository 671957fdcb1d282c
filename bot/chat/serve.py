"""Starting the bot, with a clear word on whatever is missing, and stopping it cleanly."""

import asyncio
import gc
import json
import logging
import os
import re
import signal
import sys
from contextlib import suppress
from datetime import UTC, datetime
from importlib import import_module

import aiohttp
import anyio.lowlevel
import discord

from bot.chat.client import ExamBot
from bot.log import Log
from bot.settings import BotSettings, require_contact
from engine import Checker
from engine.errors import SetupError

logger = logging.getLogger(__name__)
# An interaction's token is part of the addresses that a failed request names.
_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


def serve(settings: BotSettings) -> None:
    token = read_token()
    require_contact(settings, settings.check.source)
    # The bot has no use for voice, and discord.py would warn that it lacks the packages.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    start_logging(token)
    with suppress(KeyboardInterrupt):
        asyncio.run(run(settings, token))


def read_token() -> str:
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("'\"").removeprefix("Bot ")
    if not token:
        raise SetupError(
            "DISCORD_TOKEN is not set. At https://discord.com/developers/applications, open your "
            "application, then Bot, then Reset Token, and put the token in that environment variable."
        )
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        raise _bad_token()
    return token


async def run(settings: BotSettings, token: str) -> None:
    async with (
        Log(settings.home) as log,
        Checker(settings=settings) as checker,
        ExamBot(settings, checker, log) as bot,
    ):
        try:
            await bot.login(token)
            await prepare(checker)
            await connect_until_stopped(bot)
        except discord.LoginFailure:
            raise _bad_token() from None
        except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
            raise SetupError("Cannot connect to Discord: {cause}", cause=error) from error
        finally:
            await bot.finish()
    logger.info("stopped")


async def prepare(checker: Checker) -> None:
    """Loads the models, and keeps the event loop quick to answer while other threads compute."""
    # httpx would import anyio's backend on the loop, in the middle of the first request.
    await anyio.lowlevel.checkpoint()
    # A full collection would spend 100 ms on the libraries' own objects. They are set aside before any
    # pipeline is loaded, since one that is replaced later must still be collected.
    await asyncio.to_thread(import_module, "spacy")
    gc.collect()
    gc.freeze()
    # After each system call, the loop waits this long for a computing thread to let go of the interpreter.
    sys.setswitchinterval(0.001)
    await checker.warm()


async def connect_until_stopped(bot: ExamBot) -> None:
    """On a signal, the connection stays up until every check has had its answer."""
    stop = asyncio.Event()
    # Windows has no such handlers; there Ctrl-C cancels this task.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    async def close_when_stopped() -> None:
        await stop.wait()
        await bot.finish()
        await bot.close()

    closing = asyncio.create_task(close_when_stopped())
    try:
        await bot.connect()
    finally:
        closing.cancel()


def _bad_token() -> SetupError:
    return SetupError(
        "DISCORD_TOKEN is not a valid bot token. At https://discord.com/developers/applications, open your "
        "application, then Bot, then Reset Token. The client secret and the public key are not the token."
    )


class JsonLines(logging.Formatter):
    """One JSON object a line, with a record's `extra={"facts": {...}}` as keys, and never a token."""

    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = json.dumps(token)[1:-1]

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        line = json.dumps(entry, default=str).replace(self._token, "[token]")
        return _IN_ADDRESS.sub(r"\1[token]", line)


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(token))
    # Below this level, HTTP clients log their addresses, which hold the words of statements.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
