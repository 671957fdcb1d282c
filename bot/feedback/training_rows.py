"""Which settled labels may teach, and the training rows that they become."""

from typing import TYPE_CHECKING

from bot.log import Check, Log
from engine.article import Origin
from engine.judges.rows import TrainingRow
from engine.verdict import SourceName, Verdict

if TYPE_CHECKING:
    from engine import Checker


def may_train(check: Check) -> bool:
    """Text from a message or an attachment never trains, and a server's notes came as attachments."""
    from_notes = any(evidence.origin is Origin.NOTES for evidence in check.verdict.evidence)
    return check.kind.trains and not (from_notes and check.asker.server)


def has_evidence(check: Check) -> bool:
    """Without evidence, the label is the reviewer's own knowledge. The engine weighs the rest."""
    return bool(check.verdict.evidence)


def source_of(verdict: Verdict) -> SourceName | None:
    """The source that holds all of a verdict's evidence, where that needs no network."""
    origins = {evidence.origin for evidence in verdict.evidence}
    if origins == {Origin.SAMPLE}:
        return "sample"
    return "library" if origins and origins <= {Origin.LIBRARY, Origin.NOTES} else None


async def lacking_row(log: Log, check_id: int) -> Check | None:
    """The check, if its label should have a training row and has none yet."""
    lacking = (each.check for each in await log.labels.standing(check_id) if each.row is None)
    teaching = (
        check for check in lacking if may_train(check) and has_evidence(check) and not check.verdict.outage
    )
    return next(teaching, None)


async def measure(log: Log, checker: "Checker", check: Check) -> TrainingRow | None:
    """None if the checker reads other articles than those on which the label was given."""
    verdict = check.verdict
    if verdict.evidence and (source_of(verdict) == "sample") != (checker.source == "sample"):
        return None
    row = await checker.measure(verdict.statement, check.label, language=verdict.language)
    await log.labels.keep_row(check.id, check.label, row.to_json())
    return row
