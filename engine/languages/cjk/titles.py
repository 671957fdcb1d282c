"""The phrases of a sentence that may be articles' titles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from engine.languages.parse import Parse, Tag, Token

_MOST = 40
_LONGEST_IN_TOKENS = 8
_QUOTED = re.compile("[「『《〈“]([^「」『』《》〈〉“”]{1,40})[」』》〉”]")
_JOINERS = frozenset("・·‧•=＝-‐")
_NOT_NAMES = (Tag.DATE, Tag.TIME, Tag.MONEY, Tag.PERCENT)
_NUMBER = re.compile(r"(?:紀元前|前|第)?[\d一二三四五六七八九十,.]+(?:[年月日代人個个回次]\d*|世[紀纪])*")


def titles(parse: Parse, topics: Iterable[str], link: str = "") -> list[str]:
    """Topics and whole phrases come before their parts. `link` is a particle that titles may have inside."""
    runs = _runs(parse.tokens)
    names = [entity.text for entity in parse.entities if entity.tag not in _NOT_NAMES]
    whole = [_text(parse, run) for run in runs]
    named = [text for text, run in zip(whole, runs, strict=True) if _is_name(text, run, names)]
    parts = sorted((part for run in runs for part in _parts(run)), key=lambda part: -len(_text(parse, part)))
    ranked = [
        *topics,
        *_QUOTED.findall(parse.text),
        *_linked(parse, runs, link),
        *named,
        *names,
        *(_text(parse, part) for part in parts if any(token.pos == "PROPN" for token in part)),
        *sorted(whole, key=len, reverse=True),
        *(_text(parse, part) for part in parts),
    ]
    first = ranked[0] if ranked else ""
    # One character is a title too seldom to ask for, unless the sentence is about it.
    kept = [
        title
        for title in dict.fromkeys(ranked)
        if title and not _NUMBER.fullmatch(title) and (len(title) > 1 or title in (first, parse.subject))
    ]
    return kept[:_MOST]


def _runs(tokens: Sequence[Token]) -> list[list[Token]]:
    """Compound nouns, and names joined by dots."""
    return [list(run) for nominal, run in groupby(tokens, _is_nominal) if nominal]


def _is_nominal(token: Token) -> bool:
    compound = token.dep.startswith("compound") or (
        token.dep == "amod" and token.pos == "ADJ" and len(token.text) < 3
    )
    return token.pos in ("NOUN", "PROPN", "NUM") or compound or token.text in _JOINERS


def _is_name(text: str, run: Sequence[Token], names: Sequence[str]) -> bool:
    return any(token.pos == "PROPN" for token in run) or any(name in text for name in names) or len(text) > 3


def _linked(parse: Parse, runs: Sequence[Sequence[Token]], link: str) -> Iterator[str]:
    """Such as 応仁の乱, also where other nouns run into either end."""
    for left, right in pairwise(runs):
        if link and parse.text[left[-1].start + len(left[-1].text) : right[0].start] == link:
            yield _text(parse, [*left, *right])
            yield _text(parse, [left[-1], right[0]])


def _parts(run: Sequence[Token]) -> Iterator[Sequence[Token]]:
    for start in range(len(run)):
        for end in range(start + 1, min(start + _LONGEST_IN_TOKENS, len(run)) + 1):
            if not _JOINERS & {run[start].text, run[end - 1].text}:
                yield run[start:end]


def _text(parse: Parse, tokens: Sequence[Token]) -> str:
    return parse.text[tokens[0].start : tokens[-1].start + len(tokens[-1].text)]
