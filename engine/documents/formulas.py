"""TeX and chemical formulas as one line of plain text that means the same."""

import re
from collections import deque
from html.entities import html5
from unicodedata import normalize

from engine.documents.typography import grouped, one_line, subscript, superscript

MOST_DEPTH = 30

_TOKEN = re.compile(r"\\(?:begin|end) ?\{[\w*]+\}|\\[A-Za-z]+ ?|\\.|.", re.DOTALL)
# HTML names most symbols as TeX does. These are the rest, and those that it means otherwise.
_SYMBOLS = {
    **{"cdot": "·", "infty": "∞", "to": "→", "ldots": "…", "cdots": "…", "dots": "…", "circ": "∘"},
    **{"neq": "≠", "partial": "∂", "prime": "′", "neg": "¬", "land": "∧", "lor": "∨", "exists": "∃"},
    **{"implies": "⟹", "rightleftharpoons": "⇌", "lg": " lg ", "deg": " deg ", "\\": "; "},
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " "),
    **{"{": "{", "}": "}", "|": "‖", "!": "", "%": "%", "$": "$", "&": "&", "#": "#", "_": "_"},
}
_STYLE = re.compile(
    r"(?:display|text|script|scriptscript)style|left|right|[bB]igg?[lr]?|(?:no)?limits|rm|bf|it"
)
_FONT = re.compile(r"math[a-z]+|text[a-z]*|operatorname|mbox|boldsymbol|bm")
_UNSEEN = re.compile(r"(?:text|page)?color|[hv]?phantom|[hv]space")
"""Their first argument is not shown."""
_ACCENTS = {"bar": "\u0304", "hat": "\u0302", "vec": "\u20d7", "dot": "\u0307", "ddot": "\u0308"}
_SIGNS = {"<=>": "⇌", "<->": "↔", "->": "→", "*": "·", "\\s": "–", "\\d": "=", "\\t": "≡"}
_TYPED = re.compile(r"<=>|<?->|\*|\\[sdt](?![a-z])")
_CHARGE = re.compile(r"\^ ?\{?(\d*[-+−]\d*|\d+)\}?|\((\d*[-+−])\)|(?<=[\w)\]])([-+−])(?=$|[\s(,])")


def formula(tex: str) -> str:
    return one_line(_sequence(deque(_TOKEN.findall(tex)), 0)).replace("; ]", "]").rstrip("; ")


def quotient(over: str, under: str) -> str:
    """1/2m would be 1/(2m) to one reader and m/2 to another."""
    return f"{grouped(over)}/{_operand(under)}"


def _operand(text: str) -> str:
    """What follows a slash or the sign of a root."""
    text = text.strip()
    return text if len(text) == 1 or text.isdecimal() else f"({text})"


def chemical_formula(text: str) -> str:
    """As mhchem and Wikipedia's templates take it: "SO4^2-" is SO₄²⁻."""
    text = _TYPED.sub(lambda match: _SIGNS[match[0]], text)
    text = _CHARGE.sub(lambda match: superscript(match[1] or match[2] or match[3]), text)
    return re.sub(r"(?:(?<=[A-Za-z)\]])_?|_)\{?([0-9]+)\}?", lambda match: subscript(match[1]), text)


def _sequence(tokens: deque[str], depth: int) -> str:
    """Up to the brace that closes it."""
    pieces: list[str] = []
    while tokens and tokens[0] != "}":
        if (infix := tokens[0].strip()) in {"\\over", "\\choose"} and depth <= MOST_DEPTH:
            tokens.popleft()
            first, second = "".join(pieces).strip(), _sequence(tokens, depth + 1).strip()
            return f"({quotient(first, second)})" if infix == "\\over" else f"C({first}, {second})"
        spaced = tokens[0].endswith(" ") and pieces[-1:] != [] and pieces[-1].endswith(" ")
        piece = _item(tokens, depth) + " " * spaced
        # Digits that TeX sets apart, as in 2{\frac {1}{2}}, must not become one number.
        if len(piece) > 1 and piece[0].isdecimal() and pieces and pieces[-1][-1].isdecimal():
            pieces.append(" ")
        pieces += filter(None, [piece])
    if tokens:
        tokens.popleft()
    return "".join(pieces)


def _item(tokens: deque[str], depth: int) -> str:
    token = tokens.popleft()
    if depth > MOST_DEPTH:
        return token
    if token == "{":
        return _sequence(tokens, depth + 1)
    if token in "^_":
        script = _argument(tokens, depth)
        written = "°" if script == "∘" else superscript(script) if token == "^" else _lowered(script)
        # e^x y is not e^xy.
        return f"{written} " if written.startswith(token) and tokens and tokens[0].isalnum() else written
    if token.startswith(("\\begin", "\\end")):
        return "" if "matrix" not in token else "[" if token.startswith("\\begin") else "]"
    if token.startswith("\\") and len(token) > 1:
        return _command(token[1:].strip() or " ", tokens, depth)
    return " " if token in "&~" else token


def _argument(tokens: deque[str], depth: int) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return _item(tokens, depth + 1) if tokens and tokens[0] != "}" else ""


def _lowered(script: str) -> str:
    return subscript(script) if not re.search(r"[^\d+\-−=() ]", script) else f"_{grouped(script)}"


def _command(name: str, tokens: deque[str], depth: int) -> str:
    if name in {"frac", "dfrac", "tfrac", "cfrac"}:
        over, under = _argument(tokens, depth).strip(), _argument(tokens, depth).strip()
        fraction = quotient(over, under)
        following = next((each for each in tokens if each not in "} "), "")
        return f"({fraction})" if following.isalnum() or following in {"(", "^"} else f"{fraction} "
    if name == "binom":
        return f"C({_argument(tokens, depth)}, {_argument(tokens, depth)})"
    if name == "not":
        return normalize("NFC", _argument(tokens, depth).strip() + "\u0338")
    if _UNSEEN.fullmatch(name):
        _argument(tokens, depth)
        return ""
    if name == "sqrt":
        return _root(tokens, depth)
    if name == "ce":
        return chemical_formula(_raw_argument(tokens))
    if name in _ACCENTS or name == "overline":
        inner = _argument(tokens, depth).strip()
        mark = _ACCENTS.get(name, "\u0305")
        return "".join(each + mark for each in inner) if inner.isalnum() else f"{name}({inner})"
    if _STYLE.fullmatch(name):
        return ""
    if _FONT.fullmatch(name):
        return _argument(tokens, depth)
    return _SYMBOLS.get(name, html5.get(f"{name};", f" {name} "))


def _root(tokens: deque[str], depth: int) -> str:
    index = ""
    if tokens and tokens[0] == "[":
        while tokens and not index.endswith("]"):
            index += tokens.popleft()
    return f"{superscript(index[1:-1])}√{_operand(_argument(tokens, depth))}"


def _raw_argument(tokens: deque[str]) -> str:
    pieces, depth = [], 0
    while tokens:
        pieces.append(tokens.popleft())
        depth += {"{": 1, "}": -1}.get(pieces[-1], 0)
        if depth <= 0:
            break
    return "".join(pieces[1:-1])
