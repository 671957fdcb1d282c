"""The phrases of the evidence that may answer a question, and how likely each is before it is verified."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from engine.article import Article
from engine.judges.logistic import Logistic, softmax
from engine.languages import Language
from engine.languages.parse import Tag
from engine.methods.extraction import Span, extracted, parsed
from engine.models.neural import Networks
from engine.retrieval.passages import Passage, passages_of
from engine.retrieval.ranking import reranked
from engine.verdict import Features

READ_TOGETHER = 5
READ_APART = 8
MOST_RERANKED = 10
_UNNOTICED = 10.0
"""A phrase this far behind a reader's best is as good as one that it did not give."""
_GLOSSARY_LINE = re.compile(r"([^:：;.。]{2,60})(?:: |：)")


@dataclass(frozen=True)
class Candidate:
    text: str
    passage: Passage
    terms: frozenset[str]
    """Those that the question lacks."""
    signals: Features
    probability: float = 0.0


@dataclass(frozen=True)
class Candidates:
    question: str
    relevance: Mapping[Passage, float]
    """By the reranker, best first."""
    articles: Sequence[Article]
    language: Language
    networks: Networks

    def likeliest(self, model: Logistic) -> list[Candidate]:
        """An answer that is part of a likelier one, or holds it, adds to that one's probability."""
        found = self.measured()
        probabilities = softmax([model.score(each.signals) for each in found])
        distinct: list[Candidate] = []
        for probability, each in sorted(zip(probabilities, found, strict=True), key=lambda pair: -pair[0]):
            for place, other in enumerate(distinct):
                if each.terms <= other.terms or other.terms <= each.terms:
                    distinct[place] = replace(other, probability=other.probability + probability)
                    break
            else:
                distinct.append(replace(each, probability=probability))
        return sorted(distinct, key=lambda each: -each.probability)

    def measured(self) -> list[Candidate]:
        language, said = self.language, set(self.language.terms(self.question))
        readings, person = self._readings(), Tag.PERSON in language.kinds_asked(self.question)
        odds: dict[frozenset[str], dict[str, float]] = {}
        best: dict[frozenset[str], Span] = {}
        for reader, spans in readings.items():
            for span in map(self._whole, spans):
                terms = frozenset(language.terms(span.text)) - said
                if terms and not (person and span.text[0].isdigit()):
                    own = odds.setdefault(terms, {})
                    own[reader] = max(span.odds, own.get(reader, -math.inf))
                    best[terms] = max(best.get(terms, span), span, key=self._merit)
        top = {
            reader: max(own.get(reader, -math.inf) for own in odds.values()) for reader in readings if odds
        }
        surroundings = self._surroundings()

        def signals(terms: frozenset[str]) -> Features:
            near = {
                reader: max(1 + (each - top[reader]) / _UNNOTICED, 0) for reader, each in odds[terms].items()
            }
            return {**dict.fromkeys(readings, 0), **near, **self._signals(best[terms], terms, surroundings)}

        return [Candidate(span.text, span.passage, terms, signals(terms)) for terms, span in best.items()]

    def _readings(self) -> dict[str, list[Span]]:
        """Passages that are read together compete; read apart, each has its say."""
        question, language, networks = self.question, self.language, self.networks
        ranked = list(self.relevance)
        best = list(dict.fromkeys(p for each in ranked[:READ_TOGETHER] for p in in_context(each, language)))
        defined = [
            Span(line[1], each, score - self.relevance[ranked[0]])
            for each, score in self.relevance.items()
            if each.place >= 0 and not each.is_row and (line := _GLOSSARY_LINE.match(each.text))
        ]
        if not language.extractor:
            phrases = parsed(question, best, language)
            return {"fit": phrases, "filled": list(self._filled(phrases[:MOST_RERANKED])), "defined": defined}
        apart = [
            span
            for each in ranked[:READ_APART]
            for span in extracted(question, in_context(each, language), language, networks)
        ]
        return {"together": extracted(question, best, language, networks), "apart": apart, "defined": defined}

    def _filled(self, spans: Sequence[Span]) -> Iterator[Span]:
        """By how like its passage the question is, with that answer put in."""
        for span in spans:
            if statement := self.language.answered(self.question, span.text):
                (score,) = reranked(statement, [span.passage], self.language, self.networks).values()
                yield span._replace(odds=score)

    def _whole(self, span: Span) -> Span:
        """What a term means is all of its line in a glossary."""
        line, terms = _GLOSSARY_LINE.match(span.passage.text), self.language.terms
        if line and terms(line[1]) == terms(self.question):
            return span._replace(text=span.passage.text[line.end() :].rstrip(".。"))
        return span

    def _merit(self, span: Span) -> float:
        return span.odds + self.relevance.get(span.passage, min(self.relevance.values()))

    def _surroundings(self) -> dict[Passage, float]:
        """The ranked passages and their neighbours, each with how much of the question is round it."""
        nearby = dict.fromkeys(p for each in self.relevance for p in self._window(each))
        counts = Counter(term for each in nearby for term in set(each.terms_with_heading))
        idf = {t: math.log((len(nearby) + 2) / (counts[t] + 1)) for t in self.language.terms(self.question)}

        def covered(passage: Passage) -> float:
            found = {term for each in self._window(passage) for term in each.terms_with_heading}
            return math.fsum(idf[term] for term in found.intersection(idf)) / sum(idf.values())

        return {each: covered(each) for each in nearby}

    def _window(self, passage: Passage) -> Sequence[Passage]:
        if passage.place < 0:
            return [passage]
        prose = passages_of(passage.article, self.language)[max(passage.place - 1, 0) : passage.place + 2]
        return [passage, *(each for each in prose if each.place >= 0 and each.place != passage.place)]

    @cached_property
    def _weights(self) -> dict[Passage, float]:
        weights = softmax([score / 2 for score in self.relevance.values()])
        return dict(zip(self.relevance, weights, strict=True))

    @cached_property
    def _kind(self) -> list[str]:
        """The term that an answer may stand before, if the question has one: the "gland" of "which gland"."""
        kind = self.language.phrasing.kind_asked.search(self.question)
        return self.language.terms(kind[kind.lastindex or 0])[:1] if kind else []

    def _signals(self, span: Span, terms: frozenset[str], surroundings: Mapping[Passage, float]) -> Features:
        language = self.language
        mentions = {span.passage, *(each for each in surroundings if terms.issubset(each.terms_with_heading))}
        articles = {each.article for each in mentions}
        named = re.compile(language.phrasing.naming.format(re.escape(span.text)), re.IGNORECASE)
        return {
            "share": sum(weight for each, weight in self._weights.items() if each in mentions),
            "articles": math.log(len(articles)),
            "article_place": min(map(self.articles.index, articles)) / len(self.articles),
            "covered": max(surroundings.get(each, 0) for each in mentions),
            "length": math.log(len(language.terms(span.text))),
            "named": any(named.search(each.text) for each in mentions),
            "of_kind": any(
                one in terms and [other] == self._kind
                for each in mentions
                for one, other in pairwise(language.terms(each.text))
            ),
        }


def in_context(passage: Passage, language: Language) -> list[Passage]:
    """After the sentence that names its "he" or "this"."""
    return [*passage.antecedent(language.opens_with_pronoun), passage]
