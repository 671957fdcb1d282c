"""The MIG paper's five entailment features, and the sums that its weighted function is made of."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from engine.features.overlap import facing_predicates, share
from engine.features.relatedness import Closeness, article_weights, closeness
from engine.languages.language import Language
from engine.languages.parse import Parse
from engine.languages.quantity import Quantity, agrees

_NEUTRAL = 0.5
"""A ratio with nothing to compare. Centred, it is 0 and moves no score."""
_MOST_STEPS = 4


class Entailment(NamedTuple):
    polarity: float
    voice: float
    subject_object: float
    number: float
    dependency: float

    def centred(self) -> tuple[float, ...]:
        """F1 to F5, each from -1 to 1."""
        return (*self[:2], *(2 * ratio - 1 for ratio in self[2:]))


TERMS = tuple(f"mig.sum_{name}" for name in Entailment._fields)
BEST = tuple(
    f"mig.{name}" for name in (*Closeness._fields, "sentence_weight", "article_weight", *Entailment._fields)
)


def relatedness(statement: Parse, related: Sequence[tuple[str, Parse]], language: Language) -> list[float]:
    """For each (article title, sentence): sentence weight × article weight"""
    weights = article_weights([title for title, _ in related])
    return [
        hypot(*closeness(statement, sentence, language)) * weight
        for (_, sentence), weight in zip(related, weights, strict=True)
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


def _entailment(statement: Parse, numbers: list[Quantity], sentence: Parse, language: Language) -> Entailment:
    return Entailment(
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
    opposed = any(language.antonyms(word) & (found - claimed) for word in claimed - found)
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
