"""The engine's settings: `config.toml`, with each key overridden by `EXAMCHECK_<SECTION>__<KEY>`."""

import os
import tomllib
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from engine.errors import SetupError
from engine.sources.settings import WikipediaSettings
from engine.verdict import JudgeName, SourceName
from engine.workers.settings import WorkerSettings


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
            return cls(**(tomllib.loads(path.read_text(encoding="utf-8-sig")) if path else {}))
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            raise SetupError("A setting is wrong. {faults}.", faults=faults) from error
        except (OSError, UnicodeError, tomllib.TOMLDecodeError, SettingsError) as error:
            raise SetupError("Cannot read the settings in {path}: {cause}", path=path, cause=error) from error

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings
