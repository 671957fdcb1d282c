"""The MIG paper's English retrieval."""

from collections.abc import Sequence

from engine.languages.english.titles import titles
from engine.languages.english.words import terms
from engine.languages.parse import Parse, Token
from engine.languages.wordnet import english_wordnet

_MOST_SENTENCES = 30


def mig_titles(parse: Parse) -> list[str]:
    """Phrases, then words, then the words' synonyms."""
    lemmas = [token.lemma for token in _content(parse)]
    synonyms = [synonym for lemma in lemmas for synonym in sorted(english_wordnet().synonyms(lemma))]
    return list(dict.fromkeys([*titles(parse), *(word.capitalize() for word in lemmas + synonyms)]))


def mig_sentences(statement: Parse, sentences: Sequence[str]) -> list[int]:
    """Those with two or more of the statement's nouns, verbs and adjectives, the most first.

    Words are matched by stem, since parsing whole articles would take seconds.
    """
    wanted = {
        term: token.lemma for token in _content(statement) for term in terms(f"{token.text} {token.lemma}")
    }
    shared = [len({wanted[term] for term in wanted.keys() & terms(sentence)}) for sentence in sentences]
    related = [index for index, count in enumerate(shared) if count >= 2]
    return sorted(related, key=lambda index: -shared[index])[:_MOST_SENTENCES]


def _content(parse: Parse) -> list[Token]:
    return [token for token in parse.tokens if token.pos in ("NOUN", "PROPN", "VERB", "ADJ")]
