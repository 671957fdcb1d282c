"""The claim that a question and its answer make.

The answer fills a blank, finishes a sentence, or replaces a subject such as "which river".
Otherwise it follows the question: the models read that as well as they read a reworded statement.
"""

import re

from engine.languages.english import dictionary, verbs
from engine.languages.english.open_questions import BLANK, REQUEST, interrogative
from engine.languages.english.pipeline import nlp
from engine.languages.english.syntax import main_subject
from engine.languages.english.words import STOP_WORDS

_THESE = re.compile(r"\b[Ww]hich(?: one)? of (?:the following|these)\b")
_UNMARKED = re.compile(
    r"(?i)(?:what|which|who|why|how|(?:when|where) (?:is|was|are|were|do|does|did)) .*[^:….]$"
)
_INVERTED = re.compile(
    r"^Wh(?:at|o) (?:is|was|are|were) |\b(?:do|does|did)\b|(?:ing|called|named| as| for| of| in| to| by)\?$"
)
_AFTER_HEAD = re.compile(r" (?:in|on|at|to|for|from|by|of|with|that|which|who)\b|[(:]|,(?!.* and )")
_VERB = re.compile(r"(?P<adverbs>(?: (?:\w+ly|also|always|often|best))*) (?P<verb>[a-z]+)\b(?P<rest>.*)")
_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SINGULAR = {plural: singular for singular, plural in _PLURAL.items()}


def asks(question: str) -> bool:
    """Unlike a sentence with a gap in it or at its end."""
    ended = question.endswith(("?", ".")) and not question.endswith("..")
    return not BLANK.search(question) and bool(ended or _THESE.search(question) or _UNMARKED.match(question))


def answered(question: str, answer: str) -> str:
    if not re.search(r"\.\w\.$", answer):
        answer = answer.removesuffix(".")
    if not asks(question):
        text = question.rstrip(" ?:…").removesuffix("...").rstrip()
        before, after = BLANK.split(text, maxsplit=1) if BLANK.search(text) else (f"{text} ", "")
        return _led_by(before, answer) + after
    if REQUEST.match(question) or _THESE.search(question) or _UNMARKED.match(question):
        question = interrogative(question)
    if (these := _THESE.search(question)) and these.end() == len(question) - 1:
        return _led_by(question[: these.start()], answer)
    if predicate := _after_subject(question):
        return answer + agreeing(predicate, is_plural(answer))
    return f"{question} {answer[:1].upper()}{answer[1:]}"


def _after_subject(question: str) -> str:
    """The rest of a question whose subject is what it asks for: "Which river", "Who"."""
    if not question.startswith(("Who ", "What ", "Which ")) or _INVERTED.search(question):
        return ""
    doc = nlp(question)
    subject = main_subject(doc)
    if subject is None or subject.left_edge.i or not (rest := doc[subject.right_edge.i + 1 :]):
        return ""
    return f" {rest.text.rstrip('?')}"


def _led_by(before: str, answer: str) -> str:
    if not before or before.endswith(("? ", ". ")):
        return before + answer
    first, _, rest = answer.partition(" ")
    if rest and before.lower().split()[-1:] == [first.lower()]:
        return before + rest
    if re.match("(?i:an?|the) ", answer):
        before = re.sub(r"\b(?:an?|the) $", "", before)
    elif re.match("[aeioAEIO]", answer):
        before = re.sub(r"\b([Aa]) $", r"\1n ", before)
    ordinary = first.lower() in STOP_WORDS or (rest.islower() and dictionary.is_common(first.lower()))
    return before + (
        f"{first.lower()} {rest}" if rest and ordinary and first.istitle() and first != "I" else answer
    )


def agreeing(predicate: str, plural: bool | None) -> str:
    parts = _VERB.fullmatch(predicate)
    if parts is None or plural is None:
        return predicate
    verb, rest = parts["verb"], parts["rest"]
    if plural:
        verb = _PLURAL.get(verb) or (verbs.base_form(verb) if verb.endswith("s") else verb)
    elif verb in ("are", "were") and is_plural(rest) and not verbs.is_participle(rest.split()[0]):
        verb, rest = _SINGULAR[verb], f" one of the{rest.removeprefix(' the')}"
    elif verb in _SINGULAR:
        verb = _SINGULAR[verb]
    return f"{parts['adverbs']} {verb}{rest}"


def is_plural(phrase: str) -> bool | None:
    """None where it cannot be told: "Steve Jobs" and "Trinidad and Tobago" only look plural."""
    words = _AFTER_HEAD.split(phrase)[0].split()
    if not words or words[0][0].isdigit():
        return None
    if words[0].endswith("ing") and verbs.is_inflected(words[0].lower()):
        return False
    head = words[-1]
    if "and" in words:
        return head.islower() or "," in phrase or None
    if dictionary.is_plural_noun(head.lower()):
        return head.islower() or len(words) == 1 or None
    return None if head.endswith(("s", "a", "i", "ae")) else False
