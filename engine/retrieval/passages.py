"""An article's sentences and table rows, each knowing where it stands."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse

from engine.article import ROW, Article, Origin
from engine.languages import Language
from engine.retrieval.names import Terms, names_of
from engine.verdict import Evidence

LONGEST = 700
"""Characters. What is longer is a list or a table run together, which no model reads well."""
_PAGE = re.compile(r"Page \d+")
_HEADING = re.compile(r"=={1,5}([^=].*?)=={1,5}")


@dataclass(slots=True, eq=False)
class Passage:
    """Never changed, but not frozen: a check makes thousands, and freezing triples what each costs."""

    text: str
    article: Article
    place: int
    """0 for the article's first sentence. Infobox rows come before it."""
    terms_with_heading: Terms
    section: str = ""
    previous: "Passage | None" = None
    """The sentence before it in its paragraph."""
    is_row: bool = False

    @property
    def heading(self) -> str:
        return _heading(self.article, self.section)

    @property
    def prominence(self) -> float:
        """1 for an encyclopedia's first sentence, falling off through the lead. Notes have no lead."""
        if self.article.origin is Origin.NOTES:
            return 0
        return 0.5 if self.place < 0 else 1 / (1 + self.place / 6)

    def antecedent(self, points_back: Callable[[str], bool]) -> list["Passage"]:
        """The sentence before it, if it has one and passes the test for needing it."""
        return [self.previous] if self.previous and points_back(self.text) else []

    def quoted(self) -> Evidence:
        article = self.article
        return Evidence(self.text, article.title, article.url, article.origin, article.revision, self.section)


@lru_cache(maxsize=48)
def passages_of(article: Article, language: Language) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    section = ""
    named = title = tuple(language.terms(_heading(article, section)))
    for line in article.text.split("\n"):
        if heading := _HEADING.fullmatch(line.strip()):
            section = heading[1].strip()
            named = tuple(language.terms(_heading(article, section)))
            continue
        previous, is_row = None, line.startswith(ROW)
        for sentence in [line.removeprefix(ROW)] if is_row else language.sentences(line):
            if terms := language.terms(text := sentence[:LONGEST]):
                previous = Passage(
                    text, article, len(passages), _with(named, terms), section, previous, is_row
                )
                passages.append(previous)
    rows = [f"{label}: {value}"[:LONGEST] for label, value in article.infobox]
    for place, row in enumerate(rows, -len(rows)):
        passages.append(Passage(row, article, place, _with(title, language.terms(row)), is_row=True))
    return tuple(passages)


def terms_in(passages: Sequence[Passage], language: Language) -> frozenset[str]:
    """With their articles' aliases, for which "he" and "the city" stand too."""
    encyclopedic = (each.article for each in passages if each.article.origin is not Origin.NOTES)
    names = [name for article in encyclopedic for name in names_of(article, language)]
    return frozenset[str]().union(*names, *(passage.terms_with_heading for passage in passages))


def given(text: str, language: Language) -> Passage:
    """A text that came with the statement, in place of articles."""
    return Passage(text, Article("", text), 0, tuple(language.terms(text)))


def _heading(article: Article, section: str) -> str:
    """What a passage's pronouns refer to: the article's title or, in a file of notes, its section."""
    if article.origin is not Origin.NOTES:
        return article.title
    return "" if _PAGE.fullmatch(section) else section


def _with(heading: Terms, terms: list[str]) -> Terms:
    """Each of the heading's terms counts once, whether the sentence repeats it or says "he"."""
    return (*heading, *filterfalse(heading.__contains__, terms))
