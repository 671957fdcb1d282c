"""The NAK paper's preprocessing for English: chunks, predicates and their arguments, tense and modality."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from engine.languages.english.pipeline import nlp
from engine.languages.english.words import fold
from engine.languages.parse import (
    Modality,
    Parse,
    Predicate,
    Tense,
    children,
    entities_of,
    main_first,
    tokens_of,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_AUXILIARIES = ("aux", "auxpass")
_NOT_PREDICATES = (*_AUXILIARIES, "amod", "compound", "prep")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_ROLES = {
    **dict.fromkeys(("nsubj", "csubj"), "subject"),
    **dict.fromkeys(("nsubjpass", "csubjpass", "dobj", "attr", "acomp", "oprd"), "object"),
    "dative": "to",
}
_NEGATIONS = frozenset(("not", "n't", "never", "no", "none", "nobody", "nothing", "nowhere", "neither"))
_DENYING_VERBS = frozenset(("fail", "refuse", "unable"))
_MODALITIES = {
    word: modality
    for modality, words in {
        Modality.PROBABLE: "would probably likely presumably apparently reportedly seem appear believe think",
        Modality.POSSIBLE: "may might can could possibly perhaps maybe allegedly",
        Modality.WISHED: "want wish hope intend plan aim try attempt seek",
        Modality.OBLIGED: "must should ought need have require oblige",
    }.items()
    for word in words.split()
}


def parse(texts: Sequence[str], *, entities: bool = True) -> list[Parse]:
    # The pipeline has seen few curly apostrophes, and misreads the words around them.
    plain = nlp.pipe((text.replace("’", "'") for text in texts), entities)
    return list(map(_read, texts, plain))


def _read(text: str, document: Doc) -> Parse:
    verbs = main_first(
        token for token in document if token.pos_ in ("VERB", "AUX") and token.dep_ not in _NOT_PREDICATES
    )
    return Parse(
        text=text,
        tokens=tokens_of(text, document, (fold(token.lemma_ or token.text) for token in document)),
        chunks=tuple(fold(chunk) for chunk in _chunks(document, verbs)),
        entities=entities_of(text, document),
        predicates=tuple(map(_predicate, verbs)),
        subject=text[_subject(verbs[0])].strip(" ,") if verbs else "",
        negations=sum(_negates(token) or _denies(token) for token in document),
    )


def _chunks(document: Doc, verbs: list[Token]) -> Iterator[str]:
    """Noun groups without their article, and verb groups."""
    groups = [list(chunk[chunk[0].lower_ in ("a", "an", "the") :]) for chunk in document.noun_chunks]
    for verb in verbs:
        groups.append(sorted([verb, *children(verb, *_AUXILIARIES, "neg", "prt")]))
    for group in sorted(filter(None, groups)):
        yield " ".join(token.text for token in group)


def _predicate(verb: Token) -> Predicate:
    return Predicate(
        lemma=fold(verb.lemma_),
        tense=_tense(verb),
        modality=_modality(verb),
        negated=_negated(verb),
        passive=_passive(verb),
        arguments=tuple((role, each.i) for role, word in _arguments(verb) for each in (word, *_joined(word))),
    )


def _arguments(verb: Token) -> Iterator[tuple[str, Token]]:
    """Roles are those of the active voice: in "was written by Austen", Austen is the subject."""
    for child in verb.children:
        if child.dep_ in ("prep", "agent") or (child.dep_ == "dative" and child.pos_ == "ADP"):
            role = "subject" if child.dep_ == "agent" else child.lower_
            yield from ((role, word) for word in children(child, "pobj"))
        elif child.dep_ in _ROLES:
            relative = verb.dep_ == "relcl" and child.tag_ in ("WP", "WDT")
            yield _ROLES[child.dep_], verb.head if relative else child
    if not children(verb, *_SUBJECTS):
        shared = [verb.head] if verb.dep_ == "acl" else children(_governor(verb), *_SUBJECTS)
        yield from (("object" if _passive(verb) else "subject", word) for word in shared)


def _subject(verb: Token) -> slice:
    """Without what is said about it in passing: "Austen, who wrote Emma," gives "Austen"."""
    subjects = children(verb, *_SUBJECTS) or (children(verb, "expl") and children(verb, "attr"))
    if not subjects:
        return slice(0)
    head = subjects[0]
    end = head.right_edge.i + 1
    for child in head.rights:
        if child.dep_ in ("relcl", "acl", "appos") or child.text == "(":
            end = child.left_edge.i
            break
    span = head.doc[head.left_edge.i : end]
    return slice(span.start_char, span.end_char)


def _tense(verb: Token) -> Tense:
    auxiliaries = children(verb, *_AUXILIARIES)
    if any(word.lemma_ in ("will", "shall") for word in auxiliaries):
        return Tense.FUTURE
    if verb.tag_ == "VBD" or any(word.tag_ == "VBD" or word.lemma_ == "have" for word in auxiliaries):
        return Tense.PAST
    if any(word.tag_ in ("VBZ", "VBP", "MD") for word in (verb, *auxiliaries)):
        return Tense.PRESENT
    if (governor := _governor(verb)) != verb:
        return _tense(governor)
    return Tense.PAST if verb.tag_ == "VBN" else Tense.PRESENT


def _modality(verb: Token) -> Modality:
    markers = [word for word in children(verb, "aux", "advmod") if word.lemma_ != "have"]
    if verb.dep_ in ("xcomp", "ccomp"):
        markers.append(verb.head)
    found = (_MODALITIES.get(word.lemma_.lower()) for word in markers)
    return next(filter(None, found), Modality.ASSERTED)


def _negated(verb: Token) -> bool:
    near = list(verb.children)
    near += [word for child in near if child.dep_ in _ROLES for word in children(child, "det", "preconj")]
    near += [word for child in children(verb, "advmod") for word in children(child, "neg")]
    denied = verb.dep_ == "xcomp" and (_denies(verb.head) != any(map(_negates, verb.head.children)))
    return (sum(map(_negates, near)) + denied) % 2 == 1


def _denies(token: Token) -> bool:
    """As in "failed to win"."""
    return token.lemma_ in _DENYING_VERBS and bool(children(token, "xcomp"))


def _negates(token: Token) -> bool:
    """Not in "not only", "No. 5" or a title such as "Never Let Me Go"."""
    if fold(token.text) not in _NEGATIONS or (token.is_title and not token.is_sent_start):
        return False
    following = token.doc[token.i + 1 : token.i + 2].text.lower()
    return (token.lower_, following) not in (("not", "only"), ("not", "just"), ("no", "."))


def _passive(verb: Token) -> bool:
    if children(verb, "auxpass", "nsubjpass", "agent"):
        return True
    if verb.tag_ != "VBN" or children(verb, "aux", "nsubj", "dobj"):
        return False
    return verb.dep_ != "conj" or bool(children(_governor(verb), "auxpass"))


def _governor(verb: Token) -> Token:
    """The verb whose subject this one shares."""
    while verb.dep_ in ("conj", "xcomp", "advcl") and not children(verb, *_SUBJECTS):
        verb = verb.head
    return verb


def _joined(word: Token) -> list[Token]:
    return [other for other in word.conjuncts if other.i > word.i]
