"""The commands that fit and score judges, and learn the word vectors that they use."""

from pathlib import Path

import click

from bot.terminal.options import (
    EXISTING_FILE,
    NEW_FILE,
    config_option,
    json_option,
    language_option,
    load_settings,
    require_writable,
    shared_options,
    source_option,
)
from bot.terminal.output import count, echo, emit, note
from engine.verdict import LanguageCode


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=EXISTING_FILE)
@click.option(
    "--out", type=NEW_FILE, default="judges.json", show_default=True, help="The judge file to write."
)
@click.option("--install", is_flag=True, help="Also make them the live judges; rollback undoes that.")
@source_option
@language_option
@json_option
@config_option
def train(
    files: tuple[Path, ...], out: Path, install: bool, language: LanguageCode | None, as_json: bool
) -> None:
    """Fit all three judges on labelled statements or pairs.

    Each FILE is JSON Lines or RITE XML, and all are in one language.
    """
    import asyncio

    from bot.terminal import labelled
    from engine import Checker
    from engine.judges import datasets, training

    require_writable(out, files)
    sets = {file: datasets.read(file) for file in files}
    checker = Checker(language=language, settings=load_settings())
    rows = asyncio.run(labelled.measured(checker, sets))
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
    import asyncio

    from bot.terminal import labelled, scores
    from engine import Checker
    from engine.judges import datasets

    dataset = datasets.read(file, labelled=False)
    has_labels = any(instance.label for instance in dataset.instances)
    if has_labels:
        dataset = datasets.read(file)  # Now a row without one is a mistake.
    checker = Checker(language=language, settings=load_settings())
    verdicts = asyncio.run(labelled.judged(checker, dataset, judge_file))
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
    from engine import languages
    from engine.languages.vectors import train_vectors, vectors_path
    from engine.sources.library import library_in
    from engine.sources.sample import sample_library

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
