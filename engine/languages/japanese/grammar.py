"""The NAK paper's preprocessing, with GiNZA: bunsetsu, case roles, negation, tense, modality and entities."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ginza import ENE_ONTONOTES_MAPPING, bunsetu_spans
from spacy.tokens import Doc, Token

from engine.languages.japanese.pipeline import nlp
from engine.languages.japanese.words import fold
from engine.languages.parse import (
    ONTONOTES,
    Modality,
    Parse,
    Predicate,
    Tag,
    Tense,
    entities_of,
    main_first,
    tokens_of,
)

# Sudachi refuses long input, and no real sentence comes near this.
_LONGEST = 1000
_TAGS = {
    **{label: ONTONOTES[kind] for label, kind in ENE_ONTONOTES_MAPPING.items() if kind in ONTONOTES},
    **dict.fromkeys(
        ("Political_Party", "Political_Organization_Other", "International_Organization"), Tag.ORGANIZATION
    ),
}
_FUNCTIONAL = ("aux", "cop", "mark", "fixed", "case")
_NEGATIONS = ("ない", "無い", "ず", "ぬ", "まい")
_MUST = (
    "な(?:ければ|くては|いと)(?:なら|いけ|なりませ)(?:ない|なかっ|ず|ん)|ねばなら(?:ない|なかっ|ぬ)"
    "|ざるを[得え](?:ない|なかっ|ず)"
)
_NOT_NEGATIVE = re.compile(
    f"{_MUST}|かも[し知]れ(?:ない|ません)|に(?:違い|ちがい|過ぎ|すぎ|ほかなら|他なら)な"
    f"|(?:だけ|ばかり)では?なく|のみならず|[間ま]もなく"
)
_MODALITIES = {
    Modality.OBLIGED: re.compile(f".*?(?:{_MUST}|べき|必要があ)"),
    Modality.POSSIBLE: re.compile(".*?(?:かも[し知]れ|可能性[がも]|ことが(?:でき|出来)|[得う]る|説[がも]あ)"),
    Modality.PROBABLE: re.compile(
        ".*?(?:だろう|でしょう|であろう|らし[いく]|ようだ|ようで|そうだ|はず|に違いな"
        "|と(?:され|[考思言見]え?[らわ]れ|[いみ][わら]れ|推[定測]))"
    ),
    Modality.WISHED: re.compile(".*?(?:た(?:い|かっ|がっ|がる)|[てで](?:ほし|欲し)|つもり|うと[しす])"),
}
_PLANNED = re.compile(".*?(?:予定|見込み|つもり|だろう|でしょう|であろう)")
_FOLLOWING = 4


def parse(texts: Sequence[str], *, entities: bool = True) -> list[Parse]:
    return list(map(_read, texts, nlp.pipe((text[:_LONGEST] for text in texts), entities)))


def _read(text: str, document: Doc) -> Parse:
    predicates = main_first(filter(_is_predicate, document))
    predicates.sort(key=lambda token: not _is_cleft(token))
    bunsetsu = bunsetu_spans(document) if text else ()
    return Parse(
        text=text,
        # The normal form makes one word of 附属 and 付属, and is what the vectors are keyed by.
        tokens=tokens_of(text, document, (fold(token.norm_) for token in document)),
        chunks=tuple(filter(None, (fold(span.text).strip("、。,. ") for span in bunsetsu))),
        entities=entities_of(text, document, _TAGS),
        predicates=tuple(map(_predicate, predicates)),
        subject=_subject(predicates[0]) if predicates else "",
        negations=sum(map(_negates, document)),
    )


def _is_predicate(token: Token) -> bool:
    if token.dep_ in (*_FUNCTIONAL, "compound", "amod", "advmod") or token.is_punct or token.is_space:
        return False
    return (
        token.pos_ in ("VERB", "ADJ")
        or token.dep_ == "ROOT"
        or any(child.dep_ == "cop" for child in token.rights)
    )


def _is_cleft(verb: Token) -> bool:
    """The verb of 「…したのはXである」, which says what 「Xが…した」 says."""
    return verb.head.dep_ == "ROOT" and verb.head.pos_ != "VERB" and _text(_ending(verb)).endswith("のは")


def _predicate(verb: Token) -> Predicate:
    return Predicate(
        lemma="有る" if verb.norm_ == "無い" else fold(verb.norm_),
        tense=_tense(verb),
        modality=next(
            (kind for kind, words in _MODALITIES.items() if words.match(_after(verb))), Modality.ASSERTED
        ),
        negated=sum(map(_negates, [verb, *_ending(verb)])) % 2 == 1,
        passive=_passive(verb),
        arguments=tuple((role, word.i) for role, word in _arguments(verb)),
    )


def _ending(word: Token) -> list[Token]:
    """The particles and auxiliaries that follow it."""
    return list(takewhile(lambda token: token.dep_ in _FUNCTIONAL, word.doc[word.i + 1 :]))


def _after(verb: Token) -> str:
    """Its ending, and the few words that may qualify it, as in 「…と考えられる」."""
    following = verb.doc[verb.i + 1 : verb.i + 1 + len(_ending(verb)) + _FOLLOWING]
    return _text(list(takewhile(lambda token: not token.is_punct and token.pos_ != "PROPN", following)))


def _tense(verb: Token) -> Tense:
    if any(word.norm_ == "た" for word in _ending(verb)):
        return Tense.PAST
    if _PLANNED.match(_after(verb)) and verb.pos_ == "VERB":
        return Tense.FUTURE
    # Only the last of a chain of verbs shows the tense.
    return _tense(verb.head) if verb.dep_ == "advcl" else Tense.PRESENT


def _passive(verb: Token) -> bool:
    return any(word.norm_ in ("れる", "られる") for word in _ending(verb)[:3])


def _negates(token: Token) -> bool:
    if token.norm_ not in _NEGATIONS:
        return False
    idioms = _NOT_NEGATIVE.finditer(token.doc.text, max(0, token.idx - 12), token.idx + 12)
    return not any(idiom.start() <= token.idx < idiom.end() for idiom in idioms)


def _arguments(verb: Token) -> Iterator[tuple[str, Token]]:
    """Roles are those of the active voice: in 「義満によって建てられた」, 義満 is the subject."""
    passive = _passive(verb)
    grammatical = "object" if passive else "subject"
    for child in verb.lefts:
        particle = _text(_ending(child))
        if child.dep_.startswith("nsubj") or (child.dep_ == "dislocated" and particle == "は"):
            yield grammatical, child
        elif child.dep_ == "obj":
            yield "object", child
        elif child.dep_ in ("obl", "iobj"):
            agent = passive and particle in ("によって", "により")
            yield "subject" if agent else particle.rstrip("はも") or "に", child
    if _is_cleft(verb):
        yield grammatical if _focus(verb) else "に", verb.head
    elif not _subjects(verb):
        shared = [verb.head] if verb.dep_ == "acl" else _shared_subjects(verb)
        yield from ((grammatical, word) for word in shared)
    if verb.pos_ in ("NOUN", "PROPN"):
        yield "object", verb


def _subjects(verb: Token) -> list[Token]:
    return [child for child in verb.lefts if child.dep_.startswith(("nsubj", "dislocated"))]


def _focus(verb: Token) -> list[Token]:
    """The X of 「…したのはXである」, if it is who did it."""
    is_subject = _is_cleft(verb) and not _subjects(verb) and verb.head.text not in ("年", "月", "日", "世紀")
    return [verb.head] if is_subject else []


def _shared_subjects(verb: Token) -> list[Token]:
    chain = [verb.head] if verb.dep_ == "advcl" else [child for child in verb.lefts if child.dep_ == "advcl"]
    return [word for other in chain for word in _subjects(other) if word.i < verb.i][:1]


def _subject(verb: Token) -> str:
    """Without the clauses that describe it."""
    # The parser sometimes hangs the subject on a noun, as on the とも of 「AがBとともに」.
    stray = [
        word for word in verb.subtree if _text(_ending(word)) in ("が", "は") and not _is_predicate(word.head)
    ]
    subjects = _subjects(verb) or _focus(verb) or _shared_subjects(verb) or stray
    if not subjects:
        return ""
    head = subjects[0]
    clauses = [
        word for word in head.subtree if word.i < head.i and word.dep_ in ("acl", "advcl", "csubj", "nsubj")
    ]
    start = max((word.right_edge.i + 1 for word in clauses), default=head.left_edge.i)
    return head.doc[start : head.i + 1].text.strip("、，「『 ")


def _text(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens)
