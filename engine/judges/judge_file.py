"""The judge file: one language's three judges, as JSON."""

from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Self, get_args

from pydantic import BaseModel, ValidationError

from engine.errors import SetupError
from engine.features.version import Provenance
from engine.judges.judge import Judge, Numbers
from engine.judges.lwf import LwfJudge
from engine.judges.nak import NakJudge
from engine.judges.svm import SvmJudge
from engine.saving import save, writing
from engine.verdict import JudgeName, LanguageCode

FORMAT = 1
NAMES: tuple[JudgeName, ...] = get_args(JudgeName)


class OutdatedJudgesError(SetupError):
    """The file is sound, but its numbers mean nothing with the features that are in use."""


class _Format(BaseModel):
    format: int


class _Fitted(BaseModel):
    provenance: Provenance


class Judges(Numbers):
    format: int = FORMAT
    language: LanguageCode
    provenance: Provenance
    svm: SvmJudge
    nak: NakJudge
    lwf: LwfJudge

    def __getitem__(self, name: JudgeName) -> Judge:
        return {"svm": self.svm, "nak": self.nak, "lwf": self.lwf}[name]

    @cached_property
    def version(self) -> str:
        """Names these very numbers in the log."""
        return sha256(self.model_dump_json().encode()).hexdigest()[:12]

    @classmethod
    def load(cls, path: Path, in_use: Provenance | None = None) -> Self:
        try:
            text = path.read_text(encoding="utf-8-sig")
            _check(text, path, in_use)
            judges = cls.model_validate_json(text)
            for name in NAMES:
                # Tables of the wrong shape should fail here, and not in somebody's check.
                judges[name].decide(dict.fromkeys(judges[name].features, 0.0))
        except OSError as error:
            raise SetupError(
                "Cannot read the judge file {path}: {cause}", path=path, cause=error.strerror
            ) from error
        except (ValueError, IndexError) as error:
            raise SetupError(
                "The judge file {path} is damaged: {cause}", path=path, cause=_fault(error)
            ) from error
        return judges

    def save(self, path: Path) -> None:
        """Whatever stops it, `path` holds the old file or the whole new one."""
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            save(path, f"{self.model_dump_json()}\n".encode())


def _check(text: str, path: Path, in_use: Provenance | None) -> None:
    """Reads one field at a time, so that another release's file is not taken for a damaged one."""
    written = _Format.model_validate_json(text).format
    if written > FORMAT:
        raise SetupError("The judge file {path} was written by a newer examcheck. Upgrade.", path=path)
    if written < FORMAT:
        raise OutdatedJudgesError(
            "The judge file {path} was written by an older examcheck. Run `examcheck train` again.", path=path
        )
    fitted = _Fitted.model_validate_json(text).provenance
    if in_use and fitted != in_use:
        raise OutdatedJudgesError(
            "The judges in {path} were fitted with {fitted}, but {in_use} are in use. "
            "Go back to those, or fit new judges with `examcheck train`.",
            path=path,
            fitted=fitted,
            in_use=in_use,
        )


def _fault(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))} {first['msg']}".strip()
