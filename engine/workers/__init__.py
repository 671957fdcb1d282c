"""The computing step on other machines: `dispatch` is the bot's side, and `worker` the other."""

from importlib.util import find_spec

from engine.errors import SetupError


def require_extra() -> None:
    """To be asked before either side is imported."""
    if not (find_spec("saq") and find_spec("redis")):
        raise SetupError(
            'Workers need an extra. Run, where examcheck is installed: pip install "examcheck[workers]"'
        )
