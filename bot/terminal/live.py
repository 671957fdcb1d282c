"""What `examcheck doctor --live` tries on the real wiki."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.terminal.diagnosis import Diagnostic, State
from bot.terminal.output import count
from engine import Checker, Settings, languages
from engine.errors import ExamcheckError, SourceError
from engine.sources.wikipedia import Wikipedia

_STEPS = ("Live search", "Live page", "Live check")


def live_diagnostics(settings: Settings, statement: str) -> Iterator[Diagnostic]:
    """Each step needs the one before it, so none is tried after a failure."""
    passed: list[str] = []
    failure = None
    try:
        asyncio.run(_try(settings, statement, passed))
    except ExamcheckError as error:
        failure = str(error)
    for number, name in enumerate(_STEPS):
        if number < len(passed):
            yield Diagnostic(name, State.OK, passed[number])
        elif failure and number == len(passed):
            yield Diagnostic(name, State.BROKEN, failure)
        else:
            yield Diagnostic(name, State.MISSING, "Not tried.")


async def _try(settings: Settings, statement: str, passed: list[str]) -> None:
    language = languages.detect(statement)
    # In the real home, the cache could answer for a wiki that is down. Its rate limits hold all the same.
    with TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        wiki = Wikipedia(settings.wikipedia, settings.home, cache=Path(cache))
        try:
            if not (leads := await wiki.search(statement, language)):
                raise SourceError(
                    "The wiki answers, but finds nothing for {statement}. "
                    "Give a statement that it covers: examcheck doctor --live STATEMENT",
                    statement=f'"{statement}"',
                )
            passed.append(f'Found {count(len(leads), "article")} for "{statement}"')
            page = await wiki.whole(leads[0], language)
            if not (page.whole and page.text.strip()):
                raise SourceError("The wiki finds {title}, but does not serve its page.", title=page.title)
            passed.append(f"Read {count(len(page.text), 'character')} of {page.title}.")
        finally:
            await wiki.close()
    async with Checker("wikipedia", settings=settings) as checker:
        verdict = await checker.check(statement)
    if verdict.outage:
        raise SourceError("The wiki failed to answer some of the check's requests.")
    passed.append(f"{verdict.label}, with {count(len(verdict.evidence), 'quotation')}.")
