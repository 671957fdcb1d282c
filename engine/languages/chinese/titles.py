"""The phrases of a Chinese sentence that may be articles' titles."""

import re

from engine.languages.chinese.topics import topic
from engine.languages.chinese.words import simplified
from engine.languages.cjk.titles import ranked
from engine.languages.parse import Parse

_GRAMMAR = re.compile(
    r"(?:\d+[年月日])+|[^\w·‧•]|[位属生]于|称[作为]|叫做|一[个种位座名条部]|[委拥具]?有"
    r"|[的是为于在与及被曾由将了而也并从以]|(?<![共昭])和"
    "|(?<![社议国教学协运工])会|$"
)
_LONGEST = 25


def titles(parse: Parse) -> list[str]:
    stretches = []
    start = 0
    for word in _GRAMMAR.finditer(simplified(parse.text)):
        if 0 < word.start() - start <= _LONGEST:
            stretches.append(parse.text[start : word.start()])
        start = word.end()
    subject = topic(parse.text)
    return ranked(parse, [*subject.split("的")[::-1], parse.subject, subject, *stretches[:1]], stretches)
