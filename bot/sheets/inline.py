"""Keys written among the text: after a statement, or on a line of their own."""

import re

from bot.sheets.marks import is_finished

_ANSWER = r"(?:(?:correct\s)?answer|ans\.?|key|solution|正解|解答|答え|答案|答)\s?[:：=]\s?"
_ANSWER_LINE = re.compile(rf"(?:{_ANSWER}|【(?:正解|答案|解答)】\s?)(.*)", re.IGNORECASE)
_ANSWER_AFTER = re.compile(
    rf"(?:(?<![a-z]\s)|(?-i:(?=A)))(?<![a-z])[(（\[]?{_ANSWER}([^()\[\]（）]*)[)）\]]?$", re.IGNORECASE
)
KEY_WORD = r"(?i:true|false|yes|no)|[TFYN]|[○◯〇×╳✕✓✔✗✘√正誤对對错錯]"
_KEY_AFTER = re.compile(
    rf"(?:(?P<parted>\s?[(（\[【]\s?|\s(?:[-–—|=→]|[-=]>)\s?|[:;,—]\s?)|\s?)(?<![A-Za-z])"
    rf"(?P<key>{KEY_WORD})\s?[)）\]】]?$"
)
_BLANK_AFTER = re.compile(
    r"\s?[(（\[]?(?<![A-Za-z])(?:T\s?(?:/|or|\s)\s?F|(?i:true\s?[/\s]\s?false)|○\s?[/・]\s?×)[)）\]]?$"
    r"|(?<=[.?!。])\s?(?:_+|[(（\[][\s_]*[)）\]])$"
)
_FILLED_BLANK = re.compile(r"(?<=[^\x00-\x7fぁ-ヿ])\s?[(（]\s?([A-EＡ-Ｅ])\s?[)）]。?$")
_LONGEST_ENDING = 120


def answer_line(text: str) -> str | None:
    """The "B" of "Answer: B", or the whole of a line that only says "True"."""
    if found := _ANSWER_LINE.fullmatch(text):
        return _unexplained(found[1].strip("_ "))
    if _BLANK_AFTER.fullmatch(text):
        return ""
    return text if re.fullmatch(rf"\(?(?:{KEY_WORD})[.)]?", text) else None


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


def split_filled_blank(question: str) -> tuple[str, str]:
    """A Chinese key is written into the brackets that close its question."""
    found = _FILLED_BLANK.search(question)
    return (f"{question[: found.start()]}（ ）", found[1]) if found else (question, "")


def _unexplained(written: str) -> str:
    """The "False" of "False. It was in 1969."."""
    found = re.match(rf"({KEY_WORD}|[A-J])(?:\s?[,(–—]|\s-|(?<=[a-z])\.\s)", written)
    return found[1] if found else written
