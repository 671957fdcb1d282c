"""An e-book's chapters, in their reading order."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import partial
from urllib.parse import unquote
from zipfile import ZipFile

from engine.documents.blocks import Block
from engine.documents.files import MEGABYTE, MOST_TEXT_BYTES, blamed_on, decode, limit_size, unzipped
from engine.documents.html import html_blocks, parse_html
from engine.documents.office import parse_xml
from engine.errors import FileError

_EMPTY_ELEMENT = re.compile(r"<(?:title|script|style)\b[^<>]*/>")
"""HTML would take the rest of an XHTML chapter to be inside it."""
# Converters write raised, lowered and struck-out text as classes.
_LOOKS = {"sup": r"align:\s*super|\stop:\s*-", "sub": r"align:\s*sub|\stop:\s*0?\.", "del": "line-through"}
_CLASS = re.compile(r"\.([\w-]{1,60})\s{0,9}\{([^{}]{1,1000})\}")
_SPAN = re.compile(r'<span class="([^"<>]{1,200})">([^<>]*)</span>')
_MOST_STYLE_SHEETS = 10


def book_blocks(data: bytes, name: str) -> Iterator[Block]:
    archive, size = unzipped(data, name), 0
    with blamed_on(name):
        root = parse_xml(archive.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
        package = parse_xml(archive.read(root))
        paths = {
            item.get("id"): posixpath.normpath(
                posixpath.join(posixpath.dirname(root), unquote(item.get("href")))
            )
            for item in package.iterfind(".//{*}item")
            if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
        }
        tags = _class_tags(archive)
        locks = "META-INF/encryption.xml"
        locked = unquote(archive.read(locks).decode(errors="replace")) if locks in archive.namelist() else ""
        for path in dict.fromkeys(
            filter(None, (paths.get(each.get("idref")) for each in package.iterfind(".//{*}itemref")))
        ):
            if path in locked:
                raise FileError("{name} is copy-protected, and cannot be read.", name=name)
            size += archive.getinfo(path).file_size
            limit_size(size, MOST_TEXT_BYTES, name)
            markup = _EMPTY_ELEMENT.sub("", decode(archive.read(path), name))
            yield from html_blocks(parse_html(_SPAN.sub(partial(_tagged, tags), markup)))


def _class_tags(archive: ZipFile) -> dict[str, str]:
    sheets = [path for path in archive.namelist() if path.endswith(".css")][:_MOST_STYLE_SHEETS]
    styles = b"".join(archive.open(path).read(MEGABYTE) for path in sheets).decode(errors="replace")
    return {
        name: tag
        for name, rules in _CLASS.findall(styles)
        for tag, shown in _LOOKS.items()
        if re.search(shown, rules)
    }


def _tagged(tags: Mapping[str, str], span: re.Match[str]) -> str:
    tag = next((tags[name] for name in span[1].split() if name in tags), "")
    return f"<{tag}>{span[2]}</{tag}>" if tag else span[0]
