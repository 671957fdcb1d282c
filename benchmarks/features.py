"""Times each feature through Discord, the terminal and Python, on a small input and a large one.

Each interface has a process of its own, so that all get the same inputs and none finds them remembered.
The models are loaded first: benchmarks.speed times a new process.
"""

import asyncio
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path

from benchmarks import interfaces
from benchmarks.harness import head, new_process, numbered, row, scratch_home, statements
from benchmarks.sets import arguments, home_of, rows_of
from engine import Checker
from engine.job import MOST_TEXT_CHARACTERS
from engine.sources.library import library_in

SETS = {"en": "fm2-train", "ja": "jaquad-train", "zh": "cfever-train"}
QUESTIONS = {
    "en": "Which of these statements is true?",
    "ja": "次のうち正しいものはどれか。",
    "zh": "下列敘述何者正確？",
}
INTERFACES = {"Discord": interfaces.discord, "terminal": interfaces.terminal, "Python": interfaces.python}

Inputs = dict[str, tuple[str, object, object]]
"""By feature: what the two inputs are, the small one and the large one."""


def inputs_for(data: Path, home: Path, code: str, texts: list[str], rows: int) -> Inputs:
    def saved(name: str, text: str) -> Path:
        (home / name).write_text(text, encoding="utf-8")
        return home / name

    by_length = sorted(texts, key=len)
    short, long = by_length[len(texts) // 10], by_length[-1]
    others = (text for text in texts if text not in (short, long))
    choices = [[QUESTIONS[code], *islice(others, count)] for count in (2, 4)]
    sheets = [saved(f"sheet-{size}.txt", numbered(islice(others, size))) for size in (rows // 10, rows)]
    prose = "\n".join(islice(library_in(home).texts(code), 3000))
    notes = [saved(f"notes-{size}.txt", prose[:size]) for size in (2000, 200_000)]
    example = next(each for each in rows_of(data, SETS[code]) if each.get("evidence"))
    text = example["evidence"][0][0]
    pairs = [(each, example["statement"]) for each in (text, f"{text} {prose}"[:MOST_TEXT_CHARACTERS])]
    logged, reported = ("{:,} and {:,}".format(*each) for each in (interfaces.LOGGED, interfaces.REPORTED))
    return {
        "check": ("a short statement and the longest", short, long),
        "entail": (f"a sentence and {MOST_TEXT_CHARACTERS:,} characters", *pairs),
        "choose": ("2 and 4 options", *choices),
        "sheet": (f"{rows // 10} and {rows} rows, by nak", *sheets),
        **{f"{each} report": (f"{reported} rows", *interfaces.REPORTED) for each in interfaces.FORMATS},
        **dict.fromkeys(interfaces.ON_THE_LOG, (f"{logged} checks", *interfaces.LOGGED)),
        "import": ("2,000 and 200,000 characters of notes", *notes),
    }


async def timings(data: Path, home: Path, interface: str, code: str, rows: int) -> dict[tuple[str, str], str]:
    warming, *texts = islice(statements(data, SETS[code]), 300)
    async with Checker(language=code) as checker:
        if code == "en":
            await checker.warm()
        example = await checker.check(warming)
    cells = {}
    async with INTERFACES[interface](home, code, example) as features:
        for name, (sizes, *inputs) in inputs_for(data, home, code, texts, rows).items():
            if name in features:
                cells[name, sizes] = " / ".join([await timed(features[name], each) for each in inputs])
    return cells


async def timed(feature, given: object) -> str:
    started = time.perf_counter()
    await feature(given)
    return f"{time.perf_counter() - started:.2f}"


def measure(data: Path, interface: str, code: str, rows: int) -> dict[tuple[str, str], str]:
    with scratch_home(home_of(data, SETS[code])) as home:
        return asyncio.run(timings(data, home, interface, code, rows))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rows", type=int, default=30, help="of the larger sheet")
    parser.add_argument("--languages", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    given = parser.parse_args()
    table: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for interface in given.through:
        with new_process() as process:
            for code in given.languages:
                for feature, cell in (
                    process.submit(measure, given.data, interface, code, given.rows).result().items()
                ):
                    table[feature][interface].append(cell)
    head("Seconds, small / large", "Inputs", "Through", *given.languages)
    for feature, by_interface in table.items():
        for interface, cells in by_interface.items():
            row(*feature, interface, *cells)


if __name__ == "__main__":
    main()
