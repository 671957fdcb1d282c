"""Options that point at other options ("both A and B")."""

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


def combinations(options: Sequence[str]) -> list[Places | None]:
    """For each option, the other options that it calls right; None if it speaks for itself."""
    lettered = [_lettered(option) for option in options]
    general = [bool(_ALL.fullmatch(option) or _NONE.fullmatch(option)) for option in options]
    plain = {place for place in range(len(options)) if not (lettered[place] or general[place])}
    # "A and D", "B and C"... with nothing to refer to are the names of things, such as vitamins.
    found = [named if named and plain.issuperset(named) else None for named in lettered]
    if len(options) == 1 and lettered[0] and options[0].lower().startswith("both "):
        return [()]  # A key that was copied without its options.
    every = tuple(place for place, named in enumerate(found) if named is None and not general[place])
    return [
        every if _ALL.fullmatch(option) else () if _NONE.fullmatch(option) else named
        for option, named in zip(options, found, strict=True)
    ]


def _lettered(option: str) -> Places:
    letters = re.findall(r"\b[A-J]\b", option.upper()) if _SOME.fullmatch(option) else []
    return tuple(ord(letter) - ord("A") for letter in letters)
