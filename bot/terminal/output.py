"""Results go to standard output, and all else to standard error."""

import json
import re
from collections.abc import Mapping

import click

# Escape sequences, and the marks that reorder text, would let a statement or an article redraw the screen.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# JSON leaves these as they are, but a terminal obeys some and `splitlines` breaks at others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Text from outside, safe to print. It keeps its length, so spans still hold."""
    return _CONTROLS.sub(" ", text)


def emit(record: Mapping[str, object]) -> None:
    line = json.dumps(record, ensure_ascii=False)
    click.echo(_UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def say(message: str) -> None:
    click.echo(plain(message))


def note(message: str) -> None:
    click.echo(plain(message), err=True)


def complain(message: str) -> None:
    click.echo(f"{click.style('Error:', fg='red', bold=True)} {plain(message)}", err=True)
