"""Measures the training rows and fits the judges that ship in data/."""

import asyncio
import random
from dataclasses import replace
from pathlib import Path

from benchmarks.sets import arguments, each_row, for_adapter, rows_of, set_of
from engine import Checker, Label
from engine.judges.judge_file import NAMES
from engine.judges.rows import TrainingRow
from engine.judges.shipped import ship
from engine.judges.svm import LEAST_SHOWN
from engine.models.cache import data_folder

# For each set: how many statements, and how many of them again with their article taken away.
RECIPE = {
    "exam-en-train": (600, 120),
    "textbook-statements-train": (226, 0),
    "textbook-options-train": (480, 0),
    "quiz-train": (300, 0),
    "fm2-train": (240, 0),
    "fever-train": (360, 0),
    "exam-ja-train": (380, 60),
    "history-train": (300, 0),
    "jaquad-train": (100, 30),
    "exam-zh-train": (400, 60),
    "cfever-train": (300, 0),
}
FOR_PAPERS = ("fever-train", "jaquad-train", "cfever-train")
"""The sets that `nak` and `lwf` are fitted on."""


class Without:
    """A source that lacks some articles."""

    def __init__(self, source, titles: set[str]) -> None:
        self.source, self.titles, self.whole = source, titles, source.whole

    async def named(self, titles, language):
        return [each for each in await self.source.named(titles, language) if each.title not in self.titles]

    async def search(self, text, language):
        return [each for each in await self.source.search(text, language) if each.title not in self.titles]


def cases_of(data: Path, name: str) -> list[dict]:
    """Shuffled, then a row of each label in turn, so that any first few are balanced."""
    rows = rows_of(data, name)
    if name in ("exam-ja-train", "exam-zh-train"):
        rows = [row for row in rows if not for_adapter(row)]
    random.Random(0).shuffle(rows)
    ranks = {label: iter(range(len(rows))) for label in Label}
    rows.sort(key=lambda row: next(ranks[row["label"]]))
    plain, without = RECIPE[name]
    return rows[:plain] + [
        row | {"hidden": {row["article"], *(span[0] for span in row.get("spans", ()))}}
        for row in rows[:without]
    ]


async def measured(data: Path, name: str) -> list[TrainingRow]:
    judges = NAMES if name in FOR_PAPERS else ["svm"]

    async def measure(checker: Checker, case: dict) -> TrainingRow | None:
        group, label = name.removesuffix("-train"), Label(case["label"])
        sources = await checker.retriever.sources()
        if hidden := case.get("hidden"):
            checker.retriever.opened = [Without(each, hidden) for each in sources]
        try:
            row = await checker.measure(
                case["statement"], label, language=set_of(name).language, judges=judges
            )
        finally:
            checker.retriever.opened = list(sources)
        if not hidden:
            return replace(row, group=group)
        # Another article may state the same fact, and then "not enough evidence" would be untrue.
        side = "entailment.entailed" if label is Label.SUPPORTED else "entailment.contradicted"
        shown = row.features["svm"].get(side, 0) >= LEAST_SHOWN
        return (
            replace(row, group=group)
            if shown
            else replace(row, group=f"{group}-absent", label=Label.NOT_ENOUGH_EVIDENCE)
        )

    return list(filter(None, await each_row(data, name, cases_of(data, name), measure)))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--lang", nargs="+", default=["en", "ja", "zh"])
    given = parser.parse_args()
    for code in given.lang:
        names = [name for name in RECIPE if set_of(name).language == code]
        rows = [row for name in names for row in asyncio.run(measured(given.data, name))]
        print(f"{code}: {len(rows)} rows, judges {ship(rows, data_folder()).version}")


if __name__ == "__main__":
    main()
