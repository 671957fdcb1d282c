"""What LemmInflect's tables say of words."""


def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """By part of speech."""
    import lemminflect  # It imports spaCy.

    return dict(lemminflect.getAllLemmas(word))


def inflections(verb: str) -> dict[str, tuple[str, ...]]:
    """By tag, such as "VBD"."""
    import lemminflect

    return dict(lemminflect.getAllInflections(verb, "VERB"))


def is_common(word: str) -> bool:
    """Whether a dictionary has it in lower case, as it has "capital" and has not "angola"."""
    return any(part != "PROPN" for part in lemmas(word))


def is_plural_noun(word: str) -> bool:
    singulars = lemmas(word).get("NOUN", (word,))
    return word.endswith("s") and not word.endswith(("ss", "ics")) and singulars[0] != word
