"""One self-contained page, to read or to print."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot import presentation
from bot.sheets import outcome
from bot.sheets.outcome import Outcome
from bot.sheets.sheet import Sheet
from bot.translation import explain, say
from engine.verdict import Answer, Essay, Result, ShortAnswer


def _tone(result: Result | None) -> str:
    if isinstance(result, Answer | ShortAnswer) and result.sure:
        return "answered"
    return presentation.tone(result).value if result else "failed"


TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals |= {
    "presentation": presentation,
    "keys": outcome,
    "is_essay": lambda result: isinstance(result, Essay),
    "explain": explain,
    "tone": _tone,
}


def write(outcomes: Sequence[Outcome], title: str, sheet: Sheet) -> bytes:
    page = TEMPLATES.get_template("page.html").render(
        title=title,
        groups=outcome.grouped(outcomes),
        tally=outcome.tally(outcomes),
        counts=outcome.counts(sheet),
        warnings=[*outcome.warnings(outcomes), *outcome.problems(sheet)],
        credit=outcome.credits(outcomes),
        key_label=say("Key"),
        caution=say("A verdict can be wrong. Read its evidence before you rely on it."),
    )
    return page.encode(errors="replace")


def is_ours(data: bytes) -> bool:
    return " · examcheck</title>\n<style>".encode() in data[:2000].replace(b"\r", b"")
