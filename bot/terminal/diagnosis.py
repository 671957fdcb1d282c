"""What `examcheck doctor` looks at. Nothing here downloads, or contacts any but the workers' server."""

import asyncio
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from bot.log import Log
from bot.settings import BotSettings, require_contact
from bot.terminal.options import load_settings
from engine import languages
from engine.errors import ExamcheckError, SetupError
from engine.features.version import provenance
from engine.judges.store import JudgeStore
from engine.models.cache import cache_folder, damaged_folders
from engine.models.catalogue import CATALOGUE
from engine.sources.library import library_in
from engine.verdict import LanguageCode
from engine.workers import require_extra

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
