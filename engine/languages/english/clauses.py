"""Splitting a compound statement, only where it is true exactly if all its parts are."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.languages.english.answers import agreeing, is_plural
from engine.languages.english.pipeline import nlp
from engine.languages.english.sentences import sentences
from engine.languages.english.syntax import FINITE, is_finite, main_subject, sentence, subject_of

if TYPE_CHECKING:
    from spacy.tokens import Token

MOST_CLAUSES = 4
_JOINT = re.compile(r",|\b(?:and|but|who|which)\b")
_HEDGED = re.compile(
    r"\b(?:if|unless|whether|either|neither|nor|according to|not only|respectively|because|so that)\b", re.I
)
_NAME = r"[A-Z][\w'’-]*(?: [A-Z][\w'’-]*){0,3}"
_BOTH = re.compile(rf"({_NAME}) and ({_NAME}) (?P<verb>are |were )?both (?P<rest>(?(verb)|\w+ed\b).+)")
_SHARED = re.compile(r"\b(?:same|each other|one another|together|their|they|them|themselves)\b")
_COMMON_VERBS = ("is", "was", "are", "were", "has", "became", "won", "died", "wrote")
_POINTS_BACK = re.compile(r"\b(?:it|they|them|him|one(?! of)|so|another|any|instead|thus|therefore)\b")
_PRONOUN = re.compile(r"(?:he|she|it|they)\b(?!['’])", re.IGNORECASE)
_LEANING = re.compile(r"\b(?:this|these|those|both|such|the (?:two|other|former|latter|same)|there)\b", re.I)
_QUALIFIERS = frozenset(
    """no not none only some few many most all every each any several or
    a an one first last former fictional""".split()  # noqa: SIM905
)
_PRONOUNS = frozenset(("he", "she", "it", "they", "him", "them", "his", "her", "its", "their"))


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
        _standing_alone(part, own, subjects[0]) for part, own in zip(parts[1:], subjects[1:], strict=True)
    ]
    return [sentence(parts[0]), *map(sentence, named)] if all(named) else [text]


def _split(text: str) -> list[str]:
    if not _JOINT.search(text) or _HEDGED.search(text) or len(sentences(text)) > 1:
        return []
    if halves := _two_sentences(text) or _of_both(text):
        return halves
    subject = main_subject(nlp(text))
    if subject is None or _is_qualified(subject) or subject.pos_ == "PRON":
        return []
    for rule in (_aside, _coordinated, _second_predicate, _relative):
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
    if first is None or second is None or first.left_edge.i or second.left_edge.i or _is_qualified(first):
        return []
    apart = _stands_apart(first.head, first.doc[first.head.i + 1 :]) and all(map(_is_whole, halves))
    return halves if apart and _standing_alone(halves[1], second, first) else []


def _of_both(text: str) -> list[str]:
    """ "A and B were both generals". The model takes what is shown of one name for shown of the other."""
    match = _BOTH.fullmatch(text)
    if not match or _SHARED.search(match["rest"]):
        return []
    predicate = f"{match['verb'] or ''}{match['rest'].rstrip('.')}"
    return [
        sentence(f"{name}{agreeing(f' {predicate}', bool(is_plural(name)))}") for name in match.group(1, 2)
    ]


def _is_whole(part: str) -> bool:
    balanced = all(part.count(a) == part.count(b) for a, b in ("()", "“”")) and part.count('"') % 2 == 0
    return balanced and len(part.split()) > 2


def _aside(subject: Token) -> list[str]:
    """ "Rand, a novelist, wrote" and "Rand, who was a novelist, wrote"."""
    doc, verb = subject.doc, subject.head
    start = min(word.i for word in (verb, *verb.lefts) if word.i > subject.i and word.dep_ != "punct")
    commas = [word.i for word in doc[subject.i : start] if word.text == ","]
    if not _is_named(subject) or len(commas) != 2 or commas[1] != start - 1 or subject.conjuncts:
        return []
    inner, name = doc[commas[0] + 1 : commas[1]], doc[subject.left_edge.i : commas[0]].text
    main = f"{doc[: commas[0]].text} {doc[start:].text}"
    if len(inner) < 2 or subject.left_edge.i or (" of " in name and inner[0].tag_[0] == "W"):
        return []
    if inner[0].text in ("who", "which") and inner[1].pos_ in ("VERB", "AUX", "ADV"):
        return [main, f"{name} {inner[1:].text}"]
    describes = inner[0].text in ("a", "an") or (inner[0].text == "the" and inner[1].is_lower)
    if describes or inner[0].text == "born":
        past = any(word.tag_ == "VBD" for word in (verb, *verb.lefts)) and subject.ent_type_ == "PERSON"
        return [main, f"{name} {'was' if past or not describes else 'is'} {inner.text}"]
    return []


def _relative(subject: Token) -> list[str]:
    """ "Was a writer who died in London", but not "was the first writer who"."""
    doc, verb = subject.doc, subject.head
    noun = next((word for word in verb.rights if word.dep_ == "attr"), None)
    if (
        noun is None
        or not _is_named(subject)
        or subject.left_edge.i
        or noun.left_edge.text not in ("a", "an")
    ):
        return []
    link = next((word for word in doc[noun.i :] if word.text in ("who", "which", "that")), None)
    if link is None or link.dep_ not in ("nsubj", "nsubjpass") or link.head.dep_ != "relcl":
        return []
    # In "a son of a king who died", it may be either that died.
    between = doc[noun.i + 1 : link.i]
    if any(word.pos_ in ("ADP", "VERB", "SCONJ") for word in between) or _is_qualified(noun):
        return []
    if any(word.dep_ in ("neg", "aux") for word in verb.children) or link.head.right_edge.i < len(doc) - 2:
        return []
    return [doc[: link.i].text, f"{_phrase(subject)} {doc[link.i + 1 :].text}"]


def _coordinated(subject: Token) -> list[str]:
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
    if not _stands_apart(verb, doc[verb.i + 1 : ends[0]]) or subject.left_edge.i:
        return []
    parts = [doc[: ends[0]].text]
    for word, start, end in zip(later, starts, [*ends[1:], len(doc)], strict=True):
        parts.append(_with_subject(word, doc[start:end].text, subject))
    return parts


def _second_predicate(subject: Token) -> list[str]:
    """An "and was" that the parser hung elsewhere: with no clause between, it can only be the subject's."""
    doc, verb = subject.doc, subject.head
    joints = [
        word
        for word in doc[verb.i + 1 : -1]
        if word.text in ("and", "but") and word.nbor().text in _COMMON_VERBS
    ]
    if not joints or not _is_named(subject) or subject.left_edge.i:
        return []
    joint = joints[0].i
    rest = doc[joint + 1 :].text
    if not _stands_apart(verb, doc[verb.i + 1 : joint]) or _POINTS_BACK.search(rest) or _LEANING.search(rest):
        return []
    return [doc[:joint].text, f"{_phrase(subject)} {rest}"]


