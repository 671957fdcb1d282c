"""What each group of features adds: judges are refitted without it, and scored on the dev sets."""

import asyncio
from dataclasses import replace
from pathlib import Path

from benchmarks.sets import arguments, each_row, rows_of
from engine import Checker, Label
from engine.job import weakest
from engine.judges.evaluation import evaluate
from engine.judges.shipped import shipped_rows
from engine.judges.svm import SvmJudge
from engine.judges.training import examples, teachable_rows
from engine.models.cache import data_folder
from engine.statement import read_statement

SVM_RUNS = {
    "all": (),
    "without NAK": ("nak.",),
    "without MIG": ("mig.",),
    "without agreement": ("agreement.",),
    "entailment alone": ("nak.", "mig.", "agreement.", "evidence."),
    "without entailment": ("entailment.",),
}
SETS = ("exam-en-dev", "fm2-dev")


async def measured(data: Path, name: str) -> list[tuple[Label, dict]]:
    """A compound statement counts as its weakest clause."""

    async def measure(checker: Checker, row: dict) -> dict:
        found = await checker.retriever.find(read_statement(row["statement"]), "svm")
        return weakest(await checker.executor.examine(found.encyclopedia)).features

    rows = rows_of(data, name)
    found = await each_row(data, name, rows, measure)
    return [(Label(row["label"]), features or {}) for row, features in zip(rows, found, strict=True)]


def scored(judge, rows):
    return evaluate((label, judge.decide(features)) for label, features in rows)


def shares(score) -> str:
    return f"{score.right:.1%}, {score.wrong:.1%}"


def main() -> None:
    data = arguments(__doc__).parse_args().data
    training = teachable_rows([row for row in shipped_rows(data_folder(), "en") if not row.kept_out])
    sets = [asyncio.run(measured(data, name)) for name in SETS]
    print("| Right, wrong | exam-en-dev | fm2-dev |\n| --- | --- | --- |")
    for run, dropped in SVM_RUNS.items():
        kept = [
            replace(
                each, features={name: x for name, x in each.features.items() if not name.startswith(dropped)}
            )
            for each in examples(training, "svm")
        ]
        judge = SvmJudge.fit(kept)
        print(f"| {run} | {' | '.join(shares(scored(judge, rows)) for rows in sets)} |")


if __name__ == "__main__":
    main()
