"""Each feature as Discord, the terminal and Python offer it: by name, a function of one input."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.classroom import answered, classroom, failed
from benchmarks.harness import examcheck
from bot.log import Asker, InputKind
from bot.sheets.outcome import Outcome
from bot.sheets.reading import read_sheet
from bot.sheets.reports import report
from engine import Checker, Label, Verdict, languages
from engine.sources.importing import import_path
from engine.sources.library import library_in
from tests.bot.chat.world import School, World, text

Features = dict[str, Callable[..., Awaitable[object]]]

LOGGED = (10, 5000)
REPORTED = (10, 1000)
ON_THE_LOG = ("history", "quiz", "export", "stats", "review")
FORMATS = ("xlsx", "html", "csv", "apkg", "jsonl")


@asynccontextmanager
async def discord(home: Path, code: str, example: Verdict) -> AsyncIterator[Features]:
    async with classroom() as world:
        schools = {size: await school_with(world, size, example) for size in LOGGED}

        async def use(command: str, school: School = world.school, **options: object) -> None:
            asked = await answered(school.manager.slash(school.channel, command, **options))
            if failed(asked.response):
                raise RuntimeError(text(asked.response))

        def attached(file: Path) -> dict[str, object]:
            return {"file": (file.name, file.read_bytes()), "language": code}

        yield {
            "check": lambda statement: use("check", statement=statement, language=code),
            "choose": lambda asked: use(
                "choose", **dict(zip(("question", *"abcde"), asked, strict=False)), language=code
            ),
            "sheet": lambda file: use("sheet", **attached(file), judge="nak"),
            "import": lambda file: use("notes add", **attached(file)),
            **{name: lambda size, name=name: use(name, schools[size]) for name in ON_THE_LOG},
        }


@asynccontextmanager
async def terminal(home: Path, code: str, example: Verdict) -> AsyncIterator[Features]:
    def run(*words: object) -> Awaitable[None]:
        return asyncio.to_thread(examcheck, *words, "--lang", code)

    yield {
        "check": partial(run, "check"),
        "entail": lambda pair: run("entail", *pair),
        "choose": lambda asked: run("choose", *asked),
        "sheet": lambda file: run("batch", file, "--judge", "nak", "--out", home / "report.xlsx"),
        "import": partial(run, "import"),
    }


@asynccontextmanager
async def python(home: Path, code: str, example: Verdict) -> AsyncIterator[Features]:
    (item,) = read_sheet(f"1. {example.statement}".encode(), "sheet.txt").items
    outcomes = {size: [Outcome(item, each, 1) for each in copies(example, size)] for size in REPORTED}

    def write(extension: str, size: int) -> Awaitable[bytes]:
        return asyncio.to_thread(report, outcomes[size], f"report.{extension}", "Report")

    async with Checker(language=code) as checker:
        yield {
            "check": checker.check,
            "entail": lambda pair: checker.entail(*pair),
            "choose": lambda asked: checker.choose(asked[0], asked[1:]),
            "import": lambda file: asyncio.to_thread(
                import_path, library_in(home), file, languages.load(code)
            ),
            **{f"{extension} report": partial(write, extension) for extension in FORMATS},
        }


def copies(example: Verdict, count: int) -> list[Verdict]:
    """Confident, so that a quiz asks them and a deck holds them."""
    sure = replace(example, label=Label.SUPPORTED, confidence=0.95, correction=None)
    return [replace(sure, statement=f"{sure.statement} {number}") for number in range(count)]


async def school_with(world: World, checks: int, example: Verdict) -> School:
    """A server whose manager has made so many checks."""
    school, log = School(world.env, f"School of {checks}"), world.bot.log
    asker = Asker(log.person(school.manager.id), school.guild.id)
    for verdict in copies(example, checks):
        await log.record(verdict, InputKind.COMMAND, asker)
    return school
