"""The command that says what is set up and what is not."""

from dataclasses import asdict

import click

from bot.terminal.options import config_option, json_option, judge_option, load_settings, source_option
from bot.terminal.output import echo, emit

_STATEMENT = "The Moon orbits the Earth."


@click.command()
@click.argument("statement", required=False)
@click.option("--live", is_flag=True, help="Also make a real search, page read and check on Wikipedia.")
@source_option
@judge_option
@json_option
@config_option
def doctor(statement: str | None, live: bool, as_json: bool) -> None:
    """Say what is set up and what is not.

    Without --live it downloads nothing, and contacts only the workers' server, if one is set.
    With it, give a STATEMENT to try another language, or a wiki that has nothing on the Moon.
    The status is 1 only if something is broken.
    """
    if statement and not live:
        raise click.UsageError("A statement is tried only with --live.")
    from bot.terminal.diagnosis import Diagnostic, State, diagnostics

    def show(diagnostic: Diagnostic) -> State:
        if as_json:
            emit(asdict(diagnostic))
        else:
            echo(f"{diagnostic.state:<8} {diagnostic.name:<18} {diagnostic.detail}")
        return diagnostic.state

    states = {each.name: show(each) for each in diagnostics()}
    if live and states["Settings"] is State.OK:
        from bot.terminal.live import live_diagnostics

        states |= {
            each.name: show(each) for each in live_diagnostics(load_settings(), statement or _STATEMENT)
        }
    click.get_current_context().exit(int(State.BROKEN in states.values()))
