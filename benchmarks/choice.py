"""Scores multiple choice or, with --fit, fits the comparison of options that ships in data/."""

import asyncio
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.fitting import conditional, save
from benchmarks.sets import arguments, each_row, rows_of
from engine import Checker
from engine.judges.choice import signals
from engine.question import Question
from engine.questions import choice, codes
from engine.verdict import Features

FITTED_ON = {"textbook-choice-train": 4, "choice-train": 16}
"""One question in so many, which is enough for four weights."""


async def score(data: Path, name: str, every: int) -> None:
    rows = rows_of(data, name)[::every]
    answers = await each_row(
        data, name, rows, lambda checker, row: checker.choose(row["question"], row["options"])
    )
    right = np.array(
        [bool(each) and each.answer == row["answer"] for each, row in zip(answers, rows, strict=True)]
    )
    sure = np.array([bool(each) and each.sure for each in answers])
    print(
        f"{name}, {len(rows)} questions: {right.mean():.1%} right; "
        f"{sure.mean():.1%} sure, and {right[sure].sum()} of those {sure.sum()} right"
    )


async def measured(checker: Checker, row: dict) -> tuple[list[Features], int] | None:
    """Each option's signals, negated if it asks for the exception, and which option is right."""
    question = Question(row["question"], tuple(row["options"]))
    options, statements = choice.read(question, codes.language_of(question, None, None))
    if row["answer"] not in statements:
        return None
    stated = list(statements.values())
    found = await checker.retriever.find_for_options(replace(stated[0], text=question.text), stated, "svm")
    findings = await checker.executor.examine(found.notes or found.encyclopedia)
    sign = -1 if options.exception else 1
    table = [{name: sign * value for name, value in signals(each.features).items()} for each in findings]
    return table, list(statements).index(row["answer"])


async def fit(data: Path) -> None:
    questions = [
        question
        for name, every in FITTED_ON.items()
        for question in await each_row(data, name, rows_of(data, name)[::every], measured)
        if question
    ]
    save("choice", conditional(questions))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--sets", nargs="+", default=["textbook-choice-dev", "choice-dev"])
    parser.add_argument("--every", type=int, default=1, help="score one question in so many")
    given = parser.parse_args()
    if given.fit:
        asyncio.run(fit(given.data))
    else:
        for each in given.sets:
            asyncio.run(score(given.data, each, given.every))
