"""What each option of a multiple-choice question claims."""

import re
from collections.abc import Sequence
from statistics import mean

from engine.languages.english import references
from engine.languages.english.answers import answered, asks
from engine.languages.english.stems import Stem, is_statement, read_stem
from engine.languages.english.syntax import sentence
from engine.languages.numbering import tidy
from engine.question import Options

_PRONOUN = re.compile(r"(?:(it|they|he|she)|its|their|his|her) ", re.IGNORECASE)


def read_options(question: str, options: Sequence[str]) -> Options:
    options = [tidy(option) for option in options]
    stem = read_stem(tidy(question))
    combinations = references.combinations(options)
    answers = {
        place: _unquoted(option) for place, option in enumerate(options) if combinations[place] is None
    }
    # Options are written alike, so where the parser misreads one the others put it right.
    whole = bool(answers) and mean(map(is_statement, answers.values())) >= 0.5
    statements = {place: _statement(stem, answer, whole) for place, answer in answers.items()}
    return Options(tuple(map(statements.get, range(len(options)))), tuple(combinations), stem.exception)


def _statement(stem: Stem, answer: str, whole: bool) -> str:
    """For a question that asks for the exception, the statement that holds for the other options."""
    if stem.picks_statement or (whole and asks(stem.asked) and (stem.topic or "which" in stem.asked.lower())):
        return _alone(stem, answer)
    return stem.in_context(sentence(answered(stem.asked, answer)))


def _alone(stem: Stem, answer: str) -> str:
    """An option that is a sentence, with the question's topic for its pronoun."""
    if (pronoun := _PRONOUN.match(answer)) and (topic := stem.topic):
        answer = topic + (" " if pronoun[1] else "'s ") + answer[pronoun.end() :]
    return sentence(answer)


def _unquoted(option: str) -> str:
    """A spreadsheet swallows the apostrophe that opens a cell, and leaves the one that closes it."""
    return option[:-1] if re.fullmatch(r"[^']*[^'\d]'", option) else option
