"""Keys that are listed apart from their items, by number."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from bot.sheets import keys
from bot.sheets.items import asks, is_matching, is_question
from bot.sheets.lines import TextLine
from bot.sheets.sheet import Skipped
from bot.sheets.titles import part_name
from engine.documents.keys import TRUTH, is_finished, labelled
from engine.errors import FileError

_HEADING = re.compile(
    r"(?:[^\w\s]{1,3}\s?)?(?:(?:[^\s.?]{1,20}\s){1,8}(?<!and\s)(?<!with\s)(?<!&\s)(?=answer)"
    r"|(?:part|section|quiz|test|exam|correct|the)\s(?:\w{1,3}\W{0,3}\s)?)?"
    r"(?:answers?|answer\s?(?:keys?|sheet)|keys?|solutions?|mark\sscheme|(?:模範)?解答|正解|正答|答え|(?:[参參]考|标准|標準)?答案)"
    r"(?:\s(?:(?:to|for|and|with|[-–—&])\s[^:.?]{1,40}|\([^()]{1,40}\))|[と・与與及和]?(?:解説|解析|一覧))?\W{0,2}?"
    r"(?:[:：]\s?(?P<rest>.*))?",
    re.IGNORECASE,
)
_NUMBER = r"(?:(?i:q|question\s)|問題?|第)?\(?(\d{1,4})[問题題]?(?:\s?[.):：．、=–|-]\s?|\s|(?=[A-Z])|$)"
_PLAIN = re.compile(
    rf"{_NUMBER}\(?({TRUTH}|[A-J](?:,?\s?[A-J](?![a-z]))*|[a-j1-9①-⑨ア-オ])"
    r"(?![\w'’]|[.,]\d+(?![\d.):-]))[).]?[,;、，；|·/\s]*"
)
_RANGE = re.compile(r"(\d{1,3})\s?[-–—~～]{1,2}\s?(\d{1,3})[\s.:：、]*((?:[A-JT√×]\s?)+)[,;，；\s]*")
_WORDED = re.compile(rf"{_NUMBER}(.*)")
_LATER_NUMBER = re.compile(r"(?<=\s)(\d{1,4})[.)]\s")
_EXPLAINS = re.compile(r"(?i)^[^.:]{0,20}(?:rationales|explanations|解説|解析)[^.:]{0,30}:?$")
_PLURAL = re.compile(r"(?i)answers|solutions|key|scheme|[参參]考|模範|一覧|解答$")
_MOST_CAPTIONS = 3
"""Lines such as "Section A" or a table's header, between the heading and the first key."""
_FEWEST_UNHEADED = 3
_MOST_PARTS = 200
_BRIEF = 4
"""Words."""

_Pairs = list[tuple[str, str]]


