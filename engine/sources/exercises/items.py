"""The lines that their neighbours show to be items: options, statements with a key, rows to judge, myths."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise, takewhile

from engine.article import ROW
from engine.documents import keys
from engine.documents.typography import width
from engine.sources.exercises import cues, lines
from engine.sources.exercises.lines import NoteLine

MOST_OPTIONS = 6

_ALL_OR_NONE = re.compile(r"(?i:(?:all|none|both|neither) of (?:the above|these))\.?|以上[都皆均].{1,4}")
_RIGHT_OPTION = re.compile(r"(?i:[(\[](?:correct|correct answer|answer)[)\]]|[✓✔✅*])$")
_JUDGES_THE_ABOVE = re.compile(
    r"(?i:(?:all|each|every one) of (?:the above|these|the \w+ above)(?: \w+)? (?:is|are) "
    r"(?:false|wrong|untrue|myths)"
    r"|none of (?:the above|these|the \w+ above)(?: \w+)? (?:is|are) (?:true|correct))\b.*"
    r"|(?i:(?:which|how many|are|is)\b.*\babove\b.*\?|(?:answers?|key) ?:.*\b(?:true|false)\b).*"
    r"|(?:上記|以上|これら).{0,8}(?:すべて|全て|都是|均[为為])(?:誤り|間違|[错錯]).*"
)
_ITEM_LABEL = re.compile(
    r"(?i:statements?|questions?|claims?|sentences?)|問題文?|設問|[题題][目干幹]|问题|[说說]法|[陈陳叙敘]述"
)
_KEY_LABEL = re.compile(
    r"(?i:(?:correct |your |my )?answers?|ans|key|verdict|true|false|correct|(?:dis)?agree|option \w)\??"
    r"|正解|答え|解答|答案|判[断斷定]|[对對][错錯]|正误|[○×√]"
)
_KEY_CELL = re.compile(
    r"(?:^|[:;] )(?:(?i:true|false|myth|fiction)|正[确確]|[错錯][误誤]|誤り)(?:$|[;.,]| [(–—-])"
)
_ASKING_ROW = re.compile(
    r"(?i:^(?:did|does|do|is|are|was|were|can|has) [^:;]+\?: [^:;]+$|\bquestion: [^;]+\?)"
    r"|[か吗嗎][?？。]: [^:;]+$"
)
_TO_CHOOSE_FROM = ({"true", "false"}, {"t", "f"}, {"○", "×"}, {"agree", "disagree"}, {"column a", "column b"})


def set_aside(read: Sequence[NoteLine]) -> None:
    for line in [*_questions(read), *_keyed(read), *_answered(read), *_tables_to_judge(read), *_myths(read)]:
        line.kept = ""
    _keep_facts(read)


def _with_following(read: Sequence[NoteLine]) -> Iterator[tuple[NoteLine, Sequence[NoteLine]]]:
    return ((line, read[at + 1 : at + 2 + MOST_OPTIONS]) for at, line in enumerate(read))


def _questions(read: Sequence[NoteLine]) -> Iterator[NoteLine]:
    """Each stem with its options and its key, since the key to "Which is false?" is false too."""
    for stem, after in _with_following(read):
        if stem.marker and stem.marker.asks and stem.marker.name:
            yield stem
        options = list(takewhile(lambda each: each.across, after)) or _list_at(after)
        key = [each for each in after[len(options) :][:1] if each.gives_key]
        if options and _are_options(stem, options, keyed=bool(key)):
            yield from [*options, *key] if stem.prose else [stem, *options, *key]
        # A bare answer says nothing without its question.
        elif stem.asks and after and after[0].gives_key and len(after[0].text.split()) < 5:
            yield from [] if keys.is_finished(after[0].text) else after[:1]


def _list_at(after: Sequence[NoteLine]) -> list[NoteLine]:
    """Two or more short lines that are marked alike. Without numbers or letters, a wider gap ends them."""
    found = list(takewhile(lambda each: each.is_short and not each.asks, after))
    first = found[0].marker if found else None
    for at, line in enumerate(found[1:], start=1):
        unlike = (line.marker and line.marker.style) != (first and first.style)
        parted = line.after_gap and not found[1].after_gap and not (first and first.name)
        if unlike or parted or line.gives_key:
            del found[at:]
            break
    return found if len(found) > 1 else []


def _are_options(stem: NoteLine, options: Sequence[NoteLine], *, keyed: bool) -> bool:
    """Notes also answer their own questions with a list, and that list is kept."""
    first = options[0].marker
    if first and stem.marker and first.name and first.style == stem.marker.style and first.value != 1:
        return False
    asks = stem.asks or bool(stem.marker and stem.marker.asks and stem.marker.name)
    if cues.asks_to_choose(stem.text) and (asks or not stem.kept or not keys.is_finished(stem.text)):
        return True
    if options[0].across or len(options) > MOST_OPTIONS:
        return options[0].across and asks
    lettered = bool(first and (first.name.isalpha() or first.style[0] in "○☐"))
    chosen = sum(
        bool((each.marker and each.marker.ticked) or _RIGHT_OPTION.search(each.text)) for each in options
    )
    if (asks or lettered) and (
        keyed or chosen == 1 or any(_ALL_OR_NONE.fullmatch(each.text) for each in options)
    ):
        return True
    if not (lettered and first and first.value == 1):
        return asks and len(options) > 2 and _are_rivals(options)
    # Under a number, options finish a stem's sentence. The points of an outline start their own.
    numbered = stem.marker and stem.marker.name.isdecimal() and first.style[0] == "A"
    finish = numbered and (options[0].text[0].islower() or (len(options) == 4 and not stem.is_title))
    return asks or (len(options) > 2 and bool(finish or lines.is_unfinished(stem.text)))


def _are_rivals(options: Sequence[NoteLine]) -> bool:
    """Options are bare names, or say nearly the same. The points of an answer differ."""
    if all(width(each.text) <= 20 and not keys.is_finished(each.text) for each in options):
        return True
    words = [set(re.findall(r"[a-z\d]+|\w", each.text.lower())) for each in options]
    return 2 * len(set.intersection(*words)) >= sum(map(len, words)) / len(words)


def _keyed(read: Sequence[NoteLine]) -> Iterator[NoteLine]:
    """Two statements in a row that may each hold a key, and a short line between two such."""
    for line, after in _with_following(read):
        if line.keyed and after and after[0].keyed:
            yield from (line, after[0])
        elif line.keyed and after[1:] and after[1].keyed and after[0].is_short and not after[0].after_gap:
            yield from after[:1] if not (line.kept or after[1].kept) else ()


def _answered(read: Sequence[NoteLine]) -> Iterator[NoteLine]:
    """Keys on lines of their own, and their items: by number, however far back, and the lines just before."""
    latest: dict[str, NoteLine] = {}
    for at, (line, after) in enumerate(_with_following(read)):
        number = line.marker.name if line.marker and line.marker.name.isdecimal() else ""
        if line.answers and not _heads_its_items(line, after, read[max(0, at - 2) : at]):
            line.is_key = True
            yield line
            yield from (latest[each] for each in (number, *lines.numbers_keyed(line.text)) if each in latest)
            if at and not read[at - 1].answers:
                yield from _items_before(read, at)
        elif len(line.text) < lines.LONGEST_ITEM and _JUDGES_THE_ABOVE.fullmatch(line.text):
            yield from (line, *_list_before(read, at))
        elif number:
            latest[number] = line


def _heads_its_items(line: NoteLine, after: Sequence[NoteLine], before: Sequence[NoteLine]) -> bool:
    """ "True or false?" stands above a list, or else under each statement."""
    asks = cues.asks_if_true(f"{line.text}?") or line.heading
    if not (after and asks and cues.titled(line.text) and line.text[0].isalpha()):
        return False
    return not (
        after[0].heading or after[0].answers or any(each.text == line.text for each in (*before, *after[:2]))
    )


def _items_before(read: Sequence[NoteLine], at: int) -> Sequence[NoteLine]:
    """As many as there are keys from here on. Without numbers, a section of keys may reach any way back."""
    count = sum(
        read[each].answers for each in takewhile(lambda each: read[each].answers, range(at, len(read)))
    )
    if read[at - 1].is_title and (cues.titled(read[at - 1].text) or keys.labelled(read[at - 1].text)):
        at -= 1
        if not read[at + 1].marker and cues.titled(read[at].text) is cues.Section.EXERCISE:
            return _list_before(read, at)
    return list(
        takewhile(
            lambda line: not line.prose and (count == 1 or line.is_short), read[max(0, at - count) : at][::-1]
        )
    )


def _list_before(read: Sequence[NoteLine], at: int) -> list[NoteLine]:
    found: list[NoteLine] = []
    for line in (read[each] for each in range(at - 1, -1, -1)):
        unlike = found and found[0].marker and not line.marker
        parted = len(found) > 1 and found[-1].after_gap > found[0].after_gap
        if not line.is_short or unlike or parted or _JUDGES_THE_ABOVE.fullmatch(line.text):
            break
        found.append(line)
    return found


def _tables_to_judge(read: Sequence[NoteLine]) -> Iterator[NoteLine]:
    """Each table with the headers of an exercise, or of sentences beside keys or beside empty columns."""
    above: list[NoteLine] = []
    for is_table, run in groupby(read, key=lambda line: _is_row(line.text)):
        rows = list(run)
        if is_table:
            texts = [row.text.removeprefix(ROW) for row in rows]
            head = above[-1].text if above and "; " in above[-1].text else ""
            names = chain(
                [head.split("; ")], (re.findall(r"(?:^|; |\. )([^:;.]{1,40}): ", each) for each in texts)
            )
            blank = head.count("; ") > 1 and all(
                len(_cells(each)) == 1 and keys.is_finished(each) for each in texts
            )
            if blank or any(map(_head_an_exercise, names)) or all(map(_has_key_cell, texts)):
                yield from rows
            yield from (row for row, text in zip(rows, texts, strict=True) if _is_item(text))
        above = rows


def _is_row(line: str) -> bool:
    """Library format 1 stored rows without `ROW`."""
    return line.startswith(ROW) or ("; " in line and all(": " in field for field in line.split("; ")))


def _head_an_exercise(names: Sequence[str]) -> bool:
    """Such as "Statement", "True" and "False"."""
    both = any(pair <= {name.casefold() for name in names} for pair in _TO_CHOOSE_FROM)
    keyed = any(map(_ITEM_LABEL.fullmatch, names)) and any(map(_KEY_LABEL.fullmatch, names))
    return both or keyed or any(len(name) <= 40 and cues.asks_if_true(f"{name}?") for name in names)


def _is_item(row: str) -> bool:
    return lines.SHORTEST_CLAIM + 7 < width(row) <= 2 * lines.LONGEST_ITEM and bool(
        _KEY_CELL.search(row) or _ASKING_ROW.search(row)
    )


def _cells(row: str) -> list[str]:
    """Without their columns' names, or the row's number."""
    return [cell for field in row.split("; ") if not (cell := field.rpartition(": ")[2]).isdecimal()]


def _has_key_cell(row: str) -> bool:
    """Whether it holds a sentence and one key, whatever the columns' names."""
    cells = _cells(row)
    found = [each for each in cells if keys.truth(each) is not None]
    if len(found) != 1 or not any(len(re.findall(r"[a-zA-Z]+|[^\x00-\x7f]", each)) > 2 for each in cells):
        return False
    # "Endangered: Yes" ends many a wider row of facts.
    return len(cells) == 2 or found[0].casefold() not in ("yes", "no", "y", "n", "是", "否")


