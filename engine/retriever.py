"""Asks the sources for the articles and notes that bear on a statement."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from engine.article import Article
from engine.job import Job
from engine.languages import Language
from engine.methods import METHODS
from engine.retrieval.names import Topic, topic_of
from engine.retrieval.pages import Search
from engine.retrieval.spelling import respelled
from engine.settings import Settings
from engine.sources.library import Library, library_in
from engine.sources.sample import sample_library
from engine.sources.source import Source
from engine.statement import Statement
from engine.turns import in_turn
from engine.verdict import JudgeName, SourceName

MOST_FOR_QUESTION = 10


@dataclass(frozen=True)
class Found:
    """Notes are examined apart from the encyclopedia, so that they can be seen to disagree."""

    search: Search
    encyclopedia: Job
    notes: Job | None


class Retriever:
    def __init__(self, source: SourceName, settings: Settings) -> None:
        self._name, self._settings = source, settings
        self.opened: list[Source] | None = None
        self._opening = asyncio.Lock()

    async def find(
        self, statement: Statement, judge: JudgeName, scope: str | None = None, *, notes_only: bool = False
    ) -> Found:
        search = Search([] if notes_only else await self.sources(), statement.language)
        leads = await search.leads(statement.text, *await asyncio.to_thread(_clues, statement, judge))
        articles = await search.whole(leads, METHODS[judge].whole_articles)
        notes = await self._notes(statement.clauses, statement.language, scope)
        mended = await asyncio.to_thread(respelled, statement, articles + notes)
        return Found(search, Job(judge, mended, articles), Job(judge, mended, notes) if notes else None)

    async def find_for_options(
        self,
        question: Statement,
        options: Sequence[Statement],
        judge: JudgeName,
        scope: str | None = None,
        *,
        notes_only: bool = False,
    ) -> Found:
        """The options ask for the same titles, which is one request, and share the articles that are read."""
        language = question.language
        search = Search([] if notes_only else await self.sources(), language)
        clues = [await asyncio.to_thread(_clues, option, judge) for option in options]
        titles = in_turn(each for each, _ in clues)
        leads = [
            await search.leads(option.text, titles, topic)
            for option, (_, topic) in zip(options, clues, strict=True)
        ]
        distinct = list({lead.page_id or lead.title: lead for lead in in_turn(leads)}.values())
        articles = await search.whole(distinct[:MOST_FOR_QUESTION], METHODS[judge].whole_articles + 2)
        notes = await self._notes([question.text, *(option.text for option in options)], language, scope)

        def job(read: tuple[Article, ...]) -> Job:
            return Job(judge, question, read, options=tuple(options))

        return Found(search, job(articles), job(notes) if notes else None)

    async def sources(self) -> Sequence[Source]:
        async with self._opening:
            if self.opened is None:
                self.opened = await asyncio.to_thread(_open, self._name, self._settings)
        return self.opened

    async def _notes(
        self, texts: Sequence[str], language: Language, scope: str | None
    ) -> tuple[Article, ...]:
        libraries = [each for each in await self.sources() if isinstance(each, Library)]
        libraries += [library_in(self._settings.home, scope)] if scope else []
        return tuple(in_turn([await each.notes(text, language) for each in libraries for text in texts]))

    async def warm(self, statement: Statement, judge: JudgeName) -> None:
        """Opens the sources, and loads the parser."""
        await self.sources()
        await asyncio.to_thread(_clues, statement, judge)

    async def close(self) -> None:
        for source in self.opened or ():
            await source.close()


def _clues(statement: Statement, judge: JudgeName) -> tuple[list[str], Topic]:
    language = statement.language
    (parse,) = language.parse([statement.text])
    return METHODS[judge].titles(parse, language), topic_of(parse, language)


def _open(name: SourceName, settings: Settings) -> list[Source]:
    if name == "sample":
        return [sample_library(settings.home)]
    library = library_in(settings.home)
    if name in ("library", "notes"):
        return [library]
    from engine.sources.wikipedia import Wikipedia

    wikipedia = Wikipedia(settings.wikipedia, settings.home)
    return [wikipedia] if name == "wikipedia" else [library, wikipedia]
