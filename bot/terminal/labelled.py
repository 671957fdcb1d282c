"""Labelled files through the engine. A refused statement is counted; any other failure stops the run."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from bot.settings import require_contact
from bot.terminal.output import note, progress_bar
from engine import Checker
from engine.errors import SetupError, StatementError
from engine.features.version import provenance
from engine.judges.datasets import Dataset, Instance
from engine.judges.judge_file import Judges
from engine.judges.rows import TrainingRow
from engine.judges.store import JudgeStore
from engine.verdict import Verdict

Done = TypeVar("Done")


async def measured(checker: Checker, sets: Mapping[Path, Dataset]) -> list[TrainingRow]:
    async def measure(instance: Instance) -> TrainingRow:
        assert instance.label is not None
        return await checker.measure(instance.statement, instance.label, text=instance.text)

    rows: list[TrainingRow] = []
    async with checker:
        for file, dataset in sets.items():
            results = await _each(checker, dataset.instances, measure, file.name)
            rows += [replace(row, group=file.stem) for row in results if isinstance(row, TrainingRow)]
    return rows


async def judged(
    checker: Checker, dataset: Dataset, judge_file: Path | None
) -> list[Verdict | StatementError]:
    judges = Judges.load(judge_file) if judge_file else None

    async def judge(instance: Instance) -> Verdict:
        asked = (
            checker.check(instance.statement)
            if instance.text is None
            else checker.entail(instance.text, instance.statement)
        )
        verdict = await asked
        if judges and verdict.language != judges.language:
            raise SetupError(
                "Line {line} is in {found}, but the judge file is for {language}.",
                line=instance.line,
                found=verdict.language,
                language=judges.language,
            )
        return verdict

    with TemporaryDirectory() as elsewhere:
        if judges:  # Live for this run alone, so that they are scored on the whole path of a check.
            in_use = partial(provenance, vectors_folder=checker.settings.models.vectors)
            checker.judges = JudgeStore(Path(elsewhere), in_use)
            checker.judges.install(judges)
        async with checker:
            return await _each(checker, dataset.instances, judge, "Judging")


async def _each(
    checker: Checker,
    instances: Sequence[Instance],
    work: Callable[[Instance], Awaitable[Done]],
    description: str,
) -> list[Done | StatementError]:
    if any(instance.text is None for instance in instances):
        require_contact(checker.settings, checker.source)
    results: list[Done | StatementError] = []
    with progress_bar(description, "rows", len(instances)) as bar:
        for instance in instances:
            try:
                results.append(await work(instance))
            except StatementError as error:
                results.append(error)
                with bar.external_write_mode():
                    note(f"Refused line {instance.line}: {error}")
            bar.update()
    return results
