"""Fits the model in data/ that ranks corrections. `benchmarks.accuracy` scores them."""

import asyncio
from pathlib import Path

from benchmarks.fitting import binary, save
from benchmarks.sets import arguments, each_row, rows_of
from engine import Checker, Label
from engine.methods.correction import Corrector
from engine.retrieval.names import named_in, topic_of
from engine.retrieval.premise import choose
from engine.retrieval.ranking import reranked, shortlist
from engine.statement import read_statement
from engine.verdict import Features

EVERY = {"en": 1, "ja": 6, "zh": 6}


async def fit(data: Path, code: str) -> None:
    async def pairs(checker: Checker, row: dict) -> list[tuple[Features, bool]]:
        """Each pair of phrases, and whether it undoes the row's falsehood."""
        job = (await checker.retriever.find(read_statement(row["statement"], code), "svm")).encyclopedia
        text, language, networks = (
            job.statement.text,
            job.statement.language,
            checker.executor.examiner.networks,
        )
        if not (scores := reranked(text, shortlist(text, job.articles, language), language, networks)):
            return []
        (parse,) = language.parse([text])
        passages = choose(scores, topic_of(parse, language), named_in(text, job.articles, language), language)
        found = Corrector(language, language.vectors(), networks).pairs(parse, passages)
        wrong = set(language.terms(row["wrong"])).difference(language.terms(row["right"]))
        return [
            (
                signals,
                language.same_answer(each.right, row["right"], text)
                and not wrong.isdisjoint(language.terms(each.wrong)),
            )
            for each, signals in found.items()
        ]

    name = f"exam-{code}-train"
    rows = [row for row in rows_of(data, name) if row["label"] == Label.REFUTED][:: EVERY[code]]
    found = [pair for each in await each_row(data, name, rows, pairs) for pair in each or ()]
    save(f"correction.{code}", binary(found))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("language", choices=EVERY)
    given = parser.parse_args()
    asyncio.run(fit(given.data, given.language))
