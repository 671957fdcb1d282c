"""An article, as every source hands it over."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

ROW = "| "
USUAL_LEAD = 2_000
"""Characters. A text without headings is cut at the first paragraph that ends past this."""
LONGEST_LEAD = 5_000

_HEADING = re.compile(r"^==.*==[ \t]*$", re.MULTILINE)
_QUALIFIER = re.compile(r"[(（][^()（）]*[)）]$")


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


@dataclass(frozen=True)
class Redirect:
    title: str
    target: str
    to_section: bool = False
    """Such a title finds the article, but names only a part of it."""


def split_lead(text: str) -> tuple[str, str]:
    """The lead, and the rest. A text that opens with a heading leads with its first section."""
    heading = _HEADING.search(text, 1)
    end = heading.start() if heading and heading.start() <= LONGEST_LEAD else text.find("\n", USUAL_LEAD)
    if end < 0:
        return text, ""
    return text[:end].rstrip("\n"), text[end:].lstrip("\n")


def unqualified(title: str) -> str:
    """Such as "Recovery", for "Recovery (album)"."""
    return _QUALIFIER.sub("", title).rstrip() or title
