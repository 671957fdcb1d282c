"""Measures the training rows and fits the judges that ship in data/."""

import asyncio
import random
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from benchmarks.sets import arguments, checker_for, rows_of, set_of
from engine import Label
from engine.errors import StatementError
from engine.inquiry import Inquiry
from engine.judges.rows import Row
from engine.judges.shipped import data_folder, ship
from engine.judges.svm import LEAST_SHOWN

# For each set: how many statements, and how many true ones again with their article taken away.
RECIPE = {
    "fever-train": (900, 100),
    "fm2-train": (750, 120),
    "quiz-train": (646, 0),
    "jaquad-train": (327, 60),
    "history-train": (300, 40),
    "cfever-train": (515, 50),
}


class Without:
    """A source that lacks one article."""

    def __init__(self, source, title: str) -> None:
        self.source, self.title, self.whole = source, title, source.whole

    async def named(self, titles, language):
        return [each for each in await self.source.named(titles, language) if each.title != self.title]

    async def search(self, text, language):
        return [each for each in await self.source.search(text, language) if each.title != self.title]


def in_turn(rows: list[dict]) -> list[dict]:
    """Shuffled, then a row of each label in turn, so that any first few are balanced."""
    random.Random(0).shuffle(rows)
    ranks = {label: iter(range(len(rows))) for label in Label}
    return sorted(rows, key=lambda row: next(ranks[row["label"]]))


async def measured(data: Path, name: str) -> list[Row]:
    plain, without = RECIPE[name]
    cases = in_turn(rows_of(data, name))
    true = [case for case in cases if case["label"] == Label.SUPPORTED and case.get("article")][:without]
    group, rows = name.removesuffix("-train"), []
    async with checker_for(data, name) as checker:
        inquiry: Inquiry = checker.inquiry
        (library,) = await inquiry.sources()
        for case, hidden in tqdm([(c, "") for c in cases[:plain]] + [(c, c["article"]) for c in true], name):
            inquiry.opened = [Without(library, hidden)]
            label = Label.NOT_ENOUGH_EVIDENCE if hidden else Label(case["label"])
            try:
                row = await checker.measure(case["statement"], label, language=set_of(name).language)
            except StatementError:
                continue
            # Another article may state the same fact, and then "not enough evidence" would be untrue.
            if not hidden or row.features["svm"].get("entailment.entailed", 0) < LEAST_SHOWN:
                rows.append(replace(row, group=f"{group}-absent" if hidden else group))
        inquiry.opened = [library]
    return rows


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
