"""Learning from settled labels, without letting them make a judge worse."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import SetupError
from engine.judges import training
from engine.judges.evaluation import Evaluation, evaluate_rows
from engine.judges.judge_file import NAMES, Judges
from engine.judges.rows import TrainingRow
from engine.judges.shipped import shipped_rows
from engine.judges.store import JudgeStore
from engine.judges.svm import teachable
from engine.verdict import JudgeName, LanguageCode


@dataclass(frozen=True)
class Trial:
    """The live judge and the new one, on the same rows, which neither was fitted on."""

    live: Evaluation
    new: Evaluation

    @property
    def no_worse(self) -> bool:
        return self.new.accuracy >= self.live.accuracy and self.new.wrong <= self.live.wrong


@dataclass(frozen=True)
class Challenge:
    shipped: Trial
    """On the shipped kept-out rows alone, whose labels no voter can touch."""
    overall: Trial
    """On those and the settled kept-out rows."""
    replaced: bool
    """The new judge decides otherwise than the live one, was no worse in either trial, and is live now."""


@dataclass(frozen=True)
class Retraining:
    """Each settled row is in one of the five counts."""

    language: LanguageCode
    judges: dict[JudgeName, Challenge]
    fitted: int
    kept_out: int
    outdated: int
    """Measured with other features, vectors or models, or in another language."""
    unteachable: int
    """With a label that the evidence could not have shown."""
    repeated: int
    """Of a statement that a later row settles too."""
    previous_version: str
    version: str
    """Of the judges that are live now."""

    @property
    def installed(self) -> bool:
        return self.version != self.previous_version


def retrain(store: JudgeStore, language: LanguageCode, rows: Sequence[TrainingRow]) -> Retraining:
    """`rows` are all the settled rows, oldest first: each fit starts afresh from the shipped ones."""
    with store.locked():
        live = store.live(language)
        shipped = _shipped(store, live)
        current = [row for row in rows if (row.language, row.provenance) == (language, live.provenance)]
        latest = {row.identity: row for row in current}
        # Kept from the trial as well as the fit, where they would reward the judge that guesses.
        settled = [row for row in latest.values() if teachable(row)]
        new = training.fit([row for row in shipped + settled if not row.kept_out])

        trusted = [row for row in shipped if row.kept_out]
        voted = [row for row in settled if row.kept_out]
        challenges = {name: _challenge(name, live, new, trusted, voted) for name in NAMES}
        chosen = {name: (new if challenges[name].replaced else live)[name] for name in NAMES}
        judges = Judges.model_validate({"language": language, "provenance": live.provenance, **chosen})
        if judges.version != live.version:
            store.install(judges)
    return Retraining(
        language=language,
        judges=challenges,
        fitted=len(settled) - len(voted),
        kept_out=len(voted),
        outdated=len(rows) - len(current),
        unteachable=len(latest) - len(settled),
        repeated=len(current) - len(latest),
        previous_version=live.version,
        version=judges.version,
    )


def _shipped(store: JudgeStore, live: Judges) -> list[TrainingRow]:
    rows = [row for row in shipped_rows(store.shipped, live.language) if row.provenance == live.provenance]
    if not any(row.kept_out for row in rows):
        raise SetupError(
            "No shipped rows were measured with {in_use}, so new judges cannot be compared with the live "
            "ones. Use `examcheck train` instead.",
            in_use=live.provenance,
        )
    return rows


def _challenge(
    name: JudgeName, live: Judges, new: Judges, trusted: list[TrainingRow], voted: list[TrainingRow]
) -> Challenge:
    shipped, overall = (
        Trial(evaluate_rows(live[name], name, rows), evaluate_rows(new[name], name, rows))
        for rows in (trusted, trusted + voted)
    )
    features = (row.features.get(name, {}) for row in trusted + voted)
    # Two fits of the same rows differ in their last digits from one processor to another.
    decisions = ((new[name].decide(each), live[name].decide(each)) for each in features)
    differs = any(a.label != b.label or abs(a.confidence - b.confidence) > 1e-6 for a, b in decisions)
    return Challenge(shipped, overall, replaced=differs and shipped.no_worse and overall.no_worse)
