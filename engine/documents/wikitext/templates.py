"""The words that common templates stand for. Citations and notices stand for none."""

import re
from collections.abc import Callable, Set
from functools import partial
from operator import itemgetter

from engine.documents.formulas import chemical_formula
from engine.documents.typography import grouped, one_line, subscript, superscript
from engine.documents.wikitext import values
from engine.documents.wikitext.marks import BREAK, ITEM, LOST
from engine.documents.wikitext.values import TemplateCall

_Writer = Callable[[TemplateCall], str]

_SILENT = re.compile(
    # Footnotes and queries.
    r"sfn\w*|efn.*|refn.*|rp|r|ref(?: label)?|note(?:tag| label)?|harv(?:col)?|#tag|.*-fn|cn|fact|dn|nb\d*"
    r"|.* needed|.*[ -]inline|clarify|when|where|which|who|(?:by|according to) whom|why|how|vague|dubious"
    r"|dead link|update after|failed verification|better source|verify source|.*\?"
    r"|要出典|要検証|要ページ番号|要曖昧さ回避|誰2?|いつ|来源请求|來源請求|需要消歧[义義]|noteta"
    # Pronunciations.
    r"|ipac?-.*|respell|pron(?:unciation|-en)?|audio(?:-.*)?|listen"
    # Layout, pictures and hatnotes.
    r"|anchors?|clear.*|-|nowrap (?:begin|end)|zwj|zwsp|shy|wbr|ntsh|hs|hidden sort key|0|pad|toc.*"
    r"|flag ?icon.*|flagdeco|increase\w*|steady|gain|profit|legend.*|.* image|dagger|double-dagger"
    r"|(?:div )?col(?:[ -].*|begin|end)?|use .*|pp(?:-.*)?|short description|italic .*"
    r"|displaytitle|defaultsort"
    r"|main(?: article)?|see also|further\d?|details\d?|about|for|other uses|redirect\d?|distinguish\d?"
)
_ACCIDENTALS = {"flat": "♭", "b": "♭", "sharp": "♯", "#": "♯", "natural": "♮"}
_CELLS = {
    **{"yes": "Yes", "ya": "Yes", "no": "No", "yes2": " ", "no2": " ", "n/a": "—"},
    **{"won": "Won", "nom": "Nominated", "partial": "Partial"},
}


def _list(call: TemplateCall) -> str:
    return BREAK.join(filter(None, call.args))


def quotation(text: str) -> str:
    """The marks keep someone's opinion from reading as the article's own claim."""
    words = LOST if LOST in text else one_line(text).strip('"“”')
    return f"\n\n“{words}”\n\n" if words else ""


def _japanese(call: TemplateCall) -> str:
    return f"{call[0] or call[2]} ({', '.join(filter(None, call.args[1 : 3 if call[0] else 2]))})"


def _sound(call: TemplateCall) -> str:
    """After the code of a language comes a pronunciation. Alone, the sound is what its sentence is about."""
    return " " if call[1] else call[0]


def _other_wiki(call: TemplateCall) -> str:
    """The old form gives the language first."""
    return call.get("lt") or (call[1] if re.fullmatch("[a-z]{2}", call[0]) else call[0])


def _columns(call: TemplateCall) -> str:
    return f"\n{call[-1]}\n" if ITEM in call[-1] else LOST


def _fixed(text: str) -> _Writer:
    return lambda call: text


def _money(sign: str) -> _Writer:
    return lambda call: sign + values.with_commas(call[0])


