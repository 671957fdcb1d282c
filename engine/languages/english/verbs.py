"""Forms of verbs, looked up in LemmInflect's tables."""

import re

from engine.languages.english.dictionary import inflections, lemmas

BE = ("is", "are", "was", "were", "am")
DO = ("do", "does", "did")
HAVE = ("has", "have", "had")
MODALS = ("can", "could", "will", "would", "shall", "should", "may", "might", "must")
AUXILIARIES = (*BE, *DO, *HAVE, *MODALS)


def is_base_form(word: str) -> bool:
    return word in lemmas(word.rpartition("-")[2]).get("VERB", ()) or word == "be"


def is_participle(word: str) -> bool:
    """Not so the "United" of a name."""
    if not word.islower():
        return False
    forms = map(inflections, lemmas(word).get("VERB", ()))
    return word in ("been", "born") or any(word in form.get("VBN", form.get("VBD", ())) for form in forms)


def with_tense_of(do: str, verb: str) -> str:
    """ "Did" and "write" make "wrote"."""
    if do == "do":
        return verb
    regular = verb + "s" if do == "does" else re.sub("e?$", "ed", verb, count=1)
    return inflections(verb).get("VBZ" if do == "does" else "VBD", (regular,))[0]


def is_inflected(word: str) -> bool:
    return any(lemma != word for lemma in lemmas(word).get("VERB", ()))


def base_form(word: str) -> str:
    return lemmas(word).get("VERB", (word,))[0]
