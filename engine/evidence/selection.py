"""From a job's articles to the ranked passages of one clause, or of each option of a question."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from engine.article import Article
from engine.evidence.matching import Matcher
from engine.evidence.names import Topic, topic_of
from engine.evidence.passages import Passage
from engine.evidence.premise import fitting, premise
from engine.evidence.sentences import Ranked, about, by_bm25, reranked
from engine.features.wording import Wording
from engine.job import Job
from engine.languages import Language
from engine.languages.parse import Parse
from engine.models.neural import Networks

GIVEN_RELEVANCE = 8.0
"""Stands for the ranking's score where the text was given and not searched for."""
FOR_QUESTION = 10
FOR_OPTION = 3
OPTION_BYTES = 480


@dataclass(frozen=True)
class Selection:
    job: Job
    clause: Parse
    topic: Topic
    ranked: list[Ranked]
    wording: Wording | None = None
    """For a language with no reranker. It has one weak model to go by, and needs a second opinion."""


def select(job: Job, clause: Parse, networks: Networks) -> Selection:
    language = job.statement.language
    topic = topic_of(clause, language)
    ranked, searched = candidates(job, topic), job.text is None
    if language.reranker:
        if ranked and searched:
            ranked = reranked(ranked, topic, language, partial(networks.rank, language.reranker, clause.text))
        return Selection(job, clause, topic, ranked)
    if not (ranked and topic.terms):
        return Selection(job, clause, topic, [])
    wording = Wording(clause, Matcher(about(job.articles, ranked, topic, language), topic, language))
    return Selection(job, clause, topic, wording.ranked() if searched else ranked, wording)


def for_options(
    question: Job, options: Sequence[Selection], networks: Networks
) -> tuple[list[Passage], list[list[Passage]]]:
    """The question's best passage, if any, and each option's with it: a wrong one draws the ranking away."""
    language, asked = question.statement.language, question.statement.text

    def best(query: str, passages: Sequence[Passage]) -> list[Passage]:
        if not language.reranker:
            return list(passages)
        scores = networks.rank(language.reranker, query, [premise([each], language) for each in passages])
        return [each for _, each in sorted(zip(scores, passages, strict=True), key=lambda each: -each[0])]

    own = [best(each.clause.text, [r.passage for r in each.ranked])[:FOR_OPTION] for each in options]
    articles = sorted((each for option in options for each in option.job.articles), key=lambda a: len(a.text))
    whole = list({article.title: article for article in articles}.values())
    found = by_bm25(whole, Topic(tuple(language.terms(asked)), (), (), frozenset()), language, penalty=0)
    answering = best(
        asked, [*(each.passage for each in found[:FOR_QUESTION]), *(p for each in own for p in each)]
    )
    return answering[:1], [
        fitting([*each[:1], *answering[:1], *each[1:]], language, OPTION_BYTES) for each in own
    ]


def candidates(job: Job, topic: Topic) -> list[Ranked]:
    language = job.statement.language
    if job.text is None:
        return by_bm25(job.articles, topic, language)
    return [Ranked(given(job.text, language), GIVEN_RELEVANCE)]


def given(text: str, language: Language) -> Passage:
    return Passage(text, Article("", text), 0, tuple(language.terms(text)))
