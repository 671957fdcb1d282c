"""Reads a question that is built from statements: its lists, and what each option says about them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from string import ascii_uppercase

from engine import languages
from engine.documents.markers import lists_within
from engine.languages import Language
from engine.question import MOST_OPTIONS, Question
from engine.statement import require_length
from engine.verdict import Form

LINK = (-1, -1)
Fact = tuple[int, int]
"""(i, i): entry i is true. (i, j): i comes before j, or goes with j. `LINK`: the reason explains."""
World = Mapping[Fact, bool]
"""One way for an option to be right."""
Places = tuple[int, ...]
_MARK = r"|(?P<mark>[A-Za-z]+|\d+|[^\W_])"


@dataclass(frozen=True)
class Entry:
    name: str
    text: str


@dataclass(frozen=True)
class Composite:
    question: Question
    stem: str
    """The question without its lists."""
    task: Form
    """What is done with the entries: `SEVERAL` of them are true, or they have an `ORDER` or a `MATCHING`."""
    entries: tuple[Entry, ...]
    column: tuple[Entry, ...] = ()
    """What the entries of a matching go with."""
    codes: tuple[Sequence[World], ...] = ()
    """By option. Empty if the options are the entries, or the column."""
    count: int | None = None
    """How many entries are asked for."""
    labels: bool = False
    """The options call entries true or false, so it does not matter which the question asks for."""

    @property
    def checks(self) -> int:
        """About how many it takes."""
        if self.task is Form.MATCHING:
            return len(self.entries) * (2 * len(self.column) - len(self.entries) + 1) // 2
        return len(self.entries) * (2 if self.task is Form.ORDER else 1)


def language_of(question: Question, asked: str | None, default: str | None) -> Language:
    whole = " ".join((question.text, *question.options))
    require_length(whole, len(whole))
    return languages.detect(whole, asked, default)


def read(question: Question, language: Language) -> Composite | None:
    """None for a plain question. Loads no model."""
    lists = list(_lists(question.text, language))
    coded = (
        *(_matching(question, *each, language) for each in combinations(lists, 2)),
        *(reading(question, each, language) for reading in (_order, _truths) for each in lists),
    )
    return next(filter(None, coded), None) or _uncoded(question, lists, language)


def in_order(places: Sequence[int]) -> World:
    return {(min(pair), max(pair)): pair[0] < pair[1] for pair in combinations(places, 2)}


def matched(places: Sequence[int], width: int) -> World:
    return {(row, column): column == place for row, place in enumerate(places) for column in range(width)}


def chosen(places: Sequence[int], count: int) -> World:
    return {(place, place): place in places for place in range(count)}


@dataclass(frozen=True)
class _List:
    names: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    """Of its marks."""


def _lists(text: str, language: Language) -> Iterator[_List]:
    # The question may name its statements before it gives them, so the last of each name counts.
    labels = {
        found["name"]: found.span() for found in language.phrasing.label.finditer(language.for_models(text))
    }
    named = sorted(labels, key=labels.__getitem__)
    if 1 < len(named) <= MOST_OPTIONS:
        yield _List(tuple(_plain(name).strip() for name in named), tuple(labels[name] for name in named))
    for run in lists_within(text):
        if len(run) <= MOST_OPTIONS:
            yield _List(tuple(each.name for each in run), tuple((each.start, each.end) for each in run))


def _taken_apart(
    text: str, lists: Sequence[_List], language: Language
) -> tuple[str, list[tuple[Entry, ...]]]:
    """The rest of the question, and each list's entries."""
    phrasing, read = language.phrasing, language.for_models(text)
    starts = sorted(start for each in lists for start, _ in each.spans)
    closing = phrasing.closing.search(read, max(end for each in lists for _, end in each.spans) + 1)
    stops = [*starts, closing.start() if closing else len(text)]

    def entry(name: str, start: int) -> Entry:
        end = min((stop for stop in stops if stop >= start), default=start)
        heading = phrasing.heading.search(read[start:end])
        return Entry(
            name,
            " ".join(text[start : start + heading.start() if heading else end].split()).strip(",;，；、|"),
        )

    columns = [
        tuple(entry(name, end) for name, (_, end) in zip(e.names, e.spans, strict=True)) for e in lists
    ]
    return f"{text[: starts[0]].strip()} {text[stops[-1] :].strip()}".strip(), columns


def _plain(text: str) -> str:
    """①② are two marks, and so are ⅠⅡ."""
    return "".join(
        f" {unicodedata.normalize('NFKC', c)} "
        if c.isnumeric() and not c.isdecimal() and not "一" <= c <= "鿿"
        else unicodedata.normalize("NFKC", c)
        for c in text
    )


def _words(option: str, names: Sequence[str], language: Language) -> list[str | int] | None:
    """The places of the entries that it names, and the groups of its other words; None if it is no code."""
    found: list[str | int] = []
    folded = [name.casefold() for name in names]
    text = language.for_models(_plain(option))
    for word in re.finditer(language.phrasing.code.pattern + _MARK, text, re.IGNORECASE):
        marks = [word[0]] if word[0].casefold() in folded else list(word[0])
        if word.lastgroup in ("first", "second"):
            found.append(int(word.lastgroup == "second"))
        elif all(mark.casefold() in folded for mark in marks) and (word["mark"] or len(marks) == 1):
            found += [names.index(m) if m in names else folded.index(m.casefold()) for m in marks]
        elif word["mark"]:
            return None
        elif word.lastgroup != "filler":
            found.append(word.lastgroup or "")
    return found


def _places(option: str, names: Sequence[str], language: Language) -> list[int]:
    words = _words(option, names, language) or []
    places = [word for word in words if isinstance(word, int)]
    return places if places == words else []


