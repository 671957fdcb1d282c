"""The NAK paper's 12 features of a text t1 and a hypothesis t2."""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Jaro

from engine.features.overlap import facing_predicates, nouns, share, shared_predicates, words
from engine.languages.language import Language
from engine.languages.n_grams import n_grams
from engine.languages.parse import Modality, Parse, Tag, Tense, Token
from engine.languages.vectors import WordVectors

ALIGNMENT = (
    "nak.token_overlap",
    "nak.chunk_overlap",
    "nak.four_gram_overlap",
    "nak.noun_overlap",
    "nak.jaro",
)
SEMANTIC = (
    "nak.modality",
    *(f"nak.entity_{tag}" for tag in Tag),
    "nak.tense",
    "nak.negation",
    "nak.synsets_hypernyms",
    "nak.wikipedia",
    "nak.word2vec",
)

_MODALITY_ENTAILS = {
    Modality.ASSERTED: (Modality.ASSERTED, Modality.PROBABLE, Modality.POSSIBLE),
    Modality.PROBABLE: (Modality.PROBABLE, Modality.POSSIBLE),
    Modality.POSSIBLE: (Modality.POSSIBLE,),
    Modality.WISHED: (Modality.WISHED,),
    Modality.OBLIGED: (Modality.OBLIGED,),
}
_TENSE_ENTAILS = {
    Tense.PRESENT: (Tense.PRESENT, Tense.PAST, Tense.FUTURE),
    Tense.PAST: (Tense.PAST, Tense.FUTURE),
    Tense.FUTURE: (Tense.FUTURE,),
}


def nak_features(
    text: Parse, hypothesis: Parse, definition: Parse | None, language: Language, vectors: WordVectors
) -> dict[str, float]:
    """`definition` is the first sentence of the article that the hypothesis names."""
    values = (
        token_overlap(text, hypothesis),
        chunk_overlap(text, hypothesis),
        four_gram_overlap(text, hypothesis),
        noun_overlap(text, hypothesis),
        jaro_distance(language.fold(text.text), language.fold(hypothesis.text)),
        modality(text, hypothesis),
        *(named_entity_matching(text, hypothesis, tag, language) for tag in Tag),
        tense(text, hypothesis),
        negative_expression(text, hypothesis),
        synsets_hypernyms(text, hypothesis, language),
        wikipedia(text, definition),
        word2vec_distance(text, hypothesis, language, vectors),
    )
    return dict(zip(ALIGNMENT + SEMANTIC, values, strict=True))


def token_overlap(text: Parse, hypothesis: Parse) -> float:
    """n(T1 ∩ T2) / n(T2)"""
    return share(words(hypothesis), words(text))


def chunk_overlap(text: Parse, hypothesis: Parse) -> float:
    """n(C1 ∩ C2) / n(C2)"""
    return share(hypothesis.chunks, text.chunks)


def four_gram_overlap(text: Parse, hypothesis: Parse) -> float:
    """n(G1 ∩ G2) / n(G2)"""
    return share(n_grams(words(hypothesis), 4), n_grams(words(text), 4))


def noun_overlap(text: Parse, hypothesis: Parse) -> float:
    """n(N1 ∩ N2) / n(N2)"""
    return share(_noun_lemmas(hypothesis), _noun_lemmas(text))


def jaro_distance(first: str, second: str) -> float:
    """(m/|t1| + m/|t2| + (m - t)/m) / 3, for m matching characters and t transpositions; 0 if m is 0."""
    return Jaro.similarity(first, second) if first and second else 0.0


def modality(text: Parse, hypothesis: Parse) -> float:
    """1 if m1 entails m2, -1 if it does not, 0 with no shared predicate."""
    if not (pairs := shared_predicates(hypothesis, text)):
        return 0.0
    claimed, found = pairs[0]
    return 1.0 if claimed.modality in _MODALITY_ENTAILS[found.modality] else -1.0


def named_entity_matching(text: Parse, hypothesis: Parse, tag: Tag, language: Language) -> float:
    """max JD(i, j) over the names i of t1 and j of t2 that have this tag; 0 if either has none."""
    found, claimed = (
        [language.fold(entity.text) for entity in parse.entities if entity.tag is tag]
        for parse in (text, hypothesis)
    )
    return max((jaro_distance(i, j) for i in found for j in claimed), default=0.0)


def tense(text: Parse, hypothesis: Parse) -> float:
    """Table 1: 1 if t1's tense may entail t2's, or either has no predicate; else 0."""
    if not (pair := facing_predicates(hypothesis, text)):
        return 1.0
    claimed, found = pair
    return float(claimed.tense in _TENSE_ENTAILS[found.tense])


def negative_expression(text: Parse, hypothesis: Parse) -> float:
    """(-1)^l, for l negations in the two sentences."""
    return (-1.0) ** (text.negations + hypothesis.negations)


def synsets_hypernyms(text: Parse, hypothesis: Parse, language: Language) -> float:
    """n((N1 and its synonyms and hypernyms) ∩ N2) / n(N2)"""
    claimed, found = _noun_lemmas(hypothesis), _noun_lemmas(text)
    if claimed <= found:
        return share(claimed, found)
    return share(
        claimed, found.union(*map(language.wordnet.synonyms, found), *map(language.wordnet.hypernyms, found))
    )


def wikipedia(text: Parse, definition: Parse | None) -> float:
    """TO(t1, D); 0 with no definition."""
    return token_overlap(text, definition) if definition else 0.0


def word2vec_distance(text: Parse, hypothesis: Parse, language: Language, vectors: WordVectors) -> float:
    """min over N2 of max over N1 of the cosine. A word with no vector scores 1 with itself, else 0."""
    if not nouns(text) or not nouns(hypothesis):
        return 0.0
    shared = _noun_lemmas(text)
    found = np.array([_direction(noun, language, vectors) for noun in nouns(text)])
    return min(
        1.0 if noun.lemma in shared else min(1.0, float(np.max(found @ _direction(noun, language, vectors))))
        for noun in nouns(hypothesis)
    )


def _direction(noun: Token, language: Language, vectors: WordVectors) -> NDArray[np.float32]:
    # Vectors trained on a library are keyed by its search terms.
    return vectors.direction([noun.lemma] if noun.lemma in vectors else language.terms(noun.text))


def _noun_lemmas(parse: Parse) -> set[str]:
    return {noun.lemma for noun in nouns(parse)}
