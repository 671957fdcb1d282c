"""What each option of a multiple-choice question claims."""

import re
from collections.abc import Sequence
from statistics import mean

from engine.languages.english import references
from engine.languages.english.answers import frame
from engine.languages.english.fitting import fitted
from engine.languages.english.stems import Stem, is_statement, read_stem
from engine.languages.english.syntax import sentence
from engine.languages.numbering import tidy
from engine.question import Options

_TAKES_A_CLAUSE = re.compile(r"\b(?:that|because|when|if) $")
_COPULA = re.compile(r"\b(?:is|was|are|were) $")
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
    if stem.picks_statement:
        return _alone(stem, answer)
    gap = frame(stem.asked)
    if whole and gap.asked and not _TAKES_A_CLAUSE.search(gap.before):
        if gap.after or _PRONOUN.match(answer) or not _COPULA.search(gap.before):
            return _alone(stem, answer)
        gap = gap._replace(before=f"{gap.before}that ")
    return stem.in_context(sentence(fitted(gap, answer)))


def _alone(stem: Stem, answer: str) -> str:
    """An option that is a sentence, with the question's topic for its pronoun."""
    if (pronoun := _PRONOUN.match(answer)) and (topic := stem.topic):
        answer = topic + (" " if pronoun[1] else "'s ") + answer[pronoun.end() :]
    return sentence(answer)


def _unquoted(option: str) -> str:
    """A spreadsheet swallows the apostrophe that opens a cell, and leaves the one that closes it."""
    return option[:-1] if re.fullmatch(r"[^']*[^'\d]'", option) else option
