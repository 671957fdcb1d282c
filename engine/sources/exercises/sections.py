"""Follows the exercise that a file's name, a heading or an instruction opens to its end."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from pathlib import PurePosixPath

from engine.article import ROW
from engine.documents import keys
from engine.languages.language import Language
from engine.sources.exercises import cues, lines
from engine.sources.exercises.cues import Section
from engine.sources.exercises.lines import NoteLine

LONGEST_MYTH = 160

_NO_HEADING = 10
"""The level of a section that a plain line opened. Nothing marks where such a one ends."""
_READ = (Section.LESSON, Section.TASKS)
"""The kinds of section whose lines count."""
_EITHER = re.compile(r"\w+(?: \w+)? or \w+(?: \w+)?\?")
"""Such as "Sense or nonsense?"."""
_PART = re.compile(r"(?i:part|section) (?:[A-H]|[IV]{1,3})\W*")
_TO_THE_PUPIL = re.compile(
    r"(?i:\b(?:you|your|marks?|minutes|name|date|class|score|answers?)\b)|氏名|名前|姓名|班[级級]|[点分][)）]"
)


@dataclass
class _Open:
    kind: Section
    level: int
    opening: NoteLine | None = None
    bare: bool = False
    """Whether another heading came straight after its own."""
    items: list[NoteLine] = field(default_factory=list)


def set_aside(title: str, read: Sequence[NoteLine], language: Language) -> None:
    @cache
    def taught() -> set[str]:
        return {term for line in read if not line.is_title for term in language.terms(line.kept)}

    def is_topic(words: str) -> bool:
        return any(term in taught() for term in language.terms(words) if not term.isdecimal())

    opened = [_Open(_named(title, read), 0)]
    for at, line in enumerate(read):
        following = read[at + 1 : at + 4]
        kind = _opens(line, following, is_topic)
        if line.heading and not _stays_within(opened[-1], line):
            opened = [each for each in opened if each.level < line.heading]
        elif opened[-1].level == _NO_HEADING and not (kind or line.heading):
            opened = opened[:-1] if _has_ended(opened[-1], line, following) else opened
        section = opened[-1]
        # Within an exercise, "Review" or the option "Summary" opens nothing.
        if kind and (
            section.kind in _READ or not (kind is Section.TASKS or (kind in _READ and not line.kept))
        ):
            bare = bool(following and following[0].heading)
            opened = [each for each in opened if each.level < _NO_HEADING]
            opened.append(_Open(kind, line.heading or _NO_HEADING, line, bare))
            line.kept = line.kept if kind in _READ else ""
            continue
        if section.kind is Section.TASKS and _sets_a_task(line):
            opened.append(section := _Open(Section.EXERCISE, _NO_HEADING))
        if section.kind not in _READ:
            _take(section, line, read[at - 1], language)


def _stays_within(section: _Open, heading: NoteLine) -> bool:
    """Slides have one level: after "True or false?", each statement is a slide's title."""
    claims = heading.text.endswith((".", "。")) or (lines.VERB.search(heading.text) and not heading.asks)
    return bool(_PART.fullmatch(heading.text) or (section.bare and claims))


def _sets_a_task(line: NoteLine) -> bool:
    """A review also asks a question only to answer it, and homework also says what to read."""
    if line.kept or not line.is_short or line.text.startswith("Read "):
        return False
    return bool(line.marker) or not lines.is_question(line.text)


def _named(title: str, read: Sequence[NoteLine]) -> Section:
    """By the file's name, or else by its folder's."""
    path = PurePosixPath(title)
    names = (re.sub(r"[\s_-]+|(?<=[a-z])(?=\d)", " ", name) for name in (path.stem, path.parent.name))
    return next(filter(None, (_settled(cues.titled(name), name, read[:4]) for name in names)), Section.LESSON)


def _opens(line: NoteLine, following: Sequence[NoteLine], is_topic: Callable[[str], bool]) -> Section | None:
    if line.first_row or line.text.startswith(ROW) or (line.is_key and not line.heading):
        return None
    if instructed := cues.instructed(line.text):
        return instructed
    marker = following[0].marker if following else None
    starts_list = marker and marker.value <= 1 and not (line.marker and line.marker.style == marker.style)
    either = _EITHER.fullmatch(line.text) and _is_listed(following) and not line.heading
    if either or (starts_list and cues.asks_if_true(line.text)):
        return Section.EXERCISE
    kind = _settled(cues.titled(line.text), line.text, following) if _may_be_title(line) else None
    if kind in (None, Section.TASKS) and _heads_a_list(line, following):
        return cues.leads_into(line.text, is_topic) or kind
    return kind


