"""The part of a multiple-choice question that comes before its options."""

import re
from dataclasses import dataclass
from itertools import pairwise

from engine.languages.english.odd_one_out import affirmed
from engine.languages.english.open_questions import BLANK, MARKS
from engine.languages.english.pipeline import nlp
from engine.languages.english.syntax import SUBJECTS, is_finite, main_subject, sentence
from engine.languages.numbering import bare

_BREAK = re.compile(r"(?:[a-z]{3}|[\d_]|[a-z]\))(?:[.!][\"”']? (?=[A-Z])|\.(?=Wh|How ))")
_EITHER_NUMBER = re.compile(
    r"(?<=\w)\((?:s|es|n)\)|(?<=\b[Aa])/an\b|(?<=\bis)(?:/are| \(are\))|(?<=\b[hw]as)/(?:have|were)"
)
_PICKS_STATEMENT = re.compile(
    r"\b(?:which|what|choose|select|pick|identify)\b.{0,40}\b(?:statement|sentence)s?\b"
    r"|\b(?:which|what)\b.{0,200}\b(?:is|are) (?:true|correct|accurate)"
    r"(?: (?:of|about|regarding|for)\b|\W*$)",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"\b(?:this|these|such|it|its|he|she|his|her|they|their)\b", re.IGNORECASE)
_THIS_THING = re.compile(r"\b[Tt]h(?:is|ese) (?!is\b|are\b)([a-z]+)\b")
_TOPICS = (
    re.compile(r"\b(?:do|does|did) ((?:the )?[\w-]+) \w+ about\b"),
    re.compile(
        r"\b(?<!What )(?:about|regarding|concerning|(?:true|correct) (?:of|for)) "
        r"(.+?)(?: (?:is|are) \w+)?[ ?:.]*$"
    ),
    re.compile(r"\b(?:describes?|explains?) (?:what|who) (.+?) (?:is|are|was|were)\b"),
    re.compile(r"\b(?:characteristic|feature|propert|benefit|function|belief|practice)\w* of (.+?)[ ?:.]*$"),
    re.compile(r"\b(?:describe|characteri[sz]e|define)s? (.+?)[ ?:.]*$"),
)


@dataclass(frozen=True)
class Stem:
    context: str
    """The last of the sentences that set the scene."""
    asked: str
    """The sentence that asks, without any NOT or EXCEPT."""
    exception: bool

    @property
    def picks_statement(self) -> bool:
        return bool(_PICKS_STATEMENT.search(self.asked)) and not BLANK.search(self.asked)

    @property
    def topic(self) -> str | None:
        """What an option's "it" or "they" stands for."""
        return next((found[1] for pattern in _TOPICS if (found := pattern.search(self.asked))), None)

    def in_context(self, statement: str) -> str:
        """What leads up to the question is kept only where the question needs it to name its subject."""
        return (
            f"{self.context} {statement}" if self.context and _POINTS_BACK.search(self.asked) else statement
        )


def read_stem(question: str) -> Stem:
    text = _EITHER_NUMBER.sub("", MARKS.sub("", bare(question)).replace("’", "'").replace("‘", "'"))
    breaks = [0, *(match.end() for match in _BREAK.finditer(text)), len(text)]
    parts = [text[start:end].strip() for start, end in pairwise(breaks)]
    asking = [place for place, part in enumerate(parts) if BLANK.search(part) or part.endswith("?")]
    place = asking[-1] if asking else len(parts) - 1
    context = parts[place - 1] if place else ""
    asked = _named(parts[place], context) if context else parts[place]
    positive = affirmed(asked)
    return Stem(context, positive, exception=positive != asked)


def is_statement(text: str) -> bool:
    """Whether it has a subject and a verb of its own, unlike "How prices are set"."""
    if len(text.split()) < 3 or re.match(r"(?i)(?:how|why|what|whether|because)\b", text):
        return False
    root = next(nlp(sentence(text)).sents).root
    return is_finite(root) and any(word.dep_ in SUBJECTS for word in root.lefts)


def _named(asked: str, context: str) -> str:
    """After "Osmosis is the movement of water", "this process" is osmosis."""
    this = _THIS_THING.search(asked)
    subject = main_subject(nlp(context)) if this else None
    if this is None or subject is None or subject.pos_ == "PRON" or subject.left_edge.i:
        return asked
    if not any(word.dep_ == "attr" for word in subject.head.rights):
        return asked
    return asked[: this.start()] + subject.doc[: subject.i + 1].text + asked[this.end() :]
