from pathlib import Path

import pytest

from bot.settings import BotSettings
from engine.errors import SetupError


def test_the_environment_overrides_the_file(monkeypatch):
    Path("config.toml").write_text("[discord]\nqueue_size = 5\n[log]\nretention_days = 30\n")
    monkeypatch.setenv("EXAMCHECK_LOG__RETENTION_DAYS", "7")
    monkeypatch.setenv("EXAMCHECK_CACHE", "not a setting")
    settings = BotSettings.load()
    assert (settings.discord.queue_size, settings.log.retention_days) == (5, 7)


@pytest.mark.parametrize(
    ("typed", "operators"), [("12", (12,)), ("12, 34", (12, 34)), ("[12, 34]", (12, 34))]
)
def test_operators_are_read_as_people_type_them(monkeypatch, typed, operators):
    monkeypatch.setenv("EXAMCHECK_DISCORD__OPERATORS", typed)
    assert BotSettings.load().discord.operators == operators


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[discrod]\nqueue_size = 5", "discrod"),
        ("[discord]\ntoken = 'hush'", "discord.token"),
        ("[feedback]\nvotes_to_settle = 1", "feedback.votes_to_settle"),
    ],
)
def test_a_wrong_section_key_or_value_is_named(text, named):
    Path("config.toml").write_text(text)
    with pytest.raises(SetupError, match=named) as error:
        BotSettings.load()
    assert "hush" not in str(error.value)
