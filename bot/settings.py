"""The engine's settings, and the sections that only the bot reads."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_settings import NoDecode, SettingsConfigDict

from engine.errors import SetupError
from engine.settings import Settings


def _listed(value: object) -> object:
    """One id, or several with commas between, as an environment variable holds them."""
    return str(value).strip("[]").replace(",", " ").split() if isinstance(value, int | str) else value


class DiscordSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    operators: Annotated[tuple[int, ...], NoDecode, BeforeValidator(_listed)] = ()
    """User ids. When empty, whoever owns the Discord application."""
    checks_per_minute: int = Field(default=10, ge=1)
    """For each person."""
    concurrent_checks: int = Field(default=8, ge=1)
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


def require_contact(settings: Settings, source: str) -> None:
    if source in ("auto", "wikipedia") and not settings.wikipedia.contact.strip():
        raise SetupError(
            "Wikipedia asks whoever makes many requests for a way to reach them. Put your e-mail address in "
            "config.toml as `contact` under [wikipedia], or in EXAMCHECK_WIKIPEDIA__CONTACT. "
            "--source library and --source sample need none."
        )
