"""Options that point at other options ("both A and B"), or at a list in the question ("I only")."""

import re
from collections.abc import Sequence

from engine.question import MOST_OPTIONS

Places = tuple[int, ...]

_OTHERS = r"(?:the above|above|these|them|the (?:other|preceding|foregoing|options|answers|choices))"
_VERDICT = r"(?: (?:answers|options|choices|statements))?(?: above)?(?: (?:is|are) (?:correct|true))?\.?"
_ALL = re.compile(rf"(?:all|both)(?: of)? {_OTHERS}{_VERDICT}", re.IGNORECASE)
_NONE = re.compile(rf"(?:(?:none|neither)(?: of)? {_OTHERS}|neither [AI1] nor (?:B|II|2)){_VERDICT}", re.I)
_LETTER = r"\(?[A-J]\)?"
_SOME = re.compile(
    rf"(?:(?:both|only|options|answers) )?(?P<letters>{_LETTER}(?:, {_LETTER})*,? (?:and|&) {_LETTER})"
    rf"(?: only)?{_VERDICT}",
    re.IGNORECASE,
)
_SERIES = (("I", "II", "III", "IV", "V", "VI"), ("1", "2", "3", "4", "5", "6"))
_ITEM = re.compile(r"(?<![^\s:?])\(?([IViv]{1,3}|[1-6])[.)](?!\d) ?")
_CONNECTIVES = frozenset(("AND", "ONLY", "BOTH", "STATEMENT", "STATEMENTS", "IS", "ARE", "CORRECT", "TRUE"))


def combinations(options: Sequence[str]) -> list[Places | None]:
    """For each option, the other options that it calls right; None if it speaks for itself."""
    plain = tuple(place for place, option in enumerate(options) if _named(option, (), MOST_OPTIONS) is None)
    found = [_named(option, plain, len(options)) for option in options]
    if found.count(None) >= 2:
        return found
    # "A and B", "A and C"... with nothing to refer to are the names of things, such as vitamins.
    return [None if _SOME.fullmatch(option) else each for option, each in zip(options, found, strict=True)]


def _named(option: str, plain: Places, count: int) -> Places | None:
    if _ALL.fullmatch(option):
        return plain
    if _NONE.fullmatch(option):
        return ()
    some = _SOME.fullmatch(option)
    places = [ord(letter) - ord("A") for letter in re.findall(r"\b[A-J]\b", option.upper())] if some else []
    return tuple(places) if places and max(places) < count else None


def listed(question: str, options: Sequence[str]) -> tuple[str, list[list[str]]]:
    """The question without its numbered list, and the items that each option names: none, for most."""
    for series in _SERIES:
        marks: list[re.Match[str]] = []
        for mark in _ITEM.finditer(question):
            if (mark[1].upper(),) == series[len(marks) : len(marks) + 1]:
                marks.append(mark)
        chosen = [_chosen(option, series[: len(marks)]) for option in options]
        if len(marks) > 1 and any(len(places) > 1 for places in chosen):
            ends = [mark.start() for mark in marks[1:]] + [len(question)]
            items = [question[mark.end() : end] for mark, end in zip(marks, ends, strict=True)]
            # The question may also follow its list.
            items[-1], *asked = re.split(r" (?=(?:Which|What|Select|Choose) )", items[-1], maxsplit=1)
            stem = asked[0] if asked else question[: marks[0].start()].strip()
            return stem, [[items[place].strip(" ,;.") for place in places] for places in chosen]
    return question, [[] for _ in options]


def _chosen(option: str, labels: Sequence[str]) -> Places:
    if _ALL.fullmatch(option):
        return tuple(range(len(labels)))
    words = [word for word in re.findall(r"\w+", option.upper()) if word not in _CONNECTIVES]
    return tuple(map(labels.index, dict.fromkeys(words))) if set(words) <= set(labels) else ()
