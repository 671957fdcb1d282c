"""Questions built from statements: each part is judged, and the answer is worked out from the parts."""

import asyncio
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, permutations
from statistics import fmean

from engine.errors import StatementError
from engine.judges.choice import SURE
from engine.languages import Language
from engine.questions import dating
from engine.questions.checks import Checks, Resolved, as_written
from engine.questions.codes import LINK, Composite, Fact, Places, World, chosen, in_order, matched
from engine.retrieval.names import coverage
from engine.statement import verbatim
from engine.verdict import Answer, Component, Form, Label, Verdict

MOST_IF_UNSURE = 0.7
_PAIR = re.compile(r"\s[-–—]\s|\s?[:：→―]\s?|—+")
_SHARED = 0.6
"""A sentence that links an assertion to its reason has this share of the words of each."""


@dataclass(frozen=True)
class Belief:
    probability: float = 0.5
    shown: bool | None = None

    @classmethod
    def of(cls, verdict: Verdict, *, denied: bool = False) -> "Belief":
        """Without a verdict, the entailment reading still tips a guess."""
        if verdict.label is Label.NOT_ENOUGH_EVIDENCE:
            entailed, contradicted = (
                verdict.features.get(f"entailment.{n}", 0) for n in ("entailed", "contradicted")
            )
            return cls(0.5 + 0.2 * (entailed - contradicted) * (-1 if denied else 1))
        return cls.shown_as((verdict.label is Label.SUPPORTED) != denied, verdict.confidence)

    @classmethod
    def shown_as(cls, truth: bool, confidence: float) -> "Belief":
        """Half of the doubt counts: a verdict that goes beyond its evidence may still be the truth."""
        doubt = max(0.01, (1 - confidence) / 2)
        return cls(1 - doubt if truth else doubt, truth)


@dataclass
class Judged:
    beliefs: dict[Fact, Belief] = field(default_factory=dict)
    parts: dict[Fact, Component] = field(default_factory=dict)


async def answer(asked: Composite, checks: Checks) -> Answer:
    judge = {Form.SEVERAL: _statements, Form.ORDER: _events, Form.MATCHING: _pairs}[asked.task]
    judged = await judge(asked, checks)
    candidates: dict[Places, Sequence[World]] = {(place,): each for place, each in enumerate(asked.codes)}
    candidates = candidates or {places: [world] for places, world in _arrangements(asked, judged.beliefs)}
    best, confidence, sure = settle(candidates, judged.beliefs)
    world = next(iter(candidates[best]), {})
    shown = [fact for fact in judged.parts if asked.task is not Form.MATCHING or world[fact]]
    parts = tuple(judged.parts[fact] for fact in shown)
    decided = [part.verdict for part in parts if part.verdict.label is not Label.NOT_ENOUGH_EVIDENCE]
    return Answer(
        question=asked.question.text,
        options=asked.question.options,
        answer=best[0],
        sure=sure,
        confidence=confidence,
        evidence=tuple(dict.fromkeys(each for verdict in decided for each in verdict.evidence[:1])),
        **checks.stamp(),
        outage=any(part.verdict.outage for part in judged.parts.values()),
        parts=parts,
        link_unshown=not sure and LINK in judged.beliefs and judged.beliefs[LINK].shown is None,
        form=Form.ONE if asked.codes else asked.task,
        answers=() if asked.codes else best,
        items=() if asked.codes or not asked.column else tuple(entry.text for entry in asked.entries),
    )


def settle(
    candidates: Mapping[Places, Sequence[World]], beliefs: Mapping[Fact, Belief]
) -> tuple[Places, float, bool]:
    """The likeliest, if each is equally likely beforehand. It is sure only if no other fits the verdicts."""

    def likelihood(world: World) -> float:
        believed = ((beliefs.get(fact, Belief()).probability, truth) for fact, truth in world.items())
        return math.prod(2 * (p if truth else 1 - p) for p, truth in believed)

    def fits(world: World) -> bool:
        return all(beliefs.get(fact, Belief()).shown in (None, truth) for fact, truth in world.items())

    odds = {
        places: fmean(map(likelihood, worlds or [{}])) * bool(worlds) for places, worlds in candidates.items()
    }
    best = max(odds, key=odds.__getitem__)
    confidence = odds[best] / (sum(odds.values()) or 1)
    fitting = [places for places, worlds in candidates.items() if any(map(fits, worlds))]
    sure = fitting == [best] and confidence >= SURE
    return best, min(confidence, 0.99 if sure else MOST_IF_UNSURE), sure


def _arrangements(asked: Composite, beliefs: Mapping[Fact, Belief]) -> Iterator[tuple[Places, World]]:
    """Every choice of options; of orders and matchings, the likeliest and those one exchange away."""
    size, width = len(asked.entries), len(asked.column)
    if asked.task is Form.SEVERAL:
        for count in [asked.count] if asked.count else range(1, size + 1):
            yield from ((places, chosen(places, size)) for places in combinations(range(size), count))
        return

    def probability(row: int, column: int) -> float:
        return beliefs.get((row, column), Belief()).probability

    if asked.task is Form.ORDER:
        lead = [
            sum(probability(i, j) - 0.5 - (probability(j, i) - 0.5) for j in range(size) if j != i)
            for i in range(size)
        ]
        best = sorted(range(size), key=lambda place: -lead[place])
    else:
        from scipy.optimize import linear_sum_assignment

        table = [[probability(row, column) for column in range(width)] for row in range(size)]
        best = linear_sum_assignment(table, maximize=True)[1].tolist()
        best += [column for column in range(width) if column not in best]
    for one, other in [(0, 0), *combinations(range(len(best)), 2)]:
        exchanged = {one: best[other], other: best[one]}
        places = tuple(exchanged.get(at, place) for at, place in enumerate(best))[:size]
        yield places, matched(places, width) if width else in_order(places)


