"""A statement, read and ready to be looked up."""

from dataclasses import dataclass

from engine import languages
from engine.errors import StatementError
from engine.languages import Language
from engine.verdict import LanguageCode

MOST_CHARACTERS = 500


@dataclass(frozen=True)
class Statement:
    typed: str
    text: str
    """A plain declarative sentence: no numbering, no "True or false:", no question."""
    clauses: tuple[str, ...]
    """Each claim as a sentence of its own; just `text`, if it makes one claim."""
    code: LanguageCode
    variant: str | None = None

    @property
    def language(self) -> Language:
        return languages.load(self.code, self.variant)


def read_statement(typed: str, asked: str | None = None, default: str | None = None) -> Statement:
    require_length(typed, MOST_CHARACTERS)
    return statement_in(typed, languages.detect(typed, asked, default))


def statement_in(typed: str, language: Language) -> Statement:
    require_length(typed, MOST_CHARACTERS)
    text = language.declarative(typed)
    return Statement(typed, text, tuple(language.clauses(text)), language.code, language.variant)


def verbatim(text: str, language: Language) -> Statement:
    """Words that are taken as they are, such as those that we put together ourselves."""
    return Statement(text, text, (text,), language.code, language.variant)


def require_length(text: str, most: int) -> None:
    if not text.strip():
        raise StatementError("There is nothing to check: type a statement in words.")
    if len(text.strip()) > most:
        raise StatementError(
            "That has {length} characters, and the limit is {most}. Check it in shorter pieces.",
            length=len(text.strip()),
            most=most,
        )
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise StatementError("That holds bytes which are not text. Check the terminal's encoding.")
