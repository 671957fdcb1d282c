"""Fitting one language's three judges."""

from collections import Counter
from collections.abc import Sequence

from engine.errors import FileError
from engine.judges.calibration import FOLDS
from engine.judges.judge import Example
from engine.judges.judge_file import Judges
from engine.judges.lwf import LwfJudge
from engine.judges.nak import NakJudge
from engine.judges.rows import TrainingRow
from engine.judges.svm import SvmJudge, teachable
from engine.verdict import JudgeName, Label


def fit(rows: Sequence[TrainingRow]) -> Judges:
    """The same rows, in any order, give the same judges."""
    kinds = sorted({f"{row.language} ({row.provenance})" for row in rows})
    if len(kinds) > 1:
        raise FileError(
            "Judges are trained for one language and set of features at a time, but these rows mix {kinds}.",
            kinds=", ".join(kinds),
        )
    rows = teachable_rows(rows)
    svm, nak, lwf = examples(rows, "svm"), examples(three_way(rows), "nak"), examples(rows, "lwf")
    return Judges(
        language=rows[0].language,
        provenance=rows[0].provenance,
        svm=SvmJudge.fit(svm, rows[0].language).model_copy(update=_when_empty(rows, "svm")),
        nak=NakJudge.fit(nak).model_copy(update=_when_empty(rows, "nak")),
        lwf=LwfJudge.fit(lwf).model_copy(update=_when_empty(rows, "lwf")),
    )


def teachable_rows(rows: Sequence[TrainingRow]) -> list[TrainingRow]:
    """A set of two labels gives the truth even where nothing shows it, which would teach guessing."""
    with_unproven = {row.group for row in rows if row.label is Label.NOT_ENOUGH_EVIDENCE}
    return [row for row in rows if row.group in with_unproven or teachable(row)]


def three_way(rows: Sequence[TrainingRow]) -> list[TrainingRow]:
    """NAK's classifier does best on sets with all three labels, so it learns from those, if there are any.

    Rows of no set, such as settled ones, always count.
    """
    labels = Counter(group for group, _ in {(row.group, row.label) for row in rows})
    whole = {group for group, count in labels.items() if group and count == len(Label)}
    return [row for row in rows if not whole or not row.group or row.group in whole]


def examples(rows: Sequence[TrainingRow], judge: JudgeName) -> list[Example]:
    """Without the rows for which this judge found no evidence: its answer to those is fixed."""
    measured = sorted(
        (row for row in rows if row.features.get(judge)),
        key=lambda row: (row.identity, row.label, row.group, sorted(row.features[judge].items())),
    )
    found = [Example(row.features[judge], row.label, key=row.identity) for row in measured]
    statements = Counter(label for label, _ in {(example.label, example.key) for example in found})
    if len(statements) < 2 or min(statements.values()) < FOLDS:
        raise FileError(
            "Training needs two labels or more, each on at least {least} statements that have evidence. "
            "For the {judge} judge there are: {counts}.",
            least=FOLDS,
            judge=judge,
            counts=", ".join(f"{count} {label}" for label, count in sorted(statements.items())) or "0",
        )
    return found


def _when_empty(rows: Sequence[TrainingRow], judge: JudgeName) -> dict[str, float]:
    """Counts one right answer more than there were, so that with no such rows the judge is sure."""
    measured = {row.group for row in rows if row.features.get(judge)}
    labels = [row.label for row in rows if row.group in measured and not row.features.get(judge)]
    return {"empty_confidence": (labels.count(Label.NOT_ENOUGH_EVIDENCE) + 1) / (len(labels) + 1)}
