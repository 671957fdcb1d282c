"""The `examcheck` command. A subcommand's module is imported only when it is run, so `--help` is quick."""

import gc
import io
import sys
from pkgutil import resolve_name
from typing import Any

import click

from bot.terminal.options import config_option
from bot.terminal.output import checked_output, complain
from engine.errors import ExamcheckError

COMMANDS = {
    "check": ("checks:check", "Check a statement, a question or an essay."),
    "ask": ("checks:ask", "Answer an open question, or fill a blank."),
    "choose": ("checks:choose", "Answer a multiple-choice question."),
    "batch": ("batch:batch", "Check a sheet of statements and questions."),
    "entail": ("checks:entail", "Judge a hypothesis by one text."),
    "import": ("library:import_", "Add articles or notes to your library."),
    "library": ("library:library", "List or prune your library."),
    "doctor": ("doctor:doctor", "Say what is set up and what is not."),
    "bot": ("operator:bot", "Run the Discord bot."),
    "worker": ("operator:worker", "Compute checks for a bot elsewhere."),
    "review": ("reviewing:review", "Settle disputed checks."),
    "retrain": ("judges:retrain", "Refit the judges on the settled labels."),
    "rollback": ("judges:rollback", "Undo the last retraining."),
    "backup": ("operator:backup", "Copy the log, judges, library and notes."),
    "train": ("judges:train", "Fit the judges on labelled files."),
    "evaluate": ("judges:evaluate", "Score a judge on a labelled file."),
    "vectors": ("judges:vectors", "Train word vectors on your library."),
}
"""Where each is, and its line in `--help`, in the order in which people come to need them."""


class Commands(click.Group):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        """The whole process."""
        # Loading makes many objects and little garbage. Looking for it less often saves 0.1 s.
        gc.set_threshold(50_000)
        try:
            with checked_output():
                return super().__call__(*arguments, **options)
        finally:
            # Or the interpreter would spend 0.3 s taking the libraries apart on its way out.
            gc.freeze()

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, resolve_name(f"{__name__}.{COMMANDS[name][0]}") if name else None, rest

    def invoke(self, ctx: click.Context) -> Any:
        """The one place where a failure meant for the user becomes a message and a status."""
        try:
            return super().invoke(ctx)
        except ExamcheckError as error:
            complain(str(error))
            ctx.exit(1)


@click.group(
    cls=Commands,
    commands=[click.Command(name, help=summary) for name, (_, summary) in COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="examcheck")
@config_option
def main() -> None:
    """Says whether an exam statement is true, and quotes the sentences that show it.

    \b
    Try: examcheck check --source sample "Apollo 11 landed on the Moon in 1968."
    """
    # On Windows, a redirected stream has the local code page, which cannot write most articles.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
