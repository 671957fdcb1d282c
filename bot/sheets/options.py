"""Tells a question's options from a list of statements."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.sheets import keys
from bot.sheets.marks import Line, is_finished
from bot.sheets.sheet import Item
from engine.errors import StatementError
from engine.question import MOST_OPTIONS, read_block

_ASKS = re.compile(
    r"[?？]|__|[(（]\s*[)）]|(?:\.\.\.|…)$|(?i:^(?:which|choose|select|pick)\b)|選べ|選びなさい|どれか|哪|何者|下列"
)
_YES_OR_NO = re.compile(r"(?i)(?:is|are|was|were|do|does|did|has|have|had|can)\s")
_LONGEST_TOPIC = 4
"""Words. Whole sentences under a line as short as this are statements on that topic."""
_LONGEST_REFERENCE = 60
_TICK = re.compile(r"\s?(?:[✓✔✅]|(?<=\w\w)\*|\s\*|[(\[](?i:correct)[)\]])$")


def option_lines(lines: Sequence[Line], start: int, stem: Line) -> tuple[Line, ...]:
    """The lines from `start` on that are options to `stem`."""
    first = lines[start] if start < len(lines) else None
    if first is None or first.mark is None or first.mark.value > 1:
        return ()
    alike = stem.mark is not None and stem.mark.style == first.mark.style and first.indent <= stem.indent
    sentence = is_finished(first.text) and not first.text[:1].islower() and len(first.text) > 20
    asks = bool(_ASKS.search(stem.text[:2000])) and not (sentence and _YES_OR_NO.match(stem.text))
    lettered = not re.search("[1①❶]", first.mark.style)
    if first.mark.value == 0:
        plausible = asks and not alike
    elif stem.mark:
        topic = len(stem.text.split()) <= _LONGEST_TOPIC and not stem.text.endswith(":")
        plausible = asks or (not alike and (not sentence or (lettered and not topic)))
    else:
        plausible = asks or (lettered and (not sentence or stem.text.endswith(":")))
    run = _run(lines, start, alike) if plausible else []
    return tuple(run) if 1 < len(run) <= MOST_OPTIONS or (len(run) == 1 and _holds_several(first)) else ()


def refer_to(options: Sequence[Line], listed: Sequence[Line]) -> bool:
    """Whether they are such as "I and III only", so that the list before them is part of the question."""
    marks = {re.sub(r"[().．（）]", "", line.whole.removesuffix(line.text)).strip() for line in listed}
    naming = [marks.intersection(re.findall(r"[①-⑳ア-コ]|[A-Za-z0-9]+", line.text)) for line in options]
    brief = all(len(line.text) <= _LONGEST_REFERENCE for line in options)
    return brief and any(naming) and 2 * sum(map(bool, naming)) >= len(options)


def _run(lines: Sequence[Line], start: int, alike: bool) -> list[Line]:
    run = [lines[start]]
    for at in range(start + 1, min(len(lines), start + MOST_OPTIONS + 1)):
        line, last = lines[at], run[-1]
        if not (line.mark and last.mark and line.mark.style == last.mark.style):
            break
        if line.indent < run[0].indent or (last.mark.value and line.mark.value <= last.mark.value):
            break
        after = lines[at + 1].mark if at + 1 < len(lines) else None
        # Where questions and options are numbered alike, "5." after option 4 may be the next question.
        if alike and ((after and after.value == 1) or (line.apart and not last.apart)):
            break
        run.append(line)
    return run


def _holds_several(line: Line) -> bool:
    try:
        return read_block(f"Which?\n{line.whole}") is not None
    except StatementError:
        return False


def with_options(item: Item, lines: Sequence[Line]) -> tuple[Item, str]:
    """The item with the options beneath or within it, and the letter of the one that is ticked."""
    text, options = item.text, tuple(line.text for line in lines)
    try:
        block = read_block("\n".join([text, *(line.whole for line in lines)]))
    except StatementError as error:
        return replace(item, fault=error), ""
    if block and len(block.options) > len(options):  # Several share a line.
        text, options = block.text, block.options
    ticked = [at for at, option in enumerate(options) if _TICK.search(option)]
    if len(ticked) != 1:
        return replace(item, text=text, options=options), ""
    options = tuple(_TICK.sub("", option) for option in options)
    return replace(item, text=text, options=options), keys.letter(ticked[0])
