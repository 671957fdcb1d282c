"""What the entailment models make of a statement and its passages.

The quick model reads the best passages one by one. Unless one of them plainly settles the matter, the
careful model then reads them all together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from engine.evidence.names import Topic, coverage
from engine.evidence.passages import Passage, terms_in
from engine.evidence.premise import premise
from engine.features import repair
from engine.features.nak import tense
from engine.features.repair import Repair
from engine.languages import Language
from engine.languages.parse import Parse
from engine.models.neural import Networks, Reading
from engine.verdict import Features

SURE = 0.99
SURE_OF_SAME_WORDS = 0.95
"""Enough where the passage has every word of the statement, so that no claim can have been overlooked."""
LEANING = 0.3
FIRM = 0.9


@dataclass(frozen=True)
class Entailment:
    alone: dict[Passage, Reading]
    """The quick model's readings."""
    together: Reading | None
    """The careful model's, if it was needed."""
    deciding: Passage
    computed: bool
    """A number or date was settled by arithmetic."""
    repair: Repair | None
    """What the deciding passage says in place of the statement's words."""

    @property
    def final(self) -> Reading:
        return self.together or self.alone[self.deciding]

    @property
    def deciding_suffices(self) -> bool:
        """Whether it shows by itself what all the passages show together."""
        alone = self.alone[self.deciding]
        if self.together is None or self.repair:
            return True
        # Without a correction, the quick model's "contradiction" is too often mere difference to stand alone.
        return self.together.entailment >= FIRM and alone.entailment >= FIRM

    def features(self) -> dict[str, float]:
        values = {
            "entailed": self.final.entailment,
            "contradicted": self.final.contradiction,
            "deciding_entails": self.alone[self.deciding].entailment,
            "deciding_contradicts": self.alone[self.deciding].contradiction,
            "any_entails": max(each.entailment for each in self.alone.values()),
            "any_contradicts": max(each.contradiction for each in self.alone.values()),
            "all_contradict": min(each.contradiction for each in self.alone.values()),
            "careful": self.together is not None,
        }
        return {f"entailment.{name}": float(value) for name, value in values.items()}


