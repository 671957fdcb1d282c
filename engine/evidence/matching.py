"""How much of a statement's wording each passage has, a rare word counting for more."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest

from engine.article import Article, Origin
from engine.evidence.names import Terms, Topic, contains, coverage, names_in, names_of
from engine.evidence.passages import Passage
from engine.languages import Language
from engine.languages.parse import Parse
from engine.languages.quantity import Quantity, agrees

TITLE, CONTEXT = 0.7, 0.4
"""What a word counts for if it stands only in the article's title, or only in the sentence before."""
_LONG_NAME = 5
_SMOOTHING = 20


@dataclass(frozen=True)
class Value:
    """A name, number or date, which an examiner may have swapped for another."""

    text: str
    terms: Terms
    quantity: Quantity | None = None
    singled_out: bool = False

    @property
    def plain(self) -> bool:
        """Whether another value in its place is plainly a rival. A name may be left out for many reasons."""
        return self.quantity is not None or self.singled_out


def values_in(statement: Parse, language: Language) -> list[Value]:
    found: list[tuple[str, Quantity | None]] = [(q.text, q) for q in language.quantities(statement.text)]
    if focus := language.focus(statement.text):
        found = [each for each in found if each[0] in focus and 2 * len(each[0]) > len(focus)][:1]
        found = found or [(focus, None)]
    else:
        found += [(name, None) for name in names_in(statement) if not language.quantities(name)]
    said = set(language.terms(statement.text))
    values = (Value(text, tuple(language.terms(text)), quantity, bool(focus)) for text, quantity in found)
    return [each for each in values if each.terms and said.difference(each.terms)]


class Matcher:
    def __init__(self, passages: Sequence[Passage], topic: Topic, language: Language) -> None:
        self.passages = passages
        self.terms = frozenset(topic.terms)
        self._said, self.language = topic.terms, language
        own_terms = {each: self.terms.intersection(each.terms) for each in passages}
        counts = Counter(term for terms in own_terms.values() for term in terms)
        self._weights = {
            term: math.log((len(passages) + _SMOOTHING) / (counts[term] + 1)) for term in self.terms
        }
        self.titles = {
            article: self.terms & frozenset[str]().union(*names_of(article, language))
            for article in dict.fromkeys(each.article for each in passages)
        }
        self.found = {each: terms | self.implied(each) for each, terms in own_terms.items()}

    def implied(self, passage: Passage) -> frozenset[str]:
        """The names for which "he" and "the city" stand: its article's or, in notes, its heading."""
        if passage.article.origin is Origin.NOTES:
            return self.terms.intersection(self.language.terms(passage.heading))
        # An option is also given the question's best passage, which may be from none of its own articles.
        return self.titles.get(passage.article, frozenset())

    def weight(self, terms: Iterable[str]) -> float:
        return math.fsum(map(self._weights.__getitem__, terms))

    def share(self, passage: Passage, wanted: frozenset[str]) -> float:
        own = wanted.intersection(passage.terms)
        titled = (wanted & self.implied(passage)) - own
        before = (wanted - own - titled).intersection(passage.previous.terms if passage.previous else ())
        found = self.weight(own) + TITLE * self.weight(titled) + CONTEXT * self.weight(before)
        return found / (self.weight(wanted) or 1)

    def cover(self, passages: Sequence[Passage]) -> list[Passage]:
        """Three at most. Each is the one that has most of what those before it lack."""
        chosen: list[Passage] = []
        left = self.terms
        while len(chosen) < 3:
            best = max(
                passages, key=lambda each: self.weight(left & self.found[each]) + self.share(each, left)
            )
            if chosen and len(left & self.found[best]) < 2:
                break
            chosen.append(best)
            left -= self.found[best]
        return chosen

    def covered(self, passages: Sequence[Passage]) -> float:
        return 1 - self.weight(self.missing(passages)) / self.weight(self.terms)

    def missing(self, passages: Sequence[Passage]) -> frozenset[str]:
        return self.terms.difference(*(self.found[each] for each in passages))

    def holds(self, passage: Passage, value: Value) -> bool | None:
        """False if it may have another value in that place, and None if it plainly has none."""
        if value.quantity is None:
            # In the article on a writer, a sentence that has its own subject may be about another.
            implied = not value.singled_out or self.language.leans_on_context(passage.text)
            found = frozenset(passage.terms).union(self.implied(passage) if implied else ())
            # A name's end tells it from its relatives': Lincoln from Abraham, 家綱 from 徳川家光.
            return coverage(value.terms, found) >= (1 / 3 if value.terms[-1] in found else 3 / 4)
        verdicts = {agrees(value.quantity, each) for each in self.language.quantities(passage.text)}
        return max(filter(lambda each: each is not None, verdicts), key=bool, default=None)

    def best(self, wanted: frozenset[str], most: int) -> dict[Passage, float]:
        shares = ((each, self.share(each, wanted)) for each in self.passages)
        return dict(nlargest(most, shares, key=lambda each: each[1]))

    def naming(self, article: Article) -> float:
        """From 0, if the statement does not name it, to 1 for a name too long to be there by chance."""
        names = names_of(article, self.language)
        return max(contains(self._said, name) * min(len(name), _LONG_NAME) / _LONG_NAME for name in names)

    def of(self, article: Article) -> list[Passage]:
        return [each for each in self.passages if each.article is article]
