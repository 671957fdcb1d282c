import asyncio
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from engine import Checker
from engine.judges import training
from engine.judges.shipped import data_folder, shipped_rows
from engine.judges.store import JudgeStore
from tests.bot.chat.world import running, text, title


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGKILL")
@pytest.mark.parametrize("moment", ["vote", "retraining"])
async def test_a_killed_bot_restarts_with_all_that_it_acknowledged(sample_home, moment):
    rows = sorted(shipped_rows(data_folder(), "en"), key=lambda row: row.identity)[:300]
    labels = [row.label for row in rows]
    poor = training.fit(
        [replace(row, label=label) for row, label in zip(rows, reversed(labels), strict=True)]
    )
    JudgeStore(sample_home).install(poor)

    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-X", "utf8", "-m", "tests.bot.chat.doomed", moment),
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])},
        stdout=asyncio.subprocess.PIPE,
    )
    acknowledged, _ = await process.communicate()
    assert process.returncode == -signal.SIGKILL
    assert acknowledged.count(b"Your vote is counted") == 3

    async with Checker(source="sample", judge="nak") as checker, running(checker) as world:
        assert world.sql("PRAGMA integrity_check") == [("ok",)]
        assert world.sql("SELECT claim, votes.label FROM checks JOIN votes ON id = check_id ORDER BY id") == [
            (f"statement {number}", "supported") for number in range(3)
        ]
        assert "confident" in title(await world.school.check("Aristotle tutored Alexander the Great."))
        assert (await world.bot.log.checks.require(4)).verdict.judge_version == poor.version
        if moment == "retraining":
            assert "New judges are live" in text(await world.school.use(world.operator, "retrain"))
