"""English. spaCy is imported only when a sentence is first parsed, so indexing a library never loads it."""

import re
from collections.abc import Sequence

from engine.languages.english import (
    clauses,
    declarative,
    grammar,
    normalization,
    open_questions,
    options,
    quantities,
    sentences,
    titles,
    words,
)
from engine.languages.english.phrasing import EnglishPhrasing
from engine.languages.english.pipeline import nlp
from engine.languages.language import MIG_SENTENCES, Language
from engine.languages.parse import Parse, Tag, Token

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
    asked_for = ((re.compile(r"(?i)^who\b"), (Tag.PERSON,)),)
    blank, asking, explaining = open_questions.BLANK, open_questions.ASKING, open_questions.EXPLAINING
    orders = (_ORDER,)
    comparisons = _COMPARISONS
    pipeline = nlp
    phrasing = EnglishPhrasing()

    fold = staticmethod(words.fold)
    terms = staticmethod(words.terms)
    leans_on_context = staticmethod(sentences.leans_on_context)
    sentences = staticmethod(sentences.sentences)
    substitute = staticmethod(quantities.substitute)
    quantities = staticmethod(quantities.quantities)
    normalize = staticmethod(normalization.normalize)
    parse = staticmethod(grammar.parse)
    declarative = staticmethod(declarative.declarative)
    clauses = staticmethod(clauses.clauses)
    titles = staticmethod(titles.titles)
    interrogative = staticmethod(open_questions.interrogative)
    read_options = staticmethod(options.read_options)

    def mig_titles(self, parse: Parse) -> list[str]:
        """Phrases, then words, then the words' synonyms."""
        lemmas = [token.lemma for token in _content(parse)]
        synonyms = [synonym for lemma in lemmas for synonym in sorted(self.wordnet.synonyms(lemma))]
        return list(dict.fromkeys([*self.titles(parse), *(word.capitalize() for word in lemmas + synonyms)]))

    def mig_sentences(self, statement: Parse, sentences: Sequence[str]) -> list[int]:
        """Those with two or more of its nouns, verbs and adjectives. By stem: parsing would take seconds."""
        content = _content(statement)
        wanted = {term: each.lemma for each in content for term in self.terms(f"{each.text} {each.lemma}")}
        shared = [len({wanted[term] for term in wanted.keys() & self.terms(each)}) for each in sentences]
        related = [index for index, count in enumerate(shared) if count >= 2]
        return sorted(related, key=lambda index: -shared[index])[:MIG_SENTENCES]


def _content(parse: Parse) -> list[Token]:
    return [token for token in parse.tokens if token.pos in ("NOUN", "PROPN", "VERB", "ADJ")]
