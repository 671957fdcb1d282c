"""Picks the answer to a multiple-choice question from the verdicts on its options."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from engine.judges.judge import log_odds
from engine.question import Options
from engine.verdict import Features, Label, Verdict

WEIGHTS = {
    "entailment.entailed": 0.5,
    "entailment.contradicted": -0.1,
    "evidence.relevance": 0.2,
    "agreement.words_deciding": 1.0,
    "nak.token_overlap": 0.5,
    "mig.word_overlap": 0.5,
}
"""A conditional logit, which `python -m benchmarks.choice --fit` fits. Probabilities enter as log odds."""
NOTHING_FOUND = -4.0
SURE = 0.8


@dataclass(frozen=True)
class Choice:
    option: int
    confidence: float
    sure: bool


def signals(features: Features) -> list[float]:
    return [
        log_odds(features[name])
        if name.startswith("entailment.") and name in features
        else features.get(name, 0)
        for name in WEIGHTS
    ]


def merit(features: Features) -> float:
    if not features:
        return NOTHING_FOUND
    return sum(weight * value for weight, value in zip(WEIGHTS.values(), signals(features), strict=True))


def pick(options: Options, verdicts: Mapping[int, Verdict]) -> Choice:
    """`verdicts` are by option, for those that do not speak of the others."""
    # The options that answer the question as it is put: for "which is NOT", those shown to be false.
    right, wrong = (Label.REFUTED, Label.SUPPORTED) if options.exception else (Label.SUPPORTED, Label.REFUTED)
    shown = {place for place, verdict in verdicts.items() if verdict.label is right}
    ruled_out = {place for place, verdict in verdicts.items() if verdict.label is wrong}
    if combined := _combination(options, verdicts, shown, ruled_out):
        return combined
    odds = {
        place: math.exp(merit(each.features) * (-1 if options.exception else 1))
        for place, each in verdicts.items()
    }
    best = max(odds, key=odds.__getitem__)
    confidence = odds[best] / sum(odds.values())
    others = verdicts.keys() - {best}
    # "All of the above" stays possible until another option is ruled out.
    contested = any(named and best in named and ruled_out.isdisjoint(named) for named in options.combinations)
    settled = shown == {best} or (options.exception and ruled_out == others)
    if contested or not settled:
        return Choice(best, min(confidence, 0.5) if contested else confidence, sure=False)
    return Choice(best, confidence, sure=confidence >= SURE)


def _combination(
    options: Options, verdicts: Mapping[int, Verdict], shown: set[int], ruled_out: set[int]
) -> Choice | None:
    """The option such as "both A and B" or "none of the above" that fits the verdicts best, if any does."""
    fitting = [
        (place, set(named))
        for place, named in enumerate(options.combinations)
        if named is not None
        and ruled_out.isdisjoint(named)
        and shown <= set(named)
        and (len(shown) > 1 if named else ruled_out == verdicts.keys())
    ]
    if not fitting:
        return None
    place, named = min(fitting, key=lambda each: len(each[1]))
    confidence = min(verdicts[each].confidence for each in shown or ruled_out)
    # A question's other options are false in many ways, but seldom all provably so.
    sure = bool(named) and shown == named and shown | ruled_out == verdicts.keys() and confidence >= SURE
    return Choice(place, confidence if sure else min(confidence, 0.7), sure)
