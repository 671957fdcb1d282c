"""How good a judge's verdicts are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from engine.judges.judge import Decision, Judge
from engine.judges.rows import TrainingRow
from engine.verdict import JudgeName, Label, Verdict

BINS = 10
REFUSED = "refused"
Prediction = tuple[Label, Decision | Verdict | None]
"""The right label and what was said: None, where the statement was refused or the check failed."""


@dataclass(frozen=True)
class LabelScore:
    precision: float
    recall: float
    f1: float
    count: int
    """How many statements truly have the label."""


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    count: int
    confidence: float
    accuracy: float


@dataclass(frozen=True)
class Reliability:
    error: float
    """Expected calibration error: the mean gap between a verdict's bin's confidence and its accuracy."""
    bins: tuple[Bin, ...]
    """Those that are not empty."""


@dataclass(frozen=True)
class Evaluation:
    count: int
    accuracy: float
    macro_f1: float
    """Over the labels that the statements truly have."""
    labels: dict[str, LabelScore]
    confusion: dict[str, dict[str, int]]
    """The right label, then what was said, which may be `REFUSED`."""
    right: float
    """The share of all statements that were answered True or False, rightly."""
    wrong: float
    unanswered: float
    """Not enough evidence, or refused."""
    refused: int
    reliability_shown: Reliability
    """Of the True and False verdicts."""
    reliability_all: Reliability


def evaluate(results: Iterable[Prediction], *, two_label: bool = False) -> Evaluation:
    """`two_label` scores Y (supported) against N (any other verdict), as RITE does."""
    names = {each: ("Y" if each is Label.SUPPORTED else "N") if two_label else each.value for each in Label}
    confusion = {truth: dict.fromkeys([*names.values(), REFUSED], 0) for truth in names.values()}
    verdicts, shown = [], []
    count = 0
    for truth, said in results:
        count += 1
        confusion[names[truth]][names[said.label] if said else REFUSED] += 1
        if said:
            verdicts.append((said.confidence, names[said.label] == names[truth]))
            if said.label != Label.NOT_ENOUGH_EVIDENCE:
                shown.append(verdicts[-1])
    labels = {name: _score(confusion, name) for name in confusion}
    present = [score.f1 for score in labels.values() if score.count]
    right = sum(correct for _, correct in shown)
    return Evaluation(
        count=count,
        accuracy=_share(sum(confusion[name][name] for name in confusion), count),
        macro_f1=_share(sum(present), len(present)),
        labels=labels,
        confusion=confusion,
        right=_share(right, count),
        wrong=_share(len(shown) - right, count),
        unanswered=_share(count - len(shown), count),
        refused=count - len(verdicts),
        reliability_shown=reliability(shown),
        reliability_all=reliability(verdicts),
    )


def evaluate_rows(judge: Judge, name: JudgeName, rows: Iterable[TrainingRow]) -> Evaluation:
    return evaluate((row.label, judge.decide(row.features.get(name, {}))) for row in rows)


def reliability(verdicts: Sequence[tuple[float, bool]]) -> Reliability:
    """From each verdict's confidence, and whether it was right."""
    binned = defaultdict(list)
    for confidence, correct in verdicts:
        binned[min(int(confidence * BINS), BINS - 1)].append((confidence, correct))
    bins = tuple(
        Bin(number / BINS, (number + 1) / BINS, len(members), *map(fmean, zip(*members, strict=True)))
        for number, members in sorted(binned.items())
    )
    gaps = sum(each.count * abs(each.confidence - each.accuracy) for each in bins)
    return Reliability(_share(gaps, len(verdicts)), bins)


def _score(confusion: dict[str, dict[str, int]], name: str) -> LabelScore:
    hits = confusion[name][name]
    true = sum(confusion[name].values())
    said = sum(row[name] for row in confusion.values())
    return LabelScore(_share(hits, said), _share(hits, true), _share(2 * hits, said + true), true)


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
