"""A multiple-choice question, as it is pasted and as it is checked."""

import re
import unicodedata
from dataclasses import dataclass

from engine.errors import StatementError

FEWEST_OPTIONS = 2
MOST_OPTIONS = 10
MOST_QUESTION_CHARACTERS = 1500
MOST_OPTION_CHARACTERS = 500
_MOST_BLOCK_CHARACTERS = MOST_QUESTION_CHARACTERS + MOST_OPTIONS * (MOST_OPTION_CHARACTERS + 10)

# Past MOST_OPTIONS where a series has more, so that one too many is refused and not taken into the last.
_SERIES = (
    list("ABCDEFGHIJK"),
    list("abcdefghijk"),
    [str(number) for number in range(1, 12)],
    list("アイウエオカキクケコサ"),
    list("甲乙丙丁戊己庚辛壬癸"),
)
_MARKER = re.compile(
    r"(?P<circled>[①-⑪Ⓐ-Ⓚⓐ-ⓚ⑴-⑾])[.)．、]?"
    r"|(?P<opening>[(（\[])(?P<enclosed>\d{1,2}|\w)[)）\]]"
    r"|(?<![^\s?？。：:）)])(?P<label>\d{1,2}|\w)(?P<closing>[)）、：]|[.:](?!\d|\w\.)|．|(?<!\d)\.(?=\d))"
    r"|(?<=[\u3040-\u9fff])(?P<glued>[A-KＡ-Ｋ])(?P<glued_closing>[)）、：.．])"
    r"|^[ \t]*(?P<bare>[ア-サA-K])(?=[\t\u3000]| (?<=[ア-サ] ))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise StatementError("Put the question before its options.")
        _require_length(self.text, MOST_QUESTION_CHARACTERS)
        if not FEWEST_OPTIONS <= len(self.options) <= MOST_OPTIONS:
            raise StatementError(
                "A question needs {fewest} to {most} options, and this has {count}.",
                fewest=FEWEST_OPTIONS,
                most=MOST_OPTIONS,
                count=len(self.options),
            )
        for number, option in enumerate(self.options, 1):
            _require_option(number, option)


@dataclass(frozen=True)
class Options:
    """What to check for each option of a question, in the options' order."""

    statements: tuple[str | None, ...]
    """None for an option that speaks of the others."""
    combinations: tuple[tuple[int, ...] | None, ...]
    """The options that such an option says are right: (0, 1) for "both A and B", () for "none of these"."""
    exception: bool
    """It asks which is NOT so. The statements are positive, and the least supported is the answer."""


@dataclass(frozen=True)
class _Marker:
    label: str
    style: str
    start: int
    end: int
    opens_line: bool


def read_block(text: str) -> Question | None:
    """A question pasted with its lettered or numbered options; None if it has no such list."""
    _require_length(text, _MOST_BLOCK_CHARACTERS)
    markers = [_marker(match) for match in _MARKER.finditer(text) if text[: match.start()].strip()]
    # A list on lines of its own outranks one inside a line, such as the initials of names.
    runs = [
        _run(series, [m for m in markers if m.style == style and m.opens_line >= own_lines])
        for style in dict.fromkeys(marker.style for marker in markers)
        for series in _SERIES
        for own_lines in (True, False)
    ]
    runs = [run for run in runs if _is_list(run, text)]
    if not runs:
        return None
    # The options come last: an earlier list holds the things that they refer to.
    run = max(runs, key=lambda run: (run[-1].start, all(marker.opens_line for marker in run), len(run)))
    ends = [marker.start for marker in run[1:]] + [len(text)]
    options = (_one_line(text[m.end : end]).rstrip(",;，；、") for m, end in zip(run, ends, strict=True))
    return Question(_one_line(text[: run[0].start]), tuple(options))


def _require_length(question: str, most: int) -> None:
    if len(question) > most:
        raise StatementError(
            "The question has {length} characters, and the limit is {most}.", length=len(question), most=most
        )


def _require_option(number: int, option: str) -> None:
    if not option.strip():
        raise StatementError("Option {number} is empty.", number=number)
    if len(option) > MOST_OPTION_CHARACTERS:
        raise StatementError(
            "Option {number} has {length} characters, and the limit is {most}.",
            number=number,
            length=len(option),
            most=MOST_OPTION_CHARACTERS,
        )


def _marker(match: re.Match[str]) -> _Marker:
    label = match["circled"] or match["enclosed"] or match["label"] or match["glued"] or match["bare"]
    style = "①" if match["circled"] else match["opening"] or match["closing"] or match["glued_closing"] or ""
    line = match.string[: match.start()].rpartition("\n")[2]
    label, style = (unicodedata.normalize("NFKC", part) for part in (label, style))
    return _Marker(label.strip("()"), style, match.start(), match.end(), not line.strip(" \t\u3000-*•"))


def _run(series: list[str], markers: list[_Marker]) -> list[_Marker]:
    """Markers in the series' order. Until the second comes, a later first one replaces the earlier."""
    run: list[_Marker] = []
    for marker in markers:
        if marker.label == series[0] and len(run) < 2:
            run = run if run and run[0].opens_line > marker.opens_line else [marker]
        elif run and [marker.label] == series[len(run) : len(run) + 1]:
            run.append(marker)
    return run


def _is_list(run: list[_Marker], text: str) -> bool:
    """Inside a line, a statement's "A. Smith met B. Jones" must not pass for two options."""
    if len(run) < FEWEST_OPTIONS:
        return False
    asks = text[: run[0].start].rstrip().endswith(tuple("?？:：。_"))
    return asks or run[0].opens_line or (len(run) > 2 and (run[0].style != "." or len(run) > 3))


def _one_line(text: str) -> str:
    return " ".join(text.split()).rstrip(" -*•") if "\n" in text else " ".join(text.split())
