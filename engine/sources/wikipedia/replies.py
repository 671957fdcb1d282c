"""MediaWiki's replies and pages as articles."""

import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from engine.article import Article, Origin
from engine.documents.html import parse_html
from engine.errors import FileError, SourceError
from engine.sources.links import revision_url
from engine.sources.page import article_of
from engine.sources.source import MOST_ALIASES

Json = dict[str, Any]

_PAGE_ID = re.compile(r'"wgArticleId":\s*([0-9]{1,18})')
# The last two are for a page whose scripts a proxy took out. No article can put these into its own text.
_REVISIONS = (
    re.compile(r'<script[^<]*?"wgRevisionId":\s*([1-9][0-9]{0,17})'),
    re.compile(r"<!-- Saved in parser cache [^>]{0,300}?revision id ([1-9][0-9]{0,17})"),
    re.compile(r'id="t-permalink"[^>]*>\s*<a [^>]{0,2000}?oldid=([1-9][0-9]{0,17})'),
)


@dataclass(frozen=True)
class QueryResult:
    by_title: dict[str, Article]
    """Best first, by each title that leads to them: as asked, normalised, converted or redirected."""
    complete: bool


def timed_out(reply: Json) -> bool:
    """A search that runs out of time gives what it has, and only warns."""
    return bool(re.search(r"timed[- ]out|partial results", str(reply.get("warnings", "")), re.IGNORECASE))


def leads(reply: Json, address: str, variant: str | None) -> QueryResult:
    return QueryResult(_by_title(reply.get("query", {}), address, variant), complete=not timed_out(reply))


def is_a_wikis(markup: str) -> bool:
    return "mw-content-text" in markup or "mw-parser-output" in markup


def shows(markup: str, lead: Article) -> bool:
    """Whether it is the lead's own page, and not a login form or the page that it was merged into."""
    found = _PAGE_ID.search(markup.partition("<body")[0])
    return is_a_wikis(markup) and not (found and lead.page_id and int(found[1]) != lead.page_id)


def whole(
    markup: str, lead: Article, address: str, variant: str | None, revision: int | None = None
) -> Article:
    """A cached page may be older or newer than its lead, so it names its own revision."""
    try:
        read = article_of(lead.title, parse_html(markup))
    except (ValueError, FileError) as error:
        raise SourceError("Cannot read {name}: {cause}", name=lead.title, cause=error) from error
    named = (int(found[1]) for pattern in _REVISIONS if (found := pattern.search(markup)))
    if revision := revision or next(named, None):
        lead = replace(lead, url=_url(address, revision, variant), revision=revision)
    return replace(lead, text=read.text or lead.text, infobox=read.infobox, whole=True)


def _url(address: str, revision: int, variant: str | None) -> str:
    return revision_url(address, revision) + (f"&variant={variant}" if variant else "")


def _by_title(reply: Json, address: str, variant: str | None) -> dict[str, Article]:
    pages = sorted(reply.get("pages", []), key=lambda page: page.get("index", 0))
    found = {page["title"]: article for page in pages if (article := _article(page, address, variant))}
    # Each step is listed after the one that leads to it, so the last is followed first.
    for kind in ("redirects", "converted", "normalized"):
        for step in reversed(reply.get(kind, [])):
            if step["to"] in found:
                found.setdefault(step["from"], found[step["to"]])
    followed = [step["from"] for step in reply.get("redirects", []) if "tofragment" not in step]
    return {
        title: _with_aliases(article, [alias for alias in followed if found.get(alias) is article])
        for title, article in found.items()
    }


def _article(page: Json, address: str, variant: str | None) -> Article | None:
    disambiguates = "disambiguation" in page.get("pageprops", {}) or page.get("templates")
    if page.get("ns") != 0 or page.get("missing") or disambiguates:
        return None
    if "extract" not in page:
        raise SourceError(
            "{address} gave no text for {title}. The wiki needs the TextExtracts extension.",
            address=address,
            title=page["title"],
        )
    url = urlsplit(page.get("fullurl", ""))
    title = page.get("varianttitles", {}).get(variant, page["title"])
    redirects = sorted(
        (each["title"] for each in page.get("redirects", []) if "fragment" not in each), key=len
    )
    return Article(
        title,
        article_of(title, parse_html(page["extract"])).text,
        Origin.WIKIPEDIA,
        _url(address, page["lastrevid"], variant),
        page["lastrevid"],
        whole=False,
        aliases=(page["title"], *redirects),
        page_id=page.get("pageid"),
        page_path=url.path + (url.query and f"?{url.query}") if url.path.startswith("/") else None,
    )


def _with_aliases(article: Article, followed: list[str]) -> Article:
    aliases = dict.fromkeys(alias for alias in (*followed, *article.aliases) if alias != article.title)
    return replace(article, aliases=tuple(aliases)[:MOST_ALIASES])
