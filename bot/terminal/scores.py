"""Prints what `examcheck evaluate` found."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

import click

from bot.sheets.reports.records import of_result
from bot.terminal.output import echo, emit
from engine.errors import StatementError
from engine.judges.datasets import Dataset
from engine.judges.evaluation import REFUSED, Evaluation, evaluate
from engine.verdict import Label, Verdict

Verdicts = Sequence[Verdict | StatementError]

_THREE_WAY = {Label.SUPPORTED: "E", Label.REFUTED: "C", Label.NOT_ENOUGH_EVIDENCE: "U"}


def print_scores(dataset: Dataset, verdicts: Verdicts, as_json: bool) -> None:
    said = [each if isinstance(each, Verdict) else None for each in verdicts]
    results = [
        (instance.label, each)
        for instance, each in zip(dataset.instances, said, strict=True)
        if instance.label
    ]
    scores = evaluate(results, two_label=dataset.two_label)
    if as_json:
        emit(asdict(scores))
    else:
        echo("\n".join([*_summary(scores), "", *_by_label(scores), "", *_confusion(scores)]))


def print_predictions(dataset: Dataset, verdicts: Verdicts, as_json: bool) -> None:
    """As a RITE run: id, label and confidence. Only Chinese fact validation has three labels."""
    for instance, verdict in zip(dataset.instances, verdicts, strict=True):
        if isinstance(verdict, StatementError):
            if as_json:
                emit({"statement": instance.statement, "error": str(verdict), "id": instance.id})
        elif as_json:
            emit({**of_result(verdict, None), "id": instance.id})
        else:
            three_way = verdict.language == "zh" and instance.text is None
            label = (
                _THREE_WAY[verdict.label] if three_way else "Y" if verdict.label is Label.SUPPORTED else "N"
            )
            echo(f"{instance.id} {label} {verdict.confidence:.4f}")
    click.get_current_context().exit(int(any(isinstance(each, StatementError) for each in verdicts)))


def _summary(scores: Evaluation) -> list[str]:
    return _table(
        [
            ("Statements", f"{scores.count:,}"),
            ("Accuracy", f"{scores.accuracy:.1%}"),
            ("Macro-F1", f"{scores.macro_f1:.1%}"),
            ("Answered rightly", f"{scores.right:.1%}"),
            ("Answered wrongly", f"{scores.wrong:.1%}"),
            ("Not answered", f"{scores.unanswered:.1%}"),
            ("Calibration error", f"{scores.reliability_all.error:.3f}"),
        ]
    )


def _by_label(scores: Evaluation) -> list[str]:
    rows = (
        (name, f"{each.precision:.1%}", f"{each.recall:.1%}", f"{each.f1:.1%}", f"{each.count:,}")
        for name, each in scores.labels.items()
    )
    return _table([("Label", "Precision", "Recall", "F1", "Count"), *rows])


def _confusion(scores: Evaluation) -> list[str]:
    said = [*scores.confusion, *([REFUSED] if scores.refused else [])]
    rows = ((truth, *(f"{row[name]:,}" for name in said)) for truth, row in scores.confusion.items())
    return ["Confusion matrix", *_table([("Label \\ verdict", *said), *rows])]


def _table(rows: Iterable[Sequence[str]]) -> list[str]:
    rows = list(rows)
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], others)]) for row in rows]
