"""Scores short answers and the audit of keys or, with --fit, fits their models in data/.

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

from benchmarks.fitting import binary, save
from benchmarks.sets import arguments, each_row, rows_of, set_of
from engine import Checker, Label, languages
from engine.job import Finding
from engine.questions import keys, short
from engine.statement import Statement

FITTED_ON = {
    "en": {"textbook-short-train": 1, "textbook-choice-train": 2, "choice-train": 6, "questions-en": 30},
    **{code: {"questions-ja": 400, "questions-zh": 128} for code in ("ja", "zh")},
}
"""One question in so many."""
KEYS_FITTED_ON = {"textbook-short-train": 1, "choice-train": 6}
LONGEST_KEY = 4


def questions(data: Path, name: str) -> list[dict]:
    """Of multiple-choice questions, those with a key of a few words that need no options."""
    language = languages.load(set_of(name).language)
    if name.startswith("questions-"):
        with lzma.open(
            data / "questions" / f"{language.code}-train.jsonl.xz", "rt", encoding="utf-8"
        ) as file:
            return [
                {"question": each["question"], "answers": [each["answer"]], "chapter": row["article"]}
                for row in map(json.loads, file)
                for each in row["questions"]
            ]
    rows = rows_of(data, name)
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


def is_right(answer: str | None, row: dict, code: str) -> bool:
    same = languages.load(code).same_answer
    return answer is not None and any(same(answer, key, row["question"]) for key in row["answers"])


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


async def examined(checker: Checker, question: Statement) -> list[Finding]:
    found = await checker.retriever.find(question, short.JUDGE)
    return await checker.executor.examine(replace(found.notes or found.encyclopedia, asks=True))


async def tried(data: Path, name: str, rows: list[dict]) -> list[list[Finding] | None]:
    async def run(checker: Checker, row: dict) -> list[Finding]:
        return (await examined(checker, short.read(row["question"], set_of(name).language, None)))[1:]

    return await each_row(data, name, rows, run)


async def fit(data: Path, code: str) -> None:
    signals, truths = [], []
    for name, every in FITTED_ON[code].items():
        rows = questions(data, name)[::every]
        for row, findings in zip(rows, await tried(data, name, rows), strict=True):
            signals += [short.signals(each, findings) for each in findings or ()]
            truths += [is_right(each.answer, row, set_of(name).language) for each in findings or ()]
    save(f"answer.{code}", binary(list(zip(signals, truths, strict=True))))


def with_swapped_keys(rows: list[dict], every: int) -> list[dict]:
    """A row whose chapter has no other key keeps its own."""
    chance, cards = random.Random(0), []
    for place, row in enumerate(rows):
        chapter = (
            each for each in rows if all(each.get(name) == row.get(name) for name in ("book", "chapter"))
        )
        others = [
            each["answers"][0]
            for each in chapter
            if not is_right(each["answers"][0], row, "en") and each is not row
        ]
        swapped = place % every == 0 and bool(others)
        cards.append(
            row | {"key": chance.choice(others) if swapped else row["answers"][0], "swapped": swapped}
        )
    return cards


async def score_keys(data: Path, name: str, rows: list[dict]) -> None:
    cards = with_swapped_keys(rows, 3)
    verdicts = await each_row(
        data, name, cards, lambda checker, row: checker.audit(row["question"], row["key"])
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


async def weighed(data: Path, name: str, every: int) -> list[tuple[dict, tuple | None]]:
    """Each right key, and every second one swapped as well, with what `keys.signals` takes."""

    async def run(checker: Checker, row: dict) -> tuple | None:
        card = keys.read(row["question"], row["key"], None, None)
        found = await checker.retriever.find(card.claim, short.JUDGE)
        (claim,) = await checker.executor.examine(replace(found.notes or found.encyclopedia, corrects=False))
        nearest, *findings = await examined(checker, card.question)
        return (card, claim, nearest, short.best_guess(findings, "en")) if claim.features else None

    rows = questions(data, name)[::every]
    cards = [row | {"key": row["answers"][0], "swapped": False} for row in rows]
    cards += [each for each in with_swapped_keys(rows, 2) if each["swapped"] and "chapter" in each]
    return list(zip(cards, await each_row(data, name, cards, run), strict=True))


async def fit_keys(data: Path) -> None:
    found = [
        pair for name, every in KEYS_FITTED_ON.items() for pair in await weighed(data, name, every) if pair[1]
    ]
    save("key", binary([(keys.signals(*each), row["swapped"]) for row, each in found]))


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
