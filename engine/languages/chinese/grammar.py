"""Chinese chunks, predicates and their arguments, negation, voice, aspect and modality."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from engine.languages.chinese.pipeline import nlp
from engine.languages.chinese.words import fold, simplified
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

_NOT_PREDICATES = ("cop", "aux:modal", "aux:asp", "amod", "advmod:rcomp", "compound:nn", "case")
_SUBJECTS = ("nsubj", "nsubjpass", "nsubj:xsubj", "nmod:topic")
# The segmenter often leaves the negation on its verb: 不是, 未曾, 无法.
_NEGATION = re.compile(
    "(?:[并从尚毫绝决皆都也]?(?:不|没有?|未|无)|并?非|[并从]?未[曾能有]|无[法关需人]|没能"
    "|不(?:是|会|能|可|可以|可能|再|曾|属于?|在|具|具有|含|同|受|用|需|需要|得|应|为|靠))"
)
_MODALITIES = {
    word: modality
    for modality, words in {
        Modality.PROBABLE: "大概 似乎 据说 相传 据信 传说 估计 推测 想必 认为",
        Modality.POSSIBLE: "可能 也许 或许 可以 可 能 能够",
        Modality.WISHED: "想 想要 希望 愿意 愿 打算 计划 试图 企图 欲",
        Modality.OBLIGED: "必须 应该 应当 应 须 需要 需 不得不",
    }.items()
    for word in words.split()
}
_PAST = frozenset(("了", "过", "曾", "曾经", "已", "已经", "当时", "后来", "未曾", "从未", "不曾"))
_FUTURE = frozenset(("将", "将会", "将要", "即将", "明年", "未来", "预计"))
_DATED = re.compile(r"\d{3,4}年(?!代?[以起至])|世纪|年间|时期")


def parse(texts: Sequence[str], *, entities: bool = True) -> list[Parse]:
    """The pipeline was trained on Simplified text, and segments Traditional text badly."""
    return list(map(_read, texts, nlp.pipe(map(simplified, texts), entities)))


def _read(text: str, document: Doc) -> Parse:
    predicates = main_first(filter(_is_predicate, document))
    return Parse(
        text=text,
        tokens=tokens_of(text, document, (fold(token.text) for token in document)),
        chunks=tuple(map(fold, _chunks(document))),
        entities=entities_of(text, document),
        predicates=tuple(map(_predicate, predicates)),
        subject=text[_subject(predicates[0])] if predicates else "",
        negations=sum(map(_negates, document)),
    )


def _is_predicate(token: Token) -> bool:
    verb = token.pos_ == "VERB" and token.dep_ not in _NOT_PREDICATES
    return verb or bool(children(token, "cop")) or (token.dep_ == "ROOT" and token.is_alpha)


def _chunks(document: Doc) -> Iterator[str]:
    """Noun groups and verb groups."""

    def group(token: Token) -> str:
        if token.pos_ in ("NOUN", "PROPN", "PRON", "NUM", "ADJ", "DET"):
            return "noun"
        return "verb" if token.pos_ in ("VERB", "ADV") or token.dep_.startswith("aux") else ""

    return ("".join(token.text for token in tokens) for kind, tokens in groupby(document, group) if kind)


def _predicate(verb: Token) -> Predicate:
    near = [verb, *verb.children]
    near += [word for child in children(verb, "cop", "aux:modal") for word in child.children]
    markers = near[1:] + ([verb.head] if verb.dep_ in ("ccomp", "xcomp") else [])
    modalities = (_MODALITIES.get(word.text) or _MODALITIES.get(word.text.lstrip("不")) for word in markers)
    return Predicate(
        lemma=fold(verb.text.lstrip("不没未") or verb.text if _negates(verb) else verb.text),
        tense=_tense(verb),
        modality=next(filter(None, modalities), Modality.ASSERTED),
        negated=sum(_negates(word) for word in near if word == verb or not _is_predicate(word)) % 2 == 1,
        passive=_passive(verb) is not None,
        arguments=tuple((role, word.i) for role, word in _arguments(verb)),
    )


def _tense(verb: Token) -> Tense:
    """Chinese has no tense: aspect, adverbs and dates place an event."""
    markers = {word.text for word in verb.children if word.dep_ != "aux:ba"}
    if markers & _FUTURE:
        return Tense.FUTURE
    dated = any(_DATED.search(word.text) for word in verb.subtree)
    return Tense.PAST if markers & _PAST or (dated and verb.pos_ == "VERB") else Tense.PRESENT


def _passive(verb: Token) -> Token | None:
    """The 被 or 由 that marks it."""
    marks = [*verb.lefts, *(word for child in children(verb, "nmod:prep") for word in child.lefts)]
    return next((word for word in marks if word.dep_ == "auxpass" or word.text in ("被", "由")), None)


def _arguments(verb: Token) -> Iterator[tuple[str, Token]]:
    """Roles are those of the active voice: in 赵国被秦国灭了, 秦国 is the subject."""
    passive = _passive(verb)
    disposal = next(iter(children(verb, "aux:ba")), None)
    for word in _subjects(verb):
        undergoes = word.i < passive.i if passive else disposal is not None and word.i > disposal.i
        yield "object" if undergoes else "subject", word
    for child in verb.children:
        if child.dep_ == "dobj" or (disposal and child.dep_ == "dep" and disposal.i < child.i < verb.i):
            yield "object", child
        elif child.dep_ in ("nmod:prep", "nmod:tmod", "advmod:loc"):
            case = next((word.text for word in children(child, "case")), "于")
            yield "subject" if case in ("被", "由") else case, child
    if children(verb, "cop"):
        yield "object", verb


def _subjects(verb: Token) -> list[Token]:
    """Its own, or those that it shares with the verb before it."""
    while verb.dep_ in ("conj", "xcomp") and not children(verb, *_SUBJECTS):
        verb = verb.head
    earlier = [
        word for child in verb.lefts if child.dep_ in ("dep", "conj") for word in children(child, *_SUBJECTS)
    ]
    return children(verb, *_SUBJECTS) or ([verb.head] if verb.dep_ == "acl" else earlier)


def _subject(verb: Token) -> slice:
    """Without the clauses that describe it."""
    head = next(iter(_subjects(verb)), None)
    if head is None:
        return slice(0)
    clauses = [word.right_edge.i + 1 for word in head.lefts if word.dep_ == "acl"]
    return slice(head.doc[min(max(clauses, default=head.left_edge.i), head.i)].idx, head.idx + len(head))


def _negates(token: Token) -> bool:
    following = token.doc.text[token.idx + len(token) : token.idx + len(token) + 1]
    if token.text == "不" and following in ("仅", "但", "只", "过", "久", "少"):
        return False
    return bool(_NEGATION.fullmatch(token.text))
