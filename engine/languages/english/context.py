"""Whether a sentence names its own subject."""

import re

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


def leans_on_context(sentence: str) -> bool:
    if _LEANING.match(sentence):
        return True
    opening = _OPENING.match(sentence)
    return bool(opening and _LEANING.match(sentence, opening.end()))
