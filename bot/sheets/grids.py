"""Options and keys that are laid out in rows and columns, rewritten as plain lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.sheets import keys
from engine.question import MOST_OPTIONS

Numbered = tuple[int, str]

_OPTION = re.compile(r"(?<!\S)(?=[(（]?([A-Ja-j])(?:[.)]\s|[）．、]))")
_NUMBERS = re.compile(r"\s*(?:[^\d\s]{1,12}\s+)?(\d{1,3}(?:\s+\d{1,3}){2,60})\s*")
_LONGEST_ROW = 500


def without_grids(lines: Iterable[Numbered]) -> Iterator[Numbered]:
    for lettered, run in groupby(_keys_listed(list(lines)), key=lambda line: _starts_option(line[1])):
        rows = list(run)
        yield from _options_listed(rows) if lettered else rows


def _keys_listed(lines: Sequence[Numbered]) -> Iterator[Numbered]:
    """A row of numbers above a row of keys. On a paper that is still to be sat, the keys are blank."""
    used = -1
    for at, (row, line) in enumerate(lines):
        if at == used:
            continue
        numbers = question_numbers(line)
        below = lines[at + 1][1].split() if numbers and at + 1 < len(lines) else []
        written = below[-len(numbers) :]
        if len(written) == len(numbers) > 0 and all(map(keys.is_key, written)):
            yield row, "Answers"
            yield row, " ".join(f"{number}. {key}" for number, key in zip(numbers, written, strict=True))
            used = at + 1
        else:
            yield row, f"# {line}" if numbers else line


def question_numbers(line: str) -> list[int]:
    found = _NUMBERS.fullmatch(line[:_LONGEST_ROW])
    numbers = [int(each) for each in found[1].split()] if found else []
    return numbers if numbers and numbers == list(range(numbers[0], numbers[0] + len(numbers))) else []


def _starts_option(line: str) -> bool:
    return len(line) < _LONGEST_ROW and bool(_OPTION.match(line.lstrip()))


def _options_listed(lines: Sequence[Numbered]) -> Sequence[Numbered]:
    """Options may run across or down. Rows of unequal length hold initials, as in "John D. Rockefeller"."""
    if not 1 < len(lines) <= MOST_OPTIONS:
        return lines
    rows = [_cut(line) for _, line in lines]
    options = sorted(option for row in rows for option in row)
    regular = {len(row) for row in rows[:-1]} == {len(rows[0])} and len(rows[0]) >= max(2, len(rows[-1]))
    if regular and "ABCDEFGHIJ".startswith("".join(letter for letter, _ in options)):
        indent = lines[0][1].removesuffix(lines[0][1].lstrip())
        return [(lines[0][0], indent + option) for _, option in options]
    return lines


def _cut(line: str) -> list[tuple[str, str]]:
    """Each option with its letter."""
    marks = list(_OPTION.finditer(line))
    ends = [*(mark.start() for mark in marks[1:]), len(line)]
    return [(mark[1].upper(), line[mark.start() : end]) for mark, end in zip(marks, ends, strict=True)]
