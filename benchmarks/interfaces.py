"""Each feature as Discord, the terminal and Python offer it: by name, a function to await."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.classroom import answered, classroom, failed
from benchmarks.harness import examcheck
from bot.log import Asker, InputKind, Log
from bot.sheets.outcome import Outcome
from bot.sheets.reading import read_sheet
from bot.sheets.reports import report
from bot.sheets.running import Request, run_sheet
from engine import Checker, Label, Verdict, languages
from engine.sources.importing import import_path
from engine.sources.library import library_in
from tests.bot.chat.world import School, World, text

Functions = dict[str, Callable[..., Awaitable[object]]]

ON_THE_LOG = ("history", "quiz", "export", "stats", "review")
FORMATS = ("xlsx", "html", "csv", "apkg", "jsonl")


@asynccontextmanager
async def discord(home: Path, code: str, example: Verdict, sizes: Sequence[int]) -> AsyncIterator[Functions]:
    async with classroom() as world:
        schools = {size: await school_with(world, size, example) for size in sizes}

        async def use(command: str, school: School = world.school, **options: object) -> None:
            asked = await answered(school.manager.slash(school.channel, command, **options))
            if failed(asked.response):
                raise RuntimeError(text(asked.response))

        def attached(file: Path) -> dict[str, object]:
            return {"file": (file.name, file.read_bytes()), "language": code}

        yield {
            "type": lambda typed: use("check", statement=typed, language=code),
            "ask": lambda question: use("ask", question=question, language=code),
            "choose": lambda question, options: use(
                "choose", question=question, **dict(zip("abcde", options, strict=False)), language=code
            ),
            "sheet": lambda file: use("sheet", **attached(file)),
            "import": lambda file: use("notes add", **attached(file)),
            **{name: lambda size, name=name: use(name, schools[size]) for name in ON_THE_LOG},
        }


@asynccontextmanager
async def terminal(home: Path, code: str, example: Verdict, sizes: Sequence[int]) -> AsyncIterator[Functions]:
    def run(command: str, *words: object, options: Sequence[object] = ()) -> Awaitable[None]:
        return asyncio.to_thread(examcheck, command, "--lang", code, *options, "--", *words)

    yield {
        "type": partial(run, "check"),
        "entail": partial(run, "entail"),
        "ask": partial(run, "ask"),
        "choose": lambda question, options: run("choose", question, *options),
        "sheet": partial(run, "batch", options=("--out", home / "report.xlsx")),
        "import": partial(run, "import"),
    }


@asynccontextmanager
async def python(home: Path, code: str, example: Verdict, sizes: Sequence[int]) -> AsyncIterator[Functions]:
    (item,) = read_sheet(f"1. {example.statement}".encode(), "sheet.txt").items
    outcomes = {size: [Outcome(item, each, 1) for each in copies(example, size)] for size in sizes}

    def write(extension: str, size: int) -> Awaitable[bytes]:
        return asyncio.to_thread(report, outcomes[size], f"report.{extension}", "Report")

    async def sheet(file: Path) -> None:
        paper = read_sheet(await asyncio.to_thread(file.read_bytes), file.name)
        checked = await run_sheet(paper, checker, log, Request())
        report(checked, "report.xlsx", "Report")

    async with Checker(language=code) as checker, Log(home) as log:
        yield {
            "check": checker.check,
            "type": checker.answer,
            "entail": checker.entail,
            "ask": checker.ask,
            "choose": checker.choose,
            "sheet": sheet,
            "import": lambda file: asyncio.to_thread(
                import_path, library_in(home), file, languages.load(code)
            ),
            **{extension: partial(write, extension) for extension in FORMATS},
        }


INTERFACES = {"Discord": discord, "terminal": terminal, "Python": python}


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
