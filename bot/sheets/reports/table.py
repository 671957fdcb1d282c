"""A report as a table, and as CSV in which no cell can become a formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain

from bot import presentation
from bot.sheets.outcome import Outcome, counts, credits, grouped, key_name, problems, status_name
from bot.sheets.sheet import Sheet
from bot.translation import LOCALES, explain, say, speaking
from engine.languages.numbering import tidy
from engine.verdict import Essay

_MOST_CELL_CHARACTERS = 32_000
_NOT_XML = re.compile("[\ufffe\uffff]")


def write(outcomes: Sequence[Outcome], title: str, sheet: Sheet) -> bytes:
    """The counts end the header, so that the first row still names the columns for a program."""
    text = io.StringIO()
    lines = [[*header_cells(), summary(sheet)], *([*cells, ""] for cells, _ in table_rows(outcomes))]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_defused, row) for row in lines)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads it in the local code page.


def header_cells() -> list[str]:
    return [
        *(say("No."), say("Statement"), say("Verdict"), say("Confidence"), say("Key"), say("Disagrees")),
        say("Key status"),
        *(say("Correction"), say("Evidence"), say("Source"), say("Link"), say("Remarks"), say("Licence")),
    ]


def is_ours(data: bytes) -> bool:
    return is_table(list(csv.reader(io.StringIO(data.decode("utf-8-sig")))))


def is_table(rows: list[list[str]]) -> bool:
    headers = []
    for locale in ("en", *LOCALES):
        with speaking(locale):
            header = header_cells()
            headers += [header, [name for name in header if name != say("Key status")]]  # Older ones lack it.
    return any(
        any(row[: len(header)] == header for row in rows[:2])
        and not any(any(row[len(header) :]) for row in rows[1:])
        for header in headers
    )


def _defused(cell: str) -> str:
    """Where lists are parted by semicolons, Excel also starts a cell after one, whatever the quotes."""
    cell = re.sub(r";(?=[\s\"]{0,9}[=+\-@])", ";'", cell)
    return f"'{cell}" if unicodedata.normalize("NFKC", cell[:1]) in ("=", "+", "-", "@") else cell


def table_rows(outcomes: Sequence[Outcome]) -> Iterator[tuple[list[str], bool]]:
    """Each outcome's cells and whether it disagrees with its key."""
    for outcome in chain(*grouped(outcomes).values()):
        yield list(map(_storable, _cells(outcome))), outcome.disagrees


def summary(sheet: Sheet) -> str:
    return _storable(" · ".join([counts(sheet), *problems(sheet)]))


def _storable(text: str) -> str:
    return _NOT_XML.sub("", tidy(text))[:_MOST_CELL_CHARACTERS]


def _cells(outcome: Outcome) -> list[str]:
    item, result = outcome.item, outcome.shown
    asked = [item.number, " ".join([item.text, *presentation.option_names(item.options)])]
    key = [key_name(item), say("Yes") if outcome.disagrees else "", status_name(outcome.status)]
    if result is None:
        cause = explain(outcome.error) if outcome.error else ""
        return [*asked, presentation.result_name(None), "", *key, *[""] * 4, cause, ""]
    if isinstance(result, Essay):
        evidence, correction = [each for _, each in presentation.marked_evidence(result)], result.corrected
    else:
        evidence, correction = list(result.evidence), " → ".join(presentation.correction_of(result) or ())
    return [
        *asked,
        presentation.result_name(result),
        outcome.note or presentation.shown_confidence(result),
        *key,
        correction if correction != item.text else "",
        " | ".join(each.text for each in evidence),
        " | ".join(dict.fromkeys(map(presentation.citation, evidence))),
        evidence[0].url or "" if evidence else "",
        " ".join([*presentation.caveats(result), *presentation.remarks(result)]),
        credits([outcome]),
    ]
