"""The commands that fit, score and replace judges, and learn the word vectors that they use."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import click

from bot.feedback import retraining
from bot.log import Log
from bot.settings import require_contact
from bot.terminal import scores
from bot.terminal.options import (
    EXISTING_FILE,
    LANGUAGE,
    NEW_FILE,
    config_option,
    json_option,
    language_option,
    load_settings,
    reading_options,
    require_writable,
    shared_options,
    source_option,
)
from bot.terminal.output import count, echo, emit, note, progress_bar
from engine import Checker, languages
from engine.errors import SetupError, StatementError
from engine.features.version import provenance
from engine.judges import datasets, training
from engine.judges.datasets import Dataset, Instance
from engine.judges.judge_file import Judges
from engine.judges.rows import TrainingRow
from engine.judges.store import JudgeStore
from engine.sources.library import library_in
from engine.sources.sample import sample_library
from engine.verdict import LanguageCode, Verdict

Done = TypeVar("Done")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=EXISTING_FILE)
@click.option(
    "--out", type=NEW_FILE, default="judges.json", show_default=True, help="The judge file to write."
)
@click.option("--install", is_flag=True, help="Also make them the live judges; rollback undoes that.")
@reading_options
def train(
    files: tuple[Path, ...], out: Path, install: bool, language: LanguageCode | None, as_json: bool
) -> None:
    """Fit all three judges on labelled statements or pairs.

    Each FILE is JSON Lines or RITE XML, and all are in one language.
    """
    require_writable(out, files)
    sets = {file: datasets.read(file) for file in files}
    checker = Checker(language=language, settings=load_settings())
    rows = asyncio.run(_measured(checker, sets))
    judges = training.fit(rows)
    judges.save(out)
    if install:
        checker.judges.install(judges)
    if as_json:
        described = {"language": judges.language, "version": judges.version, "rows": len(rows)}
        emit({"out": str(out), **described, "installed": install})
        return
    echo(
        f"Fitted the {judges.language} judges on {len(rows):,} rows. Wrote version {judges.version} to {out}."
    )
    echo(
        "They are now live."
        if install
        else f"The live judges are unchanged. Score these with --judges {out}."
    )


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option(
    "--judges", "judge_file", type=EXISTING_FILE, help="A file from train, in place of the live judges."
)
@shared_options
def evaluate(file: Path, judge_file: Path | None, language: LanguageCode | None, as_json: bool) -> None:
    """Score a judge on labelled statements or pairs.

    FILE is JSON Lines or RITE XML. If it has no labels, the predictions are printed.
    """
    dataset = datasets.read(file, labelled=False)
    has_labels = any(instance.label for instance in dataset.instances)
    if has_labels:
        dataset = datasets.read(file)  # Now a row without one is a mistake.
    checker = Checker(language=language, settings=load_settings())
    verdicts = asyncio.run(_judged(checker, dataset, judge_file))
    (scores.print_scores if has_labels else scores.print_predictions)(dataset, verdicts, as_json)


@click.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.  [default: vectors, in EXAMCHECK_HOME]",
)
@source_option
@language_option
@config_option
def vectors(out: Path | None, language: LanguageCode | None) -> None:
    """Train skip-gram word vectors on your library.

    With --source sample, they are trained on the sample.
    """
    from engine.languages.vectors import train_vectors, vectors_path

    settings, tongue = load_settings(), languages.load(language or "en")
    shelf = (sample_library if settings.check.source == "sample" else library_in)(settings.home)
    folder = (out or settings.home / "vectors").resolve()
    lines = (line for text in shelf.texts(tongue.code) for line in text.splitlines())
    note("Training. This takes about a minute for each thousand long articles.")
    words = train_vectors(
        (tongue.terms(sentence) for line in lines for sentence in tongue.sentences(line)),
        vectors_path(folder, tongue.code),
    )
    echo(f"Wrote vectors for {count(words, 'word')} to {vectors_path(folder, tongue.code)}.")
    echo(
        f"To use them, set vectors = '{folder}' under [models], then `examcheck train --install` new judges."
    )


@click.command()
@click.option("--lang", "language", type=LANGUAGE, help="Whose judges.  [default: each with labels]")
@source_option
@json_option
@config_option
def retrain(language: LanguageCode | None, as_json: bool) -> None:
    """Refit the judges on the settled labels.

    A new judge goes live only if it is no worse on rows kept out of the fit.
    """
    settings = load_settings()

    async def run() -> list[retraining.RetrainingReport]:
        async with Log(settings.home) as log, Checker(settings=settings) as checker:
            return await retraining.retrain(log, checker, language)

    for report in asyncio.run(run()):
        if as_json:
            emit({"installed": report.outcome.installed, **asdict(report)})
        else:
            echo("\n".join(retraining.report_lines(report)))


@click.command()
@click.option("--lang", "language", type=LANGUAGE, default="en", show_default=True, help="Whose judges.")
@json_option
@config_option
def rollback(language: LanguageCode, as_json: bool) -> None:
    """Undo the last retraining."""
    judges = Checker(settings=load_settings()).judges.rollback(language)
    if as_json:
        emit({"language": language, "version": judges.version})
    else:
        echo(retraining.rolled_back(judges))


async def _measured(checker: Checker, sets: Mapping[Path, Dataset]) -> list[TrainingRow]:
    async def measure(instance: Instance) -> TrainingRow:
        assert instance.label is not None
        return await checker.measure(instance.statement, instance.label, text=instance.text)

    rows: list[TrainingRow] = []
    async with checker:
        for file, dataset in sets.items():
            results = await _each(checker, dataset.instances, measure, file.name)
            rows += [replace(row, group=file.stem) for row in results if isinstance(row, TrainingRow)]
    return rows


async def _judged(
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
    """A refused statement is counted; any other failure stops the run."""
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
