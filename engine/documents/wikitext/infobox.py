"""An infobox's parameters as rows that a person can read, such as ("Born", "12 February 1809")."""

import re
from collections.abc import Iterator, Mapping, Sequence

from mwparserfromhell.nodes import Heading, Template
from mwparserfromhell.wikicode import Wikicode

from engine.documents.typography import listed, subscript, tidy
from engine.documents.wikitext import labels
from engine.documents.wikitext.marks import GAP, LOST, whole_lines
from engine.documents.wikitext.markup import name_of, plain
from engine.documents.wikitext.values import unit, with_commas

MOST_ROWS = 80
LONGEST_VALUE = 400

_INFOBOX = re.compile(
    r"infobox|.*taxobox|(?:.*species|chem|drug|geo|battle|element)box|基礎情報|生物分類表|生物分类表|.*(?:信息|資訊|资讯)框"
)
# Japanese and Chinese infoboxes are named for their subject, such as 日本の市 and 藝人, so their shape tells.
_NOT_AN_INFOBOX = re.compile(r"[\x00-\x7f]*$|.*(?:画像|圖|图|引用|出典|脚注|問題|问题|導航|导航|雨温|気候)")
FEWEST_FIELDS = 4
_ELEMENT = re.compile(r"[A-Z][a-z]?")
_FILE = re.compile(r"\.(?:svg|png|jpe?g|gif|tiff?|og[agv]|webm|pdf)\b|^https?:|^\d+ ?px$", re.IGNORECASE)
_SWITCHES = frozenset({"yes", "no", "y", "n", "on", "off", "true", "false", "auto"})
_BARE_NUMBER = re.compile(r"[-−]?[\d,.]+(?: \(.*\))?")
_NUMBERS = re.compile(r"(?:[-−–\d,. ]|to)+")

_Fields = Mapping[str, str]


def infobox(page: Wikicode) -> tuple[tuple[str, str], ...]:
    """Only the first, above any heading: later ones are often about something else."""
    for node in page.nodes:
        if isinstance(node, Heading):
            break
        if isinstance(node, Template) and _is_infobox(node):
            rows = dict.fromkeys(row for box in _with_modules(node) for row in _rows(_fields(box)))
            return tuple(rows)[:MOST_ROWS]
    return ()


def _is_infobox(template: Template) -> bool:
    name = name_of(template)
    fields = sum(param.showkey and "\n" in str(param.value) for param in template.params)
    return bool(_INFOBOX.match(name)) or (fields >= FEWEST_FIELDS and not _NOT_AN_INFOBOX.match(name))


def _with_modules(box: Template) -> Iterator[Template]:
    yield box
    for param in box.params:
        for inner in param.value.ifilter_templates(recursive=False):
            embedded = inner.has("embed") or inner.has("child") or name_of(inner).startswith("chembox ")
            if _INFOBOX.match(name_of(inner)) and embedded:
                yield inner


def _fields(box: Template) -> dict[str, str]:
    fields = {
        labels.key(str(param.name)): _value(param.value)
        for param in box.params
        if param.showkey and not _ELEMENT.fullmatch(str(param.name).strip())
    }
    if name_of(box).startswith(("chembox", "drugbox", "infobox drug")) and not fields.get("formula"):
        fields["formula"] = _formula(box)
    if fields.get("largest city") == "capital":
        fields["largest city"] = fields.get("capital", "")
    # Without its own label, the date of any event would read as that of the founding.
    unlabelled = {key for key in fields if _label(key, fields) == GAP}
    return {key: value for key, value in fields.items() if _states_something(value) and key not in unlabelled}


def _label(key: str, fields: _Fields) -> str:
    stem, number = labels.numbered(key)
    return _first(fields, labels.LABELLED_BY.get(stem, ()), number)


