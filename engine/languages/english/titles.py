"""The phrases of a statement that may be articles' titles."""

import re
from collections.abc import Iterator

from engine.languages.english.phrases import (
    SMALL_WORDS,
    capitalised_runs,
    noun_phrases,
    shortenings,
    stretches,
)
from engine.languages.english.words import STOP_WORDS
from engine.languages.parse import NOT_NAMES, Parse

_QUOTED = re.compile(r"""["“]([^"“”]{2,100})["”]|(?<!\w)['‘]([^'‘’]{2,100})['’](?!\w)""")
_QUALIFIER = re.compile(r" \([^()]{1,40}\)")
_ARTICLE = re.compile(r"\A(?:the|an?) ", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s?$")
_NOT_IN_TITLES = re.compile(r'[#<>\[\]|{}\n"“”]')
_LONGEST = 120


def titles(parse: Parse) -> list[str]:
    """The subject, other whole names, their parts, other spellings of them, and last the common nouns."""
    runs = list(capitalised_runs(parse))
    spans = [list(stretches(parse, run)) for run in runs]
    quoted = [(match[1] or match[2]).rstrip(",.") for match in _QUOTED.finditer(parse.text)]
    entities = [entity.text for entity in parse.entities if entity.tag not in NOT_NAMES]
    dates = {entity.text for entity in parse.entities if entity.tag in NOT_NAMES}
    parts = [part for each in spans for part in each if _may_be_title(part)]
    phrases = list(noun_phrases(parse, runs))
    names = [name for name in [*(each[0] for each in spans), *entities, *parts] if name not in dates]
    found = [
        *_subjects(parse, parts, phrases),
        *(form for name in quoted + names for form in _forms(name, parse.text)),
        *(form for name in names + phrases if name not in dates for form in _guesses(name, parse)),
        *(name for run in runs for name in shortenings(parse, run)),
    ]
    return list(dict.fromkeys(title[0].upper() + title[1:] for title in found if _may_be_title(title)))


def _subjects(parse: Parse, names: list[str], phrases: list[str]) -> Iterator[str]:
    if not (subject := parse.subject):
        return
    # A name may also hold the subject, since the parser often ends a title too early.
    named = [name for name in names if name in subject or subject in name]
    bare = _ARTICLE.sub("", subject)
    if parse.text[1:].islower() and bare in phrases:
        yield from _guesses(next(phrase for phrase in phrases if phrase.startswith(bare)), parse)
    for name in named[:1]:
        yield from _forms(name, parse.text)
    if len(subject.split()) <= 4:
        yield subject if bare[:1].isupper() else bare


def _forms(name: str, text: str) -> Iterator[str]:
    """With a qualifier such as "(season 3)", as it stands, and without an article or a possessive."""
    if qualifier := _QUALIFIER.match(text, text.find(name) + len(name)):
        yield name + qualifier[0]
    name = _POSSESSIVE.sub("", name)
    if not name.startswith(("the ", "a ", "an ")):
        yield name
    yield _ARTICLE.sub("", name)


def _guesses(name: str, parse: Parse) -> Iterator[str]:
    """What people write for a title: a plural, a possessive with no apostrophe, small letters."""
    name = _ARTICLE.sub("", name)
    end = parse.text.find(name) + len(name)
    last = next((token for token in parse.tokens if token.start + len(token.text) == end), None)
    if last and last.pos == "NOUN" and last.text.isascii() and last.lemma != last.text.lower():
        yield name.removesuffix(last.text) + (last.lemma.capitalize() if last.text.istitle() else last.lemma)
    yield name
    if parse.text[1:].islower() or " the " in name:
        yield " ".join(word if word in SMALL_WORDS else word[0].upper() + word[1:] for word in name.split())
    if name[:1].isupper():
        if name.endswith("s") and not name.endswith(("ss", "us", "is", "'s", "’s")):
            yield name[:-1]
        if end == len(parse.text):
            yield name.rstrip(".")
        if parse.text.startswith(("'s", "’s"), end):
            yield f"{name}'s"
        if f"the {name}" in parse.text:
            yield f"The {name}"


def _may_be_title(phrase: str) -> bool:
    return (
        0 < len(phrase) <= _LONGEST
        and phrase == phrase.strip()
        and phrase.lower() not in STOP_WORDS
        and phrase.count("(") == phrase.count(")")
        and not _NOT_IN_TITLES.search(phrase)
    )
