"""Splitting a compound statement, only where it is true exactly if all its parts are."""

import re

from engine.languages.english.asides import aside, relative
from engine.languages.english.coordination import coordinated, second_predicate, standing_alone, stands_apart
from engine.languages.english.pipeline import nlp
from engine.languages.english.sentences import sentences
from engine.languages.english.syntax import is_qualified, main_subject, sentence

MOST_CLAUSES = 4
_JOINT = re.compile(r",|\b(?:and|but|who|which)\b")
_HEDGED = re.compile(
    r"\b(?:if|unless|whether|either|neither|nor|according to|not only|respectively|because|so that)\b", re.I
)


def clauses(text: str) -> list[str]:
    parts = _sentences(text)
    done: list[str] = []
    while parts:
        first = parts.pop(0)
        split = _split(first) if len(done) + len(parts) + 1 < MOST_CLAUSES else []
        if split:
            parts[:0] = split
        else:
            done.append(first)
    return done if 1 < len(done) <= MOST_CLAUSES else [text]


def _sentences(text: str) -> list[str]:
    """Whole sentences, if each can stand alone once its pronoun is named."""
    parts = [part for whole in sentences(text) for part in whole.split("; ")]
    if not 1 < len(parts) <= MOST_CLAUSES or any(part.count("(") != part.count(")") for part in parts):
        return [text]
    subjects = [main_subject(nlp(sentence(part))) for part in parts]
    if subjects[0] is None or any(part.count('"') % 2 for part in parts):
        return [text]
    named = [
        standing_alone(part, own, subjects[0]) for part, own in zip(parts[1:], subjects[1:], strict=True)
    ]
    return [sentence(parts[0]), *map(sentence, named)] if all(named) else [text]


def _split(text: str) -> list[str]:
    if not _JOINT.search(text) or _HEDGED.search(text) or len(sentences(text)) > 1:
        return []
    if halves := _two_sentences(text):
        return halves
    subject = main_subject(nlp(text))
    if subject is None or is_qualified(subject) or subject.pos_ == "PRON":
        return []
    for rule in (aside, coordinated, second_predicate, relative):
        parts = rule(subject)
        if parts and all(map(_is_whole, parts)):
            return [sentence(part) for part in parts]
    return []


def _two_sentences(text: str) -> list[str]:
    """Halves that are each a sentence. Parsed together, the first often passes for reported speech."""
    joints = list(re.finditer(r",? (?:and|but) (?=[A-Z])", text))
    if len(joints) != 1:
        return []
    halves = [sentence(text[: joints[0].start()]), sentence(text[joints[0].end() :])]
    doc = nlp(text)
    if sum(word.is_lower and word.tag_ in ("VBD", "VBZ", "VBP") for word in doc) != 2:
        return []
    first, second = (main_subject(nlp(half)) for half in halves)
    if first is None or second is None or first.left_edge.i or second.left_edge.i or is_qualified(first):
        return []
    apart = stands_apart(first.head, first.doc[first.head.i + 1 :]) and all(map(_is_whole, halves))
    return halves if apart and standing_alone(halves[1], second, first) else []


def _is_whole(part: str) -> bool:
    balanced = all(part.count(a) == part.count(b) for a, b in ("()", "“”")) and part.count('"') % 2 == 0
    return balanced and len(part.split()) > 2
