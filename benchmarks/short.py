"""Scores short answers and the audit of keys or, with --fit, fits their models in data/weights.json.

An answer is right if its terms (stemmed, without stop words or the question's own) hold all of a key's, or
a key's hold all of its. An audit has every third key swapped for another question's from the same chapter.
"""

import asyncio
import json
import lzma
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from benchmarks.adapter_rows import rounds
from benchmarks.fitting import binary, conditional, save
from benchmarks.sets import arguments, each_row, rows_of, set_of
from engine import Checker, Label, languages
from engine.job import Job
from engine.methods.answering import Answering
from engine.questions import keys, short
from engine.statement import Statement
from engine.verdict import Features

FITTED_ON = {
    "en": {"textbook-short-train": 1, "textbook-choice-train": 1, "choice-train": 6},
    "ja": {"questions-ja-train": 70},
    "zh": {"questions-zh-train": 36},
}
"""One question in so many."""
LONGEST_KEY = 4
WHOLE = 0.6
"""A candidate stands for the key in fitting if this share of the two's terms are common to both."""


def questions(data: Path, name: str) -> list[dict]:
    """Of multiple-choice questions, those with a key of a few words that need no options."""
    if name.startswith("questions-"):
        return _unseen_questions(data, name)
    rows, language = rows_of(data, name), languages.load(set_of(name).language)
    if "answers" in rows[0]:
        return rows
    taken = {row["question"] for row in rows_of(data, "textbook-short-train")}
    return [
        row | {"answers": [key]}
        for row in rows
        if len((key := row["options"][row["answer"]]).split()) <= LONGEST_KEY
        and row["question"] not in taken
        and language.has_short_answer(row["question"])
        and language.answered(row["question"], key)
    ]


def _unseen_questions(data: Path, name: str) -> list[dict]:
    """On articles that the adapter was not trained on. A third of those are kept for "-dev"."""
    _, code, part = name.split("-")
    seen = {title for seeds in rounds(data) for seed in seeds for title, _, _ in seed.evidence}
    with lzma.open(data / "questions" / f"{code}-train.jsonl.xz", "rt", encoding="utf-8") as file:
        return [
            {"question": each["question"], "answers": [each["answer"]], "chapter": row["article"]}
            for row in map(json.loads, file)
            if row["article"] not in seen and (crc32(row["article"].encode()) % 3 == 0) == (part == "dev")
            for each in row["questions"]
        ]


def new_terms(text: str, row: dict, code: str) -> set[str]:
    terms = languages.load(code).terms
    return set(terms(text)).difference(terms(row["question"]))


def is_right(answer: str | None, row: dict, code: str) -> bool:
    ours = new_terms(answer or "", row, code)
    return any(
        ours and key and (ours <= key or key <= ours)
        for key in (new_terms(k, row, code) for k in row["answers"])
    )


def with_swapped_keys(rows: list[dict], every: int, code: str, among: list[dict]) -> list[dict]:
    """For another option, or else another key of its chapter. A row with neither keeps its own."""
    chance = random.Random(0)

    def others(row: dict) -> list[str]:
        if "options" in row:
            return [row["options"][row["answer"] - 1]]
        chapter = (
            each for each in among if all(each.get(name) == row.get(name) for name in ("book", "chapter"))
        )
        return [
            each["answers"][0]
            for each in chapter
            if each != row and not is_right(each["answers"][0], row, code)
        ]

    def card(row: dict, wrong: list[str]) -> dict:
        return row | {"key": chance.choice(wrong) if wrong else row["answers"][0], "swapped": bool(wrong)}

    return [card(row, [] if place % every else others(row)) for place, row in enumerate(rows)]


async def score(data: Path, name: str, rows: list[dict]) -> None:
    code = set_of(name).language
    answers = await each_row(
        data, name, rows, lambda checker, row: checker.ask(row["question"], language=code)
    )
    sure = [(each, row) for each, row in zip(answers, rows, strict=True) if each and each.sure]
    right = sum(is_right(each.answer_text, row, code) for each, row in sure)
    print(
        f"{name}, {len(rows)} questions: {right} ({right / len(rows):.1%}) rightly answered as sure, "
        f"which is {right / len(sure):.1%} of the {len(sure)} sure ones"
    )


