"""Where an answer goes when a question is turned into a statement."""

import re

from engine.languages.english import verbs
from engine.languages.english.pipeline import nlp
from engine.languages.english.questions import auxiliary, uninverted

BLANK = re.compile(r"_{2,}|\[blank\]|\( ?\)|(?<= )(?:\.{3,}|…+|-{3,})(?= )")
THESE = r"of (?:the following|these|those|the(?= \w+ below))"
_PREPOSITION = r"(?:in|on|at|to|for|from|by|of|with|during|into|through|under|after|about|as|near|between)"
_WH = r"(?:what|which|whom?|whose|when|where|why|how)"
_FRONTED = re.compile(
    rf"(?P<lead>.*, |(?:in|on|according to) [^,]{{1,80}}? (?={_WH} (?:is|are|was|were|do|does|did|many)\b))??"
    rf"(?:(?P<preposition>{_PREPOSITION}) )?(?P<wh>{_WH})\b(?P<rest>.*)",
    re.IGNORECASE,
)
_IN_PLACE = re.compile(
    rf"\b(?:which(?: one)? {THESE}|what|whom|how (?:many|much)|(?:which|who|where)(?=(?: \w+){{0,3}}$))\b"
)
_FILLER = re.compile(rf"^(?: one)? {THESE}|^ one\b| (?:listed )?below\b", re.IGNORECASE)
_STRANDED = re.compile(rf"\b(?:{_PREPOSITION}|called|named|nicknamed|considered|termed)$")
_PLACES = {"when": "in", "where": "in", "why": "because", "how": "by"}
_MEASURES = ("long", "tall", "high", "old", "wide", "deep")
_ATTRIBUTES = ("color", "colour", "shape", "nationality", "religion", "size")


def frame(question: str) -> tuple[str, str]:
    """The words before the answer and those after it."""
    question = re.sub(r" ?(?:\.{3,}|…+)$", "", question)
    if blank := BLANK.search(question):
        return question[: blank.start()], question[blank.end() :].rstrip("?:")
    text = re.sub(rf"(?i)\b({_WH})'s\b", r"\1 is", question.rstrip(" ?:.…"))
    fronted = _FRONTED.fullmatch(text)
    asked = question.endswith("?") or re.search(rf"(?i)\bwhich(?: one)? {THESE}", text)
    if fronted and (asked or (not fronted["lead"] and fronted["wh"].lower() not in ("when", "where"))):
        lead = fronted["lead"] or ""
        if found := _fronted(fronted["wh"].lower(), (fronted["preposition"] or "").lower(), fronted["rest"]):
            return lead + found[0], found[1]
    if asked and (wh := _IN_PLACE.search(text)):
        return text[: wh.start()], _after_noun(text[wh.end() :], keep=wh[0].startswith("how"))
    if question.endswith(".") and (this := re.search(r"\b[Tt]his\b", text)):
        return text[: this.start()], _after_noun(text[this.end() :], keep=False)
    return (f"{question} " if question.endswith(("?", ".")) else f"{text} "), ""


def _fronted(wh: str, preposition: str, rest: str) -> tuple[str, str] | None:
    words = _FILLER.sub("", rest).split()
    start = _verb_place(wh, words)
    if start is None:
        return None
    noun, verb, clause = words[:start], auxiliary(words[start]), words[start + 1 :]
    counted = " ".join(["", *noun[1:]]) if wh == "how" and noun[:1] in (["many"], ["much"]) else ""
    adverbial = preposition or (wh in _PLACES and not counted)
    if verb and clause and (adverbial or _is_inverted(verb, clause)):
        return _inverted(wh, preposition, noun, [words[start], *clause], counted)
    if adverbial:
        return None
    if verb in verbs.BE and clause and " ".join(noun) in _ATTRIBUTES:
        return f"The {noun[0]} of {' '.join(clause)} {verb} ", ""
    if verb in verbs.BE and not noun and wh != "who" and clause[:1] == ["the"] and not _is_passive(clause):
        return f"{' '.join(clause)} {verb} ", ""
    return "", ("'s " + " ".join(words) if wh == "whose" else f"{counted} {' '.join(words[start:])}")


def _verb_place(wh: str, words: list[str]) -> int | None:
    """Where the verb is, after any noun that the question word has: "what *car company* sold"."""
    if not words or wh in ("who", "whom", "when", "where", "why") or auxiliary(words[0]):
        return 0 if words else None
    text = f"{'How' if wh == 'how' else 'Which'} {' '.join(words)}?"
    doc = nlp()(text)
    finite = [
        t for t in doc[1:] if t.is_lower and (t.tag_ in ("VBD", "VBZ", "VBP", "MD") or auxiliary(t.text))
    ]
    main = [t for t in finite if t.dep_ not in ("relcl", "acl", "amod") and t.head.dep_ != "relcl"] or finite
    if main:
        return min(len(text[: main[0].idx + 1].split()) - 2, len(words) - 1)
    return next(
        (place for place, word in enumerate(words) if word.islower() and verbs.is_inflected(word)), None
    )


def _is_inverted(verb: str, clause: list[str]) -> bool:
    """Whether the question word stands for something other than the subject."""
    head = next(
        (word for word in clause if not word.endswith("ly") and word not in ("not", "also", "best")), ""
    )
    if verb in verbs.BE:
        return bool(_STRANDED.search(clause[-1])) and not (head.islower() and verbs.is_participle(head))
    if verb in verbs.HAVE:
        return head in ("you", "we", "they", "he", "she", "it")
    return not verbs.is_base_form(head) or (verb in verbs.DO and clause[0] != "not")


def _inverted(
    wh: str, preposition: str, noun: list[str], clause: list[str], counted: str
) -> tuple[str, str] | None:
    verb = clause[0].lower()
    stranded = _STRANDED.search(clause[-1])
    copula = verb in verbs.BE and not _is_passive(clause[1:]) and "there" not in clause
    if copula and stranded:
        return " ".join([*clause[1:-1], verb, clause[-1], ""]), ""
    if copula and not preposition and wh in ("when", "where", "how"):
        measure = f" {noun[0]}" if noun and noun[0] in _MEASURES else ""
        return " ".join([*clause[1:], verb, "" if noun else f"{_PLACES[wh]} "]), measure
    statement = _passive(verb, clause[1:]) or uninverted(" ".join(clause))
    if statement is None:
        return None
    link = preposition or ("" if noun or _STRANDED.search(statement) else _PLACES.get(wh, ""))
    return f"{statement} {link}".strip() + " ", counted


def _is_passive(words: list[str]) -> bool:
    return any(word.islower() and verbs.is_participle(word) for word in words[-2:])


def _passive(verb: str, words: list[str]) -> str | None:
    """ "Is the iris called" has its participle last, whatever the parser makes of the subject."""
    places = [
        p
        for p, word in enumerate(words)
        if p and p >= len(words) - 2 and word.islower() and verbs.is_participle(word)
    ]
    if verb not in verbs.BE or not places:
        return None
    return " ".join([*words[: places[0]], verb, *words[places[0] :]])


def _after_noun(rest: str, keep: bool) -> str:
    """What follows "what city" or "this process" in the middle of a sentence."""
    words = _FILLER.sub("", rest).split()
    if keep:
        return " ".join(["", *words])
    tokens = nlp()(" ".join(["this", *words]))[1:]
    first = next(
        (t for t in tokens if t.pos_ not in ("NOUN", "ADJ", "PROPN") and t.text not in ("of", "-")), None
    )
    return "" if first is None else (" " if not first.is_punct else "") + tokens.doc.text[first.idx :]
