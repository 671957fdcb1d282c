"""Claims joined by "and" or "but", each given back its subject."""

import re
from collections.abc import Iterable

from spacy.tokens import Token

from engine.languages.english.syntax import (
    FINITE,
    PRONOUNS,
    is_finite,
    is_named,
    is_qualified,
    phrase,
    subject_of,
    written,
)

_COMMON_VERBS = ("is", "was", "are", "were", "has", "became", "won", "died", "wrote")
_POINTS_BACK = re.compile(r"\b(?:it|they|them|him|one(?! of)|so|another|any|instead|thus|therefore)\b")
_PRONOUN = re.compile(r"(?:he|she|it|they)\b(?!['’])", re.IGNORECASE)
_LEANING = re.compile(r"\b(?:this|these|those|both|such|the (?:two|other|former|latter|same)|there)\b", re.I)


def coordinated(subject: Token) -> list[str]:
    """Verbs joined by "and" or "but", with one subject or each with its own."""
    doc, verb = subject.doc, subject.head
    later = sorted((word for word in verb.conjuncts if word.i > verb.i), key=lambda word: word.i)
    if not later or any(word.pos_ not in ("VERB", "AUX") or not word.is_lower for word in later):
        return []
    starts = [word.left_edge.i for word in later]
    if doc[starts[-1] - 1].text not in ("and", "but") or any(
        doc[i - 1].text not in (",", "and", "but") for i in starts
    ):
        return []
    ends = [i - 1 - (doc[i - 2].text == ",") for i in starts]
    if not stands_apart(verb, doc[verb.i + 1 : ends[0]]) or subject.left_edge.i:
        return []
    parts = [doc[: ends[0]].text]
    for word, start, end in zip(later, starts, [*ends[1:], len(doc)], strict=True):
        parts.append(_with_subject(word, doc[start:end].text, subject))
    return parts


def second_predicate(subject: Token) -> list[str]:
    """An "and was" that the parser hung elsewhere: with no clause between, it can only be the subject's."""
    doc, verb = subject.doc, subject.head
    joints = [
        word
        for word in doc[verb.i + 1 : -1]
        if word.text in ("and", "but") and word.nbor().text in _COMMON_VERBS
    ]
    if not joints or not is_named(subject) or subject.left_edge.i:
        return []
    joint = joints[0].i
    rest = doc[joint + 1 :].text
    if not stands_apart(verb, doc[verb.i + 1 : joint]) or _POINTS_BACK.search(rest) or _LEANING.search(rest):
        return []
    return [doc[:joint].text, f"{phrase(subject)} {rest}"]


def stands_apart(verb: Token, rest: Iterable[Token]) -> bool:
    """Whether the first verb is complete ("wrote and directed it" is not) and governs nothing later."""
    words = [word for word in rest if not word.is_punct]
    if not words or words[-1].pos_ in ("ADP", "PART", "DET") or (len(words) == 1 and words[0].pos_ == "ADV"):
        return False
    # After an inner clause, the parser cannot be trusted on whose verb the next one is.
    if any(word.text in ("that", "who", "which", "when", "where") for word in words):
        return False
    return not any(word.tag_ in (*FINITE, "WDT", "WP") and word.is_lower for word in words)


def standing_alone(text: str, own: Token | None, earlier: Token) -> str:
    """A later clause with nothing left that points back, or "" if that cannot be had."""
    if own is None or _LEANING.search(text):
        return ""
    if pronoun := _PRONOUN.match(text):
        return phrase(earlier) + text[pronoun.end() :] if _may_stand_for(pronoun[0].lower(), earlier) else ""
    points_back = set(re.findall(r"\w+", text.lower())) & PRONOUNS
    return text if is_named(own) and not points_back else ""


def _with_subject(verb: Token, text: str, subject: Token) -> str:
    if own := subject_of(verb):
        return standing_alone(text, own, subject) if is_finite(verb) else ""
    if not is_named(subject) or _LEANING.search(text) or _POINTS_BACK.search(text):
        return ""
    first = subject.head
    helpers = [word for word in first.lefts if word.dep_ in ("aux", "auxpass")]
    helped = any(word.dep_ in ("aux", "auxpass") for word in verb.lefts)
    if helped or verb.tag_ in ("VBZ", "VBP") or verb.lemma_ == "be" or not helpers:
        reduced = verb.tag_ == "VBN" and not helped and first.lemma_ == "be"
        return f"{phrase(subject)} {text}" if is_finite(verb) and not reduced else ""
    if any(word.dep_ == "neg" for word in first.children):
        return ""
    # "Was born in Ulm and raised in Munich" shares its "was"; "and died in Princeton" does not.
    roles = {word.dep_ for word in verb.children}
    if "agent" in roles or verb.text in ("raised", "buried", "educated", "released", "published"):
        return f"{phrase(subject)} {written(helpers)} {text}" if "dobj" not in roles else ""
    active = (
        "dobj" in roles or "attr" in roles or verb.lemma_ in ("die", "grow", "live", "go", "come", "work")
    )
    return f"{phrase(subject)} {text}" if active and verb.tag_ == "VBD" else ""


def _may_stand_for(pronoun: str, subject: Token) -> bool:
    plural = subject.tag_ in ("NNS", "NNPS") or bool(subject.conjuncts)
    if subject.pos_ != "PROPN" or is_qualified(subject) or plural != (pronoun == "they"):
        return False
    verb = subject.head
    if pronoun in ("he", "she"):
        people = [
            e for e in subject.doc.ents if e.label_ == "PERSON" and verb.i < e.start and e.end <= _end(verb)
        ]
        return subject.ent_type_ == "PERSON" and not people
    # "Orwell wrote Animal Farm. It..." is not about Orwell.
    return subject.ent_type_ != "PERSON" and not any(word.dep_ == "dobj" for word in verb.children)


def _end(verb: Token) -> int:
    return min((word.left_edge.i for word in verb.conjuncts if word.i > verb.i), default=len(verb.doc))
