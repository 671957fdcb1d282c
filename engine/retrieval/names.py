"""What a statement is about, and whether an article or a sentence is about the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from engine.article import Article, Origin, unqualified
from engine.languages import Language
from engine.languages.parse import NOT_NAMES, Parse

Terms = tuple[str, ...]
_ROMAN = frozenset("ivx")
MOST_NAMED = 2


@dataclass(frozen=True)
class Topic:
    terms: Terms
    """All of the statement's."""
    subject: Terms
    """The subject's name or, if it has none, its words. Empty if the sentence has no subject."""
    names: tuple[Terms, ...]


def topic_of(parse: Parse, language: Language) -> Topic:
    names = [terms for name in names_in(parse) if (terms := tuple(language.terms(name)))]
    phrase = tuple(language.terms(parse.subject))
    subject = next((name for name in names if contains(phrase, name)), phrase)
    return Topic(tuple(language.terms(parse.text)), subject, tuple(dict.fromkeys(names)))


def names_in(parse: Parse) -> list[str]:
    """Entities and runs of proper nouns, in order, leaving out any that lies within another."""
    spans = {
        (each.start, each.start + len(each.text)) for each in parse.entities if each.tag not in NOT_NAMES
    }
    dates = [
        range(each.start, each.start + len(each.text)) for each in parse.entities if each.tag in NOT_NAMES
    ]
    spans.update(span for span in _proper_runs(parse) if not any(span[1] - 1 in date for date in dates))
    outermost = [
        (a, b) for a, b in spans if not any(c <= a and b <= d and (a, b) != (c, d) for c, d in spans)
    ]
    return [parse.text[start:end] for start, end in sorted(outermost)]


def _proper_runs(parse: Parse) -> Iterator[tuple[int, int]]:
    def in_name(index: int) -> bool:
        token = parse.tokens[index]
        numbered = token.pos == "NUM" and token.head == index - 1 and parse.tokens[token.head].pos == "PROPN"
        return token.pos == "PROPN" or numbered

    for is_name, run in groupby(range(len(parse.tokens)), in_name):
        if is_name:
            tokens = [parse.tokens[index] for index in run]
            yield tokens[0].start, tokens[-1].start + len(tokens[-1].text)


def contains(terms: Terms, phrase: Terms) -> bool:
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(terms)} "


def coverage(wanted: Terms, found: frozenset[str]) -> float:
    return sum(term in found for term in wanted) / len(wanted) if wanted else 1.0


@lru_cache(maxsize=64)
def names_of(article: Article, language: Language) -> tuple[Terms, ...]:
    """Its title, without a qualifier such as "(film)", then its aliases."""
    return tuple(tuple(language.terms(unqualified(name))) for name in (article.title, *article.aliases))


def named_in(text: str, articles: Sequence[Article], language: Language) -> list[Article]:
    """The first articles whose title or alias stands in the text, and not merely inside a longer one."""
    terms = tuple(language.terms(text))
    named = {
        article: max(used, key=len)
        for article in articles
        if article.origin is not Origin.NOTES
        and (used := [name for name in names_of(article, language) if contains(terms, name)])
    }
    outermost: dict[Terms, Article] = {}
    for article, name in named.items():
        if not any(name != other and contains(other, name) for other in named.values()):
            outermost.setdefault(name, article)
    return list(outermost.values())[:MOST_NAMED]


def goes_by(article: Article, name: Terms, language: Language) -> bool:
    """Whether `name` can mean the article's subject: its title or an alias, or a longer or shorter form."""
    if name in names_of(article, language):
        return True
    title = names_of(article, language)[0]
    if not name or _numerals(name) != _numerals(title):
        return False
    # A lead opens with the full name: "Enos Bradsher Slaughter", for the title "Enos Slaughter".
    opening = language.terms(article.text[: 2 * len(article.title) + 20])
    return not set(name).isdisjoint(title) and set(name) <= {*title, *opening}


def _numerals(name: Terms) -> set[str]:
    return {term for term in name if term.isdigit() or _ROMAN.issuperset(term)}
