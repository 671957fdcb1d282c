"""Undoing a question's word order: "Did Gershwin compose it" becomes "Gershwin composed it"."""

import re

from engine.languages.english import verbs
from engine.languages.english.pipeline import nlp
from engine.languages.english.syntax import SUBJECTS
from engine.languages.english.words import STOP_WORDS

_NEGATED = {f"{verb}n't": verb for verb in verbs.AUXILIARIES} | {"can't": "can", "won't": "will"}
_ARTICLES = ("a", "an", "the")
_SUBJECT_PRONOUNS = ("there", "it", "he", "she", "they", "we", "you", "i")
_ADVERBS = ("ever", "never", "not", "also", "once", "really", "actually", "still", "always", "first", "only")
_OPEN_ENDED = re.compile(
    r"an?|the|all|any|some|most|every|no|and|or|than|that|who|which|of|in|on|at|to|for|from|by|with|into|as"
    r"|during|after|before|between|under|over|about|near|against|since|until|through"
)
_MANNER = re.compile(r"[a-z]{3,}[^p]ly|most|best|better|last")
_MOST_TRIES = 10


def auxiliary(word: str) -> str | None:
    word = word.lower().replace("’", "'")
    return word if word in verbs.AUXILIARIES else _NEGATED.get(word)


def uninverted(question: str) -> str | None:
    """The statement behind a question that opens with its auxiliary, if there is one."""
    first, *words = question.split()
    verb = auxiliary(first)
    parts = _subject_and_predicate(verb, words) if verb else None
    return " ".join(parts) if parts else None


def _subject_and_predicate(verb: str, words: list[str]) -> tuple[str, str] | None:
    """Puts the verb at each place where the subject might end, and lets the parser choose."""
    cuts = [cut for cut in range(1, len(words)) if _may_end_subject(verb, words, cut)][:_MOST_TRIES]
    readings = [(" ".join(words[:cut]), _predicate(verb, words[cut:])) for cut in cuts]
    if len(readings) < 2:
        return readings[0] if readings else None
    scores = [
        _plausibility(verb, words, cut) + 3 * _parses(*reading)
        for cut, reading in zip(cuts, readings, strict=True)
    ]
    return readings[scores.index(max(scores))]


def _may_end_subject(verb: str, words: list[str], cut: int) -> bool:
    last = words[cut - 1]
    if words[0].lower() in _SUBJECT_PRONOUNS:
        return cut == 1
    if last in _ADVERBS or _OPEN_ENDED.fullmatch(last.lower() if cut == 1 else last):
        return False
    if last.endswith(("'s", "’s")) or " ".join(words[:cut]).count('"') % 2:
        return False
    head = words[cut + _adverbs(words[cut:])].strip(",;")
    if verb in verbs.BE:
        return words[cut] not in ("and", "or", "that", "who", "which")
    if verb in verbs.HAVE:
        return verbs.is_participle(head) or head in ("a", "an", "any", "got")
    return head.islower() and verbs.is_base_form(head)


def _adverbs(words: list[str]) -> int:
    """How many of the opening words are adverbs, leaving a word for the verb."""
    found = [word in _ADVERBS or bool(_MANNER.fullmatch(word)) for word in words[:-1]]
    return [*found, False].index(False)


def _predicate(verb: str, words: list[str]) -> str:
    if "not" not in words[:2]:
        words = [word for place, word in enumerate(words) if word != "ever" or place > 1] or words
    skip = _adverbs(words)
    if verb not in verbs.DO or "not" in words[:skip]:
        return " ".join([verb, *words])
    head = words[skip].rstrip(",;")
    inflected = verbs.with_tense_of(verb, head) + words[skip][len(head) :]
    return " ".join([*words[:skip], inflected, *words[skip + 1 :]])


def _plausibility(verb: str, words: list[str], cut: int) -> float:
    last, following = words[cut - 1], words[cut]
    rest = words[cut + _adverbs(words[cut:]) :]
    if verb not in verbs.BE:
        # In "the Nile flow end", a verb that another follows is more likely a noun.
        nounlike = len(rest) > 1 and rest[1] not in STOP_WORDS and verbs.is_base_form(rest[1])
        # An adverb stands between the subject and its verb, and seldom inside the subject.
        return 3.5 * (following != rest[0]) - 1.5 * nounlike
    score = -2.0 * any(verbs.is_participle(word) for word in words[2:cut])
    if following == "the" and last[0].isupper() and rest[1:2] in (["Great"], ["Terrible"], ["Conqueror"]):
        return score - 2
    if following in (*_ARTICLES, "one", *_ADVERBS) or verbs.is_participle(rest[0]):
        return score + 2
    if rest[1:2] == ["than"] or following in ("more", "less"):
        return score + 2
    if cut == 1 and last.islower() and following.islower() and len(rest) > 2 and following not in STOP_WORDS:
        score -= 0.5  # "table salt" is likelier than "table is salt"
    if following == "of" or (last[0].isupper() and not following[0].islower() and len(rest) > 1):
        return score - 2.5
    if following in ("in", "on") and any(word.endswith("est") or word == "most" for word in words[:cut]):
        return score - 3.5  # "the largest city" needs its "in Alberta"
    return score - 0.5 * (last[0].isupper() and following[0].isupper())


def _parses(subject: str, predicate: str) -> bool:
    """Whether the parser finds that subject, and no more, before the main verb."""
    doc = nlp(f"{subject[0].upper()}{subject[1:]} {predicate}.")
    root = next(doc.sents).root
    subjects = [word for word in root.lefts if word.dep_ in SUBJECTS]
    if len(subjects) != 1 or root.idx < len(subject) or subjects[0].left_edge.i > 1:
        return False
    edge = subjects[0].right_edge
    return edge.idx + len(edge) >= len(subject) - 1 and subjects[0].pos_ != "ADJ"
