"""Draws docs/images/discord-*.png from the real bot and the sample, in a simulated Discord.

Needs `pip install playwright` and a `chromium` on the PATH. Run `python docs/screenshots.py`.
"""

import asyncio
import io
import shutil
import tempfile
from functools import partialmethod
from pathlib import Path

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from bot.chat.client import ExamBot
from bot.log import Log
from bot.settings import BotSettings
from engine import Checker

IMAGES = Path(__file__).parent / "images"
STATEMENTS = {
    "false": "Apollo 11 landed on the Moon in 1968.",
    "true": "Aristotle tutored Alexander the Great.",
    "not-enough-evidence": "Albert Einstein kept a pet tortoise.",
    "error": "Who tutored Alexander the Great?",
}
PAPER = """Year 9 revision

1. Aristotle tutored Alexander the Great. (T)
2. Apollo 11 landed on the Moon in 1968. (T)
3. Abraham Lincoln was born in Kentucky. (T)
4. Which city is the capital of Alberta? A) Calgary B) Edmonton C) Toronto
Answer: B
"""


async def draw(settings: BotSettings) -> None:
    async with Log(settings.home) as log, Checker(source="sample", settings=settings) as checker:
        await checker.check(STATEMENTS["true"])  # Loading takes longer than simcord waits.
        async with simcord.run(ExamBot(settings, checker, log), shard_count=1, settle_timeout=40) as env:
            guild = env.create_guild("School")
            channel = guild.create_text_channel("revision")
            student = guild.add_member(env.create_user("student"))

            async def save(name: str, reply: simcord.ResponseMessage) -> None:
                async with env.preview(channel, viewers=[student], width=720, height=1000) as preview:
                    capture = await preview.screenshot(target=reply)
                picture = Image.open(io.BytesIO(capture.png)).convert("RGBA")
                picture.quantize(128).save(IMAGES / f"discord-{name}.png", optimize=True)

            for name, statement in STATEMENTS.items():
                await save(name, (await student.slash(channel, "check", statement=statement)).response)
            sheet = await student.slash(channel, "sheet", file=("revision.txt", PAPER.encode()))
            await save("sheet", sheet.response)
            quiz = (await student.slash(channel, "quiz", sheet=1)).response
            await student.click(quiz, label="True")
            await save("quiz", quiz)


if __name__ == "__main__":
    # simcord would launch the browser that Playwright downloads.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(draw(BotSettings(home=Path(home))))
