"""Claims tucked into a sentence as appositives and relative clauses."""

from spacy.tokens import Token

from engine.languages.english.syntax import is_named, is_qualified, phrase


def aside(subject: Token) -> list[str]:
    """ "Rand, a novelist, wrote" and "Rand, who was a novelist, wrote"."""
    doc, verb = subject.doc, subject.head
    start = min(word.i for word in (verb, *verb.lefts) if word.i > subject.i and word.dep_ != "punct")
    commas = [word.i for word in doc[subject.i : start] if word.text == ","]
    if not is_named(subject) or len(commas) != 2 or commas[1] != start - 1 or subject.conjuncts:
        return []
    inner, name = doc[commas[0] + 1 : commas[1]], doc[subject.left_edge.i : commas[0]].text
    main = f"{doc[: commas[0]].text} {doc[start:].text}"
    if len(inner) < 2 or subject.left_edge.i or (" of " in name and inner[0].tag_[0] == "W"):
        return []
    if inner[0].text in ("who", "which") and inner[1].pos_ in ("VERB", "AUX", "ADV"):
        return [main, f"{name} {inner[1:].text}"]
    describes = inner[0].text in ("a", "an") or (inner[0].text == "the" and inner[1].is_lower)
    if describes or inner[0].text == "born":
        past = any(word.tag_ == "VBD" for word in (verb, *verb.lefts)) and subject.ent_type_ == "PERSON"
        return [main, f"{name} {'was' if past or not describes else 'is'} {inner.text}"]
    return []


def relative(subject: Token) -> list[str]:
    """ "Was a writer who died in London", but not "was the first writer who"."""
    doc, verb = subject.doc, subject.head
    noun = next((word for word in verb.rights if word.dep_ == "attr"), None)
    if noun is None or not is_named(subject) or subject.left_edge.i or noun.left_edge.text not in ("a", "an"):
        return []
    link = next((word for word in doc[noun.i :] if word.text in ("who", "which", "that")), None)
    if link is None or link.dep_ not in ("nsubj", "nsubjpass") or link.head.dep_ != "relcl":
        return []
    # In "a son of a king who died", it may be either that died.
    between = doc[noun.i + 1 : link.i]
    if any(word.pos_ in ("ADP", "VERB", "SCONJ") for word in between) or is_qualified(noun):
        return []
    if any(word.dep_ in ("neg", "aux") for word in verb.children) or link.head.right_edge.i < len(doc) - 2:
        return []
    return [doc[: link.i].text, f"{phrase(subject)} {doc[link.i + 1 :].text}"]
