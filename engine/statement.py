"""A statement, read and ready to be looked up."""

from dataclasses import dataclass

from engine.verdict import LanguageCode

MOST_CHARACTERS = 500


@dataclass(frozen=True)
class Statement:
    typed: str
    text: str
    """A plain declarative sentence: no numbering, no "True or false:", no question."""
    language: LanguageCode
    clauses: tuple[str, ...]
    """Each claim as a sentence of its own; just `text`, if it makes one claim."""