def _stands_apart(verb: Token, rest: Iterable[Token]) -> bool:
    """Whether the first verb is complete ("wrote and directed it" is not) and governs nothing later."""
    words = [word for word in rest if not word.is_punct]
    if not words or words[-1].pos_ in ("ADP", "PART", "DET") or (len(words) == 1 and words[0].pos_ == "ADV"):
        return False
    # After an inner clause, the parser cannot be trusted on whose verb the next one is.
    if any(word.text in ("that", "who", "which", "when", "where") for word in words):
        return False
    return not any(word.tag_ in (*FINITE, "WDT", "WP") and word.is_lower for word in words)


def _standing_alone(text: str, own: Token | None, earlier: Token) -> str:
    """A later clause with nothing left that points back, or "" if that cannot be had."""
    if own is None or _LEANING.search(text):
        return ""
    if pronoun := _PRONOUN.match(text):
        return _phrase(earlier) + text[pronoun.end() :] if _may_stand_for(pronoun[0].lower(), earlier) else ""
    points_back = set(re.findall(r"\w+", text.lower())) & _PRONOUNS
    return text if _is_named(own) and not points_back else ""


def _with_subject(verb: Token, text: str, subject: Token) -> str:
    if own := subject_of(verb):
        return _standing_alone(text, own, subject) if is_finite(verb) else ""
    if not _is_named(subject) or _LEANING.search(text) or _POINTS_BACK.search(text):
        return ""
    first = subject.head
    helpers = [word for word in first.lefts if word.dep_ in ("aux", "auxpass")]
    helped = any(word.dep_ in ("aux", "auxpass") for word in verb.lefts)
    if helped or verb.tag_ in ("VBZ", "VBP") or verb.lemma_ == "be" or not helpers:
        reduced = verb.tag_ == "VBN" and not helped and first.lemma_ == "be"
        return f"{_phrase(subject)} {text}" if is_finite(verb) and not reduced else ""
    if any(word.dep_ == "neg" for word in first.children):
        return ""
    # "Was born in Ulm and raised in Munich" shares its "was"; "and died in Princeton" does not.
    roles = {word.dep_ for word in verb.children}
    if "agent" in roles or verb.text in ("raised", "buried", "educated", "released", "published"):
        return f"{_phrase(subject)} {' '.join(map(str, helpers))} {text}" if "dobj" not in roles else ""
    active = (
        "dobj" in roles or "attr" in roles or verb.lemma_ in ("die", "grow", "live", "go", "come", "work")
    )
    return f"{_phrase(subject)} {text}" if active and verb.tag_ == "VBD" else ""


def _may_stand_for(pronoun: str, subject: Token) -> bool:
    plural = subject.tag_ in ("NNS", "NNPS") or bool(subject.conjuncts)
    if subject.pos_ != "PROPN" or _is_qualified(subject) or plural != (pronoun == "they"):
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


def _is_named(noun: Token) -> bool:
    named = any(word.pos_ == "PROPN" or word.ent_type_ in ("PERSON", "GPE", "ORG") for word in noun.subtree)
    return named and noun.pos_ != "PRON"


def _phrase(subject: Token) -> str:
    """All the words of a subject, up to its verb."""
    return subject.doc[subject.left_edge.i : subject.right_edge.i + 1].text


def _is_qualified(noun: Token) -> bool:
    """ "Some birds swim and fly" says more than "some birds swim" and "some birds fly" together."""
    words = {word.lower_ for word in (noun, *noun.children) if word.pos_ != "PROPN"}
    return bool(words & (_QUALIFIERS - {"a", "an"} if noun.dep_ == "attr" else _QUALIFIERS))
