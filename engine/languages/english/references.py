"""Options that point at other options ("both A and B"), or at a list in the question ("I only")."""

import re
from collections.abc import Sequence

Places = tuple[int, ...]

_OTHERS = r"(?:the above|above|these|them|the (?:other|preceding|foregoing|options|answers|choices))"
_VERDICT = r"(?: (?:answers|options|choices|statements))?(?: above)?(?: (?:is|are) (?:correct|true))?\.?"
_ALL = re.compile(rf"(?:all|both)(?: of)? {_OTHERS}{_VERDICT}", re.IGNORECASE)
_NONE = re.compile(rf"(?:(?:none|neither)(?: of)? {_OTHERS}|neither [AI1] nor (?:B|II|2)){_VERDICT}", re.I)
_LETTER = r"\(?[A-J]\)?"
_SOME = re.compile(
    rf"(?:(?:both|only|options|answers) )?{_LETTER}(?:, {_LETTER})*,? (?:and|&) {_LETTER}"
    rf"(?: only)?{_VERDICT}",
    re.IGNORECASE,
)
_SERIES = (("I", "II", "III", "IV", "V", "VI"), ("1", "2", "3", "4", "5", "6"))
_ITEM = re.compile(r"(?<![^\s:?])\(?([IViv]{1,3}|[1-6])[.)](?!\d) ?")
_CONNECTIVES = frozenset(("AND", "ONLY", "BOTH", "STATEMENT", "STATEMENTS", "IS", "ARE", "CORRECT", "TRUE"))


def combinations(options: Sequence[str], items: list[list[str]]) -> list[Places | None]:
    """For each option, the other options that it calls right; None if it speaks for itself."""
    if any(items):
        pairs = zip(options, items, strict=True)
        return [() if _NONE.fullmatch(option) else _alone(named, items) for option, named in pairs]
    lettered = [_lettered(option) for option in options]
    general = [bool(_ALL.fullmatch(option) or _NONE.fullmatch(option)) for option in options]
    plain = {place for place in range(len(options)) if not (lettered[place] or general[place])}
    # "A and D", "B and C"... with nothing to refer to are the names of things, such as vitamins.
    found = [named if named and plain.issuperset(named) else None for named in lettered]
    every = tuple(place for place, named in enumerate(found) if named is None and not general[place])
    return [
        every if _ALL.fullmatch(option) else () if _NONE.fullmatch(option) else named
        for option, named in zip(options, found, strict=True)
    ]


def _alone(named: list[str], items: list[list[str]]) -> Places | None:
    """ "I and III" speaks of the options "I only" and "III only", where both are offered."""
    offered = len(named) > 1 and all([item] in items for item in named)
    return tuple(items.index([item]) for item in named) if offered else None


def _lettered(option: str) -> Places:
    letters = re.findall(r"\b[A-J]\b", option.upper()) if _SOME.fullmatch(option) else []
    return tuple(ord(letter) - ord("A") for letter in letters)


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
