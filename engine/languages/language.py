"""All that differs by language. Nothing outside this package asks which language it has."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from engine.languages.parse import Parse, Tag
from engine.languages.phrasing import Phrasing
from engine.languages.pipeline import Pipeline
from engine.languages.quantity import Quantity
from engine.languages.wordnet import WordNet, open_wordnet
from engine.question import Options
from engine.verdict import LanguageCode

if TYPE_CHECKING:
    from engine.languages.vectors import WordVectors

MIG_SENTENCES = 30


class Language(ABC):
    """Making one costs nothing: each model loads when it is first needed."""

    code: ClassVar[LanguageCode]
    reader: ClassVar[str]
    """The entailment model, by its name in `engine.models.catalogue`."""
    reranker: ClassVar[str]
    rereads: ClassVar[bool] = False
    """Whether the best passage is also read alone, for a reader that is quick but mixes passages up."""
    extractor: ClassVar[str | None] = None
    """The model that points out answers. Without one, they are found among the parser's phrases."""
    asked_for: ClassVar[tuple[tuple[re.Pattern[str], tuple[Tag, ...]], ...]] = ()
    """Question words, and the kinds of name that answer them."""
    who: ClassVar[str] = "____"
    """Stands for a person in a question that is put to the extractor."""
    blank: ClassVar[re.Pattern[str]]
    asking: ClassVar[re.Pattern[str]]
    """Found in an open question that has no blank."""
    explaining: ClassVar[re.Pattern[str]]
    """Found in one that a few words cannot answer, such as why or how."""
    pronoun: ClassVar[re.Pattern[str]]
    """Matches the start of a sentence that speaks of something in the sentence before."""
    orders: ClassVar[tuple[re.Pattern[str], ...]]
    """Match a statement that `one` came before `other` or, with the group `later`, after it."""
    comparisons: ClassVar[tuple[re.Pattern[str], ...]]
    """Found in a statement that cannot also be true with `one` and `other` exchanged."""
    ranks: ClassVar[tuple[re.Pattern[str], re.Pattern[str]] | None] = None
    """Find a superlative and a lower rank, for a reader that takes one for the other."""
    pipeline: ClassVar[Pipeline]
    phrasing: ClassVar[Phrasing]
    variant: str | None = None
    """The script in which MediaWiki is asked to write, such as "zh-tw"."""

    # Quick enough for whole articles: these load no pipeline.

    @abstractmethod
    def fold(self, text: str) -> str:
        """The form in which names and words are compared: no case, accents, width or script."""

    @abstractmethod
    def sentences(self, paragraph: str) -> list[str]:
        """Each is a substring of the paragraph."""

    @abstractmethod
    def terms(self, text: str) -> list[str]:
        """Search terms in order: folded, stemmed, without stop words, and without spaces in them."""

    @abstractmethod
    def quantities(self, text: str) -> Sequence[Quantity]:
        """The numbers and dates, in order and not overlapping."""

    @abstractmethod
    def substitute(self, text: str, claimed: Quantity, found: Quantity) -> str:
        """`text` with another value in place of its own: "born after 1800" becomes "born in 1788"."""

    @abstractmethod
    def normalize(self, sentence: str) -> str:
        """The sentence as an entailment model reads it best: life spans spelled out, pronunciations gone."""

    @abstractmethod
    def leans_on_context(self, sentence: str) -> bool:
        """Whether its subject is a pronoun, a phrase such as "the city", or left out."""

    def opens_with_pronoun(self, sentence: str) -> bool:
        return bool(self.pronoun.match(sentence))

    def in_script(self, text: str) -> str:
        """The text in the asker's script, for a language that has more than one."""
        return text

    def for_models(self, text: str) -> str:
        """The text in the one script that the entailment models are given."""
        return text

    def asks(self, text: str) -> bool:
        """Whether it is an open question or has a blank."""
        return any(each.search(text) for each in (self.blank, self.asking, self.explaining))

    def kinds_asked(self, question: str) -> tuple[Tag, ...]:
        return next((tags for asks, tags in self.asked_for if asks.search(question)), ())

    def has_short_answer(self, question: str) -> bool:
        one_gap = self.asks(question) and len(self.blank.findall(question)) < 2
        return one_gap and not self.explaining.search(question)

    def same_answer(self, one: str, other: str, question: str) -> bool:
        """Whether they have the same value, or either has all of the other's words but the question's."""
        values = [[(q.kind, q.low, q.high) for q in self.quantities(each)] for each in (one, other)]
        if values[0] and values[0] == values[1]:
            return True
        ours, theirs = (set(self.terms(each)).difference(self.terms(question)) for each in (one, other))
        return bool(ours and theirs) and (ours <= theirs or theirs <= ours)

    # For statements and chosen sentences.

    @abstractmethod
    def interrogative(self, question: str) -> str:
        """As it is searched for and put to the models: with a question word for any blank."""

    def answered(self, question: str, answer: str) -> str | None:
        """The statement that the answer makes. None if that depends on options, as in "which is NOT"."""
        options = self.read_options(question, [answer])
        return None if options.exception else options.statements[0]

    @abstractmethod
    def parse(self, texts: Sequence[str], *, entities: bool = True) -> list[Parse]:
        """Finding the entities takes a third of the time."""

    @abstractmethod
    def declarative(self, typed: str) -> str:
        """What was typed, as a plain statement. Raises `StatementError` if it makes no checkable claim."""

    @abstractmethod
    def clauses(self, text: str) -> list[str]:
        """Each claim as a sentence with its subject; `[text]` unless the split is safe."""

    @abstractmethod
    def read_options(self, question: str, options: Sequence[str]) -> Options:
        """Each option of a multiple-choice question as a statement."""

    @abstractmethod
    def titles(self, parse: Parse) -> list[str]:
        """Phrases that may be articles' titles, as Wikipedia would write them, the likeliest first."""

    @cached_property
    def wordnet(self) -> WordNet:
        return open_wordnet(self.code, self.fold)

    def vectors(self, folder: str = "") -> "WordVectors":
        """By folded word: those trained into `folder`, if it has this language's, or else the pipeline's."""
        from engine.languages.vectors import trained_vectors

        return own[1] if (own := trained_vectors(folder, self.code)) else self.pipeline.vectors

    def vectors_name(self, folder: str = "") -> str:
        """As judge files have it. Fetches nothing."""
        from engine.languages.vectors import trained_vectors

        return own[0] if (own := trained_vectors(folder, self.code)) else self.pipeline.name

    @abstractmethod
    def mig_titles(self, parse: Parse) -> list[str]:
        """The titles that the MIG paper looks up in this language."""

    @abstractmethod
    def mig_sentences(self, statement: Parse, sentences: Sequence[str]) -> list[int]:
        """The indices of the best sentences that the MIG paper calls related in this language."""
