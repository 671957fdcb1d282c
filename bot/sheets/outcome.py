"""What became of each item, and how that stands to the sheet's own key."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.sheets import keys
from bot.sheets.sheet import Item
from bot.translation import say
from bot.wording import label_name
from engine.errors import ExamcheckError
from engine.verdict import Answer, Label, Verdict


@dataclass(frozen=True)
class Outcome:
    """Has either a result with its id in the log, or an error."""

    item: Item
    result: Verdict | Answer | None = None
    check_id: int | None = None
    error: ExamcheckError | None = None
    resumed: bool = False
    """Whether an earlier, interrupted run checked it."""

    @property
    def disagrees(self) -> bool:
        """Whether the evidence settles it, and otherwise than the key does. Not knowing is no objection."""
        if self.item.key is None or self.result is None:
            return False
        if isinstance(self.result, Answer):
            return self.result.sure and self.result.answer != self.item.key
        return self.result.label not in (self.item.key, Label.NOT_ENOUGH_EVIDENCE)


def disagreements_first(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return sorted(outcomes, key=lambda outcome: not outcome.disagrees)


def option_name(options: Sequence[str], index: int) -> str:
    return f"{keys.letter(index)}) {options[index]}"


def result_name(result: Verdict | Answer | None) -> str:
    if result is None:
        return say("Not checked")
    if isinstance(result, Verdict):
        return label_name(result.label)
    option = option_name(result.options, result.answer)
    return option if result.sure else say("Not sure; the best guess is {option}", option=option)


def key_name(item: Item) -> str:
    if item.key is None:
        return say("{key} (not understood)", key=item.written_key) if item.written_key else ""
    return label_name(item.key) if isinstance(item.key, Label) else option_name(item.options, item.key)


def tally(outcomes: Sequence[Outcome]) -> dict[str, int]:
    """How many came out each way, under names to show, and without the noughts."""
    counts = Counter(_kind(outcome.result) for outcome in outcomes)
    counts[say("Disagree with the key")] = sum(outcome.disagrees for outcome in outcomes)
    counts[say("Key not understood")] = sum(
        outcome.item.key is None and bool(outcome.item.written_key) for outcome in outcomes
    )
    order = [say("Disagree with the key"), *map(label_name, Label), *counts]
    return {name: counts[name] for name in order if counts[name]}


def _kind(result: Verdict | Answer | None) -> str:
    if isinstance(result, Answer):
        return say("Answered") if result.sure else say("Not sure")
    return result_name(result)