async def score_keys(data: Path, name: str, rows: list[dict]) -> None:
    code = set_of(name).language
    cards = with_swapped_keys(rows, 3, code, questions(data, name))
    verdicts = await each_row(
        data, name, cards, lambda checker, row: checker.audit(row["question"], row["key"], language=code)
    )
    for swapped in (True, False):
        said = Counter(
            each and each.label
            for each, row in zip(verdicts, cards, strict=True)
            if row["swapped"] == swapped
        )
        print(
            f"{name}, {said.total()} {'swapped' if swapped else 'right'} keys: {said[Label.REFUTED]} flagged "
            f"({said[Label.REFUTED] / said.total():.1%}), {said[Label.SUPPORTED]} confirmed"
        )


async def job_for(checker: Checker, statement: Statement, *, asks: bool = True) -> Job:
    found = await checker.retriever.find(statement, short.JUDGE)
    return replace(found.notes or found.encyclopedia, asks=asks, corrects=False)


async def fit(data: Path, code: str) -> None:
    """Which candidates are tried, and then which of those is given."""

    async def candidates(checker: Checker, row: dict) -> tuple[list[Features], int] | None:
        job = await job_for(checker, short.read(row["question"], code, None))
        pool = Answering(job.statement.language, checker.executor.examiner.networks).candidates(job)
        found = pool.measured() if pool.relevance else []
        right = [new_terms(key, row, code) for key in row["answers"]]
        shares = [
            max(2 * len(each.terms & key) / (len(each.terms) + len(key)) for key in right) for each in found
        ]
        best = max(shares, default=0)
        return ([each.signals for each in found], shares.index(best)) if best >= WHOLE else None

    async def answers(checker: Checker, row: dict) -> list[tuple[Features, bool]]:
        _, *tried = await checker.executor.examine(
            await job_for(checker, short.read(row["question"], code, None))
        )
        return [(short.signals(each, tried), is_right(each.answer, row, code)) for each in tried]

    sets = {name: questions(data, name)[::every] for name, every in FITTED_ON[code].items()}
    pools = [
        each for name, rows in sets.items() for each in await each_row(data, name, rows, candidates) if each
    ]
    save(f"candidate.{code}", conditional(pools))
    tried = [
        each for name, rows in sets.items() for each in await each_row(data, name, rows, answers) if each
    ]
    save(f"answer.{code}", binary([pair for each in tried for pair in each]))


async def fit_keys(data: Path) -> None:
    """Each question with its own key, and with a wrong one."""

    async def weighed(checker: Checker, row: dict) -> tuple[Features, bool] | None:
        card = keys.read(row["question"], row["key"], "en", None)
        (claim,) = await checker.executor.examine(await job_for(checker, card.claim, asks=False))
        nearest, *tried = await checker.executor.examine(await job_for(checker, card.question))
        return (keys.signals(card, claim, nearest, tried), row["swapped"]) if claim.features else None

    found = []
    for name, every in FITTED_ON["en"].items():
        rows = questions(data, name)[::every]
        cards = [row | {"key": row["answers"][0], "swapped": False} for row in rows]
        cards += [each for each in with_swapped_keys(rows, 1, "en", rows) if each["swapped"]]
        found += filter(None, await each_row(data, name, cards, weighed))
    save("key", binary(found))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--fit", choices=FITTED_ON, help="the language whose answers to fit")
    parser.add_argument("--keys", action="store_true", help="score the audit or, with --fit en, fit it")
    parser.add_argument("--set", default="textbook-short-dev")
    parser.add_argument("--every", type=int, default=1, help="score one question in so many")
    given = parser.parse_args()
    if given.fit:
        asyncio.run(fit_keys(given.data) if given.keys else fit(given.data, given.fit))
    else:
        chosen = questions(given.data, given.set)[given.every // 2 :: given.every]
        asyncio.run((score_keys if given.keys else score)(given.data, given.set, chosen))
