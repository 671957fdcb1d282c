"""What each option of a multiple-choice question claims."""

import re
from collections.abc import Sequence

from engine.languages.english.answers import BLANK, frame
from engine.languages.english.odd_one_out import affirmed
from engine.languages.english.pipeline import nlp
from engine.languages.english.syntax import is_finite, sentence
from engine.languages.english.verbs import is_common
from engine.languages.english.words import STOP_WORDS
from engine.languages.numbering import bare, tidy
from engine.question import MOST_OPTIONS, Options

_OTHERS = r"(?:the above|above|these|them|the (?:other|preceding|foregoing|options|answers|choices))"
_VERDICT = r"(?: (?:answers|options|choices|statements))?(?: above)?(?: (?:is|are) (?:correct|true))?\.?"
_ALL = re.compile(rf"(?:all|both)(?: of)? {_OTHERS}{_VERDICT}", re.IGNORECASE)
_NONE = re.compile(rf"(?:none|neither)(?: of)? {_OTHERS}{_VERDICT}", re.IGNORECASE)
_LETTER = r"\(?[A-J]\)?"
_SOME = re.compile(
    rf"(?:(?:both|only|options|answers) )?(?P<letters>{_LETTER}(?:, {_LETTER})*,? (?:and|&) {_LETTER})"
    rf"(?: only)?{_VERDICT}",
    re.IGNORECASE,
)
_PICKS_STATEMENT = re.compile(
    r"\b(?:which|what|choose|select|pick|identify)\b.{0,40}\b(?:statement|sentence)s?\b"
    r"|\b(?:which|what)\b.*\b(?:is|are) (?:true|correct|accurate)(?: (?:of|about|regarding|for)\b|\W*$)",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"\b(?:this|these|such|it|its|he|she|his|her|they|their)\b", re.IGNORECASE)
_TOPIC = re.compile(
    r"\b(?:about|regarding|concerning|(?:true|correct) (?:of|for)) (.+?)(?: (?:is|are) \w+)?\W*$"
)


def read_options(question: str, options: Sequence[str]) -> Options:
    options = [tidy(option) for option in options]
    plain = tuple(
        place for place, option in enumerate(options) if _combination(option, (), MOST_OPTIONS) is None
    )
    combinations = tuple(_combination(option, plain, len(options)) for option in options)
    if sum(combination is None for combination in combinations) < 2:
        # "A and B", "A and C"... with nothing to refer to are the names of things, such as vitamins.
        combinations = tuple(
            None if _SOME.fullmatch(o) else c for o, c in zip(options, combinations, strict=True)
        )
    statements = tuple(
        option_statement(question, option) if combination is None else None
        for option, combination in zip(options, combinations, strict=True)
    )
    return Options(statements, combinations, asks_for_exception(question))


def asks_for_exception(question: str) -> bool:
    asked = _parts(question)[1]
    return affirmed(asked) != asked


def option_statement(question: str, option: str) -> str:
    """For a question that asks for the exception, the statement that holds for the other options."""
    context, asked = _parts(question)
    asked, option = affirmed(asked), tidy(option)
    if _PICKS_STATEMENT.search(asked) and not BLANK.search(asked):
        return sentence(_with_topic(option, asked))
    before, after = frame(asked)
    if after and before[-2:] in ("", ", ") and _is_statement(option):
        return sentence(option)  # a whole sentence cannot be another's subject
    answer = _fitted(option.removesuffix("."), before)
    # What leads up to the question is kept only where the question needs it to name its subject.
    leans = context and _POINTS_BACK.search(before + after)
    return (f"{context} " if leans else "") + sentence(before + answer + after)


def _combination(option: str, plain: tuple[int, ...], count: int) -> tuple[int, ...] | None:
    if _ALL.fullmatch(option):
        return plain
    if _NONE.fullmatch(option):
        return ()
    some = _SOME.fullmatch(option)
    places = [ord(letter) - ord("A") for letter in re.findall(r"\b[A-J]\b", option.upper())] if some else []
    return tuple(places) if places and max(places) < count else None


def _parts(question: str) -> tuple[str, str]:
    """The sentences that set the scene, and the one that asks."""
    text = bare(question).replace("’", "'")
    breaks = [m.end() for m in re.finditer(r"(?:[a-z]{3}|\d)[.!][\"”']? (?=[A-Z])", text)]
    blank = BLANK.search(text)
    start = max((place for place in breaks if not blank or place <= blank.start()), default=0)
    return text[:start].strip(), text[start:]


def _is_statement(option: str) -> bool:
    if len(option.split()) < 4:
        return False
    root = next(nlp()(sentence(option)).sents).root
    return is_finite(root) and any(word.dep_ in ("nsubj", "nsubjpass", "expl") for word in root.lefts)


def _with_topic(option: str, asked: str) -> str:
    topic = _TOPIC.search(asked)
    if not topic:
        return option
    if pronoun := re.match(r"(?:(it|they|he|she)|its|their|his|her) ", option, re.IGNORECASE):
        return topic[1] + (" " if pronoun[1] else "'s ") + option[pronoun.end() :]
    return option


def _fitted(answer: str, before: str) -> str:
    """An option as it reads after other words."""
    first, _, rest = answer.partition(" ")
    if not before or before.endswith(("? ", ". ")):
        return answer
    if rest and before.lower().split()[-1:] == [first.lower()]:
        return rest
    ordinary = first.lower() in STOP_WORDS or (rest.islower() and is_common(first.lower()))
    return f"{first.lower()} {rest}" if rest and ordinary and first.istitle() and first != "I" else answer
