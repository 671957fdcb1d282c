"""From what people type to a plain statement."""

import re

from engine.errors import NoClaimError, OpenQuestionError, StatementError
from engine.languages.english.dictionary import is_common
from engine.languages.english.pipeline import nlp
from engine.languages.english.questions import auxiliary, uninverted
from engine.languages.english.verbs import AUXILIARIES, is_inflected, is_participle
from engine.languages.english.words import STOP_WORDS
from engine.languages.numbering import bare

_ANY_AUXILIARY = "|".join(AUXILIARIES)
_CHOICE = r"(?:true ?(?:or|/|-) ?false|t(?: or | ?/ ?)f|yes(?: or | ?/ ?)no|y/n|fact or (?:fiction|myth))"
_PROMPT = re.compile(
    rf"(?:is (?:it|this|the following)(?: statement)? )?[(\[]?{_CHOICE}\b[)\]]?(?: that\b)?[ :;,.?!–—-]*"
    r"|(?:is it|isn't it|is this) (?:really )?(?:true|correct|a fact|the case)(?: that\b|[:,?]| (?=\w)) ?"
    r"|(?:did you know|(?:please )?(?:check|verify) (?:if|whether))(?: that)? |fact[- ]check: ?",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(
    rf"(?:[(\[]{_CHOICE}\??[)\]]|\b{_CHOICE}(?= ?\?)|\b(?:t ?/ ?f|true ?/ ?false)"
    rf"|(?<=[.,:;?–—-]) ?(?:is (?:this|that|it)(?: statement)? )?{_CHOICE}"
    rf"|, (?:right|correct|true|yes|no)(?= ?\?)"
    rf"|, (?:{_ANY_AUXILIARY}|wo|ca)(?:n['’]?t)? (?:it|he|she|they|there)(?: not)?(?= ?\?|$)"
    r"|(?<=\.) (?:is (?:this|that|it) )?(?:true|correct|right)(?=\?)"
    r"|[(\[](?:\d{1,2} (?:marks?|points?|pts?)| ?)[)\]])[ .?!:_]{0,12}$",
    re.IGNORECASE,
)
_OPEN_QUESTION = re.compile(
    r"(?:(?:in|on|at|to|for|from|by|of) )?(?:who|whom|whose|what|which|when|where|why|how)\b", re.IGNORECASE
)
# Needs no question mark. "What is now Turkey" and "Who's Afraid of Virginia Woolf?" may open a statement.
_PLAINLY_OPEN = re.compile(
    rf"(?:who|what|when|where|why|how)(?: (?:{_ANY_AUXILIARY})|['’]s(?= [a-z])) "
    r"(?!now |today |then |known |called |.*\b(?:is|was)\b)|how (?:many|much) |which [a-z]|who [a-z]+ "
    rf"|(?:how|what) [a-z]+ (?:{_ANY_AUXILIARY}) (?!.*(?:\b(?:is|was)\b|\.$))"
    r"|(?:name|list|explain|describe|define|discuss) (?:the|an?|why|how) "
)
_ALTERNATIVES = re.compile(r"\b[A-Z0-9]\w*,? or (?:in |the )?[A-Z0-9]|\ban? \w+ or an? \w+$")
_PRONOUN = re.compile(r"(?:he|she|it|they|this|that|these|those|his|her|its|their)\b", re.IGNORECASE)
# Before a capital it opens a title: "It Happened One Night", "His Dark Materials".
_NAMELESS = re.compile(r"(?i:he|she|it|they|his|her|its|their) [a-z]")
_EMPTY_IT = re.compile(
    r"(?i:it) (?:(?:\S+ ){0,3}?(?:takes?|took|costs?|rain(?:s|ed)?|snow(?:s|ed)?)\b"
    r"|(?:is|was|isn't|wasn't|has|had|can|seems) (?:\S+ ){1,6}?(?:that|who|to|whether)\b"
    r"|(?:is|was) (?:\S+ ){0,2}?(?:legal|illegal|possible|normal|common|safe|\w+er in)\b)"
)
_FLASHCARD = re.compile(r"([^:→=+]{2,50}?)(?: ?(?:→|-+>|=>) ?| [-–—] |: )([^:→=+]{2,80})")
_FULL_STOP = re.compile(r"[.!][\"”’')]?$")
_INITIALS = re.compile(
    r"usa|uk|ussr|un|eu|nato|nasa|bce?|ad|ce|[dr]na|ww(?:i+|\d)|(?:[a-z]\.)+|x{0,2}(?:i[xv]|v?i{1,3}|v)"
)
_FORMULA = re.compile(r"[A-Z]+\d[A-Z\d]*|[B-HJ-Z]")
_NAMES = ("PERSON", "GPE", "LOC", "NORP", "ORG", "EVENT", "FAC", "LANGUAGE")


def declarative(typed: str) -> str:
    text = _without_prompts(typed)
    asked = text.endswith("?")
    text = text.rstrip("? ")
    if sum(any(map(str.isalnum, word)) for word in text.split()) < 2:
        raise _no_claim()
    if text.isupper() or text.islower():
        text = _truecased(text)
    text = _answered(_as_sentence(text), asked)
    _require_claim(text)
    first = text.split()[0]
    text = text[0].upper() + text[1:] if first.islower() else text
    return text if _FULL_STOP.search(text) else text + "."


def _truecased(text: str) -> str:
    """With likely capitals, for a statement typed with none or with nothing else."""
    doc = nlp(text.lower())
    words = []
    for token in doc:
        word = token.text
        named = token.ent_type_ in _NAMES or token.pos_ == "PROPN"
        if _FORMULA.fullmatch(typed := text[token.idx : token.idx + len(word)]):
            word = typed
        elif _INITIALS.fullmatch(word) or (word == "us" and token.i and doc[token.i - 1].text == "the"):
            word = word.upper()
        elif word.isalpha() and word not in STOP_WORDS and (named or not (token.is_stop or is_common(word))):
            word = word.capitalize()
        words.append(word + token.whitespace_)
    return "".join(words)


def _as_sentence(text: str) -> str:
    """A flashcard's "Basalt → igneous rock" says what a thing is. The model reads an arrow as any link."""
    card = _FLASHCARD.fullmatch(text)
    if not card or any(auxiliary(word) or _is_verb(word) for word in text.split()):
        return text
    return f"{card[1]} is {card[2]}"


def _is_verb(word: str) -> bool:
    return word.islower() and is_inflected(word) and not word.endswith("ing")


def _without_prompts(typed: str) -> str:
    text = bare(typed)
    for _ in range(2):
        if prompt := _PROMPT.match(text):
            text = bare(text[prompt.end() :])
            text = text.rstrip("?") if prompt[0].rstrip().lower().endswith("that") else text
        if ending := _AFTERTHOUGHT.search(text):
            text = bare(text[: ending.start()].rstrip(" ,:;–—-"))
    return re.sub(r"(?<![?!])!*\?[?!.]*$", "?", text)


def _answered(text: str, asked: bool) -> str:
    """The statement that a yes would affirm."""
    if _is_open(text, asked):
        raise _open_question()
    if auxiliary(text.split()[0]) and _opens_question(text, asked):
        return uninverted(text.removesuffix(".")) or text
    lead, comma, rest = text.rpartition(", ")
    if asked and comma and auxiliary(rest.split()[0]) and rest[0].islower():
        statement = uninverted(rest) if len(lead.split(", ")) == 1 else None
        return f"{lead}, {statement}" if statement else text
    return text


def is_open(typed: str) -> bool:
    text = _without_prompts(typed)
    return len(text.rstrip("? ").split()) > 1 and _is_open(text.rstrip("? "), text.endswith("?"))


def _is_open(text: str, asked: bool) -> bool:
    plain = text[0].lower() + text[1:]
    if _PLAINLY_OPEN.match(plain) or (asked and _OPEN_QUESTION.match(text) and _is_one_question(text)):
        return True
    return bool(auxiliary(text.split()[0]) and _opens_question(text, asked) and _ALTERNATIVES.search(text))


def _is_one_question(text: str) -> bool:
    """Unlike "When Lincoln died, was Johnson in office?"."""
    return not (text.startswith(("When ", "Where ")) and ", " in text)


def _opens_question(text: str, asked: bool) -> bool:
    """Without a question mark, "Will Smith is an actor" and "Do the Right Thing won" ask nothing."""
    first, *words = text.split()
    if asked or _title_then_verb(words):
        return asked
    plain = first.lower() in ("is", "are", "was", "were", "does", "did")
    if first == "Will" and words[0].istitle() and any(is_inflected(word) for word in words[1:3]):
        return False
    return plain or (not _FULL_STOP.search(text) and first.lower() != "may")


def _title_then_verb(words: list[str]) -> bool:
    verb = next((word for word in words if word.islower() and word not in ("the", "a", "of", "to", "in")), "")
    return words[0] != verb and (verb in ("is", "was", "has", "had") or _is_only_past(verb))


def _is_only_past(word: str) -> bool:
    return is_inflected(word) and not is_participle(word) and not word.endswith(("s", "ing"))


def _require_claim(text: str) -> None:
    words = re.findall(r"[^\W_]+", text)
    if len(words) < 3 and not any(word.lower() in STOP_WORDS or is_common(word.lower()) for word in words):
        raise _no_claim()
    if len(words) < 4 and all(word.istitle() and word.lower() not in AUXILIARIES for word in words):
        raise _no_claim()
    topics = [word for word in words[1:] if word.isalpha() and word.lower() not in STOP_WORDS]
    vague = _PRONOUN.match(text) and len(topics) < 3 and all(word.islower() for word in topics)
    if vague or (_NAMELESS.match(text) and not _EMPTY_IT.match(text)):
        raise StatementError(
            'I can\'t tell who or what "{word}" is. Name it, as in "Marie Curie won a Nobel Prize."',
            word=words[0].capitalize(),
        )


def _no_claim() -> StatementError:
    return NoClaimError('That makes no claim. Write a whole sentence, such as "Paris is in France."')


def _open_question() -> StatementError:
    return OpenQuestionError(
        'I can only answer yes or no. Put your own answer in a statement, such as "Orwell wrote Animal Farm."'
    )
