"""The `[wikipedia]` section of the settings."""

from pydantic import BaseModel, ConfigDict


class WikipediaSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    api_url: str = "https://{lang}.wikipedia.org/w/api.php"
    contact: str = ""
