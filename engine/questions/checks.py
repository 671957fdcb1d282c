"""The plain checks that every kind of question, and an essay, is reduced to."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypedDict

from engine.errors import StatementError
from engine.job import Job
from engine.languages import Language
from engine.languages.phrasing import PERSON, THING, WOMAN, Anaphor, Mention
from engine.retriever import Found, Retriever
from engine.ruling import Result, Run, prevailing, rule
from engine.statement import Statement, statement_in
from engine.verdict import JudgeName, Label, LanguageCode, Verdict
from engine.workers.executor import Executor

MOST_READINGS = 4
_REACH = 4
"""How many sentences back a pronoun is looked for."""
_EXCLUSIVE = (PERSON, WOMAN, THING)


@dataclass(frozen=True)
class Resolved:
    """One reading of a sentence, with names for its pronouns."""

    text: str
    names: tuple[Mention, ...] = ()


Context = Sequence[Sequence[Resolved]]
"""The sentences that came before, each in all its readings that are still open."""


class Stamp(TypedDict):
    """What every kind of result says of how it was made."""

    judge: JudgeName
    judge_version: str
    language: LanguageCode
    seconds: float


@dataclass(frozen=True)
class Checks:
    """All with the same judge, language and sources."""

    run: Run
    language: Language
    retriever: Retriever
    executor: Executor
    notes: str | None
    notes_only: bool

    async def find(self, statement: Statement) -> Found:
        return await self.retriever.find(statement, self.run.judge, self.notes, notes_only=self.notes_only)

    async def judged(self, statement: Statement) -> Verdict:
        async def verdict_on(job: Job) -> Verdict:
            return rule(self.run, job, await self.executor.examine(job))

        return await from_both(await self.find(statement), verdict_on)

    async def check(self, typed: str) -> Verdict:
        started = time.perf_counter()
        verdict = await self.judged(await asyncio.to_thread(statement_in, typed, self.language))
        return replace(verdict, seconds=time.perf_counter() - started)

    async def verdict(self, statement: str) -> Verdict:
        """What cannot be checked has no evidence: it does not stop the other parts."""
        try:
            return await self.check(statement)
        except StatementError:
            return self.undecided(statement)

    def undecided(self, statement: str) -> Verdict:
        return Verdict(statement, Label.NOT_ENOUGH_EVIDENCE, 0.0, (), **self.stamp())

    def stamp(self) -> Stamp:
        run, seconds = self.run, time.perf_counter() - self.run.started
        return Stamp(
            judge=run.judge, judge_version=run.judges.version, language=self.language.code, seconds=seconds
        )

    async def in_context(self, sentence: str, context: Context) -> tuple[Verdict | None, list[Resolved]]:
        """The verdict, or None if it depends on what a pronoun means; and the readings that stay open.

        False needs every likely reading to be false, and no possible one to be true.
        """
        likely, possible = await asyncio.to_thread(resolve, sentence, context, self.language)
        if not likely:
            return None, [Resolved(sentence)]
        first = await self.check(likely[0].text)
        if first.label is Label.SUPPORTED:
            return first, likely[:1]
        for rival in (*likely[1:], *possible) if first.label is Label.REFUTED else ():
            label = (await self.verdict(rival.text)).label
            if label is Label.SUPPORTED or (label is not Label.REFUTED and rival in likely):
                return None, list(dict.fromkeys([*likely, rival]))
        return first, likely


async def from_both(found: Found, result_of: Callable[[Job], Awaitable[Result]]) -> Result:
    """Of the notes' result and the encyclopedia's, the one that prevails."""
    noted = await result_of(found.notes) if found.notes else None
    return prevailing(await result_of(found.encyclopedia), noted, found.search)


def as_written(verdict: Verdict, sentence: str) -> Verdict:
    """The verdict on a reading of the sentence, with its correction moved to the sentence's own words."""
    if verdict.statement == sentence:
        return verdict
    correction = verdict.correction
    if correction:
        wrong = verdict.statement[slice(*correction.wrong)]
        start = sentence.find(wrong)
        once = sentence.count(wrong) == verdict.statement.count(wrong) == 1
        correction = replace(correction, wrong=(start, start + len(wrong))) if once else None
    read_as = verdict.read_as or verdict.statement
    return replace(verdict, statement=sentence, read_as=read_as, correction=correction)


