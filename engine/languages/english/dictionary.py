"""What LemmInflect's tables say of words other than verbs."""

from lemminflect import getAllLemmas


def is_common(word: str) -> bool:
    """Whether a dictionary has it in lower case, as it has "capital" and has not "angola"."""
    return any(part != "PROPN" for part in getAllLemmas(word))


def is_plural_noun(word: str) -> bool:
    lemmas = getAllLemmas(word, "NOUN").get("NOUN", (word,))
    return word.endswith("s") and not word.endswith(("ss", "ics")) and lemmas[0] != word


def is_adjective(word: str) -> bool:
    """Technical ones, such as "compressional", are known by their endings."""
    return "ADJ" in getAllLemmas(word) or word.endswith(("ional", "ic", "ous"))
