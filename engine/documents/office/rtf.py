"""Rich Text Format. striprtf decodes it, once what that would flatten is marked."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from engine.documents.blocks import Block, row_of
from engine.documents.files import MOST_TEXT_BYTES, blamed_on, damaged, limit_lines, limit_size
from engine.documents.office import shown_run
from engine.documents.typography import one_line

# Control characters that no text holds stand for where a font starts, and where a cell or a row ends.
_PLAIN, _RAISED, _LOWERED, _STRUCK, _CELL, _ROW, _IN_TABLE = "\x01\x02\x03\x04\x05\x06\x07"
_FONTS = {"super": _RAISED, "sub": _LOWERED, "nosupersub": _PLAIN, "plain": _PLAIN}
_FONTS |= dict.fromkeys(("strike", "striked", "v", "deleted"), _STRUCK)
_STRUCTURE = {"cell": _CELL, "nestcell": _CELL, "row": _ROW, "intbl": _IN_TABLE, "pntext": ""}
_STRUCTURE |= {"field": ""}  # striprtf would write a link's address into its sentence.
_LONGEST_FONT = 300
_TOKEN = re.compile(r"\\([a-z]{1,32})(-?\d{1,10})? ?|\\.|[{}]", re.DOTALL)
_RUN = re.compile(f"([{_RAISED}{_LOWERED}{_STRUCK}])([^{_PLAIN}-{_ROW}\n]*)")


def rtf_blocks(data: bytes, name: str) -> Iterator[Block]:
    limit_size(len(data), MOST_TEXT_BYTES, name)
    if not data.lstrip().startswith(b"{\\rtf"):
        raise damaged(name)
    limit_lines(data.count(b"{") + data.count(b"\\par"), name)
    with blamed_on(name):
        source = _marked(data.decode("cp1252", "replace"))
        text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    text = _RUN.sub(_shown, text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    for part in text.split(_ROW):
        before, _, row = part.partition(_IN_TABLE) if _CELL in part else (part, "", "")
        yield from (Block(one_line(line)) for line in before.splitlines() if line.strip(_PLAIN) or not row)
        if row:
            yield row_of(
                ["\n".join(filter(None, map(one_line, cell.split("\n")))) for cell in row.split(_CELL)[:-1]]
            )


def _marked(source: str) -> str:
    fonts = [_PLAIN]

    def marked(token: re.Match[str]) -> str:
        before = fonts[-1]
        if token[0] == "{":
            fonts.append(before)
        elif token[0] == "}" and len(fonts) > 1:
            fonts.pop()
        elif token[1] in _FONTS and not (before == _STRUCK and token[1].endswith(("super", "sub"))):
            fonts[-1] = (
                _FONTS[token[1]] if token[2] != "0" else _PLAIN if before == _FONTS[token[1]] else before
            )
        written = _STRUCTURE.get(token[1], token[0])
        # striprtf looks for the end of a font's definition from each start, as far as the end of the line.
        if token[1] == "f":
            written = f"\n{written}"
        elif token[1] == "fcharset" and ";" not in source[token.end() : token.end() + _LONGEST_FONT]:
            written = ""
        # A font lasts through the ends of paragraphs and cells, where a run does not.
        again = fonts[-1] != _PLAIN and token[1] in ("par", "line", "cell")
        return written + fonts[-1] * (fonts[-1] != before or again)

    return _TOKEN.sub(marked, source)


def _shown(run: re.Match[str]) -> str:
    return shown_run(run[2], run[1] == _STRUCK, "superscript" if run[1] == _RAISED else "subscript")
