import pytest
import simcord.interactions

from tests.bot.chat.world import running
from tests.bot.verdicts import ScriptedChecker


@pytest.fixture
async def world():
    async with running(ScriptedChecker()) as world:
        yield world


@pytest.fixture
def school(world):
    return world.school


@pytest.fixture
def payload(monkeypatch):
    """Keys put here override those of every interaction: simcord has no locales or user installs."""
    overrides = {}
    original = simcord.interactions.base_payload

    def overridden(*args, **kwargs):
        record, data = original(*args, **kwargs)
        return record, data | overrides

    monkeypatch.setattr(simcord.interactions, "base_payload", overridden)
    return overrides