@dataclass(frozen=True)
class Reader:
    statement: Parse
    topic: Topic
    language: Language
    networks: Networks

    def read(self, passages: Sequence[Passage], *, promising: bool) -> Entailment:
        """The careful model is not troubled with passages that are not `promising`."""
        hypothesis, sums = repair.reckoned(self.statement, passages, self.language, self._entails)
        conflict = next((each for each in sums if each.conflicts), None)
        first = [conflict.passage] if conflict else [each.passage for each in sums]

        def reading(model: int, shown: Sequence[Passage]) -> Reading:
            raw = self._ask(model, shown, hypothesis)
            # Whatever shows the other value to be right shows the claimed one to be wrong.
            return Reading(0.0, 1 - raw.entailment, raw.entailment) if conflict else raw

        alone: dict[Passage, Reading] = {}
        for passage in list(dict.fromkeys([*first, *passages]))[: 3 if promising else 1]:
            alone[passage] = reading(0, [passage])
            if not conflict and self._proves(passage, alone[passage]):
                return Entailment(alone, None, passage, bool(sums), None)

        def against(together: Reading | None, *, mend: bool) -> Entailment:
            mended = conflict or (self._corrected(alone) if mend else None)
            deciding = mended.passage if mended else _most_against(alone)
            return Entailment(alone, together, deciding, bool(sums), mended)

        quick = against(None, mend=max(each.contradiction for each in alone.values()) >= SURE)
        if not promising or self._refutes(quick, passages):
            return quick

        together = reading(-1, passages)
        if together.contradiction < max(together.entailment, LEANING):
            return Entailment(alone, together, _most_for(alone), bool(sums), None)
        if not conflict and quick.final.contradiction < LEANING:
            # What conflicts is further down.
            alone |= {passage: reading(0, [passage]) for passage in passages if passage not in alone}
        return against(together, mend=True)

    def compare(self, passages: Sequence[Passage]) -> Entailment:
        """For one of a question's options. The careful model reads each, so that they are on one scale."""
        alone = {each: self._ask(0, [each], self.statement.text) for each in passages[:2]}
        # In order of rank, and not of the article, which suits so short a premise.
        shown = " ".join(premise([each], self.language) for each in passages)
        together = self._read(-1, shown, self.statement.text)
        against = together.contradiction > together.entailment
        deciding = _most_against(alone) if against else _most_for(alone)
        return Entailment(alone, together, deciding, computed=False, repair=None)

    def _proves(self, passage: Passage, reading: Reading) -> bool:
        found = terms_in([passage], self.language)
        enough = SURE_OF_SAME_WORDS if found.issuperset(self.topic.terms) else SURE
        if reading.entailment < enough or any(coverage(name, found) < 0.5 for name in self.topic.names):
            return False
        # What was once so ("it became the capital") does not show, by itself, what is so now.
        return tense(self.language.parse([passage.text])[0], self.statement) > 0 or passage.in_lead

    def _refutes(self, against: Entailment, passages: Sequence[Passage]) -> bool:
        """Another value was found, and no passage speaks for the claimed one or so much as holds it."""
        if against.repair is None or against.final.contradiction < SURE:
            return False
        claimed = self.language.terms(against.repair.wrong)
        supported = any(each.entailment >= LEANING for each in against.alone.values())
        return not supported and not terms_in(passages, self.language).issuperset(claimed)

    def confirms(self, mended: Repair) -> bool:
        """A student will learn the correction, so the careful model must agree with it too."""
        return self._ask(-1, [mended.passage], mended.statement).entailment >= repair.ENTAILED

    def _corrected(self, alone: dict[Passage, Reading]) -> Repair | None:
        def first(least: float) -> Repair | None:
            conflicting = [passage for passage, reading in alone.items() if reading.contradiction >= least]
            repairs = (
                each
                # Sentences first: a row has no context, and a "Landing date" may be of another landing.
                for passage in sorted(conflicting, key=lambda passage: passage.is_row)
                for each in islice(repair.corrected(self.statement, passage, self.language), 2)
            )
            return repair.first_entailed(repairs, self._entails)

        found = first(LEANING)
        return (first(FIRM) or found) if found and alone[found.passage].contradiction < FIRM else found

    def reconsidered(
        self, read: Entailment, rival: Passage | None, value: str
    ) -> tuple[Entailment, Features]:
        """What `rival` says of the statement, as it is and with another value in this one's place."""
        claimed, other = Reading(0.5, 0, 0.5), 0.5
        if rival:
            claimed = read.alone.get(rival) or self._ask(0, [rival], self.statement.text)
            repairs = repair.corrected(self.statement, rival, self.language)
            swaps = islice((each for each in repairs if each.wrong in value or value in each.wrong), 2)
            entailed = {each: self._entails(rival, each.statement) for each in swaps}
            other = max(entailed.values(), default=0.0)
            if not read.repair and other >= max(repair.ENTAILED, claimed.entailment):
                swap = max(entailed, key=entailed.__getitem__)
                read = replace(read, alone=read.alone | {rival: claimed}, deciding=rival, repair=swap)
        return read, {
            "entailment.rival_entails": claimed.entailment,
            "entailment.rival_contradicts": claimed.contradiction,
            "entailment.rival_entails_other": other,
        }

    def _entails(self, passage: Passage, hypothesis: str) -> float:
        return self._ask(0, [passage], hypothesis).entailment

    def _ask(self, model: int, passages: Sequence[Passage], hypothesis: str) -> Reading:
        return self._read(model, premise(passages, self.language, self.topic.terms), hypothesis)

    def _read(self, model: int, text: str, hypothesis: str) -> Reading:
        pair = map(self.language.for_models, (text, self.language.gloss(hypothesis)))
        return self.networks.read(self.language.readers[model], *pair)


def _most_for(alone: dict[Passage, Reading]) -> Passage:
    return max(alone, key=lambda each: round(alone[each].entailment, 1))


def _most_against(alone: dict[Passage, Reading]) -> Passage:
    """The quick model finds a conflict in much that is only unrelated, so the lead is preferred."""
    return max(alone, key=lambda each: round(alone[each].contradiction, 1) + each.in_lead / 20)
