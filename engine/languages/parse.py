"""A parsed sentence, the same in shape for every language."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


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
