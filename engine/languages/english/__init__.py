"""English. Each method imports what it needs, so that indexing a library never loads spaCy."""

import re
from collections.abc import Sequence

from engine.languages.english import open_questions, words
from engine.languages.english.phrasing import EnglishPhrasing
from engine.languages.english.pipeline import nlp
from engine.languages.english.sentences import sentences
from engine.languages.language import Language
from engine.languages.parse import Parse
from engine.languages.quantity import Quantity
from engine.question import Options

_HAPPENED = (
    "(?:took place|happened|occurred|began|started|broke out|came|lived|ended|died"
    "|(?:was|were)(?: (?:born|fought|founded|signed|built|written|established))?)"
)
_ORDER = re.compile(
    rf"(?P<one>.+?) {_HAPPENED} (?:long )?(?:before|earlier than|prior to|(?P<later>after|later than)) "
    rf"(?:the (?:start|beginning|end|outbreak) of )?(?P<other>.+?)(?: {_HAPPENED}| did)?\."
)
_MORE = r"(?:(?:more|less|fewer)(?: \w+)??|(?!(?:oth|rath)er)\w+er)"
_SIDE = r"(?:(?!\b(?:not|no|than|and|or|in|at|on|to|because|when)\b)[^,\d])+?"
_COMPARISONS = (
    re.compile(rf"^(?P<one>{_SIDE}) (?:is|are|was|were) (?:much )?{_MORE} than (?P<other>{_SIDE})\.$"),
    re.compile(rf"\b(?:more|fewer|less) (?P<one>{_SIDE}) than (?P<other>{_SIDE})(?: in .+| on .+)?\.$"),
    re.compile(r"\b(?P<one>[a-z]+) (?:divided by|minus) (?:its |the )?(?P<other>[a-z]+)\.$"),
    re.compile(r"\bratio of (?:its |the )?(?P<one>[a-z]+) to (?:its |the )?(?P<other>[a-z]+)\.$"),
)


class English(Language):
    code = "en"
    reader = "large"
    pronoun = re.compile(r"(?:[^,]{1,40}, )?(?i:he|she|it|they|his|her|its|their|this|these|such)\b")
    reranker = "minilm"
    extractor = "tinyroberta"
    who = "who"
    blank, asking, explaining = open_questions.BLANK, open_questions.ASKING, open_questions.EXPLAINING
    definition = "____ is {definition}."
    orders = (_ORDER,)
    comparisons = _COMPARISONS
    pipeline = nlp
    phrasing = EnglishPhrasing()

    def fold(self, text: str) -> str:
        return words.fold(text)

    def sentences(self, paragraph: str) -> list[str]:
        return sentences(paragraph)

    def terms(self, text: str) -> list[str]:
        return words.terms(text)

    def quantities(self, text: str) -> list[Quantity]:
        from engine.languages.english.quantities import quantities

        return quantities(text)

    def substitute(self, text: str, claimed: Quantity, found: Quantity) -> str:
        from engine.languages.english.quantities import substitute

        return substitute(text, claimed, found)

    def gloss(self, sentence: str) -> str:
        from engine.languages.english.gloss import gloss

        return gloss(sentence)

    def leans_on_context(self, sentence: str) -> bool:
        from engine.languages.english.context import leans_on_context

        return leans_on_context(sentence)

    def parse(self, texts: Sequence[str], *, entities: bool = True) -> list[Parse]:
        from engine.languages.english.grammar import parse

        return parse(texts, entities)

    def declarative(self, typed: str) -> str:
        from engine.languages.english.typed import declarative

        return declarative(typed)

    def clauses(self, text: str) -> list[str]:
        from engine.languages.english.clauses import clauses

        return clauses(text)

    def interrogative(self, question: str) -> str:
        return open_questions.interrogative(question)

    def read_options(self, question: str, options: Sequence[str]) -> Options:
        from engine.languages.english.options import read_options

        return read_options(question, options)

    def titles(self, parse: Parse) -> list[str]:
        from engine.languages.english.titles import titles

        return titles(parse)

    def synonyms(self, lemma: str) -> frozenset[str]:
        from engine.languages.wordnet import english_wordnet

        return english_wordnet().synonyms(lemma)

    def hypernyms(self, lemma: str) -> frozenset[str]:
        from engine.languages.wordnet import english_wordnet

        return english_wordnet().hypernyms(lemma)

    def antonyms(self, lemma: str) -> frozenset[str]:
        from engine.languages.wordnet import english_wordnet

        return english_wordnet().antonyms(lemma)

    def mig_titles(self, parse: Parse) -> list[str]:
        from engine.languages.english.mig import mig_titles

        return mig_titles(parse)

    def mig_sentences(self, statement: Parse, sentences: Sequence[str]) -> list[int]:
        from engine.languages.english.mig import mig_sentences

        return mig_sentences(statement, sentences)
