"""The spans of a sentence that look like names, and those that are noun phrases."""
# ruff: noqa: SIM905

from collections.abc import Iterator

from engine.languages.english.words import STOP_WORDS
from engine.languages.parse import Parse, Token

SMALL_WORDS = frozenset(
    """a an the and or of in on at to for from with by as into over upon de da di du del della der den des
    la le van von bin ibn al el y v. vs. vs & - – : , 's ’s ' ’ ! . / +""".split()
)
_NOUNS = ("NOUN", "PROPN")
_MOST_PIECES = 6
_MOST_WORDS = 5

Run = list[list[Token]]
"""Capitalised words and the small words between them, as its unbroken pieces."""


def capitalised_runs(parse: Parse) -> Iterator[Run]:
    run: Run = []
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
        elif run and gap < 3 and token.text in SMALL_WORDS:
            gap += 1
        elif run:
            yield run
            run = []
    if run:
        yield run


def stretches(parse: Parse, run: Run) -> Iterator[str]:
    """The whole run, then every stretch of its pieces: from the left, and the longest first."""
    yield _text(parse, run[0][0], run[-1][-1])
    for first in range(len(run)):
        for last in reversed(range(first, min(first + _MOST_PIECES, len(run)))):
            if first == last or not any(_follows_comma(parse, piece) for piece in run[first + 1 : last]):
                yield _text(parse, run[first][0], run[last][-1])


def shortenings(parse: Parse, run: Run) -> Iterator[str]:
    """Two or more words from either end of a piece: "Queen Marie Curie" holds "Marie Curie"."""
    for piece in run:
        for length in reversed(range(2, min(len(piece), _MOST_WORDS))):
            yield _text(parse, piece[-length], piece[-1])
            yield _text(parse, piece[0], piece[length - 1])


def noun_phrases(parse: Parse, runs: list[Run]) -> Iterator[str]:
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
