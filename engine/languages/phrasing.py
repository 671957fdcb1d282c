"""How a language words essays, and questions that are built from statements."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from engine.verdict import Span

PERSON, WOMAN, THING, SEVERAL = "<person>", "<woman>", "<thing>", "<several>"
"""What a pronoun stands for. Where a language tells "she" from "he", `PERSON` is for the latter."""


class Mention(NamedTuple):
    """Something that a later sentence may refer to."""

    text: str
    sort: str
    """What can refer to it: a pronoun's sort, or a word such as its surname or "mill"."""
    central: bool
    """A subject or an object, and not, say, the place where something happened."""


class Anaphor(NamedTuple):
    """A pronoun, a phrase such as "the mill", or the empty place of a subject that is left out."""

    span: Span
    sort: str
    form: str = "{}"
    """How a name is written in its place."""
    optional: bool = False
    """It may refer to nothing earlier, as "the heart" does."""


class Phrasing(ABC):
    """The patterns are matched against `Language.for_models(text)`, which keeps the offsets."""

    prompt: ClassVar[re.Pattern[str]]
    """A whole sentence that only asks for a verdict: "True or false?"."""
    courtesy: ClassVar[re.Pattern[str]]
    """Stands around a question and is no part of it, or of its answer: "Hi, can you tell me", "Thanks"."""
    key: ClassVar[re.Pattern[str]]
    """What introduces the answer that was typed after a question."""
    lead_in: ClassVar[re.Pattern[str]]
    """Opens a sentence without adding to its claim: "However, "."""
    hedge: ClassVar[re.Pattern[str]]
    """ "I think that"."""
    appraisal: ClassVar[re.Pattern[str]]
    """Praise, blame or advice."""
    personal: ClassVar[re.Pattern[str]]
    """The writer speaks of themselves or of the essay."""

    yes_or_no: ClassVar[re.Pattern[str]]
    """Matches a key that says `yes` or, without that group, no."""
    definition: ClassVar[str]
    """A sentence with a place for a definition, and a blank for its term."""
    kind_asked: ClassVar[re.Pattern[str]]
    """Its last group is the noun that an answer may stand before: "the ____ gland", "which gland"."""
    naming: ClassVar[str]
    """A pattern, with a place for a term, that is found where the term is introduced or defined."""

    label: ClassVar[re.Pattern[str]]
    """Introduces a statement by the group `name`, where it is no list's marker: "Statement II:"."""
    heading: ClassVar[re.Pattern[str]]
    """Stands above a column or the options: "List II", "Codes:"."""
    closing: ClassVar[re.Pattern[str]]
    """Where the question goes on after its last statement."""
    code: ClassVar[re.Pattern[str]]
    """The words of an option such as "1 and 2 only". Its groups are `first`, `second`, `true`, `false`,
    `all`, `none`, `other` (none of the above), `linked`, `unlinked` and `filler`."""
    numbers: ClassVar[Mapping[str, int]]
    denying: ClassVar[re.Pattern[str]]
    """Asks which statements are false."""
    how_many: ClassVar[re.Pattern[str]]
    """Asks how many are true. With `which` in its place, it asks which."""
    which: ClassVar[str]
    several: ClassVar[re.Pattern[str]]
    """Asks for as many options as its one matching group says or, without one, for all that apply."""
    plain: ClassVar[Mapping[str, str]]
    """By that group, what replaces it to make a question with one answer."""
    joined: ClassVar[re.Pattern[str]]
    """Shows that an option names several things itself."""
    matching: ClassVar[re.Pattern[str]]
    race: ClassVar[re.Pattern[str]]
    """Matches a whole question that asks only which option came `first` or, without that group, last."""
    ordering: ClassVar[re.Pattern[str]]
    in_time: ClassVar[re.Pattern[str]]
    latest_first: ClassVar[re.Pattern[str]]
    cause: ClassVar[re.Pattern[str]]

    @abstractmethod
    def is_open(self, typed: str) -> bool:
        """Whether it wants more than a yes or a no. Loads no pipeline."""

    def is_topic(self, typed: str) -> bool:
        """Whether it is a phrase such as "causes of the war", which would pass for a statement."""
        return False

    def alternatives(self, typed: str) -> tuple[str, ...]:
        """The question and then its options, if it ends by offering them: "Who won, Rome or Carthage?"."""
        return ()

    def spelled_out(self, question: str) -> str:
        """A question that was typed in short, in full."""
        return question

    def defined(self, front: str, back: str) -> tuple[str, str]:
        """A flashcard as a sentence with a blank, and the term that fills it, which is the shorter side."""
        term, definition = sorted((front, back), key=len)
        return self.definition.format(definition), term

    def trimmed(self, answer: str, question: str) -> str:
        """Without the words that the question has on either side of its blank."""
        return answer

    def is_amiss(self, answer: str, question: str, sentence: str) -> bool:
        """Whether its sentence shows it to be the wrong sort of thing: a place, for "who" or "when"."""
        return False

    def singular(self, statement: str, subject: str) -> str:
        """For one of the things that a question asks for in the plural."""
        return statement

    @abstractmethod
    def mentions(self, sentence: str) -> list[Mention]:
        """Of each sort, the likeliest to be meant comes first."""

    @abstractmethod
    def anaphors(self, sentence: str) -> list[Anaphor]:
        """Those that the sentence itself does not explain, in order."""

    @abstractmethod
    def paired(self, question: str, item: str, option: str) -> str:
        """The statement that two entries of a matching belong together."""

    @abstractmethod
    def dated(self, event: str, time: str) -> str:
        """The statement that it happened then."""

    @abstractmethod
    def because(self, assertion: str, reason: str) -> str: ...


def pattern(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)
