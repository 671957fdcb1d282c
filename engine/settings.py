"""The engine's settings: `config.toml`, with each key overridden by `EXAMCHECK_<SECTION>__<KEY>`."""

import os
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from engine.errors import SetupError
from engine.sources.settings import WikipediaSettings
from engine.verdict import JudgeName, SourceName
from engine.workers.settings import WorkerSettings

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails


def default_home() -> Path:
    return Path(os.environ.get("EXAMCHECK_HOME") or user_data_path("examcheck", appauthor=False)).expanduser()


class CheckSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    source: SourceName = "auto"
    judge: JudgeName = "svm"


class ModelSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    threads: int = Field(default=0, ge=0)
    vectors: str = ""


class Settings(BaseSettings):
    # The file also holds the sections of the interfaces, which the engine does not know.
    model_config = SettingsConfigDict(
        env_prefix="EXAMCHECK_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    home: Path = Field(default_factory=default_home)
    check: CheckSettings = CheckSettings()
    models: ModelSettings = ModelSettings()
    wikipedia: WikipediaSettings = WikipediaSettings()
    workers: WorkerSettings = WorkerSettings()

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """Reads `path`, else the working folder's `config.toml`, else the one in the home folder."""
        usual = (Path("config.toml"), default_home() / "config.toml")
        path = path or next((file for file in usual if file.is_file()), None)
        try:
            written = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path else {}
            return cls(**_overlaid(written, EnvSettingsSource(cls)()))
        except ValidationError as error:
            faults = "; ".join(map(_fault, error.errors()))
            raise SetupError("A setting is wrong. {faults}.", faults=faults) from error
        except (OSError, UnicodeError, tomllib.TOMLDecodeError, SettingsError) as error:
            raise SetupError("Cannot read the settings in {path}: {cause}", path=path, cause=error) from error


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Key by key, within each section."""
    both = {name for name in under.keys() & over.keys() if type(under[name]) is type(over[name]) is dict}
    return under | over | {name: under[name] | over[name] for name in both}


def _fault(error: "ErrorDetails") -> str:
    cause = "there is no such setting" if error["type"] == "extra_forbidden" else error["msg"]
    return f"{'.'.join(map(str, error['loc']))}: {cause}"
