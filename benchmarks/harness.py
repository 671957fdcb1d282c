"""What the benchmarks of the whole product share: a scratch home, statements, and a table to print."""

import os
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zlib import crc32

from click.testing import CliRunner

from benchmarks.sets import rows_of
from bot.terminal import main
from engine.errors import StatementError
from engine.statement import read_statement


@contextmanager
def scratch_home(library: Path | None = None, **settings: object) -> Iterator[Path]:
    """For this process and those that it starts, with a copy of the library in the home `library`."""
    with TemporaryDirectory() as home:
        if library:
            shutil.copy(library / "library.sqlite", home)
        chosen = {"home": home, "check__source": "library", "discord__checks_per_minute": 10**6} | settings
        with patch.dict(os.environ, {f"EXAMCHECK_{key.upper()}": str(each) for key, each in chosen.items()}):
            yield Path(home)


def statements(data: Path, *sets: str) -> Iterator[str]:
    """Those that can be checked, each once, and the sets mixed evenly."""
    texts = {row["statement"] for name in sets for row in rows_of(data, name)}
    yield from filter(is_checkable, sorted(texts, key=lambda text: (crc32(text.encode()), text)))


def is_checkable(text: str) -> bool:
    try:
        read_statement(text)
    except StatementError:
        return False
    return True


def examcheck(*words: object) -> None:
    """The terminal's command in this process, where the models stay loaded."""
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    if result.exit_code:
        raise RuntimeError(result.output)


def numbered(texts: Iterable[str]) -> str:
    return "".join(f"{number}. {text}\n" for number, text in enumerate(texts, start=1))


def megabytes(name: str) -> str:
    """This process's memory of one kind, by Linux's name for it."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return f"{int(status[name].removesuffix('kB')) // 1024:,} MB"


def new_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"))


def head(*columns: str) -> None:
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
