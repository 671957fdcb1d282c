"""The methods that are the same for Japanese and Chinese."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from engine.languages.cjk import mig, quantities, text
from engine.languages.language import Language
from engine.languages.parse import Parse
from engine.languages.quantity import Quantity

if TYPE_CHECKING:
    from engine.languages.wordnet import WordNet


class Unspaced(Language):
    readers = ("multilingual",)
    reranker = None
    wordnet_code: ClassVar[str]

    def sentences(self, paragraph: str) -> list[str]:
        return text.sentences(paragraph)

    def substitute(self, text: str, claimed: Quantity, found: Quantity) -> str:
        return quantities.substitute(text, claimed, found)

    def synonyms(self, lemma: str) -> frozenset[str]:
        return self._wordnet.synonyms(lemma)

    def hypernyms(self, lemma: str) -> frozenset[str]:
        return self._wordnet.hypernyms(lemma)

    def antonyms(self, lemma: str) -> frozenset[str]:
        return self._wordnet.antonyms(lemma)

    def mig_titles(self, parse: Parse) -> list[str]:
        return mig.nouns(parse)

    def mig_sentences(self, statement: Parse, sentences: Sequence[str]) -> list[int]:
        return mig.related(statement, sentences, self.fold)

    @cached_property
    def _wordnet(self) -> "WordNet":
        from engine.languages.cjk.lexicon import open_wordnet

        return open_wordnet(self.wordnet_code, self.fold)
