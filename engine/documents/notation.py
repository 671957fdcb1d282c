"""Writes out what HTML says by position alone: powers, fractions, charges and mathematics."""

import re
from itertools import chain, islice

from lxml import etree
from lxml.html import HtmlElement

from engine.documents.formulas import formula, quotient
from engine.documents.typography import grouped, subscript, superscript

_FRACTIONS = frozenset({"frac", "sfrac"})
_MATHML = {
    **{"msup": "{}^{{{}}}", "msub": "{}_{{{}}}", "msubsup": "{}_{{{}}}^{{{}}}"},
    **{"mfrac": "\\frac{{{}}}{{{}}}", "mroot": "\\sqrt[{1}]{{{0}}}"},
}
_FOOTNOTE = re.compile(r"\[[\w ]{1,20}\]")
_SIGNS = {
    **{"green tick": "Yes", "red x": "No"},
    **dict.fromkeys(("decrease", "positive decrease", "negative decrease", "neutral decrease"), "▼"),
}
"""Pictures, by their alternative text. Without its arrow, a fall of 3% reads as a rise."""
_FACTOR = re.compile("[A-Za-zα-ω]")
_STYLED = etree.XPath(
    ".//span[contains(@class, 'frac') or contains(@class, '-su') or contains(@style, 'inline-block')"
    " or contains(@style, 'overline') or contains(@style, 'border-top')]"
    " | .//img[contains(@class, 'mwe-math')]"
)


def write_out(root: HtmlElement) -> None:
    for element in reversed(list(root.iter("math"))):
        tex = element.get("alttext") or element.findtext(".//annotation") or _tex(element)
        _set(element, formula(tex))
    for element in list(root.iter("img")):
        if sign := _SIGNS.get(element.get("alt", "").lower()):
            _set(element, sign)
    for element in reversed(_STYLED(root)):
        if (text := _styled(element)) is not None:
            _set(element, text)
    for element in reversed(list(root.iter("sup", "sub"))):
        write = superscript if element.tag == "sup" else subscript
        _set(element, "" if _is_footnote_mark(element) else write(element.text_content()))


def text_before(element: HtmlElement) -> str:
    """The last words of its paragraph that stand before it."""
    text = ""
    for each in islice(chain([element], element.iterancestors()), 4):
        if len(text) > 200 or each.tag in {"p", "li", "dd", "div", "td", "th"} or each.getparent() is None:
            break
        earlier = list(islice(each.itersiblings(preceding=True), 12))
        opening = each.getparent().text if len(earlier) < 12 else ""
        parts = [opening, *(part for one in reversed(earlier) for part in (one.text_content(), one.tail))]
        text = "".join(filter(None, parts)) + text
    return text[-200:]


def _is_footnote_mark(element: HtmlElement) -> bool:
    """Read as a power, it would change the number that it follows."""
    linked = any(link.get("href", "").startswith("#") for link in element.iter("a"))
    return element.tag == "sup" and (linked or bool(_FOOTNOTE.fullmatch(element.text_content().strip())))


def _set(element: HtmlElement, text: str) -> None:
    tag = element.tag
    element.clear(keep_tail=True)
    element.tag, element.text = tag if tag == "math" else "span", text


def _tex(math: HtmlElement) -> str:
    for element in reversed(list(math.iter())):
        parts = [child.text or "" for child in element]
        if (pattern := _MATHML.get(element.tag)) and len(parts) == len(re.findall(r"\{\d?\}", pattern)):
            _set(element, pattern.format(*parts))
        elif parts:
            _set(element, f"\\sqrt{{{''.join(parts)}}}" if element.tag == "msqrt" else "".join(parts))
    return str(math.text or "")


def _styled(element: HtmlElement) -> str | None:
    classes, style = element.get("class", "").split(), element.get("style", "").replace(" ", "")
    if element.tag == "img":  # The picture of a formula, which most pages also give as MathML.
        earlier = element.getprevious()
        return (
            ""
            if earlier is not None and earlier.xpath("descendant-or-self::math")
            else formula(element.get("alt", ""))
        )
    if _FRACTIONS.intersection(classes):
        return _fraction(element)
    if "template-chem2-su" in classes and len(element) == 2:
        return subscript(element[1].text_content()) + superscript(element[0].text_content())
    if "inline-block" in style and "vertical-align" in style and len(element.findall("br")) == 1:
        return _stacked(element, before="text-align:right" in style)
    if "overline" in style and (digits := element.text_content()).isalnum():
        return "".join(f"{digit}\u0305" for digit in digits)
    if "border-top" in style and text_before(element).endswith("√") and not len(element):
        return grouped(element.text_content())
    return None


def _fraction(element: HtmlElement) -> str | None:
    over = next(iter(element.find_class("num") or element.findall("sup")), None)
    under = next(iter(element.find_class("den") or element.findall("sub")), None)
    if over is None or under is None:
        return None
    write_out(over)
    write_out(under)
    whole = (element.text or "").strip("\u2060 ")
    # A whole number may also stand before the fraction's own markup.
    gap = " " if whole or text_before(element)[-1:].isdecimal() else ""
    following = element.tail or "".join(each.text_content() for each in islice(element.itersiblings(), 1))
    factor = " " if _FACTOR.match(following) else ""
    return f"{whole}{gap}{quotient(over.text_content(), under.text_content())}{factor}"


def _stacked(element: HtmlElement, *, before: bool) -> str | None:
    """A superscript over a subscript, parted by a line break: SO₄²⁻ or, before its symbol, ²³⁵₉₂U."""
    element.find("br").text = "\n\n\n"
    over, _, under = element.text_content().partition("\n\n\n")
    element.find("br").text = None
    if max(len(over.strip()), len(under.strip())) > 6:
        return None
    return superscript(over) + subscript(under) if before else subscript(under) + superscript(over)
