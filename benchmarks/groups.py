"""What each group of features adds: judges are refitted without it, and scored on the dev sets."""

import asyncio
from dataclasses import replace
from pathlib import Path

from benchmarks.sets import arguments, checker_for, rows_of
from engine import Label
from engine.errors import StatementError
from engine.features.nak import ALIGNMENT, SEMANTIC
from engine.job import weakest
from engine.judges.evaluation import evaluate
from engine.judges.nak import NakJudge
from engine.judges.shipped import data_folder, shipped_rows
from engine.judges.svm import SvmJudge
from engine.judges.training import examples, lessons, three_way
from engine.statement import read_statement

NAK_RUNS = {"alignment": ALIGNMENT, "semantic": SEMANTIC, "all": ALIGNMENT + SEMANTIC}
SVM_RUNS = {
    "all": (),
    "without NAK": ("nak.",),
    "without MIG": ("mig.",),
    "without agreement": ("agreement.",),
    "entailment alone": ("nak.", "mig.", "agreement.", "evidence."),
    "without entailment": ("entailment.",),
}
SETS = ("fm2-dev", "quiz-dev", "fever-dev")


async def measured(data: Path, name: str, judge: str) -> list[tuple[Label, dict]]:
    """A compound statement counts as its weakest clause."""
    rows = []
    async with checker_for(data, name) as checker:
        for row in rows_of(data, name):
            try:
                found = await checker.inquiry.investigate(read_statement(row["statement"]), judge)
                rows.append((Label(row["label"]), weakest(found.findings).features))
            except StatementError:
                rows.append((Label(row["label"]), {}))
    return rows


def scored(judge, rows):
    return evaluate((label, judge.decide(features)) for label, features in rows)


def shares(score) -> str:
    return f"{score.right:.1%}, {score.wrong:.1%}"


def main() -> None:
    data = arguments(__doc__).parse_args().data
    training = lessons([row for row in shipped_rows(data_folder(), "en") if not row.kept_out])

    fever = asyncio.run(measured(data, "fever-dev", "nak"))
    print("| nak on fever-dev | Accuracy | Macro-F1 |\n| --- | --- | --- |")
    for run, names in NAK_RUNS.items():
        score = scored(NakJudge.fit(examples(three_way(training), "nak"), names), fever)
        print(f"| {run} | {score.accuracy:.1%} | {score.macro_f1:.1%} |")

    sets = [asyncio.run(measured(data, name, "svm")) for name in SETS]
    print("\n| svm | fm2 right, wrong | quiz right, wrong | fever accuracy |\n| --- | --- | --- | --- |")
    for run, dropped in SVM_RUNS.items():
        kept = [
            replace(
                each, features={name: x for name, x in each.features.items() if not name.startswith(dropped)}
            )
            for each in examples(training, "svm")
        ]
        judge = SvmJudge.fit(kept)
        fm2, quiz, fever = (scored(judge, rows) for rows in sets)
        print(f"| {run} | {shares(fm2)} | {shares(quiz)} | {fever.accuracy:.1%} |")


if __name__ == "__main__":
    main()
