"""What an English sentence points back to, and what it offers to the next one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from engine.languages.english.dictionary import is_common
from engine.languages.english.pipeline import nlp
from engine.languages.phrasing import PERSON, SEVERAL, THING, WOMAN, Anaphor, Mention

if TYPE_CHECKING:
    from spacy.tokens import Token

_PRONOUNS = {
    **dict.fromkeys(("he", "him", "his"), PERSON),
    **dict.fromkeys(("she", "her"), WOMAN),
    **dict.fromkeys(("it", "its"), THING),
    **dict.fromkeys(("they", "them", "their"), SEVERAL),
}
_SUBJECTS = ("nsubj", "nsubjpass")
_PLACES = ("GPE", "LOC", "FAC", "EVENT", "WORK_OF_ART", "LAW")
_MADE = re.compile("built|written|founded|painted|composed|invented|discovered|opened|published|signed")
_LIVED = re.compile("born|died|married|wrote|studied|painted|composed")
_HUMAN = re.compile(
    r"king|queen|emperor|empress|president|leader|general|wo?man|son|daughter|wife|husband|father|mother"
    r"|brother|sister|poet|author|writer|\w+(?:ist|ian)"
)
_FEMALE = re.compile(
    r"\b(?:queen|empress|princess|lady|mrs|ms|miss|woman|wife|daughter|mother|sister|mary|marie|anne?|jane|joan"
    r"|elizabeth|[ck]atherine|margaret|emily|florence|harriet|helen|rosalind|charlotte|josephine|alice)\b"
)
_EMPTY_IT = re.compile(
    r"(?i:it) (?:takes?|took|(?:is|was|seems) (?:\w+ ){1,3}?(?:that|whether)|(?:is|was) (?:\w+ )?"
    r"(?:possible|impossible|important|easy|hard|difficult|necessary|illegal) to)\b"
)


def mentions(sentence: str) -> list[Mention]:
    nouns = [word for word in nlp(sentence.replace("’", "'")) if _heads_a_phrase(word)]
    nouns.sort(key=lambda noun: (not _is_main_subject(noun), not _is_central(noun)))
    found: list[tuple[bool, Mention]] = []
    for noun in nouns:
        text, sorts, central = _phrase(noun), _sorts(noun), _is_central(noun)
        named, female = noun.pos_ == "PROPN", bool(_FEMALE.search(text.lower()))
        if noun.conjuncts and noun.dep_ != "conj":
            found.append(
                (False, Mention(noun.doc[noun.left_edge.i : noun.right_edge.i + 1].text, SEVERAL, central))
            )
        # A name's sex, and whether it is a person's, are guesses: they only put it behind the others.
        behind = {
            PERSON: female,
            WOMAN: not (female or text.split()[0].endswith("a")),
            THING: PERSON in sorts or not (named or noun is nouns[0]),
        }
        found += [
            (behind.get(sort, False), Mention(text, sort, central and not (female and sort == PERSON)))
            for sort in sorts
        ]
        if named:
            found += [(False, Mention(text, word, central)) for word in _called(noun, PERSON in sorts)]
    ahead = {mention.sort for late, mention in found if mention.central and not late}
    return [
        mention._replace(central=False) if late and mention.sort in ahead else mention
        for late, mention in sorted(found, key=lambda each: (not each[1].central, each[0]))
    ]


def anaphors(sentence: str) -> list[Anaphor]:
    found: dict[str, Anaphor] = {}
    for word in nlp(sentence.replace("’", "'")):
        if anaphor := _anaphor(word):
            found.setdefault(anaphor.sort, anaphor)
    return sorted(found.values())


def _anaphor(word: Token) -> Anaphor | None:
    start, end, owner = word.idx, word.idx + len(word), word.dep_ == "poss"
    if word.lower_ in _PRONOUNS and (word.is_lower or word.i == 0):
        if _EMPTY_IT.match(word.doc.text, start) or _is_explained(word):
            return None
        form = "{}'" if word.lower_ == "their" else "{}'s" if owner else "{}"
        return Anaphor((start, end), _PRONOUNS[word.lower_], form)
    if word.lower_ in ("this", "that", "these", "those") and _is_main_subject(word):
        # "This led to war" is about a whole sentence, which nothing can stand in for.
        return Anaphor((start, end), "")
    before = [each.lower_ for each in word.lefts]
    if (
        word.pos_ == "NOUN"
        and before in (["the"], ["this"])
        and not any(w.lower_ == "of" for w in word.rights)
    ):
        return Anaphor((word.left_edge.idx, end), word.lower_, optional=before == ["the"])
    if word.pos_ == "PROPN" and not before and _heads_a_phrase(word) and _phrase(word) == word.text:
        return Anaphor((start, end), word.text, optional=True)
    return None


def _is_explained(pronoun: Token) -> bool:
    """As in "Napoleon lost his army", "In his youth Napoleon…" and "When Lenin died, he was 53"."""
    for noun in pronoun.doc:
        fits = _heads_a_phrase(noun) and _is_central(noun) and _PRONOUNS[pronoun.lower_] in _sorts(noun)
        if not fits or noun.is_ancestor(pronoun):
            continue
        same_clause = pronoun.dep_ != "poss" and noun.head in (pronoun.head, pronoun.head.head)
        if noun.i < pronoun.i and (
            not same_clause or (noun.head != pronoun.head and pronoun.dep_ in _SUBJECTS)
        ):
            return noun.dep_ in _SUBJECTS or not _is_main_subject(pronoun)
        if noun.i > pronoun.i and _is_main_subject(noun) and noun.pos_ == "PROPN":
            return True
    return False


def _sorts(noun: Token) -> list[str]:
    if noun.tag_ in ("NNS", "NNPS"):
        return [SEVERAL, THING] if noun.tag_ == "NNPS" and noun.ent_type_ in _PLACES else [SEVERAL]
    verb = noun.head.lower_ if noun.dep_ in _SUBJECTS else ""
    kinds = [noun, *(_described_as(noun))]
    made = noun.dep_ == "nsubjpass" and _MADE.fullmatch(verb)
    if any(each.is_lower and _HUMAN.fullmatch(each.lower_) for each in kinds) or (
        _LIVED.fullmatch(verb) and not made
    ):
        return [PERSON, WOMAN]
    determined = any(each.dep_ == "det" for each in noun.lefts)
    placed = noun.dep_ == "pobj" and noun.head.lower_ in ("in", "at", "on", "near")
    if noun.pos_ == "NOUN" or determined or made or placed or noun.ent_type_ in _PLACES:
        return [THING]
    # The recogniser takes "Harlow Mill" for a person, and "Galileo" for a product.
    sure = noun.ent_type_ == "PERSON" and not is_common(noun.lower_) and not _is_main_subject(noun)
    return [PERSON, WOMAN] if sure else [PERSON, WOMAN, THING]


def _called(name: Token, is_person: bool) -> list[str]:
    """ "The mill" is Harlow Mill, "the city" is what was called one, and "Curie" is Marie Curie."""
    words = _phrase(name).split()
    nouns = [
        *(word.lower() for word in words[1:] if word.istitle()),
        *(w.lower_ for kind in _described_as(name) for w in (kind, *kind.lefts) if w.pos_ == "NOUN"),
    ]
    return [*nouns, *words[1:][-1:]] if is_person else nouns


def _described_as(noun: Token) -> list[Token]:
    described = [*noun.rights, *(noun.head.rights if noun.dep_ == "nsubj" else ())]
    return [word for word in described if word.dep_ in ("attr", "appos") and word.pos_ == "NOUN"]


def _phrase(noun: Token) -> str:
    """With the rest of its name, as in "the Battle of Hastings", but nothing that is said in passing."""
    end = noun.i + 1
    for word in noun.doc[end : noun.right_edge.i + 1]:
        if word.lower_ not in ("of", "the") and not (word.text[0].isupper() or word.is_digit):
            break
        end = end if word.is_lower else word.i + 1
    text = noun.doc[noun.left_edge.i : end].text
    return re.sub(r"^(?:The|An?|an?) ", "the ", text)


def _heads_a_phrase(word: Token) -> bool:
    roles = (*_SUBJECTS, "dobj", "pobj", "dative", "poss", "conj", "appos", "attr")
    is_name = word.pos_ == "PROPN" and not (
        word.dep_ in ("appos", "pobj") and word.text in _named_above(word)
    )
    is_noun = word.pos_ == "NOUN" and word.dep_ not in ("attr", "appos")
    return word.dep_ in roles and (is_name or is_noun) and word.ent_type_ not in ("DATE", "TIME")


def _named_above(word: Token) -> str:
    """The longer name that it may be part of: "Alexander the Great", "Joan of Arc"."""
    above = word.head.head if word.dep_ == "pobj" else word.head
    return _phrase(above) if above.pos_ == "PROPN" else ""


def _is_main_subject(word: Token) -> bool:
    return word.dep_ in _SUBJECTS and word.head.dep_ == "ROOT"


def _is_central(noun: Token) -> bool:
    if noun.dep_ in ("conj", "appos"):
        return _is_central(noun.head)
    owns_subject = noun.dep_ == "poss" and noun.head.dep_ in _SUBJECTS
    return noun.dep_ in (*_SUBJECTS, "dobj", "dative", "attr") or noun.head.dep_ == "agent" or owns_subject
