"""Bounds, periods and estimates, such as "after 1800" and "about 70%", which the models compare badly.

The evidence's value is put in the statement's place. If the model then finds the statement entailed, the two
values fill the same role, and arithmetic can compare them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.languages import Language
from engine.languages.parse import Parse
from engine.languages.quantity import Quantity, agrees
from engine.models.neural import UNSHOWN, Reading
from engine.retrieval.passages import Passage

Reader = Callable[[Sequence[Passage], str], Reading]
ENTAILED = 0.8
_CONTEXT = 40
"""Characters on each side of a value that say what it is a value of."""


@dataclass(frozen=True)
class Substitution:
    statement: str
    """With the passage's words, `right`, in the place of the statement's own, `wrong`."""
    wrong: str
    right: str
    passage: Passage
    conflicts: bool = True


def read(
    statement: Parse, passages: Sequence[Passage], language: Language, reader: Reader
) -> tuple[Reading, Substitution | None]:
    """The reading of the statement and, if it rests on arithmetic, the value that was put in."""
    if (computed := _likeliest(statement, passages, language)) is None:
        return reader(passages, statement.text), None
    # With other articles beside it, the model would join one's value to another's event.
    own = [each for each in passages if each.article is computed.passage.article]
    if (reading := reader(own, computed.statement)).entailment >= ENTAILED:
        return reading.opposite() if computed.conflicts else reading, computed
    reading = reader(passages, statement.text)
    # "Before 1914" is shown by a date in its place, or not at all.
    bounded = any(math.isinf(each.high - each.low) for each in language.quantities(computed.wrong))
    return UNSHOWN if bounded and reading.entailment > reading.contradiction else reading, None


def substitutions(
    statement: str, claimed: Quantity, passages: Sequence[Passage], language: Language
) -> list[Substitution]:
    """Values that prove or rule out `claimed`, the likeliest to fill its role first."""
    near = _around(statement, claimed, language)
    likeness = {}
    for place, passage in enumerate(passages):
        text = language.normalize(passage.text)
        for found in language.quantities(text):
            if (agreed := agrees(claimed, found)) is not None:
                new = language.substitute(statement, claimed, found)
                substitution = Substitution(new, claimed.text, found.text, passage, not agreed)
                likeness[substitution] = len(near & _around(text, found, language)) + agreed - place / 2
    return sorted(likeness, key=lambda each: -likeness[each])


def _likeliest(statement: Parse, passages: Sequence[Passage], language: Language) -> Substitution | None:
    if statement.negations:
        # "Did not begin in 1900" holds of nearly any year, so it shows nothing about "after 1800".
        return None
    evidence = language.fold(" ".join(passage.text for passage in passages))
    for claimed in language.quantities(statement.text):
        if language.fold(claimed.text) in evidence:
            continue
        found = substitutions(statement.text, claimed, passages, language)
        # Another exact year or count may be of a second occasion, and a small count may be of a part.
        if claimed.exact or (claimed.high == math.inf and not all(each.conflicts for each in found)):
            found = [each for each in found if not each.conflicts]
        if found:
            return found[0]
    return None


def _around(text: str, value: Quantity, language: Language) -> set[str]:
    context = f"{text[max(0, value.start - _CONTEXT) : value.start]} {text[value.end : value.end + _CONTEXT]}"
    return set(language.terms(context))
