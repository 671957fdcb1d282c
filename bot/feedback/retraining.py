"""Choosing the settled rows for a retraining. The engine fits the judges and decides whether they go live."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.feedback.lessons import measure, permitted, shown
from bot.log import Log
from bot.log.labels import Labelled
from engine.errors import ExamcheckError
from engine.judges import retraining
from engine.judges.rows import Provenance, Row
from engine.judges.shipped import shipped_rows
from engine.verdict import LanguageCode

if TYPE_CHECKING:
    from engine import Checker

SERVER_SHARE = 0.10
PERSON_SHARE = 0.05
"""Of the number of shipped rows."""
RECOMPUTING_SECONDS = 20.0
"""Leaves most of a minute for the fit. The next retraining goes on where this one stopped."""


@dataclass(frozen=True)
class Report:
    outcome: retraining.Outcome
    labels: int
    forbidden: int
    """Of text that may not train."""
    unshown: int
    """True or False, on a check that had no evidence."""
    capped: int
    recomputed: int
    missing: int
    """With no row of the features in use, and none could be computed now."""


async def retrain(log: Log, checker: "Checker", language: LanguageCode | None = None) -> list[Report]:
    """Without a language, each that has labels; with no labels at all, English."""
    settled = await log.labels.standing()
    labelled = sorted({each.check.verdict.language for each in settled})
    deadline = time.monotonic() + RECOMPUTING_SECONDS
    codes: list[LanguageCode] = [language] if language else labelled or ["en"]
    return [
        await _retrain(
            log, checker, code, [each for each in settled if each.check.verdict.language == code], deadline
        )
        for code in codes
    ]


def within_shares(settled: Sequence[Labelled], shipped: int) -> list[Labelled]:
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
    log: Log, checker: "Checker", language: LanguageCode, settled: list[Labelled], deadline: float
) -> Report:
    store = checker.judges
    in_use = (await asyncio.to_thread(store.live, language)).provenance
    shipped = await asyncio.to_thread(shipped_rows, store.shipped, language)
    allowed = [each for each in settled if permitted(each.check)]
    teaching = [each for each in allowed if shown(each.check)]
    kept = within_shares(teaching, len(shipped))

    stored = [_current_row(each, in_use) for each in kept]
    rows = [
        row or await _recompute(log, checker, each, deadline) for each, row in zip(kept, stored, strict=True)
    ]
    oldest_first = [row for row in reversed(rows) if row]
    return Report(
        outcome=await asyncio.to_thread(retraining.retrain, store, language, oldest_first),
        labels=len(settled),
        forbidden=len(settled) - len(allowed),
        unshown=len(allowed) - len(teaching),
        capped=len(teaching) - len(kept),
        recomputed=stored.count(None) - rows.count(None),
        missing=rows.count(None),
    )


def _current_row(labelled: Labelled, in_use: Provenance) -> Row | None:
    try:
        row = Row.from_json(labelled.row or "")
    except ValueError:
        return None
    return row if row.provenance == in_use else None


async def _recompute(log: Log, checker: "Checker", labelled: Labelled, deadline: float) -> Row | None:
    if (left := deadline - time.monotonic()) > 0:
        with suppress(ExamcheckError, TimeoutError):
            async with asyncio.timeout(left):
                return await measure(log, checker, labelled.check)
    return None
