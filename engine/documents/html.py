"""Rendered HTML as paragraphs, headings, list items, table rows and infoboxes."""

import re
from collections.abc import Iterator
from itertools import groupby

from lxml import etree, html
from lxml.html import HtmlElement

from engine.article import ROW
from engine.documents.blocks import MOST_LIST_DEPTH, Block, Cell
from engine.documents.infobox import InfoboxRow, infobox_pairs
from engine.documents.notation import text_before, write_out
from engine.documents.tables import span, table_blocks
from engine.documents.typography import one_line, tidy

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_ITEMS = frozenset({"li", "dd"})
_BLOCKS = frozenset(
    {"p", "div", "dt", "blockquote", "section", "article", "pre", "caption", "figcaption", "aside"}
    | {"table", "tr", "td", "th", "ul", "ol", "dl", "hr", "br", "details", "summary", "header", "main"}
    | {*_HEADINGS, *_ITEMS}
)
_UNREAD_TAGS = frozenset(
    {"head", "script", "style", "template", "nav", "footer", "rt", "rp", "del", "s", "svg", "select"}
    | {"audio", "video"}
)
_UNREAD_CLASSES = frozenset(
    {"reference", "mw-ref", "references", "reflist", "refbegin", "mw-editsection", "noprint", "error"}
    | {"navbox", "vertical-navbox", "navbar", "sidebar", "side-box", "sistersitebox", "portalbox", "toc"}
    | {"hatnote", "dablink", "rellink", "shortdescription", "metadata", "ambox", "mw-empty-elt"}
    | {"thumbcaption", "gallerytext", "infobox-caption", "infobox-below", "mw-collapsible-toggle"}
    | {"printfooter", "zim-footer"}
    | {"sortkey", "geo-nondefault", "geo-multi-punct", "katex-html", "ext-phonos", "haudio", "pathnavbox"}
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# A click shows the first two, and a formula's own text is hidden behind its picture.
_ONLY_FOLDED = re.compile(r"collapsible-content|NavContent|mwe-math")
_INLINE = re.compile(r"display\s*:\s*inline(?!-)")
_INFOBOX = re.compile(r"(?:^|\s)(?:infobox(?:_v\d|Country\w*)?|taxobox|chembox|biota)(?:\s|$)")
_FLOATS = re.compile(r"float\s*:\s*right")
_RESPELLING = re.compile(r"pronunciation respelling|Help:Pronunciation|Help:IPA", re.IGNORECASE)
# Each of these is searched whole, and so again for each one that it is inside.
_TOO_DEEP = etree.XPath(
    "boolean(.//table[ancestor::table[50]] | .//dd[ancestor::dd[50]]"
    " | .//span[contains(@class, 'frac')][ancestor::span[contains(@class, 'frac')][50]])"
)


def parse_html(markup: str) -> HtmlElement:
    """Only what a reader reads, with superscripts and formulas already written out.

    Of a wiki's page that is its content. Raises `ValueError` for markup that is nested too deeply.
    """
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise ValueError(fatal[0].message.partition(",")[0])
    if root is None:
        return html.Element("html")
    root = root.get_element_by_id("mw-content-text", root)
    root.tail = None
    if _TOO_DEEP(root):
        raise ValueError("Tables, definitions or fractions are nested more than 50 deep")
    for element in root.xpath(".//*[@class or @style or @hidden or @role or @id = 'coordinates']"):
        if element.tag != "body" and _is_unread(element):
            element.tag = "script"
        elif element.tag == "div" and _INLINE.search(element.get("style", "")) and not is_infobox(element):
            element.tag = "span"
    etree.strip_elements(root, *_UNREAD_TAGS, with_tail=False)
    _drop_pronunciations(root)
    write_out(root)
    return root


def html_blocks(root: HtmlElement) -> Iterator[Block]:
    pieces: list[str] = []
    depth, mark = 0, ""
    numbers: dict[HtmlElement, int] = {}
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if tag in _BLOCKS:
            if text := one_line("".join(pieces)):
                yield Block(text, mark=mark, depth=min(depth, MOST_LIST_DEPTH))
                mark = ""
            pieces = []
            if tag in _ITEMS:
                depth += 1 if event == "start" else -1
                mark = _mark(element, numbers) if event == "start" and tag == "li" else ""
        if event == "end":
            pieces.append(element.tail or "")
        elif tag in _BLOCKS and (whole := _as_a_whole(element)) is not None:
            walk.skip_subtree()
            yield from whole
        else:
            pieces.append(element.text or "")
    if text := one_line("".join(pieces)):
        yield Block(text)


def text_of(element: HtmlElement, between: str = " ") -> str:
    """Its lines and list items, joined."""
    if not len(element):
        return one_line(element.text or "")
    pieces = []
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        if inner.tag in _BLOCKS:
            pieces.append("\0")
        pieces.append((inner.text if event == "start" else inner is not element and inner.tail) or "")
    return between.join(filter(None, map(one_line, "".join(pieces).split("\0"))))


def is_infobox(element: HtmlElement) -> bool:
    named = _INFOBOX.search(f"{element.get('class', '')} {element.get('id', '')}")
    return element.find(".//tr") is not None if named else _is_shaped_as_a_box(element)


def infobox_of(box: HtmlElement) -> list[tuple[str, str]]:
    caption = box.find("caption")
    return list(infobox_pairs(list(_infobox_rows(box)), "" if caption is None else text_of(caption)))


def _is_shaped_as_a_box(table: HtmlElement) -> bool:
    """Older templates, such as the Japanese one for species, name no class."""
    floats = table.tag == "table" and (
        _FLOATS.search(table.get("style", "")) or table.get("align") == "right"
    )
    if not floats or "wikitable" in table.classes:
        return False
    shapes = [tuple(cell.tag for cell in row.iterchildren("td", "th")) for row in _rows(table)]
    return shapes[:1] == [("th",)] and {("th",), ("td",), ("th", "td")}.issuperset(shapes)


def _is_unread(element: HtmlElement) -> bool:
    classes = element.get("class", "")
    if not _UNREAD_CLASSES.isdisjoint(classes.split()):
        return True
    if element.get("role") == "navigation" or element.get("id") == "coordinates":
        return True
    hidden = element.get("hidden") not in {None, "until-found"} or _HIDDEN.search(element.get("style", ""))
    return bool(hidden) and not _ONLY_FOLDED.search(classes) and element.find("math") is None


def _drop_pronunciations(root: HtmlElement) -> None:
    """Phonetic script outside brackets, with no link to its key, is what its sentence is about, and stays."""
    for element in root.xpath(".//*[contains(@class, 'IPA') or contains(@title, 'respelling')]"):
        links = " ".join(element.xpath("@title | .//a/@href | parent::a/@href"))
        if _RESPELLING.search(links) or re.search(r"[(（][^()（）]*$", text_before(element)):
            element.tag = "script"
    etree.strip_elements(root, "script", with_tail=False)


def _mark(item: HtmlElement, numbers: dict[HtmlElement, int]) -> str:
    """`numbers` holds the last of each list."""
    parent = item.getparent()
    if parent.tag != "ol":
        return "•"
    following = numbers[parent] + 1 if parent in numbers else span(parent.get("start"))
    numbers[parent] = number = span(item.get("value")) if item.get("value") else following
    kind = parent.get("type", "1")
    return f"{chr(ord(kind) + number - 1) if kind in {'a', 'A'} and number <= 26 else number}."


def _as_a_whole(element: HtmlElement) -> Iterator[Block] | None:
    if element.tag in _HEADINGS:
        return iter([Block(text_of(element), heading=_HEADINGS[element.tag])])
    if is_infobox(element):
        named = element.xpath("caption | (.//tr)[1][count(*) = 1]/th")
        title = f"{text_of(named[0])}. " if named else ""
        return (Block(f"{ROW}{title}{label}: {value}") for label, value in infobox_of(element))
    if element.tag == "table" and _holds_data(element):
        groups = (list(group) for _, group in groupby(_rows(element), key=HtmlElement.getparent))
        rows = [
            [_cell(cell, len(group) - at) for cell in row.iterchildren("td", "th")]
            for group in groups
            for at, row in enumerate(group)
        ]
        return table_blocks(rows, " ".join(map(text_of, element.iterchildren("caption"))))
    return None


def _rows(element: HtmlElement) -> Iterator[HtmlElement]:
    """Its own, and not those of the tables in its cells."""
    walk = etree.iterwalk(element, events=("start",), tag="tr")
    for _, row in walk:
        walk.skip_subtree()
        yield row


def _holds_data(table: HtmlElement) -> bool:
    """Other tables lay the page out."""
    if table.get("role") == "presentation" or next(table.iterdescendants(*_HEADINGS), None) is not None:
        return False
    rows = list(_rows(table))
    if any(len(row.findall("th")) > 1 for row in rows):
        return True
    return next(table.iterdescendants("table", *(["li"] if len(rows) == 1 else [])), None) is None


def _cell(cell: HtmlElement, rows_left: int) -> Cell:
    """A merged cell ends with its thead or tbody, and rowspan=0 reaches that far."""
    for row in list(_rows(cell)) if len(cell) else ():
        if len(row) == 2 and all(pair := [text_of(inner, ", ").rstrip(":：") for inner in row]):
            row.clear()
            row.text = ": ".join(pair)
    # A tick, a medal or a flag may be all that a cell holds.
    text = text_of(cell, "\n") or one_line(" ".join(image.get("alt", "") for image in cell.iter("img")))
    lines = "\n".join(map(tidy, text.split("\n")))
    rows = rows_left if cell.get("rowspan") == "0" else min(span(cell.get("rowspan")), rows_left)
    return Cell(lines, cell.tag == "th", rows, span(cell.get("colspan")))


def _infobox_rows(box: HtmlElement) -> Iterator[InfoboxRow]:
    """The Japanese box of a country is a list of definitions, whose terms head its tables."""
    pictures = None
    walk = etree.iterwalk(box, events=("start", "end"), tag=("tr", "dt", "dd"))
    for event, element in walk:
        cells = list(element.iterchildren("td", "th"))
        outermost, nests = element.getparent() is box, element.find(".//tr") is not None
        if event == "end":
            if element.tag == "dd" and nests:
                yield InfoboxRow([])
        elif element.tag == "dt" and not outermost:
            yield InfoboxRow([Cell(text_of(element), header=True)])
        elif element.tag == "dd" and not nests:
            yield InfoboxRow([Cell(text_of(element, "\n"))])
        elif element.tag == "tr" and not (nests and len(cells) == 1):
            walk.skip_subtree()
            # Under a flag and a seal that have a table to themselves stand their captions.
            if len(cells) > 1 and all(map(_is_picture, cells)) and _is_nested(element, box):
                pictures = element.getparent()
            captions = element.getparent() is pictures and not any(map(_is_header, cells))
            if not (captions or all(map(_is_picture, cells))):
                texts = [Cell(text_of(cell, "\n"), _is_header(cell)) for cell in cells]
                yield InfoboxRow(texts, opens="mergedtoprow" in element.get("class", ""))


def _is_nested(row: HtmlElement, box: HtmlElement) -> bool:
    return next(row.iterancestors("table"), box) is not box


def _is_header(cell: HtmlElement) -> bool:
    return cell.tag == "th" or not {"infobox-label", "infobox-header"}.isdisjoint(cell.classes)


def _is_picture(cell: HtmlElement) -> bool:
    """With its caption. A flag beside a name is narrower."""
    wide = any(span(image.get("width", "100")) >= 60 for image in cell.iter("img"))
    return cell.tag == "td" and (wide or "infobox-image" in cell.classes)