def _myths(read: Sequence[NoteLine]) -> Iterator[NoteLine]:
    """What stands between "Myth" and "Fact" on lines of their own, and a sentence that "Reality:" answers."""
    for line, after in _with_following(read):
        if cues.MYTH_TITLE.fullmatch(line.text):
            facts = (
                at
                for at, each in enumerate(after)
                if cues.FACT_TITLE.fullmatch(each.text) or cues.FACT_LABEL.match(each.text)
            )
            labelled = bool(re.search(r"[\d:：]", line.text) and after and after[0].is_short)
            if count := next(facts, labelled):
                yield from (line, *after[:count])
    for line, following in pairwise(read):
        rebuttal = cues.REBUTTAL.match(following.text)
        states = keys.is_finished(line.text) and width(line.text) < 2 * lines.SHORTEST_PROSE
        if (
            rebuttal
            and rebuttal.end() < len(following.text)
            and states
            and not cues.FACT_LABEL.search(line.text)
        ):
            following.corrects = True
            yield line


def _keep_facts(read: Sequence[NoteLine]) -> None:
    """Of a table of myths. A row is written "Myth: this; Fact: that", or with two columns "this: that"."""
    columns: dict[str, bool] = {}
    for line in read:
        if heads := _columns_of_myths(line.text):
            columns, line.kept = heads, ""
        elif line.heading or line.after_gap or not (": " in line.text or line.text.startswith(ROW)):
            columns = {}
        elif columns:
            row = line.text.removeprefix(ROW)
            _, *named = re.split(f"(?:^|; )({'|'.join(map(re.escape, columns))}): ", row)
            names, cells = (named[::2], named[1::2]) if named else ([*columns], row.split(": "))
            if len(names) == len(cells):
                line.kept = " ".join(cell for name, cell in zip(names, cells, strict=True) if columns[name])
            else:
                line.kept = lines.corrected(line.text)
            line.corrects = True


def _columns_of_myths(line: str) -> dict[str, bool]:
    """If a table has a column of myths: whether each column, by name, holds facts."""
    names = line.removeprefix(ROW).split("; " if "; " in line else ": ")
    if len(names) < 2 or any(width(name) > 40 or ": " in name or keys.is_finished(name) for name in names):
        return {}
    myths = [
        name
        for name in names
        if cues.MYTH_TITLE.fullmatch(name.removesuffix("s"))
        or cues.titled(name) is cues.Section.MISCONCEPTIONS
    ]
    if not myths and "; " in line and any(map(cues.REBUTTAL.fullmatch, names)):
        myths = [name for name in names if not cues.FACT_COLUMN.search(name)]
    # Without `ROW`, "Myth: science has no limits" is one line of text.
    in_table = "; " in line or line.startswith(ROW)
    is_fact = cues.FACT_COLUMN.search if in_table else cues.FACT_TITLE.fullmatch
    columns = {name: name not in myths and bool(is_fact(name)) for name in names}
    return columns if myths and (in_table or any(columns.values())) else {}
