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
    from sklearn.metrics import accuracy_score, confusion_matrix, precision_recall_fscore_support

    if not (results := list(results)):
        return Evaluation(0, 0, 0, {}, {}, 0, 0, 0, 0, reliability([]), reliability([]))
    names = {each: ("Y" if each is Label.SUPPORTED else "N") if two_label else each.value for each in Label}
    classes = list(dict.fromkeys(names.values()))
    columns = [*classes, REFUSED]
    truths = [names[truth] for truth, _ in results]
    predicted = [names[said.label] if said else REFUSED for _, said in results]
    scores = precision_recall_fscore_support(truths, predicted, labels=classes, zero_division=0)
    labels = {
        name: LabelScore(float(precision), float(recall), float(f1), int(count))
        for name, precision, recall, f1, count in zip(classes, *scores, strict=True)
    }
    table = confusion_matrix(truths, predicted, labels=columns)[:-1].tolist()
    verdicts = [(said, names[said.label] == names[truth]) for truth, said in results if said]
    shown = [(said, right) for said, right in verdicts if said.label != Label.NOT_ENOUGH_EVIDENCE]
    count, right = len(results), sum(right for _, right in shown)
    return Evaluation(
        count=count,
        accuracy=float(accuracy_score(truths, predicted)),
        macro_f1=fmean(score.f1 for score in labels.values() if score.count),
        labels=labels,
        confusion={
            name: dict(zip(columns, row, strict=True)) for name, row in zip(classes, table, strict=True)
        },
        right=right / count,
        wrong=(len(shown) - right) / count,
        unanswered=(count - len(shown)) / count,
        refused=count - len(verdicts),
        reliability_shown=reliability([(said.confidence, right) for said, right in shown]),
        reliability_all=reliability([(said.confidence, right) for said, right in verdicts]),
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
    return Reliability(gaps / max(len(verdicts), 1), bins)