@dataclass
class Listed:
    """The keys of one part of a paper, each by its item's number and with its own row."""

    part: str = ""
    keys: dict[str, tuple[int, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Numbered:
    row: int
    name: str
    part: str
    """What the heading above calls its part."""


def split_answers(lines: Sequence[TextLine]) -> tuple[list[TextLine], list[Listed], list[TextLine]]:
    """The questions' lines; the keys under "Answers"; and the headings and explanations among those."""
    questions: list[TextLine] = []
    lists: list[Listed] = []
    others: list[TextLine] = []
    waiting: set[str] = set()
    at = 0
    while at < len(lines):
        line = lines[at]
        if not _opens(lines, at, waiting):
            questions.append(line)
            waiting |= {line.marker.name} if line.marker else set()
            at += 1
            continue
        lists.append(Listed())
        for line, pairs in _section(lines, at, waiting):
            at += 1
            if line.doubtful or not pairs:
                others.append(line)
                if part := part_name(line.whole) if not is_finished(line.whole) else "":
                    lists.append(Listed(part))
            for name, written in () if line.doubtful else pairs:
                if name in lists[-1].keys:
                    lists.append(Listed())
                lists[-1].keys[name] = line.row, written
    lists = [each for each in lists if each.keys]
    if not lists:
        questions, lists = _split_unheaded(questions)
    if not (lists or others):
        return _split_unnumbered(questions)
    return questions, lists, others


def assigned(items: Sequence[Numbered], lists: Sequence[Listed]) -> tuple[dict[int, str], list[Skipped]]:
    """The keys by their items' places, and those that belong to no item or could belong to two."""
    waiting: dict[str, list[int]] = defaultdict(list)
    for at, item in enumerate(items):
        waiting[item.name].append(at)
    to_come = Counter(name for listed in lists for name in listed.keys)
    found: dict[int, str] = {}
    unfit = []
    for listed in lists:
        for name, (row, written) in listed.keys.items():
            places = [at for at in waiting[name][:_MOST_PARTS] if items[at].row <= row]
            named = [at for at in places if listed.part and items[at].part == listed.part]
            # Parts that restart their numbers are answered in turn only if each of them has its list.
            if len(named) == 1 or 0 < len(places) <= to_come[name]:
                found[at := (named or places)[0]] = written
                waiting[name].remove(at)
            else:
                unfit.append(Skipped(row, f"{name}. {written}", _unfit(bool(places))))
            to_come[name] -= 1
    return found, unfit


def _unfit(ambiguous: bool) -> FileError:
    if ambiguous:
        return FileError('Several items have this number. Name the part above its keys, as in "Part 2".')
    return FileError("This key belongs to no item.")


def _opens(lines: Sequence[TextLine], at: int, waiting: set[str]) -> bool:
    """Only a plain or brief key shows it, since "Solutions" may also head the questions on chemistry."""
    title = lines[at].text if lines[at].style.startswith("一") else lines[at].whole
    heading = _HEADING.fullmatch(title)
    if not heading or not waiting or lines[at].numbered:
        return False
    ahead = lines[at + 1 : at + 2 + _MOST_CAPTIONS]
    # "Answer:" under a question may be followed by anything, and one that matches has many numbers.
    above = lines[max(0, at - 2) : at]
    unanswered = len(above) == 2 and all(each.numbered and is_question(each.text) for each in above)
    plural = bool(_PLURAL.search(title) or lines[at].heading or unanswered)
    if heading["rest"]:
        pairs = _pairs(heading["rest"], waiting)
        matching = not plural and any(is_matching(line.text) for line in lines[max(0, at - 24) : at])
        return not matching and (len(pairs) > 1 or bool(pairs and ahead and _plain(ahead[0].whole)))
    for line, below in pairwise([*ahead, TextLine(0, "")]):
        if pairs := _pairs(line.whole, waiting if plural else set()):
            name, written = pairs[0][0], pairs[0][1] or below.whole
            brief = len(written.split()) <= _BRIEF and not is_finished(written)
            keyed = brief or keys.opens_with_key(written) or (labelled(written) or "?")[0] == "key"
            answers = sum(asks(each.text) for each in lines[max(0, at - 9) : at] if each.numbered) > 1
            return (
                name in waiting
                and (plural or len(pairs) > 1 or bool(_plain(below.whole)))
                and (keyed or (answers and not is_question(written)))
            )
        if line.style not in ("", "一."):
            break
    return False


def _section(lines: Sequence[TextLine], start: int, waiting: set[str]) -> Iterator[tuple[TextLine, _Pairs]]:
    """Each line from a heading on, with its keys, until the questions go on."""
    heading = _HEADING.fullmatch(lines[start].whole)
    pairs = _pairs(heading["rest"] or "", waiting) if heading else []
    yield lines[start], pairs
    between: list[TextLine] = []
    for at in range(start + 1, len(lines)):
        line = lines[at]
        waiting -= {name for name, _ in pairs}
        pairs = [] if line.code or line.label else _pairs(line.whole, waiting)
        if len(pairs) == 1:
            below = (
                each
                for each in lines[at + 1 : at + 3]
                if each.label == "key" or (not pairs[0][1] and keys.opens_with_key(each.whole))
            )
            after = next((each.text if each.label else each.whole for each in below), "")
            label = labelled(pairs[0][1])
            written = label[1] if label and label[0] == "key" else pairs[0][1]
            pairs = [(pairs[0][0], written if keys.opens_with_key(written) else after or written)]
        if pairs:
            yield from ((each, []) for each in between)
            yield line, pairs
            between = []
        elif (
            line.numbered
            and not line.indent
            and not any(_EXPLAINS.search(each.whole) for each in between[:1])
        ):
            # The title of the questions that follow goes with them.
            between = list(
                takewhile(lambda each: not each.heading and (each.label or not each.apart), between)
            )
            break
        else:
            between.append(line)
    waiting -= {name for name, _ in pairs}
    yield from ((each, []) for each in between)


def _pairs(text: str, waiting: set[str]) -> _Pairs:
    """A key in words, such as "2. Lima", is told from a new item by a number that still lacks its key."""
    if ranged := _ranges(text):
        return ranged
    pairs: _Pairs = []
    for entry in _entries(text.lstrip("-• ")):
        worded = _WORDED.fullmatch(entry)
        if plain := _plain(entry):
            pairs += plain if len(plain) > 1 or not worded else [(worded[1], worded[2].rstrip(",;"))]
        elif worded and worded[1] in waiting:
            pairs.append((worded[1], worded[2].rstrip(",;")))
        else:
            break
    return pairs


def _ranges(text: str) -> _Pairs:
    """Such as "1-5 BCADA 6-10 AACBD"."""
    pairs: _Pairs = []
    for found in _RANGE.finditer(text) if _RANGE.match(text) else ():
        numbers, letters = range(int(found[1]), int(found[2]) + 1), "".join(found[3].split())
        pairs += zip(map(str, numbers), letters, strict=True) if len(numbers) == len(letters) else ()
    return pairs


def _entries(text: str) -> list[str]:
    """A line cut before each number that counts on from its first."""
    first = _WORDED.match(text)
    if not first:
        return []
    starts = [0]
    for found in _LATER_NUMBER.finditer(text, first.start(2) + 1):
        if int(found[1]) == int(first[1]) + len(starts):
            starts.append(found.start())
    return [text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _plain(text: str) -> _Pairs:
    pairs, at = [], 0
    while found := _PLAIN.match(text, at):
        pairs.append((found[1], found[2]))
        at = found.end()
    # "1. A dog has four legs." is a question, and "1. False. It was in 1969." is a key.
    is_sentence = len(pairs) == 1 and text[at : at + 1].isalnum() and text[:at].rstrip()[-1].isalnum()
    return [] if is_sentence else pairs


def _split_unnumbered(lines: list[TextLine]) -> tuple[list[TextLine], list[Listed], list[TextLine]]:
    """Under "Answers", keys without numbers are in their items' order, if they are as many."""
    labels = [at for at, line in enumerate(lines) if line.label == "key" and not keys.truth(line.whole)]
    if len(labels) != 1 or lines[labels[0]].text or not _PLURAL.search(lines[labels[0]].whole):
        return lines, [], []
    asked, heading, tail = lines[: labels[0]], lines[labels[0]], lines[labels[0] + 1 :]
    tail.sort(key=lambda line: line.row)  # Keys such as A, C, B, D were taken for options, and put in order.
    styles = Counter(line.style for line in asked if line.numbered)
    style = max(styles, key=lambda each: (each == "Q1", styles[each]), default="")
    names = [line.marker.name for line in asked if line.marker and line.style == style]
    if len(names) < 2 or len(set(names)) < len(names) or any(line.numbered or line.doubtful for line in tail):
        return lines, [], []
    names = names if len(names) == len(tail) else [f"({at})" for at in range(1, len(tail) + 1)]
    found = {
        name: (line.row, line.whole if line.value else line.text)
        for name, line in zip(names, tail, strict=True)
    }
    return asked, [Listed("", found)], [heading]


def _split_unheaded(lines: list[TextLine]) -> tuple[list[TextLine], list[Listed]]:
    """Closing lines are keys, and not the last question's options, if they number every item once more."""
    end = len(lines)
    while (
        end
        and not lines[end - 1].doubtful
        and (_ranges(lines[end - 1].whole) or _plain(lines[end - 1].whole))
    ):
        end -= 1
    pairs = [(name, (line.row, key)) for line in lines[end:] for name, key in _pairs(line.whole, set())]
    numbers = [line.marker.name for line in lines[:end] if line.marker and line.marker.name.isdecimal()]
    if len(pairs) < _FEWEST_UNHEADED or [name for name, _ in pairs] != numbers:
        return lines, []
    return (
        (lines[:end], [Listed("", dict(pairs))])
        if lines[end].apart or len(pairs) > len(lines) - end
        else (lines, [])
    )
