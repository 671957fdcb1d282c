"""The MIG paper's measures: how closely a sentence bears on a statement, and five entailment features."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from engine.features.overlap import facing_predicates, share, words
from engine.languages.language import Language
from engine.languages.n_grams import bleu
from engine.languages.parse import Parse, Tag
from engine.languages.quantity import Quantity, agrees

_NEUTRAL = 0.5
"""A ratio with nothing to compare. Centred, it is 0 and moves no score."""
_MOST_STEPS = 4
_NAMES = (Tag.PERSON, Tag.ORGANIZATION, Tag.LOCATION)


class Closeness(NamedTuple):
    """A point in the paper's space, whose distance from the origin is the sentence's weight."""

    word_overlap: float
    lcss: float
    entity_overlap: float
    bleu: float
    parse_tree: float


class EntailmentFeatures(NamedTuple):
    polarity: float
    voice: float
    subject_object: float
    number: float
    dependency: float

    def centred(self) -> tuple[float, ...]:
        """F1 to F5, each from -1 to 1."""
        return (*self[:2], *(2 * ratio - 1 for ratio in self[2:]))


TERMS = tuple(f"mig.sum_{name}" for name in EntailmentFeatures._fields)
BEST = tuple(
    f"mig.{name}"
    for name in (*Closeness._fields, "sentence_weight", "article_weight", *EntailmentFeatures._fields)
)


def relatedness(statement: Parse, related: Sequence[tuple[str, Parse]], language: Language) -> list[float]:
    """For each (article title, sentence): sentence weight × article weight"""
    weights = article_weights([title for title, _ in related])
    return [
        hypot(*closeness(statement, each, language)) * weight
        for (_, each), weight in zip(related, weights, strict=True)
    ]


def mig_features(
    statement: Parse, related: Sequence[tuple[str, Parse]], language: Language
) -> dict[str, float]:
    """TERMS: Σ relatedness × F, for each F. BEST: the most related sentence's own values. All 0 with none."""
    if not related:
        return dict.fromkeys(TERMS + BEST, 0.0)
    weights = relatedness(statement, related, language)
    numbers = language.quantities(statement.text)
    measured = [_entailment(statement, numbers, sentence, language) for _, sentence in related]
    sums = [
        sum(weight * value for weight, value in zip(weights, column, strict=True))
        for column in zip(*(each.centred() for each in measured), strict=True)
    ]
    best = weights.index(max(weights))
    close = closeness(statement, related[best][1], language)
    article_weight = article_weights([title for title, _ in related])[best]
    return dict(
        zip(TERMS + BEST, (*sums, *close, hypot(*close), article_weight, *measured[best]), strict=True)
    )


# One check asks twice: to order its evidence, and to score it.
@lru_cache(maxsize=64)
def closeness(statement: Parse, sentence: Parse, language: Language) -> Closeness:
    claimed, found = words(statement), words(sentence)
    return Closeness(
        word_overlap_ratio(claimed, found),
        longest_common_string_similarity(language.fold(statement.text), language.fold(sentence.text)),
        named_entity_overlap_ratio(statement, sentence, language),
        bleu(claimed, found),
        parse_tree_similarity(claimed, found),
    )


def word_overlap_ratio(statement: Sequence[str], sentence: Sequence[str]) -> float:
    """shared words / the statement's words"""
    return share(statement, sentence)


def longest_common_string_similarity(statement: str, sentence: str) -> float:
    """characters in the longest common substring / the statement's characters"""
    longest = 0
    for end in range(1, len(statement) + 1):
        # A common substring that ends here is at most one character longer than the longest so far.
        longest += statement[end - longest - 1 : end] in sentence
    return longest / max(len(statement), 1)


def named_entity_overlap_ratio(statement: Parse, sentence: Parse, language: Language) -> float:
    """shared names / the statement's people, organisations and places; 0 if it has none"""
    claimed = {tuple(language.terms(name.text)) for name in statement.entities if name.tag in _NAMES} - {()}
    # By its last word, as "Austen" is "Jane Austen". So the sentence's own entities need not be found.
    found = set(language.terms(sentence.text))
    return share(claimed, (name for name in claimed if name[-1] in found))


def parse_tree_similarity(statement: Sequence[str], sentence: Sequence[str]) -> float:
    """1 - insertions that turn the common subsequence into the statement / the statement's words"""
    return LCSseq.similarity(statement, sentence) / max(len(statement), 1)


def article_weights(titles: Sequence[str]) -> list[float]:
    """For each sentence: its article's related sentences / all related sentences"""
    counts = Counter(titles)
    return [counts[title] / len(titles) for title in titles]


def _entailment(
    statement: Parse, numbers: Sequence[Quantity], sentence: Parse, language: Language
) -> EntailmentFeatures:
    return EntailmentFeatures(
        antonyms_and_negation(statement, sentence, language),
        passive_detection(statement, sentence),
        subject_and_object_match_ratio(statement, sentence),
        number_match_ratio(numbers, language.quantities(sentence.text) if numbers else []),
        typed_dependencies_similarity(statement, sentence),
    )


def antonyms_and_negation(statement: Parse, sentence: Parse, language: Language) -> float:
    """-1 if either a negation or an antonym sets the two apart, 1 if neither or both do."""
    pair = facing_predicates(statement, sentence)
    negated = pair is not None and pair[0].negated != pair[1].negated
    claimed, found = _content_words(statement), _content_words(sentence)
    opposed = any(language.wordnet.antonyms(word) & (found - claimed) for word in claimed - found)
    return 1.0 if negated == opposed else -1.0


def passive_detection(statement: Parse, sentence: Parse) -> float:
    """1 if both are active or both passive, else -1."""
    pair = facing_predicates(statement, sentence)
    return -1.0 if pair and pair[0].passive != pair[1].passive else 1.0


def subject_and_object_match_ratio(statement: Parse, sentence: Parse) -> float:
    """shared subjects and objects / the statement's"""
    return share(_subjects_and_objects(statement), _subjects_and_objects(sentence), _NEUTRAL)


def number_match_ratio(statement: Sequence[Quantity], sentence: Sequence[Quantity]) -> float:
    """numbers that the sentence confirms / the statement's numbers"""
    confirmed = (claimed for claimed in statement for found in sentence if agrees(claimed, found))
    return share(statement, confirmed, _NEUTRAL)


def typed_dependencies_similarity(statement: Parse, sentence: Parse) -> float:
    """shared links of one to four steps / the statement's"""
    return share(_links(statement), _links(sentence), _NEUTRAL)


def _content_words(parse: Parse) -> set[str]:
    # Without auxiliaries and particles: WordNet opposes "be" to "differ", and "on" to "off".
    kinds = ("NOUN", "VERB", "ADJ", "ADV")
    return {token.lemma for token in parse.tokens if token.pos in kinds}


def _subjects_and_objects(parse: Parse) -> Iterator[tuple[str, str]]:
    for predicate in parse.predicates:
        for role, index in predicate.arguments:
            if role in ("subject", "object"):
                yield role, parse.tokens[index].lemma


def _links(parse: Parse) -> Iterator[tuple[str, str, str]]:
    """The cells of A + A² + A³ + A⁴ for the dependency matrix A, as (governor, type, dependent)."""
    for index, token in enumerate(parse.tokens):
        if token.pos in ("PUNCT", "SPACE"):
            continue
        for _ in range(_MOST_STEPS):
            if (head := parse.tokens[index].head) == index:
                break
            yield parse.tokens[head].lemma, token.dep, token.lemma
            index = head