def _formula(box: Template) -> str:
    """From parameters such as C=2, in Hill's order."""
    counts = {str(param.name).strip(): str(param.value).strip() for param in box.params}
    symbols = sorted(key for key, count in counts.items() if _ELEMENT.fullmatch(key) and count.isdecimal())
    if "C" in symbols:
        symbols.sort(key=lambda symbol: (symbol != "C", symbol != "H"))
    return "".join(
        symbol + ("" if counts[symbol] == "1" else subscript(counts[symbol])) for symbol in symbols
    )


def _states_something(value: str) -> bool:
    wordy = len(value) <= LONGEST_VALUE and any(map(str.isalnum, value))
    return wordy and value.lower() not in _SWITCHES and not _FILE.search(value)


def _value(code: Wikicode) -> str:
    return tidy(listed(whole_lines(plain(code))))


def _rows(fields: _Fields) -> Iterator[tuple[str, str]]:
    for key in fields:
        if row := _row(key, fields):
            label, value = row
            yield label[:1].upper() + label[1:], value


def _row(key: str, fields: _Fields) -> tuple[str, str] | None:
    value = fields[key]
    stem, number = labels.numbered(key)
    if not any(map(str.isalpha, stem)):
        return None
    if label := _label(key, fields):
        return label, value
    if stem == "office":
        return "Office", _office(number, fields)
    if stem in labels.OF_AN_OFFICE and any(each.startswith(("office", "term start")) for each in fields):
        # Without its office, a predecessor would seem to belong to the best-known one.
        office = fields.get(f"office{number}")
        return (f"{labels.label(stem)} (as {office})", value) if office else None
    dates_another = key.endswith(" year") and key.removesuffix(" year") in fields
    if dates_another or (labels.is_noise(stem) and stem not in labels.IN_UNITS):
        return None
    row = _measured(key, stem, fields)
    # A parliament numbers its chambers and its leaders apart.
    of_a_chamber = _first(fields, ["leader type"], number) and stem not in {"party", "election"}
    side = _first(fields, labels.SIDES, number) if number and not of_a_chamber else ""
    if row and side not in {"", value}:
        return f"{row[0]}, {re.split('[,、] ?', side.lstrip(f'{GAP},、 '))[0]}", row[1]
    return row


def _first(fields: _Fields, stems: Sequence[str], number: str) -> str:
    """The value of the first of these parameters, wherever its number is written."""
    keys = (
        key
        for stem in stems
        for key in (stem + number, f"{stem} {number}", stem.replace(" ", f"{number} ", 1))
        if number in key
    )
    return next((fields[key] for key in keys if key in fields), "")


def _office(number: str, fields: _Fields) -> str:
    order, start, end = (fields.get(key + number, "") for key in ("order", "term start", "term end"))
    term = start and f"from {start}" + (end and f" to {end}")
    return " ".join(filter(None, (order, fields[f"office{number}"], term)))


def _measured(key: str, stem: str, fields: _Fields) -> tuple[str, str] | None:
    value = fields[key]
    bare = _BARE_NUMBER.fullmatch(value)
    if stem in labels.IN_UNITS:
        label, symbol = labels.IN_UNITS[stem]
        return label, f"{value} {symbol}".rstrip() if _NUMBERS.fullmatch(value) else value
    if suffix := next((each for each in labels.UNITS if key.endswith(f" {each}")), None):
        stem = key.removesuffix(f" {suffix}")
        if suffix == "ft" and (inches := fields.get(f"{stem} in")):
            value = f"{value} feet {inches} inches"
        elif bare:
            number, _, remark = value.partition(" ")
            code = ("PD/" if "density" in stem else "") + suffix.replace(" ", "")
            if LOST in (symbol := unit(code)):
                return None
            value = f"{with_commas(number)} {symbol} {remark}".rstrip()
    elif bare and labels.needs_unit(stem):
        return None
    year = fields.get(f"{key} year") or (stem == "population total" and fields.get("population as of"))
    return labels.label(stem), f"{value} ({year})" if year else value