async def _statements(asked: Composite, checks: Checks) -> Judged:
    language, judged = checks.language, Judged()
    statements, denied = await asyncio.to_thread(_stated, asked, language)
    linked = any(LINK in world for worlds in asked.codes for world in worlds)
    context = [[Resolved(asked.stem)]]
    for place, (entry, statement) in enumerate(zip(asked.entries, statements, strict=True)):
        verdict: Verdict | None = None
        readings = [Resolved(statement)]
        with suppress(StatementError):
            if "? " in statement:  # A question with its answer.
                verdict = await checks.judged(verbatim(statement, language))
            else:
                verdict, readings = await checks.in_context(statement, context)
        verdict = as_written(verdict or checks.undecided(statement), statement)
        context = [*context, readings] if linked or asked.labels else context
        judged.beliefs[place, place] = Belief.of(verdict, denied=denied and not asked.labels)
        judged.parts[place, place] = Component(entry.name, verdict)
    if linked and all(belief.shown for belief in judged.beliefs.values()):
        assertion, reason = (
            part.verdict.read_as or part.verdict.statement for part in list(judged.parts.values())[:2]
        )
        link = await checks.verdict(language.phrasing.because(assertion, reason))
        judged.beliefs[LINK] = Belief(0.6)
        if link.label is Label.SUPPORTED and _links(link, (assertion, reason), checks):
            judged.beliefs[LINK] = Belief.of(link)
            judged.parts[LINK] = Component(" ← ".join(entry.name for entry in asked.entries), link)
    return judged


def _stated(asked: Composite, language: Language) -> tuple[list[str], bool]:
    """Each entry as a statement, and whether the question asks for the false ones."""
    phrasing, stem, texts = language.phrasing, asked.stem, [entry.text for entry in asked.entries]
    denied = bool(phrasing.denying.search(language.for_models(stem)))
    pairs = [_PAIR.split(text, maxsplit=1) for text in texts]
    if phrasing.matching.search(language.for_models(stem)) and all(len(pair) == 2 for pair in pairs):
        return [phrasing.paired(stem, *pair) for pair in pairs], denied
    if not any(map(str.isalpha, stem)):
        return texts, False
    options = language.read_options(stem, texts)
    whole = [
        bool(each.subject and each.predicates) or each.text.endswith("。") for each in language.parse(texts)
    ]
    if fmean(whole) >= 0.5:
        return texts, denied or options.exception
    stated = zip(options.statements, texts, strict=True)
    return [phrasing.singular(each or text, text) for each, text in stated], options.exception


def _links(link: Verdict, halves: Sequence[str], checks: Checks) -> bool:
    """To the model "A because R" follows from A and R, so one sentence must hold both, and a cause."""
    language = checks.language
    return any(
        language.phrasing.cause.search(language.for_models(each.text))
        and all(
            coverage(tuple(language.terms(h)), frozenset(language.terms(each.text))) >= _SHARED
            for h in halves
        )
        for each in link.evidence
    )


async def _events(asked: Composite, checks: Checks) -> Judged:
    """Only time can be put in order: sizes and the steps of a process get no answer."""
    phrasing, stem, judged = checks.language.phrasing, checks.language.for_models(asked.stem), Judged()
    in_time = not stem or phrasing.in_time.search(stem)
    dates: dict[int, dating.Date] = {}
    for place, entry in enumerate(asked.entries):
        date = await dating.date_of(entry.text, checks) if in_time else None
        judged.parts[place, place] = Component(
            entry.name, date.verdict if date else checks.undecided(entry.text)
        )
        dates |= {place: date} if date else {}
    for (i, one), (j, other) in permutations(dates.items(), 2):
        if one.first < other.first and one.last < other.last:
            confidence = min(one.verdict.confidence, other.verdict.confidence)
            shown = (i < j) != bool(phrasing.latest_first.search(stem))
            judged.beliefs[min(i, j), max(i, j)] = Belief.shown_as(shown, confidence)
    return judged


async def _pairs(asked: Composite, checks: Checks) -> Judged:
    """An option that one entry alone has claimed is not tried for the next."""
    judged, taken = Judged(), set[int]()
    offered = {fact for (world,) in asked.codes for fact, truth in world.items() if truth}
    for row, entry in enumerate(asked.entries):
        verdicts = {}
        for column, option in enumerate(asked.column):
            statement = await asyncio.to_thread(
                checks.language.phrasing.paired, asked.stem, entry.text, option.text
            )
            tried = (row, column) in offered if offered else column not in taken
            verdicts[column] = await checks.verdict(statement) if tried else checks.undecided(statement)
            judged.parts[row, column] = Component(f"{entry.name}-{option.name}", verdicts[column])
        claimed = {column for column, verdict in verdicts.items() if verdict.label is Label.SUPPORTED}
        taken |= claimed if len(claimed) == 1 else set()
        for column, verdict in verdicts.items():
            belief = Belief.of(verdict)
            # A pair that is worded awkwardly is often refuted, so only a row's one true pair counts as shown.
            settled = claimed == {column}
            judged.beliefs[row, column] = belief if settled else Belief(0.5 + (belief.probability - 0.5) / 2)
    return judged
