"""The premises and statements that the Japanese and Chinese adapter is trained on.

Each premise is retrieved for its own statement, so a false one brings sentences that hold the false name.
The first round teaches that a swapped word matters. The second teaches that a missing one refutes nothing.
"""

import asyncio
import json
import lzma
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from benchmarks.rebuild import cases_of
from benchmarks.sets import for_adapter, home_of, rows_of
from engine import Label, languages
from engine.languages import Language
from engine.retrieval.names import named_in
from engine.retrieval.passages import Passage, passages_of
from engine.retrieval.premise import fitting, premise
from engine.retrieval.ranking import by_bm25
from engine.sources.library import library_in

QUESTIONS = 230
"""At most, in each language and round. Each makes a true statement and a false one."""
AGAIN = 300
"""Our own pairs of each language that the second round sees again."""
UNSHOWN = (0.55, 0.75)
"""In each round, the share of pairs of statements of which one is also given without its evidence."""
ARTICLES = 4
MOST_BYTES = 520
_CLAUSE = re.compile("[^、，,；;]+[、，,；;]*")


@dataclass(frozen=True)
class Seed:
    code: str
    statement: str
    label: Label
    evidence: tuple[tuple[str, int, int], ...]
    """Titles, each with a span of its article's text."""
    right: str = ""
    """In the second round, the words that tell the true statement from the false."""


def rounds(data: Path) -> list[list[Seed]]:
    """In the order of training. The statements of a pair stay together, so that one step sees both."""
    chance = random.Random(0)
    asked = {code: _from_questions(data, code, chance) for code in ("ja", "zh")}
    planned = []
    for again, unshown in enumerate(UNSHOWN):
        groups = [[seed] for seed in _from_cfever(data)] if again else []
        for code in asked:
            rows = [row for row in rows_of(data, f"exam-{code}-train") if for_adapter(row)]
            pairs = [
                (true["statement"], false["statement"], true["spans"], true["right"])
                for true, false in zip(rows[::2], rows[1::2], strict=True)
            ]
            pairs = [*(chance.sample(pairs, AGAIN) if again else pairs), *islice(asked[code], QUESTIONS)]
            for true, false, spans, right in pairs:
                labelled = [(true, Label.SUPPORTED), (false, Label.REFUTED)]
                if chance.random() < unshown:
                    labelled.append((chance.choice((true, false)), Label.NOT_ENOUGH_EVIDENCE))
                evidence = tuple(map(tuple, spans))
                groups.append([Seed(code, *each, evidence, right if again else "") for each in labelled])
        chance.shuffle(groups)
        planned.append([seed for group in groups for seed in group])
    return planned


def pair_of(seed: Seed, data: Path) -> tuple[str, str] | None:
    """The premise and the hypothesis as the model is given them, unless no premise suits the label."""
    language = languages.load(seed.code)
    library = library_in(home_of(data, f"exam-{seed.code}-train"))
    titles = [title for title, _, _ in seed.evidence]

    async def articles():
        named = [each for each in await library.named(titles, language) if each.title in titles]
        found = {
            each.title: each
            for each in [*(await library.search(seed.statement, language))[:ARTICLES], *named]
        }
        return {title: await library.whole(lead, language) for title, lead in found.items()}

    found = asyncio.run(articles())
    deciding = [
        passage
        for title, start, end in seed.evidence
        if title in found and (shown := found[title].text[start:end].strip())
        for passage in passages_of(found[title], language)
        if shown in passage.text or (len(passage.text) > 12 and passage.text in shown)
    ]
    ranked = list(by_bm25(seed.statement, list(found.values()), language))
    if not seed.evidence:
        chosen = deciding = fitting(ranked[:3], language, MOST_BYTES)
    elif seed.label is Label.NOT_ENOUGH_EVIDENCE:
        others = _without(seed.statement, deciding, ranked, language)
        cut = _cut(deciding, seed, language) if seed.right else []
        chosen = fitting([*cut, *others], language, MOST_BYTES)[:3]
    else:
        # A check also reads the opening of each article that the statement names.
        named = named_in(seed.statement, list(found.values()), language) if seed.right else []
        openings = [each for article in named for each in passages_of(article, language)[:1]]
        chosen = fitting([*deciding, *ranked[:1], *openings, *ranked[1:3]], language, MOST_BYTES)[:3]
        if not {each.text for each in deciding} <= {each.text for each in chosen}:
            chosen = deciding[:3]
        random.Random(seed.statement).shuffle(chosen)
    if not (deciding and chosen):
        return None
    texts = premise(chosen, language, seed.statement), language.normalize(seed.statement)
    return language.for_models(texts[0]), language.for_models(texts[1])


