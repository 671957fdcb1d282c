"""An article, as every source hands it over."""

from dataclasses import dataclass, field
from enum import StrEnum

ROW = "| "


class Origin(StrEnum):
    WIKIPEDIA = "wikipedia"
    LIBRARY = "library"
    SAMPLE = "sample"
    NOTES = "notes"


@dataclass(frozen=True)
class Article:
    title: str
    text: str
    """One paragraph a line, with headings as `== Heading ==`. Only the lead, unless `whole`.

    A line that starts with `ROW` is one row of a table, with its headers: it is never split into sentences.
    """
    origin: Origin = Origin.LIBRARY
    url: str | None = None
    """The revision that was read, where that is known. Notes have no address."""
    revision: int | None = None
    whole: bool = True
    aliases: tuple[str, ...] = ()
    """Titles that redirect here."""
    infobox: tuple[tuple[str, str], ...] = ()
    """Rows as (label, value), such as ("Capital", "Algiers")."""
    page_id: int | None = None
    """On a live wiki, where two titles may be one once they are converted to the asker's script."""
    page_path: str | None = None
    """Where that wiki serves the whole page, such as "/wiki/Algeria"."""
    rest: str = field(default="", compare=False, repr=False)
    """What follows the lead, where the source had it at hand."""
