"""What became of each item, and how that stands to the sheet's own key."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.log import Settlement
from bot.presentation import (
    caveats,
    correction_note,
    credit,
    decided,
    for_revision,
    label_name,
    option_names,
    overruled,
    quoted,
    result_name,
)
from bot.sheets.sheet import Item, ItemType, Sheet
from bot.translation import explain, say
from engine.errors import ExamcheckError
from engine.verdict import Answer, Essay, Form, Label, Result, ShortAnswer, Verdict


class KeyStatus(StrEnum):
    """In the order of a report."""

    CONTRADICTED = "contradicted"
    UNCONFIRMED = "unconfirmed"
    CONFIRMED = "confirmed"


@dataclass(frozen=True)
class Outcome:
    """Has either a result with its id in the log, or an error."""

    item: Item
    result: Result | None = None
    check_id: int | None = None
    error: ExamcheckError | None = None
    resumed: bool = False
    """Whether an earlier, interrupted run checked it."""
    correction: Settlement | None = None
    """The label that people settled for this statement, where it overrules the judge."""
    answer: ShortAnswer | None = None
    """For an item that `wants_answer`, beside the verdict on its key."""

    @property
    def shown(self) -> Result | None:
        return overruled(self.result, self.correction)

    @property
    def note(self) -> str:
        """Takes the place of the confidence, which is the judge's in a label that it did not give."""
        return correction_note(self.result, self.correction)

    @property
    def status(self) -> KeyStatus | None:
        """None if the item has no key. Not knowing is no objection to one."""
        result, key = self.shown, Label.SUPPORTED if self.item.is_claim else self.item.key
        if key is None and not self.item.written_key:
            return None
        if key is None or not (result and decided(result) and (self.correction or for_revision(result))):
            return KeyStatus.UNCONFIRMED
        if isinstance(result, Answer) and isinstance(key, int | tuple):
            return _compared(result, key if isinstance(key, tuple) else (key,))
        if isinstance(result, Verdict):
            return KeyStatus.CONFIRMED if result.label == key else KeyStatus.CONTRADICTED
        return KeyStatus.UNCONFIRMED

    @property
    def disagrees(self) -> bool:
        return self.status is KeyStatus.CONTRADICTED


def _compared(answer: Answer, key: tuple[int, ...]) -> KeyStatus:
    found = answer.answers or (answer.answer,)
    if answer.form is Form.SEVERAL:
        found, key = tuple(sorted(found)), tuple(sorted(key))
    if found == key:
        return KeyStatus.CONFIRMED
    partly = answer.form is Form.ONE and answer.answer in key
    return KeyStatus.UNCONFIRMED if partly else KeyStatus.CONTRADICTED


def grouped(outcomes: Sequence[Outcome]) -> dict[KeyStatus | None, list[Outcome]]:
    """What needs the teacher comes first, and the items without keys last. No group is empty."""
    groups = {status: [each for each in outcomes if each.status is status] for status in (*KeyStatus, None)}
    return {status: group for status, group in groups.items() if group}


def group_name(status: KeyStatus | None) -> str:
    return {
        KeyStatus.CONTRADICTED: say("Keys that the evidence contradicts"),
        KeyStatus.UNCONFIRMED: say("Keys that need your eye"),
        KeyStatus.CONFIRMED: say("Keys confirmed"),
        None: say("Without a key"),
    }[status]


def status_name(status: KeyStatus | None) -> str:
    return {
        KeyStatus.CONTRADICTED: say("The evidence disagrees with the key."),
        KeyStatus.UNCONFIRMED: say("The key is unconfirmed."),
        KeyStatus.CONFIRMED: say("The evidence confirms the key."),
        None: "",
    }[status]


def key_name(item: Item) -> str:
    if item.key is None:
        return say("{key} (not understood)", key=item.written_key) if item.written_key else ""
    if isinstance(item.key, str):
        return label_name(item.key) if isinstance(item.key, Label) else item.key
    places = (item.key,) if isinstance(item.key, int) else item.key
    names = option_names(item.options)
    return (" → " if item.kind is ItemType.ORDERING else ", ").join(names[at] for at in places)


def counts(sheet: Sheet) -> str:
    """What every report begins with."""
    return say(
        "Items: {items} · Keys: {keys} · Lines left out: {skipped}",
        items=len(sheet.items),
        keys=sum(item.key is not None for item in sheet.items),
        skipped=len(sheet.skipped),
    )


def problems(sheet: Sheet) -> list[str]:
    """What may have been misread."""
    unfit = (
        say(
            "Line {row} was left out: “{text}”. {cause}",
            row=line.row,
            text=line.text[:100],
            cause=explain(line.problem),
        )
        for line in sheet.skipped
        if line.problem
    )
    return [*unfit, *map(explain, sheet.doubts)]


def tally(outcomes: Sequence[Outcome]) -> dict[str, int]:
    """How many came out each way, under names to show, and without the noughts."""
    kinds = Counter(_kind(outcome.shown) for outcome in outcomes)
    keys = {
        say("Disagree with the key") if status is KeyStatus.CONTRADICTED else group_name(status): len(group)
        for status, group in grouped(outcomes).items()
        if status
    }
    kinds[say("Key not understood")] = sum(
        outcome.item.key is None and bool(outcome.item.written_key) for outcome in outcomes
    )
    return keys | {name: kinds[name] for name in (*map(label_name, Label), *kinds) if kinds[name]}


def warnings(outcomes: Sequence[Outcome]) -> list[str]:
    """The caveats of all the results, once each."""
    results = [outcome.result for outcome in outcomes if outcome.result]
    lines = list(dict.fromkeys(line for result in results for line in caveats(result)))
    if not all(map(for_revision, results)) and any(outcome.item.written_key for outcome in outcomes):
        lines.append(say("Its verdicts were not compared with the keys."))
    return lines


def credits(outcomes: Sequence[Outcome], most: int | None = None) -> str:
    """For the first `most` quotations of each, or for all."""
    return credit(each for outcome in outcomes if outcome.result for each in quoted(outcome.result, most))


def _kind(result: Result | None) -> str:
    if isinstance(result, Answer | ShortAnswer):
        return say("Answered") if result.sure else say("Not sure")
    return say("Essays") if isinstance(result, Essay) else result_name(result)
