"""The phrases of a sentence that may be articles' titles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from engine.languages.parse import NOT_NAMES, Parse, Token

_MOST = 40
_LONGEST_IN_TOKENS = 8
_QUOTED = re.compile("[「『《〈“]([^「」『』《》〈〉“”]{1,40})[」』》〉”]")
_JOINERS = frozenset("・·‧•=＝-‐")
_NUMBER = re.compile(r"(?:紀元前|前|第)?[\d一二三四五六七八九十,.]+(?:[年月日代人個个回次]\d*|世[紀纪])*")


def ranked(
    parse: Parse, topics: Iterable[str], stretches: Sequence[str], linked: Iterable[str] = ()
) -> list[str]:
    """Topics and whole phrases come before their parts.

    Segmenters cut unknown names badly, so `stretches`, found by pattern between words of grammar, count too.
    """
    runs = _runs(parse.tokens)
    names = [entity.text for entity in parse.entities if entity.tag not in NOT_NAMES]
    whole = [_text(parse, run) for run in runs]
    named = [text for text, run in zip(whole, runs, strict=True) if _is_name(text, run, names)]
    parts = sorted((part for run in runs for part in _parts(run)), key=lambda part: -len(_text(parse, part)))
    leading = [*_QUOTED.findall(parse.text), *topics]
    candidates = [
        *leading,
        *sorted(named + names, key=parse.text.find),
        *sorted([*whole, *stretches], key=len, reverse=True),
        *linked,
        # Without a last character such as 市, 氏 or 代.
        *(text[:-1] for text in (*stretches[:1], *named) if len(text) > 3),
        *(_text(parse, part) for part in parts if any(token.pos == "PROPN" for token in part)),
        *(_text(parse, part) for part in parts),
    ]
    # One character is a title too seldom to ask for, unless the sentence is about it.
    kept = (title for title in dict.fromkeys(candidates) if len(title) > 1 or (title and title in leading))
    return [title for title in kept if not _NUMBER.fullmatch(title)][:_MOST]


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


def _parts(run: Sequence[Token]) -> Iterator[Sequence[Token]]:
    for start in range(len(run)):
        for end in range(start + 1, min(start + _LONGEST_IN_TOKENS, len(run)) + 1):
            if not _JOINERS & {run[start].text, run[end - 1].text}:
                yield run[start:end]


def _text(parse: Parse, tokens: Sequence[Token]) -> str:
    return parse.text[tokens[0].start : tokens[-1].start + len(tokens[-1].text)]
