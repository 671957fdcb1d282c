"""A parsed sentence, the same in shape for every language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy import tokens as spacy


class Tag(StrEnum):
    """The eight kinds of named entity in the NAK paper."""

    ORGANIZATION = auto()
    PERSON = auto()
    LOCATION = auto()
    ARTIFACT = auto()
    DATE = auto()
    TIME = auto()
    MONEY = auto()
    PERCENT = auto()


NOT_NAMES = (Tag.DATE, Tag.TIME, Tag.MONEY, Tag.PERCENT)
# The labels of the English and Chinese pipelines. Plain numbers and measures are not names.
ONTONOTES: Mapping[str, Tag | None] = {
    "ORG": Tag.ORGANIZATION,
    "PERSON": Tag.PERSON,
    **dict.fromkeys(("GPE", "LOC", "FAC"), Tag.LOCATION),
    **dict.fromkeys(("PRODUCT", "WORK_OF_ART", "LAW"), Tag.ARTIFACT),
    "DATE": Tag.DATE,
    "TIME": Tag.TIME,
    "MONEY": Tag.MONEY,
    "PERCENT": Tag.PERCENT,
    **dict.fromkeys(("NORP", "LANGUAGE", "EVENT")),
}


class Tense(Enum):
    PRESENT = auto()
    PAST = auto()
    FUTURE = auto()


class Modality(Enum):
    ASSERTED = auto()
    PROBABLE = auto()
    POSSIBLE = auto()
    WISHED = auto()
    OBLIGED = auto()


@dataclass(frozen=True)
class Token:
    text: str
    lemma: str
    """Folded with `Language.fold`, so equal words have equal lemmas."""
    pos: str
    """The Universal Dependencies tag: NOUN, PROPN, VERB, ADJ, NUM, PUNCT and so on."""
    dep: str
    head: int
    """The head's index among the tokens; a root's own."""
    start: int
    """Where it starts in `Parse.text`."""


@dataclass(frozen=True)
class Entity:
    text: str
    tag: Tag | None
    """None for a name outside the eight kinds, such as a nationality, a language or an event."""
    start: int


@dataclass(frozen=True)
class Predicate:
    lemma: str
    tense: Tense
    modality: Modality
    negated: bool
    passive: bool
    arguments: tuple[tuple[str, int], ...]
    """(role, token index). Roles are "subject", "object", or a preposition or case particle."""


@dataclass(frozen=True)
class Parse:
    text: str
    tokens: tuple[Token, ...]
    chunks: tuple[str, ...]
    """Folded phrases: noun and verb groups, or bunsetsu."""
    entities: tuple[Entity, ...]
    predicates: tuple[Predicate, ...]
    """The main predicate first."""
    subject: str
    """The main predicate's subject phrase as written, or empty if it has none."""
    negations: int


def tokens_of(text: str, document: "spacy.Doc", lemmas: Iterable[str]) -> tuple[Token, ...]:
    """In the spelling of `text`, where the pipeline was given other characters at the same offsets."""
    return tuple(
        Token(text[each.idx : each.idx + len(each)], lemma, each.pos_, each.dep_, each.head.i, each.idx)
        for each, lemma in zip(document, lemmas, strict=True)
    )


def entities_of(
    text: str, document: "spacy.Doc", tags: Mapping[str, Tag | None] = ONTONOTES
) -> tuple[Entity, ...]:
    """Those whose label is in `tags`."""
    spans = (span for span in document.ents if span.label_ in tags)
    return tuple(
        Entity(text[each.start_char : each.end_char], tags[each.label_], each.start_char) for each in spans
    )


def children(token: "spacy.Token", *relations: str) -> list["spacy.Token"]:
    return [child for child in token.children if child.dep_ in relations]


def main_first(predicates: Iterable["spacy.Token"]) -> list["spacy.Token"]:
    """The roots, then the rest by their depth in the tree."""
    return sorted(predicates, key=lambda token: sum(1 for _ in token.ancestors))
