"""Times each feature through Discord, the terminal and Python, on small inputs and large ones.

It then compares a sheet, a four-option question and an open question with single checks in Python.
Each interface has a process of its own, so that all get the same inputs and none finds them remembered.
The models are loaded first: benchmarks.speed times a new process. Run it on an idle machine.
"""

import asyncio
import json
import time
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean, median

from benchmarks.harness import head, new_process, row, scratch_home, statements
from benchmarks.interfaces import FORMATS, INTERFACES, ON_THE_LOG
from benchmarks.sets import arguments, home_of, rows_of
from engine import Checker
from engine.job import MOST_TEXT_CHARACTERS
from engine.questions.kinds import plan
from engine.sources.library import library_in
from engine.verdict import Kind

SETS = {"en": "fm2-dev", "ja": "jaquad-dev", "zh": "cfever-dev"}
"""Each is used with its language's exam set, which has the same library."""
WHICH = {"en": "Which of these is true?", "ja": "次のうち正しいものはどれか。", "zh": "下列敘述何者正確？"}
CODES = {
    "en": ("Which of the statements above are correct?", "1 only", "2 only", "1 and 2 only", "None"),
    "ja": ("正しいものの組合せはどれか。", "1のみ", "2のみ", "1と2"),
    "zh": ("以上哪些正确？", "只有1", "只有2", "1和2"),
}
ANSWER = {"en": "Answer: ", "ja": "答え：", "zh": "答案："}

Call = tuple
"""The name of an interface's function, and its arguments."""