def _cut(deciding: list[Passage], seed: Seed, language: Language) -> list[Passage]:
    """The deciding passages without the clauses that decide: about the very thing, yet proving nothing."""
    right, said = set(language.terms(seed.right)), set(language.terms(seed.statement))
    cut = []
    for passage in deciding:
        clauses = {each: set(language.terms(each)) for each in _CLAUSE.findall(passage.text)}
        titled = set(language.terms(passage.heading))
        if right & titled:  # The title stays, so what is said of it must go.
            telling = said - titled
            kept = [each for each, terms in clauses.items() if len(terms & telling) < len(telling) / 6]
        else:
            kept = [each for each, terms in clauses.items() if not terms & right]
        if len(kept) < len(clauses) and len(text := "".join(kept).rstrip("、，,；;。")) > 10:
            cut.append(replace(passage, text=f"{text}。"))
    return cut


def _without(
    statement: str, deciding: list[Passage], ranked: list[Passage], language: Language
) -> list[Passage]:
    """A fact is often stated twice, so whatever shares most of the deciding words is left out too."""
    said = set(language.terms(statement))
    shared = said.intersection(term for each in deciding for term in each.terms_with_heading)
    others = [
        each
        for each in ranked[:40]
        if each not in deciding and len(shared.intersection(each.terms_with_heading)) < len(shared) / 2
    ]
    return fitting(others[:3], language, MOST_BYTES)


def _texts(data: Path, code: str) -> dict[str, str]:
    with lzma.open(data / "libraries" / f"{code}.jsonl.xz", "rt", encoding="utf-8") as file:
        return {row["title"]: row["text"] for row in map(json.loads, file)}


def _from_cfever(data: Path) -> Iterator[Seed]:
    """The rows that the judge is not fitted on."""
    texts, judged = _texts(data, "zh"), {row["id"] for row in cases_of(data, "cfever-train")}
    for row in rows_of(data, "cfever-train"):
        title, sentences = row.get("article", ""), min(row.get("evidence", [[]]), key=len)
        spans = [(title, at := texts.get(title, "").find(each), at + len(each)) for each in sentences]
        if row["id"] not in judged and all(start >= 0 for _, start, _ in spans):
            yield Seed("zh", row["statement"], Label(row["label"]), tuple(spans))


def _from_questions(data: Path, code: str, chance: random.Random) -> Iterator[tuple[str, str, list, str]]:
    """The answer in place of the question word, and another answer of its kind from the same article."""
    language, texts = languages.load(code), _texts(data, code)
    asked: dict[str, list[tuple[dict, int]]] = {}
    with lzma.open(data / "questions" / f"{code}-train.jsonl.xz", "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            if (start := texts.get(row["article"], "").find(row["paragraph"])) >= 0:
                asked.setdefault(row["article"], []).extend((q, start + q["start"]) for q in row["questions"])

    def kind(question: dict) -> tuple:
        answer = question["answer"]
        return question["question"][-5 if code == "ja" else -3 :], [
            each.kind for each in language.quantities(answer)
        ]

    for title in chance.sample(sorted(asked), len(asked)):
        for question, start in chance.sample(asked[title], min(len(asked[title]), 3)):
            answer = question["answer"]
            rivals = [
                (abs(place - start), other["answer"])
                for other, place in asked[title]
                if kind(other) == kind(question)
                and not (answer in other["answer"] or other["answer"] in answer + question["question"])
            ]
            text = texts[title]
            span = max(text.rfind("。", 0, start), text.rfind("\n", 0, start)) + 1, text.find("。", start) + 1
            wanted = set(language.terms(question["question"]))
            # Many questions need more of their paragraph than the sentence with the answer.
            alone = len(wanted.intersection(language.terms(title + text[slice(*span)]))) > 0.55 * len(wanted)
            if rivals and alone:
                true, false = language.read_options(question["question"], [answer, min(rivals)[1]]).statements
                if true and false:
                    yield true, false, [(title, *span)], answer
