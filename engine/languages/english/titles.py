"""The phrases of a statement that may be articles' titles."""

import re
from collections.abc import Iterator

from engine.languages.english.words import STOP_WORDS
from engine.languages.parse import NOT_NAMES, Parse, Token

_QUOTED = re.compile(r"""["“]([^"“”]{2,100})["”]|(?<!\w)['‘]([^'‘’]{2,100})['’](?!\w)""")
_QUALIFIER = re.compile(r" \([^()]{1,40}\)")
_ARTICLE = re.compile(r"\A(?:the|an?) ", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s?$")
_NOT_IN_TITLES = re.compile(r'[#<>\[\]|{}\n"“”]')
_LONGEST = 120
_SMALL_WORDS = frozenset(
    """a an the and or of in on at to for from with by as into over upon de da di du del della der den des
    la le van von bin ibn al el y v. vs. vs & - – : , 's ’s ' ’ ! . / +""".split()  # noqa: SIM905
)
_NOUNS = ("NOUN", "PROPN")
_MOST_PIECES = 6
_MOST_WORDS = 5

_Run = list[list[Token]]
"""Capitalised words and the small words between them, as its unbroken pieces."""


def titles(parse: Parse) -> list[str]:
    """The subject, other whole names, their parts, other spellings of them, and last the common nouns."""
    runs = list(_capitalised_runs(parse))
    spans = [list(_stretches(parse, run)) for run in runs]
    quoted = [(match[1] or match[2]).rstrip(",.") for match in _QUOTED.finditer(parse.text)]
    entities = [entity.text for entity in parse.entities if entity.tag not in NOT_NAMES]
    dates = {entity.text for entity in parse.entities if entity.tag in NOT_NAMES}
    parts = [part for each in spans for part in each if _may_be_title(part)]
    phrases = list(_noun_phrases(parse, runs))
    names = [name for name in [*(each[0] for each in spans), *entities, *parts] if name not in dates]
    found = [
        *_subjects(parse, parts, phrases),
        *(form for name in quoted + names for form in _forms(name, parse.text)),
        *(form for name in names + phrases if name not in dates for form in _guesses(name, parse)),
        *(name for run in runs for name in _shortenings(parse, run)),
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
        yield " ".join(word if word in _SMALL_WORDS else word[0].upper() + word[1:] for word in name.split())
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


def _capitalised_runs(parse: Parse) -> Iterator[_Run]:
    run: _Run = []
    gap = 0
    for index, token in enumerate(parse.tokens):
        # "In" may open "In Cold Blood", or only the sentence.
        after_opener = index == 1 and parse.tokens[0].text.lower() in STOP_WORDS
        numbers_a_name = bool(run) and not gap and not after_opener and token.text[0].isdigit()
        if numbers_a_name or _is_capitalised(parse, index):
            if gap or not run or (after_opener and parse.tokens[0].pos != "DET"):
                run.append([])
            run[-1].append(token)
            gap = 0
        elif run and gap < 3 and token.text in _SMALL_WORDS:
            gap += 1
        elif run:
            yield run
            run = []
    if run:
        yield run


def _stretches(parse: Parse, run: _Run) -> Iterator[str]:
    """The whole run, then every stretch of its pieces: from the left, and the longest first."""
    yield _text(parse, run[0][0], run[-1][-1])
    for first in range(len(run)):
        for last in reversed(range(first, min(first + _MOST_PIECES, len(run)))):
            if first == last or not any(_follows_comma(parse, piece) for piece in run[first + 1 : last]):
                yield _text(parse, run[first][0], run[last][-1])


def _shortenings(parse: Parse, run: _Run) -> Iterator[str]:
    """Two or more words from either end of a piece: "Queen Marie Curie" holds "Marie Curie"."""
    for piece in run:
        for length in reversed(range(2, min(len(piece), _MOST_WORDS))):
            yield _text(parse, piece[-length], piece[-1])
            yield _text(parse, piece[0], piece[length - 1])


def _noun_phrases(parse: Parse, runs: list[_Run]) -> Iterator[str]:
    """Nouns with their modifiers and "of" phrases, from the left and the longest first."""
    named = {token for run in runs for piece in run if len(piece) > 1 for token in piece}
    for start, first in enumerate(parse.tokens):
        if first.pos not in (*_NOUNS, "ADJ"):
            continue
        span = [first]
        for token in parse.tokens[start + 1 : start + _MOST_WORDS]:
            if token.pos not in (*_NOUNS, "ADJ") and token.text not in ("of", "the", "-", "'s", "’s"):
                break
            span.append(token)
        while span:
            last = span[-1]
            epithet = len(span) == 3 and span[1].text == "the"
            fragment = named.issuperset(span) or (len(span) == 1 and last.dep == "compound")
            if (last.pos in _NOUNS or epithet) and not fragment:
                yield _text(parse, first, last)
            span.pop()


def _is_capitalised(parse: Parse, index: int) -> bool:
    token = parse.tokens[index]
    following = parse.tokens[index + 1 : index + 2]
    before_capital = any(word.text[0].isupper() for word in following)
    if token.text.islower():
        return token.pos == "PROPN" and parse.text[1:].islower()
    if token.text[0].isdigit():
        return before_capital
    if index == 0 and token.pos in ("NOUN", "ADJ") and token.dep in ("compound", "amod"):
        return before_capital
    return any(map(str.isupper, token.text))


def _follows_comma(parse: Parse, piece: list[Token]) -> bool:
    return parse.text.endswith(", ", 0, piece[0].start)


def _text(parse: Parse, first: Token, last: Token) -> str:
    return parse.text[first.start : last.start + len(last.text)]