def _heads_a_list(line: NoteLine, following: Sequence[NoteLine]) -> bool:
    """A title may have a line of instructions between it and its list."""
    if not following or not following[0].is_short or lines.is_item(line.text):
        return False
    first = next((each.marker for each in following[: 1 + line.is_title] if each.marker), None)
    if not first:
        # Without marks, a list is known by lines that state something and tell the pupil nothing.
        stated = _is_listed(following) and not any(cues.speaks_of_items(each.text) for each in following[:2])
        return line.is_title and stated
    if line.marker and line.marker.style == first.style and not line.heading:
        return False
    return bool(line.heading) or not line.text.endswith((".", "。")) or cues.speaks_of_items(line.text)


def _is_listed(following: Sequence[NoteLine]) -> bool:
    return len(following) > 1 and all(each.is_short and each.kept for each in following[:2])


def _may_be_title(line: NoteLine) -> bool:
    _, _, rest = re.sub(r"\s?\([^()]*\)$", "", line.text).replace("：", ":").partition(":")
    if line.heading:
        return not (rest and cues.MYTH_LABEL.match(line.text))
    # "True or false: Calgary is in Peru." is a whole item, and "quiz: a short test" is from a glossary.
    if keys.is_finished(rest.rstrip("?？")) or lines.VERB.search(rest) or rest.lstrip()[:2] in ("a ", "an"):
        return False
    if line.text.endswith((":", "：", "?", "？")):
        return True
    bulleted = line.marker and not line.marker.name
    return not (bulleted or lines.VERB.search(line.text)) and (
        len(line.text.split()) <= 3 or not line.text.endswith((".", "。"))
    )


def _settled(kind: Section | None, title: str, following: Sequence[NoteLine]) -> Section | None:
    if kind is not Section.MYTHS:
        return kind
    told = cues.LEGENDS.search(" ".join([title, *(line.text for line in following)]))
    return None if told else Section.MISCONCEPTIONS


def _has_ended(section: _Open, line: NoteLine, following: Sequence[NoteLine]) -> bool:
    if section.kind in _READ:
        # "Fact" answers one myth, in a list that goes on.
        return bool(section.opening and cues.FACT_TITLE.fullmatch(section.opening.text) and not line.kept)
    if not section.items or not line.kept or _PART.fullmatch(line.text) or keys.labelled(line.text):
        return False
    last = section.items[-1]
    if line.marker and last.marker:
        return False
    if line.is_title and following and keys.is_finished(following[0].text) and following[0].kept:
        apart = line.after_gap or keys.is_finished(last.text) or last.keyed
        return apart and not _goes_on(last, following[0])
    if section.kind is Section.ERRORS and last.prose:
        return bool(section.opening and re.search(r"(?i:paragraph)\b", section.opening.text))
    if section.kind is Section.MISCONCEPTIONS and lines.corrected(line.text):
        return False
    ahead = takewhile(lambda each: not (each.heading or each.first_row), (line, *following[:2]))
    if any(_goes_on(last, each) for each in ahead):
        return False
    if last.marker or (line.prose and line.after_gap):
        return not line.marker
    recent = section.items[-2:]
    if len(recent) == 2 and all(each.keyed for each in recent):
        return True
    alone = not following or following[0].after_gap or following[0].heading
    return line.after_gap and len(recent) == 2 and not last.after_gap and bool(alone) and not line.marker


def _goes_on(last: NoteLine, line: NoteLine) -> bool:
    """Whether a line is plainly one more item."""
    if line.marker and last.marker and line.marker.name:
        return line.marker.value > 1
    return not line.kept and line.is_short and not cues.titled(line.text) and not cues.instructed(line.text)


def _take(section: _Open, line: NoteLine, previous: NoteLine, language: Language) -> None:
    if line.heading:
        # Each item may be a heading, with its explanation under it.
        line.kept = ""
        return
    explains = cues.FACT_LABEL.match(line.text) or (keys.labelled(line.text) or ("",))[0] == "note"
    puts_right = line.corrects or (explains and cues.MYTH_LABEL.match(previous.text))
    if puts_right or cues.MYTH_LABEL.search(line.text):
        pass
    elif section.kind is Section.MISCONCEPTIONS:
        line.kept = _correction(section, line, previous, language)
    elif section.kind is Section.ERRORS or not line.prose or line.marker or line.kept != line.text:
        line.kept = ""
    else:
        return
    if not _TO_THE_PUPIL.search(line.text) or line.marker:
        section.items.append(line)


def _correction(section: _Open, line: NoteLine, previous: NoteLine, language: Language) -> str:
    """What puts a myth right, in a section of them. A heading may be a myth, or the topic of several."""
    claims = not previous.is_title or (len(previous.text.split()) > 3 and not cues.titled(previous.text))
    if previous.heading and previous is not section.opening and claims:
        return line.kept
    if corrected := lines.corrected(line.kept):
        return corrected
    if previous.marker and previous is not section.opening and not line.marker and not line.after_gap:
        return line.kept
    if not line.prose:
        return ""
    # A paragraph that opens briefly opens with its myth.
    first = next(lines.sentences(line.kept, language), "")
    return line.kept if len(first) > LONGEST_MYTH else line.kept.removeprefix(first).strip()
