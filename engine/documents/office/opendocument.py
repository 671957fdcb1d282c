"""OpenDocument text and spreadsheets, which store each cell as it is displayed."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from engine.documents.blocks import Block, Cell, cell_text, paragraph_of
from engine.documents.files import blamed_on, unzipped
from engine.documents.markers import drawn
from engine.documents.office import parse_xml, shown_run
from engine.documents.office.numbers import scientific
from engine.documents.tables import span, table_blocks

_OFFICE, _TEXT, _TABLE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "text", "table", "style")
)
_UNREAD = {_OFFICE + "annotation", _OFFICE + "forms"} | {
    _TEXT + name for name in ("note", "tracked-changes", "ruby-text", "table-of-content")
}
_CHARACTERS = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
_PARAGRAPHS = (_TEXT + "p", _TEXT + "h")
_CELLS = (_TABLE + "table-cell", _TABLE + "covered-table-cell")


def text_blocks(data: bytes, name: str) -> Iterator[Block]:
    with blamed_on(name):
        document = _Document(data, name)
        yield from document.blocks(document.body.find(_OFFICE + "text"))


def worksheet_rows(data: bytes, name: str, columns: int) -> Iterator[tuple[str, int, list[str]]]:
    document = _Document(data, name)
    for table in document.body.find(_OFFICE + "spreadsheet").iterchildren(_TABLE + "table"):
        if document.property(table.get(_TABLE + "style-name"), _TABLE + "display") == "false":
            continue
        number = 0
        for row in table.iter(_TABLE + "table-row"):
            cells: list[str] = []
            for cell in row.iterchildren(*_CELLS):
                text = cell_text(document.blocks(cell))
                text = scientific(text) if cell.get(_OFFICE + "value-type") == "float" else text
                cells += [text] * min(
                    span(cell.get(_TABLE + "number-columns-repeated")), columns - len(cells)
                )
            repeated = int(row.get(_TABLE + "number-rows-repeated", 1))
            yield from (
                (table.get(_TABLE + "name"), number + 1 + at, cells) for at in range(repeated * any(cells))
            )
            number += repeated


class _Document:
    def __init__(self, data: bytes, name: str) -> None:
        archive = unzipped(data, name)
        parts = [
            parse_xml(archive.read(part))
            for part in ("styles.xml", "content.xml")
            if part in archive.namelist()
        ]
        self.body = parts[-1].find(_OFFICE + "body")
        self._styles, self._lists = (
            {each.get(_STYLE + "name"): each for part in parts for each in part.iter(tag)}
            for tag in (_STYLE + "style", _TEXT + "list-style")
        )
        self._counts: dict[tuple[str, int], int] = {}

    def property(self, style: str | None, name: str) -> str:
        for _ in range(10):  # Styles may be based on each other in a circle.
            if style not in self._styles:
                break
            if found := next((each.get(name) for each in self._styles[style] if each.get(name)), None):
                return str(found)
            style = self._styles[style].get(_STYLE + "parent-style-name")
        return ""

    def blocks(self, parent: Element, style: str = "", depth: int = 0, mark: str = "") -> Iterator[Block]:
        for part in parent:
            if part.tag in _PARAGRAPHS:
                heading = int(part.get(_TEXT + "outline-level", 1)) if part.tag == _TEXT + "h" else 0
                yield from paragraph_of(self._words(part, parent.get(_TABLE + "style-name")), heading, mark)
                for box in part.iterfind("{*}frame/{*}text-box"):
                    yield from self.blocks(box)
                mark = ""
            elif part.tag == _TEXT + "list":
                yield from self._list(part, part.get(_TEXT + "style-name", style), depth)
            elif part.tag == _TABLE + "table":
                rows = part.xpath("*[local-name() = 'table-row'] | */*[local-name() = 'table-row']")
                yield from table_blocks(list(map(self._cell, row.iterchildren(_CELLS[0]))) for row in rows)
            elif part.tag not in _UNREAD:
                yield from self.blocks(part)

    def _cell(self, cell: Element) -> Cell:
        header = cell.getparent().getparent().tag == _TABLE + "table-header-rows"
        rows, columns = (span(cell.get(f"{_TABLE}number-{each}-spanned")) for each in ("rows", "columns"))
        return Cell(cell_text(self.blocks(cell)), header, rows, columns)

    def _list(self, items: Element, style: str, depth: int) -> Iterator[Block]:
        levels = self._lists.get(style, ())
        level: Element = next((each for each in levels if each.get(_TEXT + "level") == str(depth + 1)), {})
        goes_on = items.get(_TEXT + "continue-numbering") == "true" or items.get(_TEXT + "continue-list")
        if not goes_on and not depth:
            self._counts.pop((style, depth), None)
        for item in items:
            mark = ""
            if item.tag == _TEXT + "list-item" and len(item) and item[0].tag in _PARAGRAPHS:
                count = self._counts.get((style, depth), int(level.get(_TEXT + "start-value", 1)) - 1) + 1
                self._counts[style, depth] = count = int(item.get(_TEXT + "start-value", count))
                self._counts.pop((style, depth + 1), None)
                first, prefix = (level.get(_STYLE + each, "") for each in ("num-format", "num-prefix"))
                mark = drawn(first[:1], count, nested=bool(depth), bracketed=bool(prefix))
            yield from self.blocks(item, style, depth + 1, mark)

    def _words(self, element: Element, inherited: str | None = None) -> str:
        if element.tag in _UNREAD or not str(element.tag).startswith(_TEXT):
            return ""
        style = element.get(_TEXT + "style-name") or inherited
        lines = (self.property(style, f"{_STYLE}text-line-through-{each}") for each in ("style", "type"))
        unseen = not {"", "none"}.issuperset(lines) or self.property(style, _TEXT + "display") == "none"
        height = self.property(style, _STYLE + "text-position").partition(" ")[0]
        position = "subscript" if height.startswith(("sub", "-")) else "superscript"
        own = _CHARACTERS.get(element.tag) or (element.text or "").replace("\n", " ")
        text = own + "".join(self._words(child) + (child.tail or "").replace("\n", " ") for child in element)
        return shown_run(text, unseen, None if height in ("", "0%") else position)
