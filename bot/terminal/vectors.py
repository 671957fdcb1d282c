"""The command that learns word vectors from the library."""

from pathlib import Path

import click

from bot.terminal.options import config_option, language_option, load_settings, source_option
from bot.terminal.output import count, note, say
from engine.verdict import LanguageCode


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
    from engine.sources import shelves

    settings, tongue = load_settings(), languages.load(language or "en")
    shelf = (shelves.sample if settings.check.source == "sample" else shelves.library)(settings.home)
    folder = (out or settings.home / "vectors").resolve()
    lines = (line for text in shelf.texts(tongue.code) for line in text.splitlines())
    note("Training. This takes about a minute for each thousand long articles.")
    words = train_vectors(
        (tongue.terms(sentence) for line in lines for sentence in tongue.sentences(line)),
        vectors_path(folder, tongue),
    )
    say(f"Wrote vectors for {count(words, 'word')} to {vectors_path(folder, tongue)}.")
    say(f"To use them, set vectors = '{folder}' under [models], then `examcheck train --install` new judges.")
