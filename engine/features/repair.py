"""Finds the value in the evidence that answers to one in the statement.

The evidence's value is put in the statement's place. If the model then finds the statement entailed, the two
values fill the same role, and arithmetic can compare them, which the models do badly.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from engine.evidence.names import coverage
from engine.evidence.passages import Passage
from engine.languages import Language
from engine.languages.parse import NOT_NAMES, Entity, Parse
from engine.languages.quantity import Quantity, agrees

Entails = Callable[[Passage, str], float]
MOST_TRIES = 3
ENTAILED = 0.8
_CONTEXT = 40
"""Characters on each side of a value that say what it is a value of."""


@dataclass(frozen=True)
class Repair:
    statement: str
    """With `right` in the place of `wrong`."""
    wrong: str
    right: str
    passage: Passage
    conflicts: bool


def first_entailed(repairs: Iterator[Repair], entails: Entails) -> Repair | None:
    tried = islice(repairs, MOST_TRIES)
    return next((each for each in tried if entails(each.passage, each.statement) >= ENTAILED), None)


def reckoned(
    statement: Parse, passages: Sequence[Passage], language: Language, entails: Entails
) -> tuple[str, list[Repair]]:
    """The statement with the evidence's values for those that take arithmetic, such as "after 1800"."""
    text, sums = statement.text, []
    if statement.negations:
        # "Did not begin in 1900" holds of nearly any year, so it shows nothing about "after 1800".
        return text, []
    evidence = language.fold(" ".join(passage.text for passage in passages))
    # From the last, so that the others stay where they are.
    for claimed in reversed(language.quantities(text)):
        if re.search(rf"(?<![a-z\d]){re.escape(language.fold(claimed.text))}(?![a-z\d])", evidence):
            continue
        repairs = list(computed(text, claimed, passages, language))
        if claimed.exact:
            # Only another way to write it: a different year or count may be of a second occasion.
            repairs = [each for each in repairs if not each.conflicts]
        aligned = first_entailed(iter(repairs), entails)
        # A small count may be of a part ("nine died in the truck"), so it yields to one that is large enough.
        partial = (
            claimed.kind == "count" and claimed.high == math.inf and not all(r.conflicts for r in repairs)
        )
        if aligned and not (aligned.conflicts and partial):
            text = aligned.statement
            sums.append(aligned)
    return text, sums


def computed(
    statement: str, claimed: Quantity, passages: Sequence[Passage], language: Language
) -> Iterator[Repair]:
    """Values that prove or rule out `claimed`, the likeliest to fill its role first."""
    near = _around(statement, claimed, language)
    candidates = []
    for place, passage in enumerate(passages):
        text = language.gloss(passage.text)
        for found in language.quantities(text):
            if (verdict := agrees(claimed, found)) is not None:
                likeness = len(near & _around(text, found, language)) + verdict - place / 2
                repaired = language.substitute(statement, claimed, found)
                candidates.append(
                    (likeness, Repair(repaired, claimed.text, found.text, passage, not verdict))
                )
    return (repair for _, repair in sorted(candidates, key=lambda each: -each[0]))


def corrected(statement: Parse, passage: Passage, language: Language) -> Iterator[Repair]:
    """For each number or name that the sentence lacks, those of the same kind that it has instead."""
    found = language.quantities(language.gloss(passage.text))
    for claimed in language.quantities(statement.text):
        if not any(agrees(claimed, each) for each in found):
            yield from computed(statement.text, claimed, [passage], language)
    in_passage = frozenset((*passage.terms, *language.terms(passage.article.title)))
    (sentence,) = language.parse([passage.text])
    in_statement = frozenset(language.terms(statement.text))
    for wrong in _missing(statement, in_passage, language):
        for right in _missing(sentence, in_statement, language):
            if wrong.tag == right.tag:
                before, after = statement.text[: wrong.start], statement.text[wrong.start + len(wrong.text) :]
                yield Repair(before + right.text + after, wrong.text, right.text, passage, conflicts=True)


def _missing(parse: Parse, other: frozenset[str], language: Language) -> list[Entity]:
    names = (
        each for each in parse.entities if each.tag not in NOT_NAMES and not language.quantities(each.text)
    )
    return [each for each in names if coverage(tuple(language.terms(each.text)), other) < 1]


def _around(text: str, value: Quantity, language: Language) -> set[str]:
    context = f"{text[max(0, value.start - _CONTEXT) : value.start]} {text[value.end : value.end + _CONTEXT]}"
    return set(language.terms(context))
