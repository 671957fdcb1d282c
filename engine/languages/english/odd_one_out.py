"""Questions that ask which option is NOT so."""

import re

from engine.languages.english.questions import auxiliary
from engine.languages.english.verbs import DO, with_tense_of

_EXCEPT = re.compile(
    r",? (?:except|with the exception of)(?: for)?(?: which(?: one)?| the| an?)?[ :.?…_]*$", re.I
)
_ALL_THESE = re.compile(r"\b(?:all|each|any)(?: of)? (?:the following|these)\b", re.IGNORECASE)
_FALSE = re.compile(
    r"\b(is|are|is an?|the) (?:false|incorrect|untrue|wrong|inaccurate)"
    r"(?= statement| about| of| regarding| concerning|\W*$)",
    re.IGNORECASE,
)
_LEAST = re.compile(r"\bLEAST\b|\bleast(?= likely)")
_NOT = re.compile(
    r"\b(?:(?P<do>do|does|did)(?: not|n't) (?P<verb>[a-z]+)|cannot|can't|won't)\b| not\b|n't\b| never\b", re.I
)
_INNER_CLAUSE = re.compile(r"\b(?:that|who|which|because|if|when|but|although|whose|where)\b|(?<!\w)['\"“‘]")
_CHOOSES = re.compile(r"\b(?:which|what|who)\b", re.IGNORECASE)


def affirmed(question: str) -> str:
    """The question that all the other options answer; unchanged if it asks for no exception."""
    if ending := _EXCEPT.search(question):
        return _ALL_THESE.sub("which of the following", question[: ending.start()], count=1)
    if _FALSE.search(question):
        return _FALSE.sub(r"\1 true", question, count=1)
    if _LEAST.search(question):
        return _LEAST.sub("most", question, count=1)
    negation = _NOT.search(question)
    if negation is None or not _denies_the_answer(negation):
        return question
    return question[: negation.start()] + _without_not(negation) + question[negation.end() :]


def _denies_the_answer(negation: re.Match[str]) -> bool:
    """Unlike the "never" of "Who is the best player never elected?"."""
    before = negation.string[: negation.start()]
    if before.count("(") > before.count(")"):
        return False
    if re.search("NOT|NEVER", negation[0]) and not negation.string.isupper():
        return not before.lower().startswith("why")
    chooses = _CHOOSES.search(before)
    if chooses is None or _INNER_CLAUSE.search(before, chooses.end()):
        return False
    verbs = [word for word in before[chooses.end() :].split()[:-1] if auxiliary(word)]
    # "In which city did Mozart not live?"
    return not verbs or (len(verbs) == 1 and verbs[0] in DO and negation[0] == " not")


def _without_not(negation: re.Match[str]) -> str:
    if negation["do"]:
        return with_tense_of(negation["do"].lower(), negation["verb"].lower())
    return {"cannot": "can", "can't": "can", "won't": "will"}.get(negation[0].lower(), "")
