"""Which library is kept where in the home folder."""

from pathlib import Path
from urllib.parse import quote

from engine.sources.library import Library


def library(home: Path, scope: str | None = None) -> Library:
    """The user's library, or the notes of one scope, such as a Discord server, in a file of their own."""
    if scope is None:
        return Library(home / "library.sqlite")
    return Library(home / "notes" / f"{quote(scope, safe='')}.sqlite")
