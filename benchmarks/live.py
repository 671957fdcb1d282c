"""Scores statements through the live path, on the stand-in of `benchmarks.wiki`, and from the library."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import head, row
from benchmarks.memo import RememberingNetworks
from benchmarks.sets import arguments, checker_for, rows_of
from benchmarks.wiki import settings_for, wikipedia
from engine import Checker, Label
from engine.errors import StatementError
from engine.judges.evaluation import evaluate
from engine.methods import Examiner

TABLES = "tables-"
"""The pages of these sets are on the wiki alone."""


async def score(checker: Checker, name: str, path: str, rows: list[dict], *, show: bool) -> None:
    results = []
    async with checker:
        for each in rows:
            try:
                verdict = await checker.check(each["statement"])
            except StatementError:
                verdict = None
            results.append((Label(each["label"]), verdict))
            if show and (verdict is None or verdict.label != each["label"]):
                print(f"{path}, {verdict.label if verdict else 'refused'}: {each['statement']}")
                for evidence in verdict.evidence if verdict else ():
                    print(f"    {evidence.article}: {evidence.text}")
    scores = evaluate(results)
    row(name, len(rows), path, f"{scores.right:.1%}", f"{scores.wrong:.1%}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sets", nargs="+", default=["tables-dev", "exam-en-dev"])
    parser.add_argument("--rows", type=int, help="only the first so many of each set")
    parser.add_argument(
        "--misses",
        action="store_true",
        help="print each statement that is not answered right, and its quotations",
    )
    given = parser.parse_args()
    head("Set", "Rows", "Source", "Right", "Wrong")
    with wikipedia(given.data) as server, TemporaryDirectory() as home:
        for name in given.sets:
            rows = rows_of(given.data, name)[: given.rows]
            checker = Checker("wikipedia", settings=settings_for(server, Path(home)))
            checker.executor.examiner = Examiner(RememberingNetworks(checker.settings.models.threads))
            asyncio.run(score(checker, name, "live", rows, show=given.misses))
            if not name.startswith(TABLES):
                asyncio.run(score(checker_for(given.data, name), name, "library", rows, show=given.misses))


if __name__ == "__main__":
    main()
