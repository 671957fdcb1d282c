"""The numbers and letters that Word only draws. They tell options from questions, and keys refer to them."""

from collections import defaultdict
from dataclasses import dataclass, replace

from docx.parts.document import DocumentPart
from lxml.etree import _Element as Element

from engine.documents.markers import drawn
from engine.documents.word.runs import W, value

_SERIES = {
    **{"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"},
    **{"bullet": "", "none": ""},
    **{"decimalEnclosedCircle": "①", "decimalEnclosedCircleChinese": "①", "aiueoFullWidth": "ア"},
}

_Place = tuple[str, int]
"""A list, and a depth in it."""


@dataclass(frozen=True)
class _Level:
    shape: str
    """Lists of one shape count on from each other, unless they restart."""
    kind: str
    start: int
    bracketed: bool
    restarts: bool = False


class Numbering:
    def __init__(self, document: DocumentPart, styles: Element) -> None:
        try:
            self._levels = _levels(document.numbering_part.element)
        except NotImplementedError:  # How python-docx says that the document has no lists.
            self._levels = {}
        self._styled = _styled(styles)
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._begun: set[_Place] = set()

    def next_mark(self, properties: Element | None) -> str:
        """To be called for each paragraph in order."""
        place = _place(properties) or self._styled.get(value(properties, "pStyle"))
        if place is None or place not in self._levels:
            return ""
        level, depth = self._levels[place], place[1]
        counts = self._counts[level.shape]
        afresh = depth not in counts or (level.restarts and place not in self._begun)
        count = level.start if afresh else counts[depth] + 1
        self._counts[level.shape] = {above: n for above, n in counts.items() if above < depth}
        self._counts[level.shape][depth] = count
        self._begun.add(place)
        return drawn(_SERIES.get(level.kind, "1"), count, nested=bool(depth), bracketed=level.bracketed)


def _place(properties: Element | None) -> _Place | None:
    listing = None if properties is None else next(properties.iterchildren(W + "numPr"), None)
    name = value(listing, "numId")
    return (name, int(value(listing, "ilvl") or 0)) if name else None


def _styled(styles: Element) -> dict[str, _Place | None]:
    """Word saves a style after the one that it is based on."""
    places: dict[str, _Place | None] = {}
    for style in styles.iterchildren(W + "style"):
        own = _place(style.find(W + "pPr"))
        places[style.get(W + "styleId")] = own or places.get(value(style, "basedOn"))
    return places


def _levels(numbering: Element) -> dict[_Place, _Level]:
    shapes = {
        shape.get(W + "abstractNumId"): _drawn(shape, shape.get(W + "abstractNumId"))
        for shape in numbering.iterchildren(W + "abstractNum")
    }
    levels: dict[_Place, _Level] = {}
    for each in numbering.iterchildren(W + "num"):
        shape = value(each, "abstractNumId")
        own = shapes.get(shape, {}) | _drawn(each, shape)
        for override in each.iterchildren(W + "lvlOverride"):
            depth, start = int(override.get(W + "ilvl")), value(override, "startOverride")
            if start and depth in own:
                own[depth] = replace(own[depth], start=int(start), restarts=True)
        levels |= {(each.get(W + "numId"), depth): level for depth, level in own.items()}
    return levels


def _drawn(owner: Element, shape: str) -> dict[int, _Level]:
    return {
        int(level.get(W + "ilvl")): _Level(
            shape,
            value(level, "numFmt"),
            int(value(level, "start") or 1),
            value(level, "lvlText").startswith(("(", "（")),
        )
        for level in owner.iter(W + "lvl")
    }
