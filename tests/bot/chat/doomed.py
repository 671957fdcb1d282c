"""A bot that says what it has acknowledged, and is then killed in the middle of a vote or a retraining."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from bot.log import votes
from bot.settings import BotSettings
from engine import saving
from engine.judges.store import JudgeStore
from tests.bot.chat.world import running, title
from tests.bot.verdicts import ScriptedChecker


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


async def main(moment, shipped):
    checker = ScriptedChecker()
    checker.judges = JudgeStore(BotSettings.load().home, shipped=Path(shipped))
    async with running(checker) as world:
        # In a DM, since the next simulated Discord will not have this one's servers.
        ann = world.school.ann.user
        for number in range(3):
            reply = (await ann.slash("check", statement=f"Statement {number}.")).response
            (counted,) = (await ann.click(reply, label="True")).followups
            print(title(reply), counted.content, flush=True)
        if moment == "vote":
            votes.recount = die  # The vote is written by then, and not yet committed.
            await ann.click(reply, label="True")
        else:
            saving.move = die  # The new judges are written by then, and not yet in place.
            await world.school.use(world.operator, "retrain")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
