"""CSV and its relatives."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from bot.sheets.columns import Cells
from bot.sheets.keys import truth
from bot.sheets.tables import Grid, table_of
from engine.documents.keys import labelled
from engine.documents.markers import leading

_SEPARATORS = "\t;,|"
_SAMPLE = 200
_SIGN = re.compile(
    r" [-–—=] |: |：|(?<=[a-z?])-(?=[A-Za-z])|(?<=[^#~^@$%:=|;*-])(?:[#~^@→]+|[-=]>|[-:=;|$%]{2,})(?=.*\w)"
)
_IN_SENTENCES = ("-", " - ", " – ", " — ", " = ", ": ", "：", "^", "→", "->")
_LONGEST_ROW = 2_000
_LONGEST_TERM = 45
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


def delimited_table(lines: Sequence[str], column: str | None = None) -> Grid:
    """Split at the separator that makes the most sense of it; one column, if none makes any."""
    if lines and (declared := _DECLARED.fullmatch(lines[0])) and declared[1] in _SEPARATORS:
        return table_of(records(["", *lines[1:]], declared[1]), column)
    if lines and all(
        re.fullmatch(r'"[^"]*[^" ],[^" ][^"]*"|', line) for line in lines[:_SAMPLE]
    ):  # Quoted whole.
        lines = [line.strip('"') for line in lines]
    scores = {each: _score(lines[:_SAMPLE], each) for each in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return table_of(records(lines, best if scores[best] else "\x1f"), column)


def with_tabs(lines: Sequence[str]) -> list[str]:
    """In place of the file's own separator: signs such as "---" or "#" that part nearly every line alike."""
    filled = [line for line in lines[:_SAMPLE] if line.strip()]
    firsts = Counter(sign for line in filled for sign in dict.fromkeys(_SIGN.findall(line[:_LONGEST_ROW])))
    for sign, count in firsts.most_common(3) if not any("\t" in line for line in filled) else ():
        if count >= max(3, 0.9 * len(filled)):
            rows = [line.split(sign) for line in filled if sign in line]
            own = sign not in _IN_SENTENCES and len({*map(len, rows)}) == 1
            if own or _are_terms(rows, sign):
                return [line.replace(sign, "\t", -1 if own else 1) for line in lines]
    return list(lines)


def _are_terms(rows: Sequence[Cells], sign: str) -> bool:
    """Unlike the numbers or labels of items."""
    brief = all(
        len(term) < _LONGEST_TERM
        and not (leading(term + sign + rest) or labelled(term + sign) or "?" in rest)
        and not (sign == "-" and " " in term)
        for term, rest, *_ in rows
    )
    return brief and 2 * len({row[0].strip().partition(" ")[0] for row in rows}) > len(rows)


def _score(lines: Sequence[str], separator: str) -> float:
    table = table_of(records(lines, separator))
    body = table.raw[table.columns.start - table.columns.headed if table.columns else 0 :]
    if not body or separator not in re.sub(r'"[^"\n]*"', "", "\n".join(lines)):
        return 0
    width, count = Counter(map(len, body)).most_common(1)[0]
    headed = table.columns is not None and table.columns.headed
    if (len(body[0]) if headed else width) < 2:
        return 0
    regularity = count / len(body)
    if headed or (
        table.columns and table.columns.key is not None and not (table.columns.cards and table.columns.start)
    ):
        return 1 + regularity + fmean(any(map(truth, row)) for row in body) / 2
    return 0 if _is_punctuation(lines, separator) else regularity


def _is_punctuation(lines: Sequence[str], separator: str) -> bool:
    """A comma in a sentence has a space after it, or digits on both sides."""
    text = re.sub(r'"[^"]*"', '""', "\n".join(lines))
    mark = re.escape(separator)
    in_sentences = len(re.findall(rf"(?m)(?<!^\d)(?<!^\d\d){mark} |(?<=\d){mark}\d{{3}}", text))
    return separator in ",;" and in_sentences * 2 > text.count(separator)


def records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, Cells]]:
    """Numbered as a spreadsheet would. A stray quote spoils no more than its own line."""
    start = number = 0
    while start < len(lines):
        rest = (lines[at] + "\n" for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = _loosely(lines[start], separator), 1
        start, number = start + used, number + 1
        yield number, cells


def _loosely(line: str, separator: str) -> list[str]:
    """Forgives spaces after a closing quote. Any other stray quote is a part of the text."""
    snug = re.sub(rf'" {{1,9}}(?={re.escape(separator)}|$)', '"', line)
    try:
        return next(csv.reader([snug], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return line.split(separator)
