"""The spans of a passage that may answer a question: by an extractive model, or else by the parser."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.article import Origin
from engine.languages import Language
from engine.languages.parse import Parse
from engine.models.neural import Networks
from engine.retrieval.passages import Passage

_NOMINAL = ("NOUN", "PROPN", "NUM")
_CONTEXT = 12
"""Characters on each side of a phrase that say what part it plays."""
_FIT_POINTS = 5
"""Brings a phrase's fit to about the scale of the extractor's log odds."""
_TRIMMED = " ,.;:“”\"'‘’"


class Span(NamedTuple):
    text: str
    passage: Passage
    odds: float


def extracted(
    question: str, passages: Sequence[Passage], language: Language, networks: Networks
) -> list[Span]:
    """The extractor's answers, best first. The passages are read as one text, so that they compete."""
    if not language.extractor:
        return []
    text, starts, title = "", [], ""
    for passage in passages:
        starts.append(len(text))
        # An article's title names its "he". The headings of notes would only pass for answers.
        if passage.article.origin is not Origin.NOTES and passage.heading not in ("", title):
            text += f"{passage.heading}: "
        text, title = f"{text}{passage.text} ", passage.heading
    spans = []
    for start, end, odds in networks.spans(
        language.extractor, language.interrogative(question), text.rstrip()
    ):
        # A word's token holds the space before it.
        place = bisect(starts, start + 1)
        if place == bisect(starts, end - 1):
            spans.append(Span(_whole_words(text, start, end), passages[place - 1], odds))
    return spans


def _whole_words(text: str, start: int, end: int) -> str:
    while 0 < start < len(text) and text[start - 1].isalnum() and text[start].isalnum():
        start -= 1
    while end < len(text) and text[end - 1].isalnum() and text[end].isalnum():
        end += 1
    words = text[start:end].partition(": ")[0]
    if words.count("(") != words.count(")"):
        words = words.partition("(")[0].partition(")")[0]
    return words.strip(_TRIMMED)


def parsed(question: str, passages: Sequence[Passage], language: Language) -> list[Span]:
    """Phrases that stand among the question's words, and are of the kind that it asks for, come first."""
    said = set(language.terms(question))
    wanted = language.kinds_asked(question)
    fit: dict[tuple[str, Passage], float] = {}
    for place, parse in enumerate(language.parse([each.text for each in passages])):
        tags = {(each.start, each.start + len(each.text)): each.tag for each in parse.entities}
        values = [(each.start, each.end) for each in language.quantities(parse.text)]
        for start, end in dict.fromkeys([*tags, *values, *_noun_runs(parse)]):
            words = parse.text[start:end]
            around = f"{parse.text[max(0, start - _CONTEXT) : start]} {parse.text[end : end + _CONTEXT]}"
            own, near = set(language.terms(words)), set(language.terms(around))
            fit[words, passages[place]] = (
                len(near & said) / (len(near) or 1)
                + (tags.get((start, end), "") in wanted)
                - len(own & said) / (len(own) or 1)
                - place / 4
            )
    return [Span(*each, fit[each] * _FIT_POINTS) for each in sorted(fit, key=lambda each: -fit[each])]


def _noun_runs(parse: Parse) -> Iterator[tuple[int, int]]:
    for nominal, run in groupby(parse.tokens, lambda token: token.pos in _NOMINAL or token.text in "・·‧"):
        if nominal:
            tokens = list(run)
            yield tokens[0].start, tokens[-1].start + len(tokens[-1].text)
