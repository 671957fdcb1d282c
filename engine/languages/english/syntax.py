"""Questions about a parsed sentence that decide whether it can be taken apart."""

from collections.abc import Iterable

from spacy.tokens import Doc, Token

FINITE = ("VBD", "VBZ", "VBP", "MD")
SUBJECTS = ("nsubj", "nsubjpass", "expl")
"""With the "there" of "there is"."""
PRONOUNS = frozenset(("he", "she", "it", "they", "him", "them", "his", "her", "its", "their"))
_QUALIFIERS = frozenset(
    """no not none only some few many most all every each any several or
    a an one first last former fictional""".split()  # noqa: SIM905
)


def subject_of(verb: Token) -> Token | None:
    subjects = [word for word in verb.lefts if word.dep_ in ("nsubj", "nsubjpass")]
    return subjects[0] if len(subjects) == 1 else None


def main_subject(doc: Doc) -> Token | None:
    roots = [word for word in doc if word.dep_ == "ROOT"]
    return subject_of(roots[0]) if len(roots) == 1 and is_finite(roots[0]) else None


def is_finite(verb: Token) -> bool:
    helpers = [word for word in verb.lefts if word.dep_ in ("aux", "auxpass")]
    return any(word.tag_ in FINITE and word.is_lower for word in (verb, *helpers))


def is_named(noun: Token) -> bool:
    named = any(word.pos_ == "PROPN" or word.ent_type_ in ("PERSON", "GPE", "ORG") for word in noun.subtree)
    return named and noun.pos_ != "PRON"


def is_qualified(noun: Token) -> bool:
    """ "Some birds swim and fly" says more than "some birds swim" and "some birds fly" together."""
    words = {word.lower_ for word in (noun, *noun.children) if word.pos_ != "PROPN"}
    return bool(words & (_QUALIFIERS - {"a", "an"} if noun.dep_ == "attr" else _QUALIFIERS))


def phrase(subject: Token) -> str:
    """All the words of a subject, up to its verb."""
    return subject.doc[subject.left_edge.i : subject.right_edge.i + 1].text


def written(words: Iterable[Token]) -> str:
    return " ".join(word.text for word in words)


def sentence(text: str) -> str:
    text = text.strip(" ,;").removesuffix(" and")
    ended = text.rstrip("\"”'’)").endswith((".", "!"))
    return text[:1].upper() + text[1:] + ("" if ended else ".")
