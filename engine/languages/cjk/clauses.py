"""Splitting a statement of several sentences, so that each names its subject."""

from collections.abc import Callable

from engine.languages.cjk.text import sentences


def claims(
    text: str,
    split: Callable[[str], list[str]],
    leans: Callable[[str], bool],
    restored: Callable[[str, str], str | None],
) -> list[str]:
    """`restored(sentence, previous)` gives a sentence that leans the previous one's topic, if it can."""
    whole: list[str] = []
    for sentence in sentences(text):
        named = restored(sentence, whole[-1]) if whole and leans(sentence) else sentence
        # A quotation may end a sentence or only interrupt it.
        if named is None or (sentence.endswith(("」", "”")) and not text.endswith(sentence)):
            return [text]
        whole.append(named)
    found = [clause for sentence in whole for clause in split(sentence)]
    return found if len(found) > 1 else [text]
