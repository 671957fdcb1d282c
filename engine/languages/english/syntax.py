"""A parsed sentence's main verb and subject."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


FINITE = ("VBD", "VBZ", "VBP", "MD")
SUBJECTS = ("nsubj", "nsubjpass", "expl")
"""With the "there" of "there is"."""


def subject_of(verb: Token) -> Token | None:
    subjects = [word for word in verb.lefts if word.dep_ in ("nsubj", "nsubjpass")]
    return subjects[0] if len(subjects) == 1 else None


def main_subject(doc: Doc) -> Token | None:
    roots = [word for word in doc if word.dep_ == "ROOT"]
    return subject_of(roots[0]) if len(roots) == 1 and is_finite(roots[0]) else None


def is_finite(verb: Token) -> bool:
    helpers = [word for word in verb.lefts if word.dep_ in ("aux", "auxpass")]
    return any(word.tag_ in FINITE and word.is_lower for word in (verb, *helpers))


def sentence(text: str) -> str:
    text = text.strip(" ,;").removesuffix(" and")
    ended = text.rstrip("\"”'’)").endswith((".", "!"))
    return text[:1].upper() + text[1:] + ("" if ended else ".")
