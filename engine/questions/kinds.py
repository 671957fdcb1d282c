"""Works out what was typed, without loading a model."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

from engine import languages
from engine.documents.markers import list_within, lists_within, unmarked
from engine.errors import NoClaimError, StatementError
from engine.languages import Language
from engine.question import MOST_OPTIONS, read_block
from engine.questions import codes, essay
from engine.statement import MOST_CHARACTERS, require_length
from engine.verdict import Kind, LanguageCode

_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_CARD = re.compile(r"([^\t\n]*[^\W\d][^\t\n]*?)(?:\t+| :: )([^\t\n]+)")
_DEFINITION = re.compile(r"([^\W\d][\w' -]{1,40}?) (?:[-–—=]|→) ((?:an?|the) [^\n]+)")
_ASKED_AND_ANSWERED = re.compile(
    r"(.+[?？])\s*(?:[AＡ][:：]|(?<=\n)A[.)]|[-–—→:=]+\s)?\s*([^?？]+)", re.DOTALL
)
_TWO_CARDS = re.compile(r"[^?？]+[?？][^?？.。]{1,40}[.。\n][^?？]+[?？]")
_AFTER_COLON = re.compile(r"([^:：]+[:：])([^\n]+[,;，；、][^\n]+)")
_MARKS = re.compile(r"[(\[（]\s*\d*\s*(?:marks?|points?|pts?|[点分])?\s*[)\]）]|[\W_]")


@dataclass(frozen=True)
class Plan:
    kind: Kind
    checks: int
    """About how many plain checks it costs."""
    text: str
    """The statement, question or essay, without any key."""
    key: str = ""
    options: tuple[str, ...] = ()


def plan(
    text: str, language: LanguageCode | None = None, default_language: LanguageCode | None = None
) -> Plan:
    """Raises `StatementError` for what is past a limit."""
    require_length(text, essay.MOST_CHARACTERS)
    read = languages.detect(text, language, default_language)
    asked, key = _without_key(_without_courtesy(_CLOZE.sub(r"\1", text).strip(), read), read)
    if question := _with_options(_lettered(asked, read), language, default_language):
        return question
    short = len(asked) <= MOST_CHARACTERS
    if short and (card := _card(asked, key, read)):
        return Plan(Kind.KEYED, 3, *card)
    sentences = [asked[start:end] for start, end in essay.spans(asked, read)]
    said = [each for each in sentences if not _is_prompt(each, read)]
    questions = [each for each in said if len(each) <= MOST_CHARACTERS and read.phrasing.is_open(each)]
    if len(said) > 1 and questions == said:
        raise _several_questions()
    claims = sum(not essay.claim_of(each, read)[1] for each in said)
    if sum(_is_labelled(each, read) for each in said if each not in questions) > 1:
        return Plan(Kind.ESSAY, max(claims, 1), text)
    if short and len(said) < 4 and questions and questions[-1] == said[-1]:
        return Plan(Kind.OPEN, 2, asked)
    # Two plain sentences on one line are a compound statement.
    if len(said) < 2 or (short and len(said) == claims == 2 and "\n" not in asked):
        require_length(asked, MOST_CHARACTERS)
        return Plan(Kind.STATEMENT, 1, text if asked == text.strip() else asked)
    return Plan(Kind.ESSAY, max(claims, 1), text)


def is_topic(text: str, language: LanguageCode | None, default_language: LanguageCode | None) -> bool:
    """Whether what was planned as a statement only names something to look up. It may load the parser."""
    read = languages.detect(text, language, default_language)
    try:
        read.declarative(text)
    except StatementError as error:
        return isinstance(error, NoClaimError) and not _is_prompt(text, read)
    return read.phrasing.is_topic(text.strip())


def _without_courtesy(text: str, language: Language) -> str:
    for found in list(language.phrasing.courtesy.finditer(language.for_models(text)))[::-1]:
        text = text[: found.start()] + text[found.end() :] or text
    return text


def _without_key(text: str, language: Language) -> tuple[str, str]:
    *_, key = None, *language.phrasing.key.finditer(language.for_models(text))
    if key is None or not text[: key.start()].strip():
        return text, ""
    written, _, explanation = text[key.end() :].strip().partition("\n")
    if explanation and (re.search("[?？]", explanation) or not list_within(text[: key.start()])):
        return text, ""
    # "…to find the answer: gravity" is prose.
    if key[0][0].islower() and text[: key.start()].rstrip(" ")[-1].isalpha():
        return text, ""
    return text[: key.start()].strip(), written.strip()


def _lettered(text: str, language: Language) -> str:
    """Options may be offered with "or", and events to put in order may follow a colon, with no marks."""
    if len(text) > MOST_CHARACTERS or list_within(text):
        return text
    listed = _AFTER_COLON.fullmatch(text)
    if listed and language.phrasing.ordering.search(language.for_models(listed[1])):
        question, *options = listed[1], *re.split("[,;，；、] ?", listed[2].strip(" .。"))
    else:
        question, *options = language.phrasing.alternatives(text) or (text,)
    lettered = zip(ascii_uppercase, options, strict=False)
    return question + "".join(f"\n{letter}) {option}" for letter, option in lettered)


def _with_options(text: str, asked: str | None, default: str | None) -> Plan | None:
    """Not so a heading with numbered facts below it."""
    run = list_within(text)
    numbered = bool(run) and run[0].name.isdecimal() and not re.search("[?？_＿]", text[: run[0].start])
    if (numbered and len(run) > MOST_OPTIONS) or (not lists_within(text) and not run):
        return None
    if (question := read_block(text)) is None:
        return None
    # A few options such as "A. 1 and 2", on the line of the last statement, pass for initials in it.
    for inner in lists_within(question.options[-1])[:1]:
        start = text.rfind(question.options[-1][inner[0].start :])
        if start > 0 and (own_line := read_block(f"{text[:start]}\n{text[start:]}")):
            coded = codes.read(own_line, codes.language_of(own_line, asked, default))
            question = own_line if coded and coded.codes else question
    language, options = codes.language_of(question, asked, default), question.options
    if composite := codes.read(question, language):
        return Plan(Kind.COMPOSITE, composite.checks, question.text, options=options)
    if re.search(r"[?？]\s*\S", options[-1]) and not options[0].endswith(("?", "？")):
        raise _several_questions()
    asks = language.phrasing.is_open(question.text) or language.phrasing.closing.search(f" {question.text}")
    if numbered and not asks and all(option.endswith((".", "。")) for option in options):
        return None
    return Plan(Kind.CHOICE, len(options), question.text, options=options)


def _card(text: str, key: str, language: Language) -> tuple[str, str] | None:
    is_open = language.phrasing.is_open
    if key:
        asks = is_open(text) or _is_yes_or_no(text, key, language)
        return (text, key) if asks or not text.endswith(tuple(".。?？")) else None
    if card := _CARD.fullmatch(text) or _DEFINITION.fullmatch(text):
        return None if card[1].rstrip()[-1] in ".)。" else (card[1], card[2])
    if not (answered := _ASKED_AND_ANSWERED.fullmatch(text)):
        return None
    in_words = is_open(answered[1]) and not _is_prompt(answered[2], language) and not is_open(answered[2])
    if not (in_words or _is_yes_or_no(answered[1], answered[2], language)):
        return None
    if _TWO_CARDS.fullmatch(answered[1]):
        raise _several_questions()
    return (answered[1], answered[2].strip()) if len(language.sentences(answered[2])) == 1 else None


def _is_yes_or_no(question: str, key: str, language: Language) -> bool:
    said = language.phrasing.yes_or_no.match(language.for_models(key))
    return bool(said) and question.endswith(("?", "？")) and not _is_prompt(question, language)


def _is_labelled(sentence: str, language: Language) -> bool:
    return unmarked(sentence) != sentence or bool(
        language.phrasing.label.match(language.for_models(sentence))
    )


def _is_prompt(sentence: str, language: Language) -> bool:
    return not _MARKS.sub("", sentence) or bool(
        language.phrasing.prompt.fullmatch(language.for_models(sentence))
    )


def _several_questions() -> StatementError:
    return StatementError("That holds several questions. Ask one at a time, or give them as a sheet.")
