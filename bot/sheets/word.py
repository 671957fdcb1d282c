"""Writes out the numbers and letters that Word only draws, since they tell options from questions."""

import io
from collections import defaultdict
from typing import Any

import docx

_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"


def with_list_marks(data: bytes) -> bytes:
    document = docx.Document(io.BytesIO(data))
    try:
        numbering = document.part.numbering_part.element
    except NotImplementedError:  # How python-docx says that the document has no lists.
        return data
    styled = {style.styleId: _listing(style) for style in document.styles.element.style_lst}
    lists = _lists(numbering)
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    for paragraph in document.element.body.xpath(".//w:p"):
        name, depth = _listing(paragraph) or styled.get(paragraph.style) or ("", 0)
        if (name, depth) not in lists:
            continue
        kind, start = lists[name, depth]
        count = counts[name].get(depth, start - 1) + 1
        counts[name] = {level: n for level, n in counts[name].items() if level < depth} | {depth: count}
        if paragraph.text.strip() or paragraph.getparent() is not document.element.body:
            run = paragraph.add_r()
            run.text = _mark(kind, count, depth) + " "
            paragraph.insert(int(paragraph.pPr is not None), run)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _listing(element: Any) -> tuple[str, int] | None:
    """The list that a paragraph or a style is in, and its depth there."""
    name, depth = (element.xpath(f"string(w:pPr/w:numPr/w:{part}/@w:val)") for part in ("numId", "ilvl"))
    return (name, int(depth or 0)) if name else None


def _lists(numbering: Any) -> dict[tuple[str, int], tuple[str, int]]:
    """The format and first number of each list at each depth."""
    word = f"{{{numbering.nsmap['w']}}}"

    def value(element: Any, child: str) -> str:
        found = element.find(word + child)
        return "" if found is None else str(found.get(word + "val"))

    shapes = {each.get(word + "abstractNumId"): each for each in numbering.findall(word + "abstractNum")}
    return {
        (each.get(word + "numId"), int(level.get(word + "ilvl"))): (
            value(level, "numFmt"),
            int(value(level, "start") or 1),
        )
        for each in numbering.findall(word + "num")
        for owner in (shapes.get(value(each, "abstractNumId"), each), each)
        for level in owner.iter(word + "lvl")
    }


def _mark(kind: str, count: int, depth: int) -> str:
    if kind in ("bullet", "none"):
        return "◦" if depth else "•"
    if kind in ("lowerLetter", "upperLetter") and 0 < count <= 26:
        return chr(ord("a" if kind == "lowerLetter" else "A") + count - 1) + ")"
    if kind.startswith("decimalEnclosedCircle") and 0 < count <= len(_CIRCLED):
        return _CIRCLED[count - 1]
    return f"({count})" if depth else f"{count}."
