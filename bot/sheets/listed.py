"""Keys in a list after the questions."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence, Set

from bot.sheets import keys
from bot.sheets.inline import KEY_WORD
from bot.sheets.marks import Line, is_finished
from bot.sheets.sheet import Item

Listed = list[tuple[str, str]]
"""Items' numbers, each with its key as written."""

_HEADING = re.compile(
    r"[#=\s]*(?:answers?|answer\s(?:key|sheet)|key|solutions?|mark\sscheme|解答|正解|答え|[参參]?考?答案)"
    r"(?:\s(?:(?:to|for|[-–—])\s[^:.?]{1,40}|\([^()]{1,40}\)))?[=\s]*(?:[:：]\s?(?P<rest>.*))?",
    re.IGNORECASE,
)
_NUMBER = r"(?:Q|問)?\(?(\d{1,4})(?:\s?[.):：．、=–-]\s?|\s|(?=[A-Z]))"
_PLAIN = re.compile(
    rf"{_NUMBER}\(?({KEY_WORD}|[A-Ja-j1-9①-⑨ア-オ])(?![\w'’]|[.,]\d+(?![\d.):-]))[).]?[,;、\s]*"
)
_WORDED = re.compile(rf"{_NUMBER}(.+)")
_LATER_NUMBER = re.compile(r"(?<=\s)(\d{1,4})[.)]\s")
_MOST_CAPTIONS = 2
"""Lines such as "Section A" or a table's header, between the heading and the first key."""
_FEWEST_UNHEADED = 3
_BRIEF = 3
"""Words."""


def split_key_list(lines: Sequence[Line]) -> tuple[list[Line], Listed, list[str]]:
    """The questions' lines; the numbers and keys under "Answers"; and what else stands among those."""
    questions: list[Line] = []
    listed: Listed = []
    others: list[str] = []
    unanswered: set[str] = set()
    inside = False
    for at, line in enumerate(lines):
        ahead = lines[at + 1 : at + 2 + _MOST_CAPTIONS]
        pairs = _opening(line, ahead, unanswered)
        if pairs is not None or (inside and (pairs := _of_line(line, unanswered))):
            inside = True
            listed += pairs
            unanswered -= {name for name, _ in pairs}
        elif inside and not line.mark and (not line.apart or _keys_follow(ahead, unanswered)):
            others.append(line.whole)
        else:
            inside = False
            questions.append(line)
            if line.mark:
                unanswered.add(line.mark.name)
    return (questions, listed, others) if listed else (*_split_unheaded(questions), others)


def _opening(line: Line, ahead: Sequence[Line], unanswered: Set[str]) -> Listed | None:
    """The keys on a heading's own line. None if it opens no list, as "Answer: 3D" under a question."""
    heading = _HEADING.fullmatch(line.whole)
    if not heading:
        return None
    if not heading["rest"]:
        # A blank "Answer:" under a question may be followed by anything, so plain keys have to show it.
        worded = unanswered if re.search(r"(?i)answers|solutions|key|scheme", line.whole) else set()
        return [] if _keys_follow(ahead, worded) else None
    pairs = _pairs(heading["rest"], unanswered)
    return pairs if len(pairs) > 1 or (pairs and ahead and _plain(ahead[0].whole)) else None


def _keys_follow(ahead: Sequence[Line], unanswered: Set[str]) -> bool:
    """Only a brief key shows it, since "Solutions" may also head the questions on chemistry."""
    for line in ahead:
        if pairs := _of_line(line, unanswered):
            return len(pairs[0][1].split()) <= _BRIEF and not is_finished(pairs[0][1])
        if line.mark or is_finished(line.text):
            break
    return False


def _of_line(line: Line, unanswered: Set[str]) -> Listed:
    """A sentence after a gap starts the next questions, whose numbers may be those of earlier options."""
    return _pairs(line.whole, set() if line.apart and is_finished(line.whole) else unanswered)


def _pairs(text: str, unanswered: Set[str]) -> Listed:
    """A key in words, such as "2. Lima", is told from a new item by a number that still lacks its key."""
    pairs: Listed = []
    for entry in _entries(text):
        if plain := _plain(entry):
            pairs += plain
        elif (worded := _WORDED.fullmatch(entry)) and worded[1] in unanswered:
            pairs.append((worded[1], worded[2].rstrip(",;")))
        else:
            break
    return pairs


def _entries(text: str) -> list[str]:
    """A line cut before each number that counts on from its first."""
    first = _WORDED.match(text)
    if not first:
        return []
    starts = [0]
    for found in _LATER_NUMBER.finditer(text, first.start(2) + 1):
        if int(found[1]) == int(first[1]) + len(starts):
            starts.append(found.start())
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _plain(text: str) -> Listed:
    pairs, at = [], 0
    while found := _PLAIN.match(text, at):
        pairs.append((found[1], found[2]))
        at = found.end()
    # "1. A dog has four legs." is a question, and "1. False. It was in 1969." is a key.
    is_sentence = len(pairs) == 1 and text[at : at + 1].isalnum() and text[:at].rstrip()[-1].isalnum()
    return [] if is_sentence else pairs


def _split_unheaded(lines: list[Line]) -> tuple[list[Line], Listed]:
    """Closing lines are keys, and not the last question's options, if they number every item once more."""
    end = len(lines)
    while end and _plain(lines[end - 1].whole):
        end -= 1
    listed = [pair for line in lines[end:] for pair in _plain(line.whole)]
    numbers = [line.mark.name for line in lines[:end] if line.mark and line.mark.name.isdecimal()]
    if len(listed) < _FEWEST_UNHEADED or [name for name, _ in listed] != numbers:
        return lines, []
    parted = lines[end].row > lines[end - 1].row + 1  # By a blank line, or by a rule that was dropped.
    return (lines[:end], listed) if parted else (lines, [])


def with_listed_keys(items: Sequence[Item], listed: Listed) -> list[Item]:
    """Where each part of a paper counts from 1 again, the keys are taken in their order."""
    waiting: dict[str, deque[str]] = defaultdict(deque)
    for name, written in listed:
        waiting[name].append(written)
    return [keys.keyed(item, waiting[item.name].popleft()) if waiting[item.name] else item for item in items]
