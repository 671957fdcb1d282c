"""Which checks a reviewer may see and settle."""

from bot.log import Check, Log, Provenance
from engine.errors import ExamcheckError
from engine.verdict import Verdict


async def reviewable(log: Log, check_id: int) -> Check:
    check = await log.checks.get(check_id)
    if check is None or (check.asker.private and not check.sent):
        raise not_reviewable(check_id)
    if not isinstance(check.result, Verdict) or check.provenance is Provenance.PAIR:
        raise not_reviewable(check_id)
    return check


def not_reviewable(check_id: int) -> ExamcheckError:
    """The same words for every reason, so that they give nothing away about another's check."""
    return ExamcheckError("There is no checked statement {id} that can be reviewed here.", id=check_id)
