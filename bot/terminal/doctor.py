"""The command that says what is set up and what is not."""

from dataclasses import asdict

import click

from bot.terminal.options import config_option, json_option, judge_option, source_option
from bot.terminal.output import emit, say


@click.command()
@source_option
@judge_option
@json_option
@config_option
def doctor(as_json: bool) -> None:
    """Say what is set up and what is not.

    It downloads nothing, and contacts only the workers' server, if one is set.
    The status is 1 only if something is broken.
    """
    from bot.terminal.diagnosis import State, findings

    found = list(findings())
    for each in found:
        if as_json:
            emit(asdict(each))
        else:
            say(f"{each.state:<8} {each.name:<18} {each.detail}")
    click.get_current_context().exit(int(any(each.state is State.BROKEN for each in found)))