class Inputs:
    """No statement or question is handed out twice."""

    def __init__(self, data: Path, code: str, size: int) -> None:
        self.code, self.size, self.repeats = code, size, max(1, size // 64)
        exam = f"exam-{code}-dev"
        self.rows = {each["statement"]: each for name in (exam, SETS[code]) for each in rows_of(data, name)}
        self._texts = (text for text in statements(data, exam, SETS[code]) if is_a(Kind.STATEMENT, text))
        self.warming, *self.sheet = self.take(size + 1)
        if code == "en":
            self.choices = [(each["question"], each["options"]) for each in rows_of(data, "choice-dev")]
            asked = [(each["question"], each["answers"][0]) for each in rows_of(data, "textbook-short-dev")]
        else:
            self.choices = [(WHICH[code], self.take(4)) for _ in range(2 * self.repeats)]
            unused = (each for text, each in self.rows.items() if text not in self.sheet)
            swapped = [each for each in unused if each.get("wrong")]
            asked = [(each["statement"].replace(each["wrong"], "（　）"), each["right"]) for each in swapped]
        self.open = [each for each in asked if is_a(Kind.OPEN, each[0])]

    def take(self, count: int) -> list[str]:
        return list(islice(self._texts, count))

    def features(self, home: Path) -> dict[str, tuple[list[Call], list[Call]]]:
        """By name, the small calls and the large. Notes come last, as later checks would read them."""
        size, code, repeats = self.size, self.code, self.repeats
        few, many = max(3, size // 10), 25 * size
        texts = self.take(8 * repeats + 8)
        prose = "\n".join(islice(library_in(home).texts(code), 15 * size))
        proofs = (each for each in self.rows.values() if each.get("evidence"))
        pairs = [(each["evidence"][0][0], each["statement"]) for each in islice(proofs, repeats)]
        keyed = (f"{question}\n{ANSWER[code]}{key}" for question, key in self.open[1::2])

        def labelled(label: str) -> list[Call]:
            return [("type", text) for text in texts if self.rows[text]["label"] == label]

        def essay(count: int) -> list[Call]:
            return [("type", " ".join(self.take(count)))]

        def composite(count: int) -> Call:
            parts = (f"{number}. {text}" for number, text in enumerate(self.take(count), start=1))
            return "choose", "\n".join([*parts, CODES[code][0]]), CODES[code][1:]

        def saved(function: str, name: str, text: str) -> list[Call]:
            (home / name).write_text(text, encoding="utf-8")
            return [(function, home / name)]

        def sheet(name: str, rows: Iterable[str]) -> list[Call]:
            return saved("sheet", name, "".join(json.dumps({"statement": each}) + "\n" for each in rows))

        def sized(function: str) -> tuple[list[Call], list[Call]]:
            return [(function, few)], [(function, many)]

        return {
            "True statement, short / long": self._ends(labelled("supported")),
            "False statement, short / long": self._ends(labelled("refuted")),
            f"Pair, a sentence / {MOST_TEXT_CHARACTERS:,} characters": (
                [("entail", *pair) for pair in pairs],
                [("entail", f"{text} {prose}"[:MOST_TEXT_CHARACTERS], claim) for text, claim in pairs],
            ),
            "Four-option question, short / long": self._ends(("choose", *each) for each in self.choices),
            "Open question, short / long": self._ends(("ask", text) for text, _ in self.open[::2]),
            "Key audit, short / long": self._ends(("type", text) for text in keyed if is_a(Kind.KEYED, text)),
            "Question built from 2 / 4 statements": tuple(
                [composite(count) for _ in range(repeats)] for count in (2, 4)
            ),
            f"Essay, 3 / {few} sentences": (essay(3), essay(few)),
            sheet_name(size): (sheet("small.jsonl", self.take(few)), sheet("large.jsonl", self.sheet)),
            **{f"Report as {each}, {few} / {many:,} rows": sized(each) for each in FORMATS},
            **{f"/{each}, {few} / {many:,} checks": sized(each) for each in ON_THE_LOG},
            f"Notes import, 2,000 / {1000 * size:,} characters": (
                saved("import", "small.txt", prose[:2000]),
                saved("import", "large.txt", prose[: 1000 * size]),
            ),
        }

    def _ends(self, calls: Iterable[Call]) -> tuple[list[Call], list[Call]]:
        """From the tenth and the ninetieth percentile of length, inwards."""
        ordered = sorted(calls, key=lambda call: len(str(call)))
        skipped = len(ordered) // 10
        return ordered[skipped:][: self.repeats], ordered[::-1][skipped:][: self.repeats]


def sheet_name(size: int) -> str:
    return f"Sheet, {max(3, size // 10)} / {size} rows"


def is_a(kind: Kind, text: str) -> bool:
    return plan(text).kind is kind


async def seconds_of(functions: dict, calls: Sequence[Call]) -> list[float]:
    seconds = []
    for name, *given in calls:
        started = time.perf_counter()
        await functions[name](*given)
        seconds.append(time.perf_counter() - started)
    return seconds


async def timings(data: Path, home: Path, code: str, size: int, interface: str | None) -> dict:
    """Each feature's two medians; or with no interface, the means that the ratios are made from."""
    inputs = Inputs(data, code, size)
    async with Checker(language=code) as checker:
        await checker.ask(inputs.open.pop()[0])
        example = await checker.check(inputs.warming)
    sizes = (max(3, size // 10), 25 * size)
    async with INTERFACES[interface or "Python"](home, code, example, sizes) as functions:
        if interface:
            return {
                name: [median(await seconds_of(functions, each)) for each in calls]
                for name, calls in inputs.features(home).items()
                if calls[0][0][0] in functions
            }
        singles = {
            "check": [("check", text) for text in inputs.sheet],
            "four-option question": [("choose", *each) for each in inputs.choices[: sizes[0]]],
            "open question": [("ask", text) for text, _ in inputs.open[: sizes[0]]],
        }
        return {name: fmean(await seconds_of(functions, calls)) for name, calls in singles.items()}


def measure(data: Path, code: str, size: int, interface: str | None) -> dict:
    with scratch_home(home_of(data, SETS[code])) as home:
        return asyncio.run(timings(data, home, code, size, interface))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--size", type=int, default=200, help="rows of the large sheet; all else scales too")
    parser.add_argument("--language", choices=SETS, default="en")
    parser.add_argument("--through", nargs="*", choices=INTERFACES, default=list(INTERFACES))
    given = parser.parse_args()
    found = {}
    for interface in (None, *given.through):
        with new_process() as process:
            found[interface] = process.submit(
                measure, given.data, given.language, given.size, interface
            ).result()
    singles = found.pop(None)

    head("Seconds", *found)
    for name in dict.fromkeys(name for each in found.values() for name in each):
        row(name, *(" / ".join(f"{s:.2f}" for s in each.get(name, ())) or "–" for each in found.values()))
    print()
    check = singles.pop("check")
    head(f"Against single checks in Python, at {check:.3f} s each", "Ratio of means")
    for name, seconds in singles.items():
        row(f"One {name}, in checks", f"{seconds / check:.2f}")
    for interface, each in found.items():
        ratio = check * given.size / each[sheet_name(given.size)][1]
        row(f"Rows a second in a sheet of the same {given.size} statements: {interface}", f"{ratio:.2f}")


if __name__ == "__main__":
    main()
