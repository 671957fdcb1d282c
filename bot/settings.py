"""The engine's settings, and the sections that only the bot reads."""

from pydantic import BaseModel, ConfigDict, Field
from pydantic_settings import SettingsConfigDict

from engine.settings import Settings


class DiscordSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    operators: tuple[int, ...] = ()
    """User ids. When empty, whoever owns the Discord application."""
    checks_per_minute: int = Field(default=10, ge=1)
    """For each person."""
    concurrent_checks: int = Field(default=4, ge=1)
    queue_size: int = Field(default=100, ge=1)


class FeedbackSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    votes_to_settle: int = Field(default=3, ge=2)


class LogSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    retention_days: int = Field(default=365, ge=0)
    """0 keeps everything."""


class BotSettings(Settings):
    model_config = SettingsConfigDict(extra="forbid")

    discord: DiscordSettings = DiscordSettings()
    feedback: FeedbackSettings = FeedbackSettings()
    log: LogSettings = LogSettings()
