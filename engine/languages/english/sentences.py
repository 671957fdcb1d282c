"""Where sentences end, and whether they name their subjects. By rule: a parser is too slow for articles."""
# ruff: noqa: SIM905

import re

# It opens with one class of characters, which the regex engine can skip ahead to.
# Most stops are `plain`: they follow a word that is too long to be one of the abbreviations below.
_END = re.compile(
    r"[.!?…\n](?:(?P<plain>(?<=[a-z\d]{4}\.)(?<!prox\.|rans\.|ansl\.|pron\.|abbr\.|ssrs\.) (?=[A-Z]))"
    r"""|(?<=\n)\s*|["'”’)\]]{0,3}(?:\s+|(?<=[a-z\d)"”]{2}\.)(?=[A-Z][a-z]* [a-z\dA-Z])))"""
)
_WORD = re.compile(r"[\w.]*")
_NEXT_WORD = re.compile(r"""["'“‘(\[]{0,3}(\w*)(\.?)""")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]")
_LIST_NUMBER = re.compile(r"\d{0,2}|\.\.")
_LONGEST_ASIDE = 300

_NEVER_LAST = frozenset(
    """Mr Mrs Ms Messrs Dr Prof Rev Fr Hon Gen Col Maj Capt Lt Sgt Cpl Pvt Adm Cmdr Brig Gov Sen Rep Pres Mme
    Mlle v vs cf viz e.g i.e lit approx transl trans pron abbr""".split()
)
_BEFORE_NUMBERS = frozenset(
    """no nos vol vols op p pp ch fig art sec c ca r b d fl est jan feb mar apr jun jul aug sep sept oct nov
    dec""".split()
)
_SOMETIMES_LAST = frozenset(
    "St Ste Sts Mt Ft Jr Sr Inc Ltd Co Corp Bros Ave Blvd Dept Univ etc al ed eds Esq".split()
)
_OPENERS = frozenset(
    """A An The This That These Those It Its He His She Her They Their There In On At As After Before By For
    From With During Since When While Although However But Some Many Most Both Other Despite According Today
    Later Following Because If Upon Under Among""".split()
)

# "In 1905, ", "After the war, ", "However, ": what may stand before the subject.
_OPENING = re.compile(
    r"(?:In|On|At|By|After|Before|During|From|Since|Until|Between|Following|Despite|As|With|For|When|While"
    r"|Although|Though|Upon|Under|According"
    r"|However|Nevertheless|Moreover|Meanwhile|Later|Today|Then|Also|Born|Known|Once|Now|Throughout"
    r"|[A-Z][a-z]{2,20}(?:ly|ed|ing))\b(?:,| [^,]{0,120},(?: \d{4},)?)"
    r" |(?:In|By|From|Since|Until) (?:\w+ )?\d{3,4}s? |(?:Later|Today|Then|But|And|Yet|Thus) "
)
_PRONOUN = r"(?:[Hh]e|[Ss]he|[Ii]t|[Tt]hey|[Hh]is|[Hh]er|[Ii]ts|[Tt]heir|[Tt]his|[Tt]hese|[Tt]hose|[Bb]oth)\b"
# "The city", but neither "the city of Rome" nor "the poet Keats".
_DESCRIPTION = r"[Tt]he (?!(?:[a-z-]{1,30} ){1,3}(?:of (?:the )?)?[A-Z])[a-z]"
_DESCRIBED_AND_SAID = (
    r"[Tt]he [a-z-]{1,30}(?:'s|’s| (?:is|was|are|were|has|had|have|[a-z]{2,20}ed|won|became))\b"
)
_LEANING = re.compile(f"{_PRONOUN}|{_DESCRIPTION}|{_DESCRIBED_AND_SAID}")


def sentences(paragraph: str) -> list[str]:
    found = []
    start = 0
    for end in _END.finditer(paragraph):
        stop = end.end()
        may_end = end["plain"] or _may_end(paragraph, start, end)
        if (may_end and not _inside_brackets(paragraph, start, stop)) or "\n" in end[0]:
            found.append(paragraph[start:stop].strip())
            start = stop
    found.append(paragraph[start:].strip())
    return list(filter(None, found))


def _may_end(paragraph: str, start: int, end: re.Match[str]) -> bool:
    following, stop = _NEXT_WORD.match(paragraph, end.end()).groups()  # type: ignore[union-attr]
    if following.islower() and not following[0].isdigit():
        return False
    if paragraph.startswith(".", end.end()) or _LIST_NUMBER.fullmatch(paragraph, start, end.start()):
        return False
    opens = following in _OPENERS and not (stop and len(following) == 1)
    if end[0][0] != ".":
        # Titles end in these marks more often than an encyclopaedia's sentences do.
        return opens or not end[0][1:2].isspace()
    backwards = paragraph[max(start, end.start() - 12) : end.start()][::-1]
    word = _WORD.match(backwards)[0][::-1]  # type: ignore[index]
    if word in _NEVER_LAST or (word.lower() in _BEFORE_NUMBERS and following[:1].isdigit()):
        return False
    if word in _SOMETIMES_LAST or _INITIALS.fullmatch(word):
        return opens
    return True


def _inside_brackets(paragraph: str, start: int, position: int) -> bool:
    """A bracket that never closes must not swallow the rest of the paragraph."""
    if ")" not in paragraph[position : position + _LONGEST_ASIDE]:
        return False
    before = paragraph[max(start, position - _LONGEST_ASIDE) : position]
    return before.count("(") > before.count(")")


def leans_on_context(sentence: str) -> bool:
    if _LEANING.match(sentence):
        return True
    opening = _OPENING.match(sentence)
    return bool(opening and _LEANING.match(sentence, opening.end()))
