"""Every string for a user goes through `say`, keyed by its English template."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

from engine.errors import ExamcheckError

LOCALES = ("ja", "zh-CN", "zh-TW")
"""Discord's names for the locales that have a catalogue."""

_locale = ContextVar("locale", default="en")


@cache
def catalogue(locale: str) -> dict[str, str]:
    if locale not in LOCALES:
        return {}
    return tomllib.loads((files(__name__) / f"{locale}.toml").read_text(encoding="utf-8"))


@contextmanager
def speaking(locale: str) -> Iterator[None]:
    """Sets the locale of the current task alone, so that each user is answered in their own."""
    token = _locale.set(locale)
    try:
        yield
    finally:
        _locale.reset(token)


def say(template: str, /, **values: object) -> str:
    translated = catalogue(_locale.get()).get(template, template)
    return translated.format(**values) if values else translated


def explain(error: ExamcheckError) -> str:
    """An error's message, with any error among its values translated too."""
    values = {
        name: explain(value) if isinstance(value, ExamcheckError) else value
        for name, value in error.values.items()
    }
    return say(error.template, **values)
