"""Results go to standard output, and all else to standard error."""

import io
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from tqdm import tqdm

# Escape sequences, and the marks that reorder text, would let a statement or an article redraw the screen.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MOST_SKIPPED_SHOWN = 20


class _StandardOutput(io.FileIO):
    """Ends the command at the first write that fails, which nothing can then take for another file's."""

    failure: OSError | None = None

    def write(self, data: Any) -> int:
        if self.failure:  # Or what is still buffered would fail again as the interpreter exits.
            return len(data)
        try:
            return super().write(data)
        except OSError as error:
            self.failure = error
            raise click.exceptions.Exit(1) from error


@contextmanager
def checked_output() -> Iterator[None]:
    """Makes a full disk or a closed pipe behind standard output an error message and a status."""
    real = sys.__stdout__
    if sys.stdout is not real or (real and real.isatty()):
        yield
        return
    # Closed from the start, it fails only a command that has something to write.
    descriptor = real.fileno() if real else os.open(os.devnull, os.O_RDONLY)
    raw = _StandardOutput(descriptor, "w", closefd=False)
    sys.stdout = stream = io.TextIOWrapper(io.BufferedWriter(raw), encoding="utf-8")
    try:
        yield
    finally:
        with suppress(click.exceptions.Exit):
            stream.flush()
        if raw.failure:
            complain(f"Cannot write to standard output: {raw.failure.strerror}.")
            sys.exit(1)


def plain(text: str) -> str:
    """Text from outside, safe to print. It keeps its length, so spans still hold."""
    return _CONTROLS.sub(" ", text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def emit(record: Mapping[str, object]) -> None:
    from bot.sheets.reports.records import json_line

    click.echo(json_line(record))


def echo(message: str) -> None:
    click.echo(plain(message))


def note(message: str) -> None:
    click.echo(plain(message), err=True)


def note_skipped(lines: Sequence[str], heading: str = "Skipped") -> None:
    for line in lines[:_MOST_SKIPPED_SHOWN]:
        note(f"{heading}: {line}")
    if more := lines[_MOST_SKIPPED_SHOWN:]:
        note(f"Skipped {len(more):,} more.")


def complain(message: str) -> None:
    click.echo(f"{click.style('Error:', fg='red', bold=True)} {plain(message)}", err=True)


def progress_bar(description: str, unit: str, total: int | None = None) -> "tqdm[Any]":
    """On standard error, and only if that is a terminal."""
    from tqdm import tqdm

    return tqdm(desc=plain(description), unit=f" {unit}", total=total, disable=None, leave=False)
