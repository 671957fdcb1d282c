"""Parses wikitext, and writes its nodes as plain text."""

import html
import re

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from engine.documents.formulas import formula
from engine.documents.typography import subscript, superscript
from engine.documents.wikitext.countries import with_countries
from engine.documents.wikitext.guard import defused
from engine.documents.wikitext.marks import APART, BREAK, FOREIGN, HEADING, ITEM, LOST, PICTURE, TERM
from engine.documents.wikitext.templates import quotation, says_nothing, writer_of
from engine.documents.wikitext.values import TemplateCall

_SILENT_TAGS = frozenset(
    {"ref", "references", "gallery", "imagemap", "timeline", "graph", "mapframe", "s", "del", "rt", "rp"}
    | {"includeonly", "templatestyles", "script", "style", "inputbox"}
)
_UNWRITTEN_TAGS = frozenset({"score", "hiero", "source", "syntaxhighlight"})
_TOUCHING = re.compile(f"(?<=[0-9]){APART}+(?=[0-9A-Za-zα-ω])|(?<=[a-z]){APART}+(?=[a-z])")
_PICTURED_WORD = re.compile(f"(?<=[a-z] ){PICTURE}(?! *[A-Z(\\n])")
_NEEDED_LANGUAGE = re.compile(rf"(?<=\b[Ii]n ){FOREIGN}")
_GLYPH = re.compile(r"(?!.*(?:thumb|frame|right|left|center|[Ff]lag|icon))(?:.*\|)? *x?\d\d? ?px")
_NOT_PROSE = re.compile(
    r"(?i:file|image|media|category|ファイル|画像|カテゴリ|文件|檔案|图像|圖像|分类|分類) *:"
    r"|[a-z]{2,3}(?:-[a-z]+)*:\S"
)
_PLAIN_LINK = re.compile(r"\[\[(?:[\w (),.#'–-]++\|)?(\w[\w (),.–-]*+)\]\]")
_STYLE = re.compile(r"'{5}|'{2,3}|__[A-Z]+__|\{\{|\}\}|\[\[|\]\]|</?[a-zA-Z]+(?: [^<>\n]{0,200})?/?>")
_SCRIPT_CHOICE = re.compile(r"-\{(?:([A-Za-z])\|)? *(?:zh[a-z-]*:([^;{}]*)(?:;[^{}]*)?|([^{}]*))\}-")


def parse(wikitext: str, language: str = "en") -> Wikicode:
    # Plain links are half of a page's nodes, and building nodes is most of the parser's time.
    text = with_countries(_PLAIN_LINK.sub(r"\1", wikitext), language)
    return mwparserfromhell.parse(defused(text), skip_style_tags=True)


def plain(code: Wikicode | None) -> str:
    text = _PICTURED_WORD.sub(LOST, _TOUCHING.sub(" ", _marked(code)))
    return _NEEDED_LANGUAGE.sub(LOST, text).replace(APART, "").replace(PICTURE, "").replace(FOREIGN, "")


def _marked(code: Wikicode | None) -> str:
    return "" if code is None else "".join(map(_text, code.nodes))


def name_of(template: nodes.Template) -> str:
    return " ".join(str(template.name).replace("_", " ").lower().split()).removeprefix("template:")


def _text(node: nodes.Node) -> str:
    match node:
        case nodes.Text():
            return _SCRIPT_CHOICE.sub(_first_script, _STYLE.sub("", node.value))
        case nodes.Wikilink():
            target = str(node.title).strip()
            if _NOT_PROSE.match(target):
                return PICTURE if _GLYPH.match(f"{target}|{node.text}"[:300]) else ""
            return plain(node.text) or plain(node.title).lstrip(" :")
        case nodes.Template():
            return _template(node)
        case nodes.Tag():
            return _tag(node)
        case nodes.Heading():
            return f"\n\n{HEADING * node.level}{plain(node.title)}\n\n"
        case nodes.HTMLEntity():
            return _without_bars(html.unescape(str(node)))
        case nodes.ExternalLink():
            return str(node.url)
    return ""


def _without_bars(text: str) -> str:
    """A bar that is text must not part a table's cells, and a character's number must not make a mark."""
    return re.sub("[\x00-\x08]", "", text).replace("|", "∣")


def _first_script(match: re.Match[str]) -> str:
    """Chinese pages spell a word once for each script, or give a rule that shows nothing."""
    return "" if match[1] in {"H", "T"} else match[2] or match[3] or ""


def _template(template: nodes.Template) -> str:
    name, colon, _ = name_of(template).partition(":")
    if not (writer := writer_of(name)):
        return _unwritten(name, template)
    named = {str(param.name).strip(): _marked(param.value).strip(" \n") for param in template.params}
    last = max((int(key) for key in named if re.fullmatch("[0-9]{1,3}", key)), default=0)
    args = [plain(template.name).partition(":")[2].strip()] if colon else []
    args += [named.pop(str(number), "") for number in range(1, last + 1)]
    # A use that we do not understand may give nothing. Its sentence has lost words all the same.
    text = writer(TemplateCall(name, tuple(args), named)) or LOST
    return FOREIGN + text if name.startswith(("lang-", "langx")) else text


def _unwritten(name: str, template: nodes.Template) -> str:
    keys = {str(param.name).strip() for param in template.params}
    if says_nothing(name, keys):
        # A query may enclose the words that it doubts.
        doubted = "1" if name == "要出典" else "text"
        if doubted in keys and ("date" in keys or name in {"要出典", "clarify", "vague"}):
            return _marked(template.get(doubted).value)
        return APART if "date" in keys else ""
    is_box = len(keys) > 2 and str(template.params[0]).endswith(("\n", "\n "))
    return f"\n{LOST}\n" if is_box else LOST


def _tag(tag: nodes.Tag) -> str:
    match str(tag.tag).lower():
        case silent if silent in _SILENT_TAGS:
            return ""
        case unwritten if unwritten in _UNWRITTEN_TAGS:
            return LOST
        case "br":
            return BREAK
        case "dt" if tag.wiki_markup:
            return TERM
        case "li" | "dd" if tag.wiki_markup:
            return ITEM
        case "li" | "dd" | "dt":
            return f"\n{ITEM}{plain(tag.contents)}\n"
        case "sup":
            return superscript(plain(tag.contents))
        case "sub":
            return subscript(plain(tag.contents))
        case "math":
            return _without_bars(formula(str(tag.contents)))
        case "chem" | "ce":
            return _without_bars(formula(f"\\ce{{{tag.contents}}}"))
        case "nowiki":
            return _without_bars(html.unescape(str(tag.contents)))
        case "blockquote":
            return quotation(plain(tag.contents))
        case "p" | "div" | "hr":
            return f"\n\n{plain(tag.contents)}\n\n"
    return _marked(tag.contents)
