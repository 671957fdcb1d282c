"""Questions whose answer is not their subject: "What does a barometer measure?"."""

import re

from engine.languages.english import verbs
from engine.languages.english.questions import SUBJECT_PRONOUNS, adverbs, auxiliary, subject_and_predicate

PREPOSITION = r"(?:in|on|at|to|for|from|by|of|with|during|into|through|under|after|about|as|near|between)"
STRANDED = re.compile(rf"(?:{PREPOSITION}|called|named|nicknamed|considered|termed)")
_QUALIFIES = re.compile(rf"{PREPOSITION}|within|when|if|according")


def is_inverted(verb: str, clause: list[str]) -> bool:
    """Whether the subject follows the auxiliary."""
    head = clause[adverbs(clause)]
    if head in SUBJECT_PRONOUNS:
        return True
    if verb in verbs.BE:
        passive = verbs.is_participle(head) and not any(map(verbs.is_participle, clause[2:]))
        return bool(STRANDED.fullmatch(clause[-1])) and not passive
    if verb in verbs.HAVE:
        return False
    return not verbs.is_base_form(head) or (verb in verbs.DO and clause[0] != "not")


def in_order(clause: list[str]) -> tuple[list[str], list[str]] | None:
    """The subject and the predicate of a clause that opens with its auxiliary."""
    verb, words = auxiliary(clause[0]) or "", clause[1:]
    denial = ["not"] if verb != clause[0].lower() else []
    if words[0] in SUBJECT_PRONOUNS and (denial or verb not in verbs.DO):
        return words[:1], [verb, *denial, *words[1:]]
    if verb in verbs.BE and (cut := _last_predicate(words)):
        return words[:cut], [verb, *denial, *words[cut:]]
    if (parts := subject_and_predicate(verb, words)) is None:
        return None
    subject = parts[0].split()
    return subject, [verb, *denial, *words[len(subject) :]] if denial else parts[1].split()


def object_place(predicate: list[str]) -> int:
    """After a stranded preposition, else between the verb and what only qualifies it."""
    for place, word in enumerate(predicate, 1):
        following = predicate[place : place + 1]
        if STRANDED.fullmatch(word) and all(each in ("in", "on", "per", "currently") for each in following):
            return place
    helped = bool(auxiliary(predicate[0]))
    verb = helped + adverbs(predicate[helped:])
    places = (place for place in range(1, verb + 2) if _QUALIFIES.fullmatch("".join(predicate[place:][:1])))
    return next(places, len(predicate))


def ends_in_participle(words: list[str]) -> bool:
    return any(map(verbs.is_participle, words[-2:]))


def _last_predicate(words: list[str]) -> int:
    """Where "called" or "looking for" starts at the end, whatever the parser makes of the subject; else 0."""
    stranded = bool(STRANDED.fullmatch(words[-1]))
    for cut in range(max(1, len(words) - 2), len(words)):
        word = words[cut]
        if verbs.is_participle(word) or (stranded and word.endswith("ing") and verbs.is_inflected(word)):
            return cut - (cut > 1 and adverbs(words[cut - 1 :]))
    return len(words) - 1 if stranded else 0
