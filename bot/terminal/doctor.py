"""The command that says what is set up and what is not."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.log import Log
from bot.settings import BotSettings, require_contact
from bot.terminal.options import config_option, json_option, judge_option, load_settings, source_option
from bot.terminal.output import count, echo, emit
from engine import Checker, Settings, languages
from engine.errors import ExamcheckError, SetupError, SourceError
from engine.features.version import provenance
from engine.judges.store import JudgeStore
from engine.models.cache import cache_folder, damaged_folders
from engine.models.catalogue import CATALOGUE
from engine.sources.library import library_in
from engine.verdict import LanguageCode
from engine.workers import require_extra

_STATEMENT = "The Moon orbits the Earth."


_LANGUAGES: dict[LanguageCode, str] = {"en": "English", "ja": "Japanese", "zh": "Chinese"}
_PIPELINES = {"en": "en_core_web", "zh": "zh_core_web"}
"""The Japanese one comes with its extra."""


class State(StrEnum):
    OK = "ok"
    MISSING = "missing"
    """Optional, or set up on first use."""
    BROKEN = "broken"


@dataclass(frozen=True)
class Diagnostic:
    name: str
    state: State
    detail: str


Status = tuple[State, str]


@click.command()
@click.argument("statement", required=False)
@click.option("--live", is_flag=True, help="Also make a real search, page read and check on Wikipedia.")
@source_option
@judge_option
@json_option
@config_option
def doctor(statement: str | None, live: bool, as_json: bool) -> None:
    """Say what is set up and what is not.

    Without --live it downloads nothing, and contacts only the workers' server, if one is set.
    With it, give a STATEMENT to try another language, or a wiki that has nothing on the Moon.
    The status is 1 only if something is broken.
    """
    if statement and not live:
        raise click.UsageError("A statement is tried only with --live.")

    found = [_shown(each, as_json) for each in diagnostics()]
    if live and found[0].state is State.OK:
        tried = asyncio.run(live_diagnostics(load_settings(), statement or _STATEMENT))
        found += [_shown(each, as_json) for each in tried]
    click.get_current_context().exit(int(any(each.state is State.BROKEN for each in found)))


def _shown(diagnostic: Diagnostic, as_json: bool) -> Diagnostic:
    if as_json:
        emit(asdict(diagnostic))
    else:
        echo(f"{diagnostic.state:<8} {diagnostic.name:<18} {diagnostic.detail}")
    return diagnostic


def diagnostics() -> Iterator[Diagnostic]:
    try:
        settings = load_settings()
    except SetupError as error:
        yield Diagnostic("Settings", State.BROKEN, str(error))
        return
    yield Diagnostic("Settings", State.OK, f"source {settings.check.source}, judge {settings.check.judge}")
    yield _diagnostic("Home", partial(_folder, settings.home, "EXAMCHECK_HOME"))
    yield _diagnostic("Model cache", _cache)
    yield _diagnostic("Log", lambda: asyncio.run(_log(settings.home)))
    yield _diagnostic("Library", partial(_library, settings.home))
    yield _diagnostic("Wikipedia contact", partial(_contact, settings), State.MISSING)
    yield _diagnostic(
        "Discord token", _token, State.BROKEN if os.environ.get("DISCORD_TOKEN") else State.MISSING
    )
    yield _diagnostic("Kiwix archives", _zim)
    if settings.workers.url:
        yield _diagnostic("Workers", lambda: asyncio.run(_workers(settings)))
    for code, name in _LANGUAGES.items():
        yield _diagnostic(f"{name} models", partial(_models, code), State.MISSING)
        if _is_installed(code):
            yield _diagnostic(f"{name} judges", partial(_judges, settings, code))


def _diagnostic(name: str, look: Callable[[], Status], on_error: State = State.BROKEN) -> Diagnostic:
    """Our errors already say what to do about them."""
    try:
        return Diagnostic(name, *look())
    except ExamcheckError as error:
        return Diagnostic(name, on_error, str(error))


def _folder(folder: Path, variable: str) -> Status:
    nearest = next(each for each in (folder.absolute(), *folder.absolute().parents) if os.path.lexists(each))
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return State.OK, str(folder)
    return State.BROKEN, f"Cannot write to {folder}. Change its permissions, or set {variable}."


def _cache() -> Status:
    if damaged := ", ".join(map(str, damaged_folders())):
        return State.BROKEN, f"Damaged: {damaged}. Delete each, and it will be fetched again."
    return _folder(cache_folder(), "EXAMCHECK_CACHE")


async def _log(home: Path) -> Status:
    log = Log(home)
    if not log.path.exists():
        return State.OK, "Nothing has been checked yet."
    async with log:
        return State.OK, str(log.path)


def _library(home: Path) -> Status:
    collections = library_in(home).collections()
    if not collections:
        return State.MISSING, "It is empty. Add articles or notes with `examcheck import`."
    return State.OK, f"collections: {len(collections)}, articles: {sum(c.articles for c in collections):,}"


def _contact(settings: BotSettings) -> Status:
    require_contact(settings, "wikipedia")
    return State.OK, f"{settings.wikipedia.contact}, for {settings.wikipedia.api_url} (not tried)"


def _token() -> Status:
    from bot.chat.serve import read_token

    read_token()
    return State.OK, "DISCORD_TOKEN is set (not tried)."


def _zim() -> Status:
    if find_spec("libzim"):
        return State.OK, "ZIM files can be imported."
    return State.MISSING, 'To import ZIM files, run pip install ".[zim]" in the checkout.'


async def _workers(settings: BotSettings) -> Status:
    require_extra()
    from engine.workers.dispatch import Dispatcher

    dispatcher = Dispatcher(settings)
    try:
        return State.OK, f"The queue's server answers. Workers running: {await dispatcher.workers()}."
    finally:
        await dispatcher.close()


def _models(code: LanguageCode) -> Status:
    language = languages.load(code)
    wanted = [CATALOGUE[name] for name in (language.reader, language.reranker, language.extractor) if name]
    missing = [each.repository for each in wanted if not each.is_ready]
    if (pipeline := _PIPELINES.get(code)) and not any(cache_folder().glob(f"{pipeline}*[0-9]")):
        missing.append(f"spaCy's {pipeline}")
    if missing:
        return State.MISSING, f"A check downloads these when it first needs them: {', '.join(missing)}."
    return State.OK, "All are on disk."


def _is_installed(code: LanguageCode) -> bool:
    try:
        return bool(languages.load(code))
    except SetupError:
        return False


def _judges(settings: BotSettings, code: LanguageCode) -> Status:
    store = JudgeStore(settings.home, partial(provenance, vectors_folder=settings.models.vectors))
    return State.OK, f"version {store.live(code).version}"


async def live_diagnostics(settings: Settings, statement: str) -> list[Diagnostic]:
    """Each step needs the one before it, so none is tried after a failure."""
    steps, found = _live_steps(settings, statement), []
    for name in ("Live search", "Live page", "Live check"):
        try:
            found.append(Diagnostic(name, State.OK, await anext(steps)))
        except ExamcheckError as error:
            found.append(Diagnostic(name, State.BROKEN, str(error)))
        except StopAsyncIteration:
            found.append(Diagnostic(name, State.MISSING, "Not tried."))
    return found


async def _live_steps(settings: Settings, statement: str) -> AsyncIterator[str]:
    from engine.sources.wikipedia import Wikipedia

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
            yield f'Found {count(len(leads), "article")} for "{statement}"'
            page = await wiki.whole(leads[0], language)
            if not (page.whole and page.text.strip()):
                raise SourceError("The wiki finds {title}, but does not serve its page.", title=page.title)
            yield f"Read {count(len(page.text), 'character')} of {page.title}."
        finally:
            await wiki.close()
    async with Checker("wikipedia", settings=settings) as checker:
        verdict = await checker.check(statement)
    if verdict.outage:
        raise SourceError("The wiki failed to answer some of the check's requests.")
    yield f"{verdict.label}, with {count(len(verdict.evidence), 'quotation')}."
