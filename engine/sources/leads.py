"""Where an article's lead ends."""

import re
from dataclasses import replace

from engine.article import Article

USUAL_LEAD = 2_000
"""Characters. A text without headings is cut at the first paragraph that ends past this."""
LONGEST_LEAD = 5_000

_HEADING = re.compile(r"^==.*==[ \t]*$", re.MULTILINE)


def lead_of(article: Article) -> Article:
    lead, rest = split_lead(article.text)
    return replace(article, text=lead, rest=rest, whole=False) if rest else article


def split_lead(text: str) -> tuple[str, str]:
    """The lead, and the rest. A text that opens with a heading leads with its first section."""
    heading = _HEADING.search(text, 1)
    end = heading.start() if heading and heading.start() <= LONGEST_LEAD else text.find("\n", USUAL_LEAD)
    if end < 0:
        return text, ""
    return text[:end].rstrip("\n"), text[end:].lstrip("\n")
