"""Articles and redirects from a MediaWiki XML dump, one page in memory at a time."""

import re
from collections.abc import Iterator
from typing import IO

from lxml import etree
from mwparserfromhell.wikicode import Wikicode

from engine.article import Article, Redirect
from engine.documents.wikitext.infobox import infobox
from engine.documents.wikitext.markup import name_of, parse
from engine.documents.wikitext.prose import prose
from engine.errors import FileError
from engine.sources.links import revision_url
from engine.sources.source import DISAMBIGUATION_TEMPLATES

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_REDIRECT = re.compile(r"\s*#\w+[\s:]*\[\[([^\]|#]+)(#)?")
# Such as "place name disambiguation". The two exceptions stand in ordinary articles.
_KIND_OF_DISAMBIGUATION = re.compile(r"(?!italic |要).+(?: disambiguation|曖昧さ回避)")


def read_dump(stream: IO[bytes], name: str) -> Iterator[Article | Redirect]:
    base = ""
    tags = ("{*}base", "{*}revision", "{*}page")
    try:
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False):
            match etree.QName(element).localname:
                case "base":
                    base = element.text or ""
                case "revision":
                    _drop_earlier(element)
                case "page":
                    if entry := _entry(element, base):
                        yield entry
                    _drop_earlier(element)
    except etree.XMLSyntaxError as error:
        raise FileError("{name} is not well-formed XML: {cause}", name=name, cause=error.msg) from error


def _drop_earlier(element: etree._Element) -> None:
    earlier = element.getprevious()
    if earlier is not None and earlier.tag == element.tag:
        element.getparent().remove(earlier)


def _entry(page: etree._Element, base: str) -> Article | Redirect | None:
    title, wikitext = page.findtext("{*}title", "").strip(), page.findtext("{*}revision/{*}text", "")
    if not title or page.findtext("{*}ns", "0").strip() != "0":
        return None
    written, declared = _REDIRECT.match(wikitext), page.find("{*}redirect")
    if declared is not None or (written and wikitext.lstrip().upper().startswith("#REDIRECT")):
        target = declared.get("title") if declared is not None else None
        target = target or (written[1].replace("_", " ").strip() if written else "")
        return Redirect(title, target, to_section=bool(written and written[2]))
    code = parse(wikitext, page.getroottree().getroot().get(_LANGUAGE, "en").partition("-")[0])
    if "__DISAMBIG__" in wikitext or title.endswith("(disambiguation)") or _is_disambiguation(code):
        return None
    number = page.findtext("{*}revision/{*}id", "").strip()
    revision = int(number) if re.fullmatch("[0-9]{1,18}", number) else None
    # The base is the main page's address: /wiki/Main_Page on Wikipedia, else under index.php.
    script = re.sub(r"/wiki/.*", "/w/index.php", base) if "index.php" not in base else base
    url = revision_url(script, revision) if revision and base.startswith(("https://", "http://")) else None
    text, rows = prose(code), infobox(code)
    return Article(title, text, url=url, revision=revision, infobox=rows) if text or rows else None


def _is_disambiguation(page: Wikicode) -> bool:
    names = map(name_of, page.ifilter_templates(recursive=False))
    return any(name in DISAMBIGUATION_TEMPLATES or _KIND_OF_DISAMBIGUATION.fullmatch(name) for name in names)
