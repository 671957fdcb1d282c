"""Questions that have no options."""

import re

BLANK = re.compile(r"_{2,}|\[blank\]|\( ?\)|(?<= )(?:\.{3,}|…+|-{3,})(?= )")
MARKS = re.compile(r" ?[(\[]\d{1,2} (?:marks?|points?|pts?)[)\]]$")
_AUXILIARY = "is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|may|might"
_OPENING = r"(?:^|[.,:] )"
ASKING = re.compile(
    rf"(?i:\b(?:what|which|whom?|whose|when|where|why|how)\b.*\?|{_OPENING}(?:what|which|who|why|how)\b"
    rf"|^(?:when|where) (?:{_AUXILIARY})\b|^(?:name|identify|give|state|find) (?:the|an?|one)\b)"
    r"|\b(?:is|are|was|were|called|as|by|of|in|to|the|an?)[ :.…]*$"
)
EXPLAINING = re.compile(
    rf"{_OPENING}(?:why|how (?:come|to|{_AUXILIARY})|in what ways?|to what extent|what happen\w+"
    r"|what (?:is|are) the (?:difference|similarit)\w+"
    r"|(?:briefly )?(?:explain|describe|discuss|compare|contrast|outline"
    r"|summari[sz]e|evaluate|analy[sz]e|list))\b"
    r"|\b(?:of the following|of these|and why)\b",
    re.IGNORECASE,
)
_EITHER = re.compile(r"(?<=\b[Aa])(?:\(n\)|/an)|(?<=\w)\((?:s|es)\)")
_ARTICLE = re.compile(r"\b(?:an?|the) $", re.IGNORECASE)
REQUEST = re.compile(r"(?:name|identify|give|state|find) ", re.IGNORECASE)


def interrogative(question: str) -> str:
    text = _EITHER.sub("", question)
    if blank := BLANK.search(text):
        before, after = _ARTICLE.sub("", text[: blank.start()]), text[blank.end() :]
        text = before + ("What" if before[-2:] in ("", ". ") else "what") + after
    elif request := REQUEST.match(text):
        text = f"What is {text[request.end() :]}"
    return text[:1].upper() + text[1:].rstrip(" .?:") + "?"
