"""Keys written among the text: after a statement, on a line of their own, or in a list at the end."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence

from bot.sheets import keys
from bot.sheets.marks import Line, is_finished
from bot.sheets.sheet import Item

_ANSWER = r"(?:(?:correct\s)?answer|ans\.?|key|solution|正解|解答|答え|答案|答)\s?[:：=]\s?"
_ANSWER_LINE = re.compile(rf"(?:{_ANSWER}|【(?:正解|答案|解答)】\s?)(.*)", re.IGNORECASE)
_ANSWER_AFTER = re.compile(
    rf"(?:(?<![a-z]\s)|(?-i:(?=A)))(?<![a-z])[(（\[]?{_ANSWER}([^()\[\]（）]*)[)）\]]?$", re.IGNORECASE
)
_WORD = r"(?i:true|false|yes|no)|[TFYN]|[○◯〇×✕✓✔✗✘√正誤对對错錯]"
_KEY_AFTER = re.compile(
    rf"(?:(?P<parted>\s?[(（\[【]\s?|\s(?:[-–—|=→]|[-=]>)\s?|[:;,—]\s?)|\s?)(?<![A-Za-z])"
    rf"(?P<key>{_WORD})\s?[)）\]】]?$"
)
_BLANK_AFTER = re.compile(
    r"\s?[(（\[]?(?<![A-Za-z])(?:T\s?(?:/|or|\s)\s?F|(?i:true\s?[/\s]\s?false)|○\s?[/・]\s?×)[)）\]]?$"
    r"|(?<=[.?!。])\s?(?:_+|[(（\[][\s_]*[)）\]])$"
)
_LIST_HEADING = re.compile(
    r"[#=\s]*(?:answers?|answer\s(?:key|sheet)|key|solutions?|mark\sscheme|解答|正解|答え|[参參]?考?答案)"
    r"[=\s]*(?:[:：]\s?(?P<rest>.*))?",
    re.IGNORECASE,
)
_LISTED = re.compile(
    rf"(?:Q|問)?\(?(\d{{1,4}})(?:\s?[.):：．、=–-]\s?|\s)\(?({_WORD}|[A-Ja-j1-9①-⑨ア-オ])(?![\w'’])[).]?[,;、\s]*"
)
_LONGEST_ENDING = 120


def answer_line(text: str) -> str | None:
    """The "B" of "Answer: B", or the whole of a line that only says "True"."""
    if found := _ANSWER_LINE.fullmatch(text):
        return _unexplained(found[1].strip("_ "))
    return (
        "" if _BLANK_AFTER.fullmatch(text) else text if re.fullmatch(rf"\(?(?:{_WORD})[.)]?", text) else None
    )


def split_key(text: str) -> tuple[str, str, bool]:
    """The text, the key at its end, and whether that is surely a key: "fluorine (F)" may not be one."""
    start = max(0, len(text) - _LONGEST_ENDING)
    if (found := _ANSWER_AFTER.search(text, start)) and found.start():
        return text[: found.start()].rstrip(" -–—|"), _unexplained(found[1].strip("_ ")), True
    if (found := _BLANK_AFTER.search(text, start)) and found.start():
        return text[: found.start()], "", True
    if (found := _KEY_AFTER.search(text, start)) and found.start():
        before = text[: found.start()].rstrip()
        if is_finished(before) or found["parted"]:
            return before, found["key"], is_finished(before) or found["key"].lower() in ("true", "false")
    return text, "", True


def _unexplained(written: str) -> str:
    """The "False" of "False. It was in 1969."."""
    found = re.match(rf"({_WORD}|[A-J])(?:\s?[,(–—]|\s-|(?<=[a-z])\.\s)", written)
    return found[1] if found else written


def split_key_list(lines: Sequence[Line]) -> tuple[list[Line], list[tuple[str, str]], list[str]]:
    """The questions' lines; the numbers and keys under "Answers"; and what else stands among those."""
    questions: list[Line] = []
    listed: list[tuple[str, str]] = []
    others: list[str] = []
    inside = False
    for at, line in enumerate(lines):
        heading = _LIST_HEADING.fullmatch(line.whole)
        following = lines[at + 1].whole if at + 1 < len(lines) else ""
        if heading and _listed(heading["rest"] or following):
            inside = True
            listed += _listed(heading["rest"] or "")
        elif inside and (pairs := _listed(line.whole)):
            listed += pairs
        elif inside and not line.mark and not line.apart:
            others.append(line.whole)
        else:
            inside = False
            questions.append(line)
    return questions, listed, others


def _listed(text: str) -> list[tuple[str, str]]:
    pairs, at = [], 0
    while found := _LISTED.match(text, at):
        pairs.append((found[1], found[2]))
        at = found.end()
    # "1. A dog has four legs." is a question, and "1. False. It was in 1969." is a key.
    is_sentence = len(pairs) == 1 and text[at : at + 1].isalnum() and text[:at].rstrip()[-1].isalnum()
    return [] if is_sentence else pairs


def with_listed_keys(items: Sequence[Item], listed: Sequence[tuple[str, str]]) -> list[Item]:
    """Where each part of a paper counts from 1 again, the keys are taken in their order."""
    waiting: dict[str, deque[str]] = defaultdict(deque)
    for name, written in listed:
        waiting[name].append(written)
    return [keys.keyed(item, waiting[item.name].popleft()) if waiting[item.name] else item for item in items]
