"""Ranks the passages of the articles that were found: by BM25, then with a cross-encoder."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from operator import itemgetter

from engine.article import Article
from engine.languages import Language
from engine.models.neural import Networks
from engine.retrieval.names import Terms, named_in
from engine.retrieval.passages import Passage, passages_of
from engine.retrieval.premise import premise

K1, B = 1.2, 0.5
BY_WORDS = 7
BY_PROMINENCE = 7
LEAD_POINTS = 6.0
ARTICLE_POINTS = 0.5
"""In points of BM25: what an article's first sentence gains, and what each better article takes away."""


def by_bm25(query: str, articles: Sequence[Article], language: Language) -> dict[Passage, float]:
    """Those with any of the query's terms, best first. Each counts as having the terms of its heading."""
    terms = set(language.terms(query))
    passages = [each for article in articles for each in passages_of(article, language)]
    # A library would index every term, for one query: that takes ten times as long.
    matches = {p: found for p in passages if (found := terms.intersection(p.terms_with_heading))}
    if not matches:
        return {}
    counts = Counter(chain.from_iterable(matches.values()))
    idf = {term: math.log((len(passages) + 1) / count) for term, count in counts.items()}
    usual_length = sum(len(each.terms_with_heading) for each in passages) / len(passages)

    def score(own: Terms, found: set[str]) -> float:
        saturation = K1 * (1 - B + B * len(own) / usual_length)
        return (K1 + 1) * math.fsum([idf[term] / (1 + saturation / own.count(term)) for term in found])

    scores = {each: score(each.terms_with_heading, found) for each, found in matches.items()}
    return dict(sorted(scores.items(), key=itemgetter(1), reverse=True))


def shortlist(query: str, articles: Sequence[Article], language: Language) -> list[Passage]:
    """The passages worth reranking.

    A false word draws BM25 away from the true one, and what settles a school statement is mostly in a lead,
    in other words. So leads have places of their own, as has each article that the query names.
    """
    scores = by_bm25(query, articles, language)
    behind = {
        each: ARTICLE_POINTS * place - LEAD_POINTS * each.prominence - scores[each]
        for place, article in enumerate(articles)
        for each in passages_of(article, language)
        if each in scores
    }
    prominent = sorted(scores, key=behind.__getitem__)
    chosen = [*islice(scores, BY_WORDS)]
    chosen += islice((each for each in prominent if each not in chosen), BY_PROMINENCE)
    for article in named_in(query, articles, language):
        own = [each for each in prominent if each.article == article]
        chosen += [*own[:2], *(each for each in own if each.place == 0)]
    return list({each.text: each for each in reversed(chosen)}.values())


def bears_on(passage: Passage, statement: str, language: Language) -> bool:
    """An infobox's figure says nothing of a statement without one: a landing date shows no landing place."""
    value = passage.text.partition(": ")[2]
    if passage.place >= 0 or not any(map(str.isdigit, value)) or language.quantities(statement):
        return True
    said = set(language.terms(statement)).difference(language.terms(passage.heading))
    return not said.isdisjoint(language.terms(value))


def reranked(
    query: str, passages: Sequence[Passage], language: Language, networks: Networks
) -> dict[Passage, float]:
    """Best first, with the cross-encoder's score, on which 0 is barely relevant and 10 says the same."""
    texts = [language.for_models(premise([each], language)) for each in passages]
    scores = networks.rank(language.reranker, language.for_models(query), texts)
    return dict(sorted(zip(passages, scores, strict=True), key=lambda each: -each[1]))
