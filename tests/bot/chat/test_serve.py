import asyncio
import json
import logging
import os
import signal
import sys

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.chat import serve
from bot.chat.journal import JsonLines
from bot.settings import BotSettings
from engine.errors import SetupError

TOKEN = "bm90LWEtYm90.made-up.for_these_tests"


@pytest.mark.parametrize("saved", [TOKEN, f" {TOKEN}\r\n", f'"{TOKEN}"', f"Bot {TOKEN}"])
def test_the_token_is_read_as_people_paste_it(monkeypatch, saved):
    monkeypatch.setenv("DISCORD_TOKEN", saved)
    assert serve.read_token() == TOKEN


@pytest.mark.parametrize(
    ("saved", "fault"), [("", "is not set"), ("client-secret", "is not a valid bot token")]
)
def test_a_missing_or_malformed_token_says_what_to_do(monkeypatch, saved, fault):
    monkeypatch.setenv("DISCORD_TOKEN", saved)
    with pytest.raises(SetupError, match=f"{fault}.*Reset Token"):
        serve.read_token()


async def test_a_token_that_discord_refuses_says_what_to_do(monkeypatch, sample_home):
    async def refuse(request):
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    application = web.Application()
    application.router.add_get("/users/@me", refuse)
    settings = BotSettings(check={"source": "sample"})
    async with TestServer(application, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}")
        with pytest.raises(SetupError, match="not a valid bot token") as refusal:
            await serve.run(settings, TOKEN)
    assert TOKEN not in str(refusal.value)

    with pytest.raises(SetupError, match="Cannot connect to Discord"):
        await serve.run(settings, TOKEN)


def test_a_contact_is_asked_for_only_where_wikipedia_is_used():
    for source in ("auto", "wikipedia"):
        with pytest.raises(SetupError, match=r"contact, under \[wikipedia\]"):
            serve.require_contact(BotSettings(check={"source": source}))
    serve.require_contact(BotSettings(check={"source": "sample"}))
    serve.require_contact(BotSettings(wikipedia={"contact": "teacher@school.test"}))


@pytest.mark.skipif(sys.platform == "win32", reason="no signal handlers")
async def test_on_sigterm_work_is_finished_before_the_connection_closes():
    steps, closed = [], asyncio.Event()

    class Connection:
        async def connect(self):
            os.kill(os.getpid(), signal.SIGTERM)
            await closed.wait()

        async def finish(self):
            steps.append("finish")

        async def close(self):
            steps.append("close")
            closed.set()

    await serve.connect_until_stopped(Connection())
    assert steps == ["finish", "close"]


def test_log_lines_are_json_and_hold_no_token():
    error = RuntimeError(f"Bot {TOKEN} at https://discord.test/api/webhooks/12/interaction-secret/messages")
    record = logging.makeLogRecord(
        {
            "msg": "sent %s\nagain",
            "args": (TOKEN,),
            "exc_info": (RuntimeError, error, None),
            "facts": {"check": 3},
        }
    )
    record.levelname = "ERROR"
    line = JsonLines(TOKEN).format(record)

    entry = json.loads(line)
    assert "\n" not in line
    assert (entry["level"], entry["event"], entry["check"]) == ("error", "sent [token]\nagain", 3)
    assert (
        entry["exception"]
        == "RuntimeError: Bot [token] at https://discord.test/api/webhooks/12/[token]/messages"
    )