def resolve(sentence: str, context: Context, language: Language) -> tuple[list[Resolved], list[Resolved]]:
    """The likely readings, the likeliest first, and those that are only possible. Each changes one name."""
    meant: dict[Anaphor, list[Mention]] = {}
    for anaphor in language.phrasing.anaphors(sentence):
        if found := _antecedents(anaphor, context, language):
            meant[anaphor] = found
        elif not anaphor.optional:
            return [], []
    first = {anaphor: found[0] for anaphor, found in meant.items()}
    rivals = [(rival.central, {**first, each: rival}) for each, found in meant.items() for rival in found[1:]]
    likely = [first, *(names for central, names in rivals if central)]
    possible = [names for central, names in rivals if not central][: MOST_READINGS - len(likely)]
    if len(likely) > MOST_READINGS:
        return [], []
    return [_filled(sentence, each) for each in likely], [_filled(sentence, each) for each in possible]


def _antecedents(anaphor: Anaphor, context: Context, language: Language) -> list[Mention]:
    """All that fit in the nearest sentence that has a central one; of the other sentences, only the first."""
    found: dict[str, Mention] = {}
    for mentions in _fitting(anaphor, context, language):
        settled = any(each.central for each in found.values())
        for mention in [each._replace(central=False) for each in mentions[:1]] if settled else mentions:
            if not (mention.text in found and found[mention.text].central):
                found[mention.text] = mention
    # The parser takes some people for places, so whatever was central just before stays possible.
    last = _mentions(context[-1][0], language) if found and anaphor.sort in _EXCLUSIVE else []
    central = {text: each for text, each in found.items() if each.central} or dict(islice(found.items(), 1))
    doubted = {e.text: e._replace(central=False) for e in last if e.central and e.sort in _EXCLUSIVE}
    return [*central.values(), *(each for text, each in (doubted | found).items() if text not in central)]


def _fitting(anaphor: Anaphor, context: Context, language: Language) -> Iterator[list[Mention]]:
    """Sentence by sentence, going back. A name keeps its meaning for longer than a pronoun does."""
    mentioned = [[m for each in readings for m in _mentions(each, language)] for readings in context]
    # What was once plainly a thing, or "she", is never "he".
    known: dict[str, str] = {}
    for readings, mentions in zip(context, mentioned, strict=True):
        people = {each.text for each in mentions if each.sort == PERSON}
        known |= {each.text: THING for each in mentions if each.sort == THING and each.text not in people}
        known |= {
            each.text: each.sort for each in readings[0].names if each.sort in _EXCLUSIVE and not readings[1:]
        }
    ruled_out = {text for text, sort in known.items() if anaphor.sort in _EXCLUSIVE and sort != anaphor.sort}
    for mentions in mentioned[::-1][: None if anaphor.optional else _REACH]:
        yield [each for each in mentions if each.sort == anaphor.sort and each.text not in ruled_out]


def _mentions(sentence: Resolved, language: Language) -> list[Mention]:
    """What a pronoun has just stood for is the likeliest to be meant again."""
    return [
        *(each._replace(central=True) for each in sentence.names),
        *language.phrasing.mentions(sentence.text),
    ]


def _filled(sentence: str, names: dict[Anaphor, Mention]) -> Resolved:
    for anaphor, mention in sorted(names.items(), reverse=True):
        start, end = anaphor.span
        name = anaphor.form.format(mention.text)
        sentence = sentence[:start] + (name if start else name[0].upper() + name[1:]) + sentence[end:]
    return Resolved(sentence, tuple(names.values()))
