"""Picks the answer to a multiple-choice question from the verdicts on its options."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.judges.judge import log_odds
from engine.judges.logistic import shipped, softmax
from engine.question import Options
from engine.verdict import Features, Label, Verdict

SURE = 0.85
AHEAD = 0.6
"""A sure answer needs this much in the comparison, whatever the judge says of it."""
_SIDE = {Label.SUPPORTED: 1, Label.REFUTED: -1, Label.NOT_ENOUGH_EVIDENCE: 0}


@dataclass(frozen=True)
class Choice:
    option: int
    confidence: float
    sure: bool


def signals(features: Features) -> Features:
    """An option with no evidence counts as one with a passage that is irrelevant and says nothing."""
    readings = ("entailment.entailed", "entailment.contradicted")
    return {
        **{name: log_odds(features.get(name, 0.01)) for name in readings},
        "evidence.relevance": features.get("evidence.relevance", -5),
        "agreement.words_together": features.get("agreement.words_together", 0),
    }


def _merit(verdict: Verdict) -> float:
    if verdict.features and "entailment.entailed" not in verdict.features:
        # The papers' judges read no entailment, so their verdicts are all there is to go by.
        return _SIDE[verdict.label] * verdict.confidence
    return shipped("choice").score(signals(verdict.features))


def pick(options: Options, verdicts: Mapping[int, Verdict]) -> Choice:
    """`verdicts` are by option, for those that do not speak of the others."""
    # The options that answer the question as it is put: for "which is NOT", those shown to be false.
    right, wrong = (Label.REFUTED, Label.SUPPORTED) if options.exception else (Label.SUPPORTED, Label.REFUTED)
    shown = {place for place, verdict in verdicts.items() if verdict.label is right}
    ruled_out = {place for place, verdict in verdicts.items() if verdict.label is wrong}
    if combined := _combination(options, verdicts, shown, ruled_out):
        return combined
    merits = [_merit(each) * (-1 if options.exception else 1) for each in verdicts.values()]
    best, confidence = max(zip(verdicts, softmax(merits), strict=True), key=lambda each: each[1])
    others = verdicts.keys() - {best}
    if not others:
        # There is nothing to compare it with, as against "none of the above".
        confidence = verdicts[best].confidence if shown else 0.5
        return Choice(best, confidence, sure=confidence >= SURE)
    # "All of the above" stays possible until another option is ruled out.
    contested = any(named and best in named and ruled_out.isdisjoint(named) for named in options.combinations)
    settled = shown == {best} or (options.exception and ruled_out == others)
    if contested or not settled or confidence < AHEAD:
        return Choice(best, min(confidence, 0.5) if contested else confidence, sure=False)
    # The judge weighs the option's own evidence, and the comparison how far behind the others are.
    judged = min(verdicts[each].confidence for each in shown or others)
    return Choice(best, max(confidence, judged), sure=max(confidence, judged) >= SURE)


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
