"""The phrases of a statement that may be articles' titles."""

import re
from collections.abc import Iterator

from engine.languages.english.words import STOP_WORDS
from engine.languages.parse import Parse, Tag, Token

_SMALL_WORDS = frozenset(
    """a an the and or of in on at to for from with by as into over upon de da di du del della der den des
    la le van von bin ibn al el y v. vs. vs & - – : 's ’s ' ’ ! . / +""".split()
)
_NOT_NAMES = (Tag.DATE, Tag.TIME, Tag.MONEY, Tag.PERCENT)
_QUOTED = re.compile(r"""["“]([^"“”]{2,100})["”]|(?<!\w)['‘]([^'‘’]{2,100})['’](?!\w)""")
_QUALIFIER = re.compile(r" \([^()]{1,40}\)")
_ARTICLE = re.compile(r"(?:the|an?) ", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s?$")
_NOT_IN_TITLES = re.compile(r"[#<>\[\]|{}\n]")
_MOST_PIECES = 6


def titles(parse: Parse) -> list[str]:
    """Whole names come before their parts and other spellings, and those before common nouns."""
    runs = list(_runs(parse))
    whole = [_text(parse, run[0][0], run[-1][-1]) for run in runs]
    quoted = [(match[1] or match[2]).rstrip(",.") for match in _QUOTED.finditer(parse.text)]
    entities = [entity.text for entity in parse.entities if entity.tag not in _NOT_NAMES]
    parts = [part for run in runs for part in _parts(parse, run)]
    subject = [parse.subject] if _is_name(parse.subject) or not any(n in parse.subject for n in parts) else []
    # A name that holds the subject goes first: the parser often ends a title too early.
    leading = [
        name
        for name in whole + parts
        if name in parse.subject or 0 < len(parse.subject) and parse.subject in name
    ]
    names = [*leading[:1], *subject, *leading, *quoted, *whole, *entities, *parts]
    phrases = list(_noun_phrases(parse))
    found = [
        *(form for name in names for form in _forms(name, parse.text)),
        *(form for name in [*names, *phrases] for form in _guesses(name, parse)),
    ]
    usable = (title for title in found if _may_be_title(title))
    return list(dict.fromkeys(title[0].upper() + title[1:] for title in usable))


def _runs(parse: Parse) -> Iterator[list[list[Token]]]:
    """Capitalised words and the small words between them, as lists of their unbroken pieces."""
    run: list[list[Token]] = []
    gap = 0
    for index, token in enumerate(parse.tokens):
        if _is_capitalised(parse, index) or (run and not gap and token.text[0].isdigit()):
            if gap or not run:
                run.append([])
            run[-1].append(token)
            gap = 0
        elif run and gap < 2 and (token.text in _SMALL_WORDS or token.text == ","):
            gap += 1
        elif run:
            yield run
            run = []
    if run:
        yield run


def _is_capitalised(parse: Parse, index: int) -> bool:
    token = parse.tokens[index]
    if token.text.islower():
        return token.pos == "PROPN" and parse.text[1:].islower()
    if token.text[0].isdigit():
        following = parse.tokens[index + 1 : index + 2]
        return any(word.text[0].isupper() for word in following)
    return any(map(str.isupper, token.text))


def _parts(parse: Parse, run: list[list[Token]]) -> list[str]:
    """Every stretch of pieces, those that start the run first, and the longest first."""
    pieces = run[:_MOST_PIECES]
    return [
        _text(parse, pieces[first][0], pieces[last][-1])
        for first in range(len(pieces))
        for last in reversed(range(first, len(pieces)))
    ] + [_text(parse, piece[0], piece[-1]) for piece in run[_MOST_PIECES:]]


def _noun_phrases(parse: Parse) -> Iterator[str]:
    """Each noun with its modifiers, then with fewer and fewer of them."""
    tokens = parse.tokens
    for index, noun in enumerate(tokens):
        if noun.pos not in ("NOUN", "PROPN") or noun.dep == "compound":
            continue
        first = index
        while (
            first
            and index - first < 4
            and (tokens[first - 1].pos in ("NOUN", "PROPN", "ADJ") or tokens[first - 1].text == "-")
        ):
            first -= 1
        for start in range(first, index + 1):
            if tokens[start].text != "-":
                yield _text(parse, tokens[start], noun)


def _forms(name: str, text: str) -> Iterator[str]:
    """As it stands, with a qualifier such as "(season 3)", and without an article or possessive."""
    if qualifier := _QUALIFIER.match(text, text.find(name) + len(name)):
        yield name + qualifier[0]
    yield name
    yield _POSSESSIVE.sub("", name)
    if article := _ARTICLE.match(name):
        yield _POSSESSIVE.sub("", name[article.end() :])


def _guesses(name: str, parse: Parse) -> Iterator[str]:
    """What people write for a title: a plural, a possessive with no apostrophe, small letters."""
    name = name[article.end() :] if (article := _ARTICLE.match(name)) else name
    end = parse.text.find(name) + len(name)
    last = next((token for token in parse.tokens if token.start + len(token.text) == end), None)
    if last and last.pos == "NOUN" and last.text.isascii() and last.lemma != last.text.lower():
        yield name.removesuffix(last.text) + (last.lemma.capitalize() if last.text.istitle() else last.lemma)
    yield name
    if last and last.pos == "PROPN" and name.endswith("s"):
        yield name[:-1]
    if name[:1].isupper() and f"the {name}" in parse.text:
        yield f"The {name}"
    if parse.text[1:].islower():
        yield " ".join(word if word in _SMALL_WORDS else word.capitalize() for word in name.split())


def _is_name(phrase: str) -> bool:
    return len(phrase.split()) <= 4


def _may_be_title(phrase: str) -> bool:
    return 0 < len(phrase) <= 120 and phrase.lower() not in STOP_WORDS and not _NOT_IN_TITLES.search(phrase)


def _text(parse: Parse, first: Token, last: Token) -> str:
    return parse.text[first.start : last.start + len(last.text)]
