"""Which language a statement is in, told from its letters and small words without any model."""

import re
import unicodedata

from engine.errors import StatementError

_KANA = re.compile(r"[ぁ-ゖァ-ヺ]")
_HAN = re.compile(r"[々㐀-鿿豈-﫿\U00020000-\U000323af]")
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")
_QUOTED = re.compile(r'"[^"]{1,80}"|“[^“”]{1,80}”|「[^「」]{1,80}」|『[^『』]{1,80}』|《[^《》]{1,80}》')

_ENGLISH = frozenset(
    """the of and is are were been be has have had does did not with by from that which who what for to at
    its his her their it he she they than can could this these there born wrote won means made""".split()
)
# These are everyday words of other languages too, so they count for neither side.
_SHARED = frozenset(["a", "an", "as", "in", "on", "was", "no"])
_FOREIGN = frozenset(
    """le la les l d un une des du de est sont était été et dans au aux sur par pour qui que ne pas en né née
    der die das den dem ein eine einen ist sind wurde wurden und von im nicht mit auf für hat zu geboren
    el los las una es son fue fueron y del por con se su al está nació
    il lo gli è sono della di nel nella che non fu nato o os da do dos é foi em não uma na com
    het een van zijn werd niet op är och av ett på er og af jest się w z nie był je ve bir
    adalah yang dan dari là của và""".split()
)
_FOREIGN_VERBS = frozenset(
    """est sont était ist sind wurde wurden es fue fueron está è sono é foi zijn werd är był adalah là""".split()
)


def written_in(text: str, asked: str | None = None, default: str | None = None) -> tuple[str, str | None]:
    """The language's code, and for Chinese its variant."""
    text = unicodedata.normalize("NFKC", text)
    if not any(character.isalpha() for character in text):
        raise StatementError("There is nothing to check: type a statement in words.")
    if asked:
        return (asked, _variant(text) if asked == "zh" else None)
    if not _is_east_asian(text):
        _refuse_unless_english(text)
        return "en", None
    # A Chinese sentence may quote a Japanese title, and the reverse.
    unquoted = _QUOTED.sub("", text)
    if _KANA.search(unquoted):
        return "ja", None
    guessed = _guess(unquoted) or ("ja" if _KANA.search(text) else _guess(text))
    if guessed == "ja" or (guessed is None and default == "ja"):
        return "ja", None
    return "zh", _variant(text)


def _guess(text: str) -> str | None:
    from engine.languages.han import guess

    return guess(text)


def _variant(text: str) -> str | None:
    guessed = _guess(text)
    return None if guessed == "ja" else guessed


def _is_east_asian(text: str) -> bool:
    """Not so an English sentence that mentions a name in its own script."""
    characters = len(_HAN.findall(text)) + len(_KANA.findall(text))
    if not characters:
        return False
    small = [word for word in _LATIN_WORD.findall(_QUOTED.sub("", text)) if word.islower()]
    ends_in_latin = not _HAN.search(tail := text.rstrip(".。?! ")[-1:]) and not _KANA.search(tail)
    return len(small) * (4 if ends_in_latin else 2) < characters or not small


def _refuse_unless_english(text: str) -> None:
    words = _LATIN_WORD.findall(text)
    other_letters = sum(letter.isalpha() for letter in _LATIN_WORD.sub("", text))
    small = [word.lower() for word in _small_words(_QUOTED.sub(" ", text))]
    if _ENGLISH.intersection(small) - {"is"} and len(words) > 1:
        return
    in_another_script = other_letters > sum(map(len, words)) and not (_ENGLISH | _SHARED).intersection(small)
    if in_another_script or _reads_foreign(small):
        raise StatementError(
            "This does not look like English, Japanese or Chinese, the languages that can be checked. "
            "If it is one of them, choose the language yourself."
        )


def _small_words(text: str) -> list[str]:
    """The words outside names: "de la" in "Oscar de la Renta" says nothing of the language."""
    words = _LATIN_WORD.findall(text)
    if text.isupper() or text.istitle():
        return words
    kept: list[str] = []
    run: list[str] = []
    for word in words:
        if word[0].islower():
            run.append(word)
            continue
        if len(run) > 2 or not _FOREIGN.issuperset(run) or _FOREIGN_VERBS.intersection(run):
            kept += run
        run = []
    return kept + run


def _reads_foreign(small: list[str]) -> bool:
    foreign = _FOREIGN.intersection(small)
    english = sum(word in _ENGLISH | _SHARED or word.endswith(("ed", "ing")) for word in small)
    return len(foreign) + 2 * bool(foreign & _FOREIGN_VERBS) >= 2 + 2 * english