_WRITERS: dict[str, _Writer] = {
    "nowrap, wrap, nobr, nobreak, small, smaller, big, larger, nobold, noitalic, smallcaps, small caps,"
    " large, em, strong, var, mvar, math, abbr, tooltip, vanchor, visible anchor, center,"
    " flag, flagcountry, flagu, flag country,"
    " citation needed span, 要出典範囲, nowraplinks, midsize, unicode, nowiki,"
    " ru, fb, cr, bk, flaglist, flagathlete,"
    " keypress, not a typo, proper name, nq, nastaliq, nts, ipa link, code, mono, plainlist, plain list,"
    " flatlist, flat list, format price, formatprice, ruby, ruby-ja, 仮リンク, 読み仮名,"
    " 読み仮名 ruby不使用, ルビ,"
    " link-en, le, en-link": itemgetter(0),
    "lang, rtl-lang, langx, native name, native phrase, script, color, colour": (
        lambda call: call.get("text") or call[1]
    ),
    "color box, colorbox, colour box": lambda call: call[1] or " ",
    "sc": lambda call: call[0].upper() if call[0].islower() else call[0],
    "sic": lambda call: "".join(call.args).rstrip("?") or "[sic]",
    "ipa": _sound,
    "ipaslink": lambda call: f"/{call[0]}/",
    "ipablink": lambda call: f"[{call[0]}]",
    "columns-list, columns list": _columns,
    "sname, snamei": itemgetter(-1),
    "ship": lambda call: f"{call[0]} {call[1]}",
    "us patent": lambda call: f"U.S. patent {call[0]}",
    "music": lambda call: _ACCIDENTALS.get(call[0], ""),
    "chem2": lambda call: chemical_formula("".join(call.args)),
    "su": lambda call: subscript(call.get("b")) + superscript(call.get("p")),
    "sqrt, radic": lambda call: f"{superscript(call[1])}√{grouped(call[0])}",
    "overline": lambda call: "".join(f"{each}\u0305" for each in call[0]),
    "coord": values.coordinates,
    "age": values.age,
    "bartable": lambda call: f"{call[0]}{call[1]} || ",
    # These give a table's cell a colour, and then the bar that ends its attributes.
    ", ".join(_CELLS): lambda call: f" |{call[0] or _CELLS[call.name]}",
    "transl, transliteration, resize, longitem, tsl, sort": itemgetter(-1),
    "hlist, ubl, ublist, unbulleted list, vunblist, bulleted list, blist, ordered list, collapsible list,"
    " cslist, enum": _list,
    "quote, blockquote, bquote, cquote, quotation": lambda call: quotation(
        call.get("text", "quote") or call[0]
    ),
    "nihongo": _japanese,
    "zh": lambda call: call.get("c", "t", "s", "p") or call[0],
    "ill, interlanguage link": _other_wiki,
    "linktext": lambda call: "".join(call.args),
    "sortname": lambda call: f"{call[0]} {call[1]}",
    "based on": lambda call: f"{call[0]} by {call[1]}" if call[1] else call[0],
    "angbr, vr, angle bracket": lambda call: f"⟨{call[0]}⟩",
    "uss, hms, ss, rms, hmas, sms": lambda call: f"{call.name.upper()} {call[0]}",
    "sup": lambda call: superscript(call[0]),
    "sub": lambda call: subscript(call[0]),
    "convert, cvt": values.convert,
    "val": values.val,
    "e, x10^": lambda call: values.power_of_ten(call[0]),
    "10^": lambda call: f"10{superscript(call[0])}",
    "frac, sfrac, fraction, 分数": values.fraction,
    "height": values.height,
    "chem": values.chemical,
    "nuclide, nuclide2, simplenuclide, simplenuclide2": lambda call: f"{call[0]}-{call[1]}",
    "formatnum": lambda call: values.with_commas(call[0]),
    "gaps": values.gaps,
    "railgauge, track gauge": itemgetter(0),
    "us$, usd": _money("US$"),
    "gbp": _money("£"),
    "euro, eur, €": _money("€"),
    "birth date, birth date and age, death date, death date and age, start date, start date and age,"
    " end date, end date and age, film date, dts, bda, dob, dda,"
    " release date, release date and age": values.date,
    "birth-date, death-date, start-date, end-date": lambda call: call[1] or call[0],
    "birth-date and age, death-date and age, date,"
    " birth year, death year, birth year and age, death year and age": itemgetter(0),
    "oldstyledate": lambda call: f"{call[0]} {call[1]} (Old Style {call[2]})",
    "生年月日と年齢, 生年月日, 出生日期与年龄, 出生日期與年齡": values.han_date,
    "死亡年月日と没年齢": values.han_death_date,
    "和暦": values.han_date,
    "bd": values.han_life,
    "as of": values.as_of,
    "marriage": values.marriage,
    "circa, c., ca": partial(values.period, "c."),
    "floruit, fl, fl.": partial(values.period, "fl."),
    "reign, r.": partial(values.period, "r."),
    "ad": lambda call: f"AD {call[0]}",
    "bc, bce, ce": lambda call: f"{call[0]} {call.name.upper()}",
    "nbsp, spaces, space, thinsp, sp": _fixed(" "),
    "ndash, en dash": _fixed("–"),
    "snd, snds, spnd, spaced ndash, spaced en dash, dash": _fixed(" – "),
    "mdash, mdashb, em dash": _fixed("—"),
    "·, •, dot, middot, br, break": _fixed(BREAK),
    "'": _fixed("’"),
    "'s": _fixed("’s"),
    "' \"": _fixed('’"'),
    "!": _fixed("|"),
    "=": _fixed("="),
    "minus": _fixed("−"),
    "times": _fixed("×"),
    "plusminus, ±": lambda call: f"±{call[0]}",
    "deg": _fixed("°"),
    "'\", -'": _fixed("’"),
    '-", "\'': _fixed('"'),
    "!!": _fixed("||"),
    "pi": _fixed("π"),
    "co2": _fixed("CO₂"),
    "h2o": _fixed("H₂O"),
    "y, yeac, tick, aye, check mark": _fixed("Yes"),
    "n, nayc, cross, nay, xmark": _fixed("No"),
    "decrease, decreasepositive, decreaseneutral, loss": _fixed("▼"),
    "kia": _fixed(" (killed)"),
    "wia": _fixed(" (wounded)"),
    "pow": _fixed(" (captured)"),
    "aet": _fixed("(after extra time)"),
    "pso": _fixed("on penalties"),
    "eqm": _fixed("⇌"),
}
_BY_NAME = {name.strip(): writer for names, writer in _WRITERS.items() for name in names.split(",")}


def writer_of(name: str) -> _Writer | None:
    return _BY_NAME.get(name) or (itemgetter(0) if name.startswith(("lang-", "script/")) else None)


def says_nothing(name: str, keys: Set[str]) -> bool:
    """Editors' queries are too many to list, but each takes a date and no text."""
    return bool(_SILENT.fullmatch(name)) or ("date" in keys and keys <= {"date", "reason", "certain", "talk"})