def _order(question: Question, listed: _List, language: Language) -> Composite | None:
    orders = [tuple(_places(option, listed.names, language)) for option in question.options]
    if any(sorted(order) != list(range(len(listed.names))) for order in orders):
        return None
    stem, (entries,) = _taken_apart(question.text, [listed], language)
    return Composite(question, stem, Form.ORDER, entries, codes=tuple([in_order(each)] for each in orders))


def _matching(question: Question, left: _List, right: _List, language: Language) -> Composite | None:
    """An option is "A-2, B-1", or just "2 1"."""
    rows, worlds = len(left.names), []
    for option in question.options:
        places = _places(option, (*left.names, *right.names), language)
        items, columns = [p for p in places if p < rows], [p - rows for p in places if p >= rows]
        if len(columns) != rows or sorted(items) not in ([], list(range(rows))):
            return None
        pairs = sorted(zip(items or range(rows), columns, strict=True))
        worlds.append([matched([column for _, column in pairs], len(right.names))])
    stem, (entries, column) = _taken_apart(question.text, [left, right], language)
    return Composite(question, stem, Form.MATCHING, entries, column, tuple(worlds))


def _truths(question: Question, listed: _List, language: Language) -> Composite | None:
    stem, (entries,) = _taken_apart(question.text, [listed], language)
    size = len(entries)
    every = [chosen([p for p in range(size) if truths[p]], size) for truths in product((0, 1), repeat=size)]
    if counting := language.phrasing.how_many.search(language.for_models(stem)):
        counts = [_count(option, size, language) for option in question.options]
        codes = tuple([world for world in every if sum(world.values()) == count] for count in counts)
        stem = stem[: counting.start()] + language.phrasing.which + stem[counting.end() :]
        return Composite(question, stem, Form.SEVERAL, entries, codes=codes) if None not in counts else None
    said = [_words(option, listed.names, language) for option in question.options]
    stated = [None if words == ["other"] else _world(words or [], size) for words in said]
    if {} in stated or all(words and len(words) == 1 and words[0] != "all" for words in said):
        return None
    named = [world for world in stated if world]
    others = [world for world in every if not any(_allows(each, world) for each in named)]
    codes = tuple([world] if world else others for world in stated)
    labels = any({"true", "false"} & set(words or ()) for words in said)
    return Composite(question, stem, Form.SEVERAL, entries, codes=codes, labels=labels)


def _allows(code: World, world: World) -> bool:
    return all(world.get(fact, value) == value for fact, value in code.items())


def _world(words: Sequence[str | int], size: int) -> World:
    """Empty if the words make no sense as a code."""
    truths: dict[int, bool] = {}
    pending: list[int] = []
    denied = "none" in words
    for word in words:
        if isinstance(word, int):
            pending.append(word)
        elif word in ("true", "false"):
            unnamed = range(size) if denied or "all" in words else [len(truths)]
            truths |= dict.fromkeys(pending or unnamed, (word == "true") != denied)
            pending = []
    link = {LINK: "linked" in words} if {"linked", "unlinked"} & set(words) else {}
    if not truths:
        truths = dict.fromkeys(
            pending or (range(size) if denied or link or "all" in words else ()), not denied
        )
    if not truths or max(truths) >= size:
        return {}
    # "1 and 2 are correct" says that the others are not.
    rest = (
        {place: not any(truths.values()) for place in range(size)} if len(set(truths.values())) == 1 else {}
    )
    return {(place, place): truth for place, truth in (rest | truths).items()} | link


def _count(option: str, size: int, language: Language) -> int | None:
    read = language.for_models(_plain(option)).casefold()
    numbers = language.phrasing.numbers
    if found := re.search("|".join([r"\d+", *(rf"(?<![a-z]){word}" for word in numbers)]), read):
        return numbers.get(found[0]) or int(found[0][:2])
    words = _words(option, (), language) or []
    return 0 if {"none", "other"} & set(words) else size if "all" in words else None


def _uncoded(question: Question, lists: Sequence[_List], language: Language) -> Composite | None:
    """The options are themselves what is dated, picked, ordered or matched."""
    phrasing, text = language.phrasing, question.text
    read = language.for_models(text)
    options = tuple(map(Entry, ascii_uppercase, question.options))
    if race := phrasing.race.fullmatch(read.strip()):
        # No one sentence shows which came first, so each option is dated against the others.
        places = range(len(options))
        firsts = [
            [{(min(i, j), max(i, j)): (i < j) == bool(race["first"]) for j in places if j != i}]
            for i in places
        ]
        return Composite(question, "", Form.ORDER, options, codes=tuple(firsts))
    if lists and phrasing.matching.search(read[: lists[-1].spans[0][0]]):
        stem, (entries,) = _taken_apart(text, lists[-1:], language)
        if len(entries) <= len(options):
            names = map(str, range(1, MOST_OPTIONS + 1)) if entries[0].name in "Aa" else ascii_uppercase
            return Composite(
                question, stem, Form.MATCHING, entries, tuple(map(Entry, names, question.options))
            )
    if 2 * sum(bool(phrasing.joined.search(language.for_models(each))) for each in question.options) > len(
        options
    ):
        return None
    if several := phrasing.several.search(read):
        group = several.lastgroup or ""
        count = _count(several[group], 0, language) if group else None
        stem = text[: several.start()] + phrasing.plain.get(group, "") + text[several.end() :]
        if (count or 0) < len(options):
            return Composite(question, stem.strip(), Form.SEVERAL, options, count=count)
    return Composite(question, text, Form.ORDER, options) if phrasing.ordering.search(read) else None
