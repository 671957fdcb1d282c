"""Ranks the sentences of the articles that were found: by BM25, then with a cross-encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse

from rank_bm25 import BM25Plus

from engine.article import Article, Origin
from engine.evidence.names import Terms, Topic, contains, coverage, names_of, namesakes
from engine.evidence.passages import Passage, passages_of
from engine.evidence.premise import premise
from engine.languages import Language

CONSIDERED = 150
RERANKED = 20
BM25_SHARE = 0.15
PLACE_PENALTY = 0.75
"""In points of BM25, for each article that was ranked above a sentence's own."""


@dataclass(frozen=True)
class Ranked:
    passage: Passage
    score: float


def by_bm25(
    articles: Sequence[Article], topic: Topic, language: Language, penalty: float = PLACE_PENALTY
) -> list[Ranked]:
    """The passages that are about what the statement is about, best first."""
    others = namesakes(articles, topic, language)
    touches = _touching(topic)
    passages, documents, penalties = [], [], []
    for place, article in enumerate(articles):
        names = names_of(article, language)
        # "He" and "the city" mean the article's subject, so each sentence counts as naming it, once.
        implied = next((name for name in names if contains(topic.terms, name)), names[0])
        for passage in passages_of(article, language):
            if passage.is_row and not _bears_on(passage, topic, language):
                continue
            if article.origin is Origin.NOTES:
                implied = tuple(language.terms(passage.heading))
            terms = (*implied, *filterfalse(implied.__contains__, passage.terms))
            if contains(passage.terms, topic.subject) if article in others else touches(terms):
                passages.append(passage)
                documents.append(terms)
                penalties.append(place * penalty)
    if not passages:
        return []
    scores = BM25Plus(documents, k1=1.2, b=0.4, delta=0).get_scores(sorted(set(topic.terms))) - penalties
    return sorted(map(Ranked, passages, scores.tolist()), key=lambda each: -each.score)


def about(
    articles: Sequence[Article], ranked: Sequence[Ranked], topic: Topic, language: Language
) -> list[Passage]:
    """With the sentences that name nothing in the statement, for languages whose names are hard to find."""
    others = namesakes(articles, topic, language)
    every = (each for article in articles if article not in others for each in passages_of(article, language))
    return list(dict.fromkeys([*(each for each in every if not each.is_row), *(r.passage for r in ranked)]))


def reranked(
    ranked: Sequence[Ranked], topic: Topic, language: Language, rank: Callable[[list[str]], list[float]]
) -> list[Ranked]:
    """The best few, on the reranker's scale, on which 0 is barely relevant and 12 says the same thing."""
    priors = {each: _prior(each.passage, topic, language) for each in ranked[:CONSIDERED]}
    shortlist = sorted(priors, key=lambda each: -each.score - priors[each])[:RERANKED]
    # An article's first sentence says most about it, and often in none of the statement's words.
    leading = list(dict.fromkeys(each.passage.article for each in shortlist))[:2]
    openings = (each for each in ranked if each.passage.place == 0 and each.passage.article in leading)
    shortlist = list(dict.fromkeys([*shortlist, *openings]))
    texts = [premise([each.passage], language) for each in shortlist]
    scores = rank(texts)
    rescored = (
        Ranked(each.passage, score + BM25_SHARE * each.score + priors.get(each, 0) / 2)
        for each, score in zip(shortlist, scores, strict=True)
    )
    return sorted(rescored, key=lambda each: -each.score)


def _prior(passage: Passage, topic: Topic, language: Language) -> float:
    """In points of BM25. A false date matches nothing, but the true one is in a sentence that has a date."""
    if not set(passage.terms).intersection(topic.terms).difference(topic.subject):
        return 0
    kinds = topic.kinds
    offers = bool(kinds) and any(
        each.exact and each.kind in kinds for each in language.quantities(passage.text)
    )
    return 2 * passage.in_lead + 3 * offers


def _bears_on(row: Passage, topic: Topic, language: Language) -> bool:
    """A row that gives a figure speaks only to a claim of one: "Landing date" does not say where."""
    kinds = {quantity.kind for quantity in language.quantities(row.text)}
    value = language.terms(row.text.partition(": ")[2])
    return (
        not kinds
        or bool(kinds & topic.kinds)
        or not set(value).isdisjoint(set(topic.terms) - set(topic.subject))
    )


def _touching(topic: Topic) -> Callable[[Terms], bool]:
    """Whether a passage has half of one of the statement's names or, if it has none, any of its words."""
    # Without their numbers, or every 17th of August would bear on Apollo 17.
    anchors = [
        tuple(t for t in name if not t.isdigit()) or name for name in (topic.subject, *topic.names) if name
    ]
    wanted = frozenset[str]().union(*anchors) if topic.names else frozenset(topic.terms)

    @cache
    def enough(found: frozenset[str]) -> bool:
        return any(coverage(anchor, found) >= 0.5 for anchor in anchors) if topic.names else bool(found)

    return lambda terms: enough(wanted.intersection(terms))
