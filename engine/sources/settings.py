"""The `[wikipedia]` section of the settings."""

from pydantic import BaseModel, ConfigDict, Field, field_validator


class WikipediaSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    api_url: str = "https://{lang}.wikipedia.org/w/api.php"
    contact: str = ""
    deadline_seconds: float = Field(default=60, gt=0)
    """For one look-up, with its waits for the rate limit and its retries."""
    cache_days: float = Field(default=7, ge=0)
    cache_megabytes: float = Field(default=200, ge=0)

    @field_validator("api_url")
    @classmethod
    def _is_an_address(cls, url: str) -> str:
        if not url.startswith(("https://", "http://")):
            raise ValueError("give the address of a wiki's api.php, starting with https://")
        return url

    @field_validator("contact")
    @classmethod
    def _fits_a_header(cls, contact: str) -> str:
        if not (contact.isascii() and contact.isprintable()):
            raise ValueError("give an email or web address, in ASCII and on one line")
        return contact
