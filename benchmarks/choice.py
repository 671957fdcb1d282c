"""Scores multiple choice on choice-dev or, with --fit, prints weights for engine/judges/options.py."""

import asyncio
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from tqdm import tqdm

from benchmarks.sets import arguments, checker_for, rows_of
from engine import choosing
from engine.errors import StatementError
from engine.judges.options import WEIGHTS, signals
from engine.question import Question

EVERY = 2
"""One training question in so many is enough for five weights."""


async def score(data: Path) -> None:
    rows, answers = rows_of(data, "choice-dev"), []
    async with checker_for(data, "choice-dev") as checker:
        for row in tqdm(rows, leave=False):
            try:
                answer = await checker.choose(row["question"], row["options"])
                answers.append((answer.answer == row["answer"], answer.sure))
            except StatementError:
                answers.append((False, False))
    sure = [right for right, is_sure in answers if is_sure]
    print(f"{len(rows)} questions: {np.mean([right for right, _ in answers]):.1%} right")
    print(f"{len(sure)} called sure: {np.mean(sure):.1%} of those right")


async def cases(data: Path) -> list[tuple[np.ndarray, int]]:
    """Each option's signals, and which option is right."""
    found = []
    async with checker_for(data, "choice-train") as checker:
        for row in tqdm(rows_of(data, "choice-train")[::EVERY], leave=False):
            asked = choosing.read(Question(row["question"], tuple(row["options"])), None, None)
            if row["answer"] in asked.statements:
                searches = await checker.inquiry.search_together(list(asked.statements.values()), None)
                job = choosing.job_for(asked, "svm", [each.articles for each in searches])
                table = np.array([signals(each.features) for each in await checker.inquiry.examine(job)])
                right = list(asked.statements).index(row["answer"])
                found.append((-table if asked.options.exception else table, right))
    return found


def fit(found: list[tuple[np.ndarray, int]]) -> None:
    def loss(weights: np.ndarray) -> float:
        return (
            sum(logsumexp(table @ weights) - table[right] @ weights for table, right in found)
            + weights @ weights
        )

    weights = minimize(loss, np.zeros(len(WEIGHTS))).x
    print(dict(zip(WEIGHTS, weights.round(2).tolist(), strict=True)))
    print(
        f"{np.mean([(table @ weights).argmax() == right for table, right in found]):.1%} right on these rows"
    )


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--fit", action="store_true")
    given = parser.parse_args()
    fit(asyncio.run(cases(given.data))) if given.fit else asyncio.run(score(given.data))
