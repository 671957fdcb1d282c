"""What travels between the bot and a worker, as JSON."""

from typing import Self

from pydantic import BaseModel

from engine.errors import ExamcheckError, FileError, SetupError, SourceError, StatementError
from engine.features.version import Provenance
from engine.job import Finding, Job

KINDS = {kind.__name__: kind for kind in (StatementError, SourceError, FileError, SetupError, ExamcheckError)}


class JobRequest(BaseModel):
    job: Job
    provenance: Provenance
    """What the bot's judges expect the features to be measured with."""


class Failure(BaseModel):
    """An error with its template apart, so that the bot can still translate it."""

    kind: str
    template: str
    values: "dict[str, int | float | str | Failure]"

    @classmethod
    def of(cls, error: ExamcheckError) -> Self:
        return cls(
            kind=next(name for name, kind in KINDS.items() if isinstance(error, kind)),
            template=error.template,
            values={name: _plain(value) for name, value in error.values.items()},
        )

    def error(self) -> ExamcheckError:
        values = {
            name: each.error() if isinstance(each, Failure) else each for name, each in self.values.items()
        }
        return KINDS[self.kind](self.template, **values)


class JobReply(BaseModel):
    findings: list[Finding] = []
    failure: Failure | None = None


def _plain(value: object) -> int | float | str | Failure:
    if isinstance(value, ExamcheckError):
        return Failure.of(value)
    return value if isinstance(value, int | float) else str(value)


def refusal(theirs: object, ours: Provenance) -> SetupError:
    return SetupError(
        "A worker was refused: it has {theirs}, and the bot has {ours}. They must be the same.",
        theirs=theirs,
        ours=ours,
    )
