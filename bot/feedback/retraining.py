"""The rows of a retraining, and its report. The engine fits the judges, and decides if they go live."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.feedback.training_rows import has_evidence, may_train, measure
from bot.log import Log
from bot.log.labels import SettledLabel
from bot.translation import say
from engine.errors import ExamcheckError, SourceError
from engine.features.version import Provenance
from engine.judges import retraining
from engine.judges.judge_file import Judges
from engine.judges.retraining import Challenge, Trial
from engine.judges.rows import TrainingRow
from engine.judges.shipped import shipped_rows
from engine.verdict import LanguageCode

if TYPE_CHECKING:
    from engine import Checker

SERVER_SHARE = 0.10
PERSON_SHARE = 0.05
"""Of the number of shipped rows."""
MOST_FAILURES = 5
"""After so many outages in a row, the rest are not waited for. The next retraining measures them."""


@dataclass(frozen=True)
class RetrainingReport:
    outcome: retraining.Retraining
    labels: int
    forbidden: int
    """Of text that may not train."""
    unshown: int
    """Of a check that had no evidence."""
    outage: int
    """Of a check that was made while Wikipedia was down."""
    capped: int
    recomputed: int
    missing: int
    """With no row of the features in use, and none could be computed now."""


async def retrain(
    log: Log, checker: "Checker", language: LanguageCode | None = None
) -> list[RetrainingReport]:
    """Without a language, each that has labels; with no labels at all, English."""
    settled = await log.labels.standing()
    labelled = sorted({each.check.verdict.language for each in settled})
    codes: list[LanguageCode] = [language] if language else labelled or ["en"]
    return [await _retrain(log, checker, code, settled) for code in codes]


def within_shares(settled: Sequence[SettledLabel], shipped: int) -> list[SettledLabel]:
    """A label counts against its server, its asker and its reviewer. The terminal's are uncapped."""
    taken: Counter[object] = Counter()
    kept = []
    for each in settled:
        asker = each.check.asker
        shares = {asker.server: SERVER_SHARE, asker.person: PERSON_SHARE, each.reviewer: PERSON_SHARE}
        shares.pop(None, None)
        if all(taken[owner] < share * shipped for owner, share in shares.items()):
            taken.update(shares.keys())
            kept.append(each)
    return kept


async def _retrain(
    log: Log, checker: "Checker", language: LanguageCode, settled: list[SettledLabel]
) -> RetrainingReport:
    store, settled = checker.judges, [each for each in settled if each.check.verdict.language == language]
    in_use = (await asyncio.to_thread(store.live, language)).provenance
    shipped = await asyncio.to_thread(shipped_rows, store.shipped, language)
    allowed = [each for each in settled if may_train(each.check)]
    complete = [each for each in allowed if not each.check.verdict.outage]
    teaching = [each for each in complete if has_evidence(each.check)]
    kept = within_shares(teaching, len(shipped))

    stored = [_current_row(each, in_use) for each in kept]
    rows = await _measured_again(log, checker, kept, stored)
    oldest_first = [row for row in reversed(rows) if row]
    return RetrainingReport(
        outcome=await asyncio.to_thread(retraining.retrain, store, language, oldest_first),
        labels=len(settled),
        forbidden=len(settled) - len(allowed),
        unshown=len(complete) - len(teaching),
        outage=len(allowed) - len(complete),
        capped=len(teaching) - len(kept),
        recomputed=stored.count(None) - rows.count(None),
        missing=rows.count(None),
    )


def _current_row(labelled: SettledLabel, in_use: Provenance) -> TrainingRow | None:
    try:
        row = TrainingRow.from_json(labelled.row or "")
    except ValueError:
        return None
    return row if row.provenance == in_use else None


async def _measured_again(
    log: Log, checker: "Checker", settled: list[SettledLabel], stored: list[TrainingRow | None]
) -> list[TrainingRow | None]:
    """Fills the gaps in `stored`, however long that takes. Each row is kept as soon as it is measured."""
    rows, failures = list(stored), 0
    for at, each in enumerate(settled):
        if rows[at] is None and failures < MOST_FAILURES:
            try:
                rows[at] = await measure(log, checker, each.check)
                failures = 0
            except ExamcheckError as error:
                failures += isinstance(error, SourceError)
    return rows


def report_lines(report: RetrainingReport) -> list[str]:
    outcome = report.outcome
    names = {"language": outcome.language, "version": outcome.version}
    if outcome.installed:
        headline = say(
            "New judges are live for {language}: version {version}. A rollback undoes this.", **names
        )
    else:
        headline = say("The judges for {language} stay as they were: version {version}.", **names)
    return [
        headline,
        say("Old → new, on rows kept out of the fit:"),
        *(line for name, challenge in outcome.judges.items() for line in _judge_lines(name, challenge)),
        say("Settled labels: {count}", count=report.labels),
        *(f"- {reason}: {count}" for reason, count in _counts(report).items() if count),
    ]


def rolled_back(judges: Judges) -> str:
    return say(
        "Rolled back. Version {version} is live for {language}.",
        version=judges.version,
        language=judges.language,
    )


def _judge_lines(name: str, challenge: Challenge) -> list[str]:
    if challenge.replaced:
        decision = say("replaced")
    elif challenge.shipped.no_worse and challenge.overall.no_worse:
        decision = say("unchanged")
    else:
        decision = say("kept, as the new one is worse")
    lines = [f"- {name} ({decision}): {_figures(challenge.overall)}"]
    # Otherwise the figures above would not show why it was refused.
    if challenge.overall.no_worse and not challenge.shipped.no_worse:
        lines.append(f"  - {say('on the shipped rows alone')}: {_figures(challenge.shipped)}")
    return lines


def _figures(trial: Trial) -> str:
    return say(
        "accuracy {old_accuracy:.1%} → {new_accuracy:.1%}, wrong answers {old_wrong:.1%} → {new_wrong:.1%}, "
        "on {rows} rows",
        old_accuracy=trial.live.accuracy,
        new_accuracy=trial.new.accuracy,
        old_wrong=trial.live.wrong,
        new_wrong=trial.new.wrong,
        rows=trial.live.count,
    )


def _counts(report: RetrainingReport) -> dict[str, int]:
    outcome = report.outcome
    return {
        say("fitted on"): outcome.fitted,
        say("kept out of the fit, to compare the judges"): outcome.kept_out,
        say("left out, as text from a message or a file never trains"): report.forbidden,
        say("left out, as the evidence could not have shown the label"): report.unshown + outcome.unteachable,
        say("left out, as Wikipedia was down during the check"): report.outage,
        say("left out, as over a server's or a person's share"): report.capped,
        say("left out, as the statement was settled again"): outcome.repeated,
        say("left out, as the features are outdated or missing"): report.missing + outcome.outdated,
        say("rows computed again"): report.recomputed,
    }
