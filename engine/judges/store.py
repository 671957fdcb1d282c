"""Which judges are live.

Retrained judges are numbered files in `judges/<language>/` of the home folder. The highest that suits the
features in use is live, and under them all lie the shipped ones. With no pointer to keep in step, a swap or
a rollback is one rename.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from filelock import FileLock, Timeout

from engine.errors import SetupError
from engine.features.version import Provenance
from engine.judges.judge_file import Judges, OutdatedJudgesError
from engine.judges.shipped import JUDGES
from engine.models.cache import data_folder
from engine.saving import move, writing
from engine.verdict import LanguageCode


class JudgeStore:
    def __init__(
        self,
        home: Path,
        in_use: Callable[[LanguageCode], Provenance] | None = None,
        shipped: Path | None = None,
    ) -> None:
        """Without `in_use`, features are taken to be measured as they were for the shipped judges."""
        self.shipped = shipped or data_folder()
        self._folder = home / "judges"
        self._in_use = in_use or (lambda language: _read(self.shipped / language / JUDGES, None).provenance)
        self._lock = FileLock(self._folder / "lock", timeout=0)

    def live(self, language: LanguageCode) -> Judges:
        """Cheap enough to ask for each check, which is how another process's swap takes effect."""
        in_use = self._in_use(language)
        for path in self._retrained(language):
            try:
                return _read(path, in_use)
            except OutdatedJudgesError:
                continue
            except SetupError as error:
                # If it is gone, it was rolled back a moment ago.
                if path.exists():
                    raise SetupError(
                        "{cause} (`examcheck rollback` goes back to the judges before it.)", cause=error
                    ) from error
        return _read(self.shipped / language / JUDGES, in_use)

    def install(self, judges: Judges) -> None:
        in_use = self._in_use(judges.language)
        if judges.provenance != in_use:
            raise SetupError(
                "These judges were fitted with {fitted}, but {in_use} are in use.",
                fitted=judges.provenance,
                in_use=in_use,
            )
        with self.locked():
            folder = self._folder / judges.language
            for abandoned in folder.glob(".*.draft"):
                abandoned.unlink()
            # Undone files count, so that no number ever names two sets of judges.
            last = max((int(path.stem) for path in folder.glob("*") if path.stem.isdecimal()), default=0)
            judges.save(folder / f"{last + 1}.json")

    def rollback(self, language: LanguageCode) -> Judges:
        """Undoes the latest install, even a damaged one, and gives the judges that are live now."""
        with self.locked():
            in_use = self._in_use(language)
            faults = {path: _fault(path, in_use) for path in self._retrained(language)}
            current = [path for path, fault in faults.items() if not isinstance(fault, OutdatedJudgesError)]
            if not current:
                raise SetupError(
                    "There is nothing to undo: no retrained judges are live for {language}.",
                    language=language,
                )
            # Found before anything is moved, so that a rollback never leaves a language without judges.
            sound = next((path for path in current[1:] if not faults[path]), None)
            judges = _read(sound or self.shipped / language / JUDGES, in_use)
            for path in takewhile(lambda path: path != sound, current):
                move(path, path.with_suffix(".undone"))
            return judges

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other threads and processes from changing the judges. A killed process lets go."""
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                with self._lock:
                    yield
            except Timeout as error:
                raise SetupError("The judges are being retrained already. Try again in a minute.") from error

    def _retrained(self, language: LanguageCode) -> list[Path]:
        """The latest first."""
        numbered = (path for path in (self._folder / language).glob("*.json") if path.stem.isdecimal())
        return sorted(numbered, key=lambda path: int(path.stem), reverse=True)


def _fault(path: Path, in_use: Provenance) -> SetupError | None:
    try:
        _read(path, in_use)
    except SetupError as error:
        return error
    return None


def _read(path: Path, in_use: Provenance | None) -> Judges:
    try:
        status = path.stat()
    except OSError:
        return Judges.load(path, in_use)  # Which says why it cannot be read.
    judges = _load(path, in_use, (status.st_ino, status.st_mtime_ns, status.st_size))
    if isinstance(judges, OutdatedJudgesError):
        raise OutdatedJudgesError(judges.template, **judges.values)
    return judges


@lru_cache(maxsize=256)
def _load(path: Path, in_use: Provenance | None, stamp: tuple[int, ...]) -> Judges | OutdatedJudgesError:
    """Remembers a refusal too, or every check after an upgrade would read all the old files again."""
    try:
        return Judges.load(path, in_use)
    except OutdatedJudgesError as error:
        return OutdatedJudgesError(error.template, **error.values)
