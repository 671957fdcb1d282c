from contextlib import suppress
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, SecretStr, field_validator


class WorkerSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    url: SecretStr = SecretStr("")

    @field_validator("url")
    @classmethod
    def _is_an_address(cls, url: SecretStr) -> SecretStr:
        if url and not _well_formed(url.get_secret_value()):
            raise ValueError(
                "write it as redis://:PASSWORD@HOST:6379/0, with any signs in the password percent-encoded"
            )
        return url


def _well_formed(url: str) -> bool:
    # The parser's own complaint would quote the password.
    with suppress(ValueError):
        parts = urlsplit(url)
        # A bare / ? or # in a password ends the host early, and a piece of it would be dialled.
        whole = "@" not in parts.path + parts.query + parts.fragment
        known = url.startswith(("redis://", "rediss://", "valkey://", "valkeys://"))
        return known and whole and bool(parts.hostname) and parts.port != 0
    return False
