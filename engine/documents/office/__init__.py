"""Spreadsheets, slides, OpenDocument, RTF and EPUB. Each reads as it is displayed."""

from lxml import etree

from engine.documents.typography import subscript, superscript


def shown_run(text: str, struck: object, position: str | None) -> str:
    """Text in one font, whose `position` may be "superscript" or "subscript"."""
    write = {"superscript": superscript, "subscript": subscript}.get(position or "")
    return "" if struck else text.replace(text.strip(), write(text)) if write and text.strip() else text


def parse_xml(data: bytes) -> etree._Element:
    """Entities are left alone, since they can name files or multiply."""
    return etree.fromstring(
        data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    )
