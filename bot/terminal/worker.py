import click

from bot.terminal.options import config_option, judge_option, load_settings
from bot.terminal.output import say


@click.command()
@judge_option
@config_option
def worker() -> None:
    """Compute checks for a bot elsewhere.

    Give both the same workers.url, a Redis or Valkey server. The models of --judge are loaded at the start.
    """
    import asyncio

    from engine.workers import require_extra

    require_extra()
    from engine.workers.worker import work

    asyncio.run(work(load_settings(), lambda provenance: say(f"Ready, with {provenance}.")))
