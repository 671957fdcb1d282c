"""A sheet's progress and its summary, drawn for Discord."""

from collections.abc import Sequence

import discord

from bot.chat.embeds import NEUTRAL, Field, embed_of, quotation
from bot.chat.markdown import WRONG, marked, plain
from bot.presentation import asked, result_name, right_words, wrong_words
from bot.sheets.outcome import (
    KeyStatus,
    Outcome,
    counts,
    credits,
    group_name,
    key_name,
    problems,
    tally,
    warnings,
)
from bot.sheets.sheet import Sheet
from bot.translation import explain, say
from engine.verdict import Answer, Verdict

MOST_SHOWN = 3
BAR = 20


def progress_embed(name: str, done: int, total: int) -> discord.Embed:
    filled = BAR * done // total
    count = say("{done} of {total} checked", done=done, total=total)
    footer = say(
        "After 15 minutes this message stops changing, and the report goes to /history. "
        "If the bot restarts, send the same file again: it goes on from where it stopped."
    )
    return embed_of(plain(name, 100), f"{'█' * filled}{'░' * (BAR - filled)} {count}", NEUTRAL, [], footer)


def summary_embed(sheet_id: int, name: str, outcomes: Sequence[Outcome], sheet: Sheet) -> discord.Embed:
    lines = [counts(sheet), " · ".join(f"{kind}: **{count}**" for kind, count in tally(outcomes).items())]
    lines += warnings(outcomes)
    if resumed := sum(each.resumed for each in outcomes):
        lines.append(say("Taken from the earlier, unfinished run: {count}.", count=resumed))
    title = say("Sheet {id}: {name}", id=sheet_id, name=plain(name, 100))
    disagreeing = [each for each in outcomes if each.disagrees]
    unconfirmed = [each for each in outcomes if each.status is KeyStatus.UNCONFIRMED]
    left_out = " · ".join(line.text for line in sheet.skipped if not line.problem)
    fields = [
        *map(_disagreement, disagreeing[:MOST_SHOWN]),
        (say("Also disagree with the key"), _numbers(disagreeing[MOST_SHOWN:], 200)),
        (group_name(KeyStatus.UNCONFIRMED), _numbers(unconfirmed, 200)),
        (say("Not checked"), _failures(outcomes)),
        (say("May have been misread"), "\n".join(plain(each, 160) for each in problems(sheet)[:MOST_SHOWN])),
        (say("Left out, as titles, instructions or explanations"), plain(left_out, 200)),
    ]
    footer = (credits(disagreeing[:MOST_SHOWN], 1), say("The report has every item. It is also in /history."))
    return embed_of(title, "\n".join(lines), NEUTRAL, fields, "\n".join(filter(None, footer)))


def _numbers(outcomes: Sequence[Outcome], limit: int) -> str:
    return plain(", ".join(each.item.number for each in outcomes), limit)


def _disagreement(outcome: Outcome) -> Field:
    item, result = outcome.item, outcome.shown
    assert isinstance(result, Verdict | Answer)
    lines = [marked(asked(result), wrong_words(result), WRONG, 200 - len(outcome.note))]
    lines += [f"**{outcome.note}**"] if outcome.note else []
    lines += [quotation(each, right_words(result)) for each in result.evidence[:1]]
    name = say(
        "No. {number} · key: {key} · evidence: {result}",
        number=plain(item.number, 30),
        key=plain(key_name(item), 60),
        result=plain(result_name(result), 60),
    )
    return name, "\n".join(lines)


def _failures(outcomes: Sequence[Outcome]) -> str:
    """Grouped by cause, so that an outage is told once."""
    failed: dict[str, list[Outcome]] = {}
    for each in outcomes:
        if each.error:
            failed.setdefault(explain(each.error), []).append(each)
    return "\n".join(
        f"**{_numbers(failed[cause], 60)}** {plain(cause, 200)}" for cause in [*failed][:MOST_SHOWN]
    )
