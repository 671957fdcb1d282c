"""Forms of verbs, looked up in LemmInflect's tables."""

import re

from lemminflect import getAllInflections, getAllLemmas

BE = ("is", "are", "was", "were", "am")
DO = ("do", "does", "did")
HAVE = ("has", "have", "had")
MODALS = ("can", "could", "will", "would", "shall", "should", "may", "might", "must")
AUXILIARIES = (*BE, *DO, *HAVE, *MODALS)


def is_base_form(word: str) -> bool:
    return word in getAllLemmas(word.rpartition("-")[2], "VERB").get("VERB", ()) or word == "be"


def is_participle(word: str) -> bool:
    """Not so the "United" of a name."""
    if not word.islower():
        return False
    lemmas = getAllLemmas(word, "VERB").get("VERB", ())
    forms = [getAllInflections(lemma, "VERB") for lemma in lemmas]
    return word in ("been", "born") or any(word in form.get("VBN", form.get("VBD", ())) for form in forms)


def with_tense_of(do: str, verb: str) -> str:
    """ "Did" and "write" make "wrote"."""
    if do == "do":
        return verb
    regular = verb + "s" if do == "does" else re.sub("e?$", "ed", verb, count=1)
    forms: tuple[str, ...] = getAllInflections(verb, "VERB").get("VBZ" if do == "does" else "VBD", (regular,))
    return forms[0]


def is_inflected(word: str) -> bool:
    return any(lemma != word for lemma in getAllLemmas(word, "VERB").get("VERB", ()))


def base_form(word: str) -> str:
    lemmas: tuple[str, ...] = getAllLemmas(word, "VERB").get("VERB", (word,))
    return lemmas[0]
