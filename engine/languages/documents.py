"""The part of turning a spaCy document into a `Parse` that is the same in every language."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from engine.languages.parse import Entity, Tag, Token

if TYPE_CHECKING:
    from spacy import tokens as spacy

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


def tokens(document: "spacy.Doc", fold: Callable[[str], str]) -> tuple[Token, ...]:
    return tuple(
        Token(token.text, fold(token.lemma_ or token.text), token.pos_, token.dep_, token.head.i, token.idx)
        for token in document
    )


def entities(document: "spacy.Doc", tags: Mapping[str, Tag | None] = ONTONOTES) -> tuple[Entity, ...]:
    """Those whose label is in `tags`."""
    return tuple(
        Entity(span.text, tags[span.label_], span.start_char) for span in document.ents if span.label_ in tags
    )


def main_first(predicates: Iterable["spacy.Token"]) -> list["spacy.Token"]:
    """The roots, then the rest by their depth in the tree."""
    return sorted(predicates, key=lambda token: sum(1 for _ in token.ancestors))
