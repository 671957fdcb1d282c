"""Which language a statement is in, told from its letters and small words without any model."""
# ruff: noqa: SIM905

import re
import unicodedata

from engine.errors import StatementError
from engine.languages.han import guess

_KANA = re.compile(r"[ぁ-ゖァ-ヺ]")
_HAN = re.compile(r"[\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
_HANGUL = re.compile(r"[가-힣]")
_UNSPACED = re.compile(f"[A-Za-z\\d](?:{_HAN.pattern}|{_KANA.pattern})")
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")
_BRACKETED = re.compile(r"\([^()]{1,120}\)")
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
_IN_NAMES = frozenset("de da di du del della der den des do dos el la le les los las van von y d l".split())
_FOREIGN_VERBS = frozenset(
    """est sont était ist sind wurde wurden es fue fueron está
    è sono é foi zijn werd är był adalah là""".split()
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
    guessed = guess(unquoted) or ("ja" if _KANA.search(text) else guess(text))
    if guessed == "ja" or (guessed is None and default == "ja"):
        return "ja", None
    return "zh", _variant(text)


def _variant(text: str) -> str | None:
    guessed = guess(text)
    return None if guessed == "ja" else guessed


def _is_east_asian(text: str) -> bool:
    """Not so an English sentence that mentions a name in its own script."""
    if not (_HAN.search(text) or _KANA.search(text)):
        return False
    bare = _BRACKETED.sub(" ", _QUOTED.sub(" ", text))
    characters = len(_HAN.findall(bare)) + len(_KANA.findall(bare))
    others = len(_LATIN_WORD.findall(bare)) + len(_HANGUL.findall(bare))
    # English sets such a name apart with spaces, and has a full stop of its own.
    return characters >= 2 * others or "。" in bare or bool(_UNSPACED.search(bare))


def _refuse_unless_english(text: str) -> None:
    words = _LATIN_WORD.findall(text)
    other_letters = sum(letter.isalpha() for letter in _LATIN_WORD.sub("", text))
    small = [word.lower() for word in _small_words(_QUOTED.sub(" ", text))]
    if _ENGLISH.intersection(small) - {"is"} and len(words) > 1:
        return
    in_another_script = other_letters > sum(map(len, words)) and not (_ENGLISH | _SHARED).intersection(small)
    if in_another_script or _reads_foreign(small, cased=not (text[1:].islower() or text.isupper())):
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


def _reads_foreign(small: list[str], cased: bool) -> bool:
    foreign = {word for word in small if word in _FOREIGN or not word.isascii()}
    if not cased and all(word in _IN_NAMES or word not in _FOREIGN for word in foreign):
        return False
    english = sum(word in ("is", "was", "in", "on") or word.endswith(("ed", "ing")) for word in small)
    return len(foreign) + 2 * bool(foreign & _FOREIGN_VERBS) >= 2 + 2 * english
