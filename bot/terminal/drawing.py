"""Results as people read them. Colour only adds to what the words already say."""

import os
from typing import Any

import click

from bot import presentation
from bot.presentation import option_names, result_name
from bot.sheets.outcome import Outcome, key_name
from bot.terminal.output import plain
from engine.verdict import Answer, Essay, Label, Result, Verdict

_COLOURS = {Label.SUPPORTED: "green", Label.REFUTED: "red", Label.NOT_ENOUGH_EVIDENCE: "yellow"}
_MARKS = {Label.SUPPORTED: "✓", Label.REFUTED: "✗", Label.NOT_ENOUGH_EVIDENCE: "(?)"}


def draw(result: Result, check_id: int | None, note: str = "", *, quote_all: bool = False) -> None:
    """Of an essay, only the errors have their quotations, unless `quote_all`."""
    lines = [*_question(result), _finding(result, note), *_reasons(result, quote_all=quote_all)]
    credit = presentation.credit(presentation.quoted(result))
    footer = f"{credit} Check {check_id}, by the {result.judge} judge."
    click.echo("\n".join([*lines, "", _styled(footer.strip(), dim=True)]))


def draw_outcome(outcome: Outcome) -> None:
    """One item of a sheet, with just its deciding sentence."""
    item, result = outcome.item, outcome.shown
    if result is None:
        head, reasons = [_styled(item.text[:200]), _styled(f"Not checked. {outcome.error}", fg="magenta")], []
    else:
        head = [_styled(item.text)] if item.is_claim else []
        head += [*_question(result), _finding(result, outcome.note)]
        reasons = list(filter(None, _reasons(result, most=1)))
    if item.written_key:
        mismatch = _styled(" The evidence disagrees.", fg="red", bold=True) if outcome.disagrees else ""
        head.append(_styled(f"Key: {key_name(item).rstrip('.。')}.") + mismatch)
    click.echo(f"{_styled(item.number, bold=True)}. " + "\n   ".join(head + reasons) + "\n")


def draw_features(verdict: Verdict) -> None:
    width = max(map(len, verdict.features), default=0)
    click.echo(f"\nFeatures (judge version {verdict.judge_version}):")
    for name, value in verdict.features.items():
        click.echo(f"  {name:<{width}}  {value:8.4f}")
    if not verdict.features:
        click.echo("  None: there was no evidence to measure.")


def _question(result: Result) -> list[str]:
    if isinstance(result, Essay):
        text = "".join(map(_marked_sentence, presentation.marked_sentences(result))).strip()
        return [f"> {line}".rstrip() for line in text.split("\n")]
    options = option_names(result.options) if isinstance(result, Answer) else ()
    return [_marked(presentation.marked_claim(result), "red"), *(_styled(f"  {each}") for each in options)]


def _marked_sentence(sentence: presentation.MarkedSentence) -> str:
    before, wrong, after = sentence.words
    if wrong:
        wrong = f"[{wrong} → {sentence.right}]" if sentence.right else f"[{wrong}]"
    text = sentence.separator + _marked((before, wrong, after), "red")
    if sentence.verdict is None:
        return text
    return f"{text} {_styled(_MARKS[sentence.verdict.label], fg=_COLOURS[sentence.verdict.label])}"


def _finding(result: Result, note: str = "") -> str:
    name = _styled(result_name(result), fg=_COLOURS[presentation.tone(result)], bold=True)
    confidence = presentation.shown_confidence(result)
    return f"{name}. {note}" if note else f"{name} ({confidence} confident)" if confidence else name


def _reasons(result: Result, most: int | None = None, *, quote_all: bool = False) -> list[str]:
    lines = [_styled(each, fg="yellow", bold=True) for each in presentation.caveats(result)]
    if not isinstance(result, Essay):
        return lines + _grounds(result, most, links=most is None)
    for verdict in presentation.verdicts_of(result):
        if quote_all or presentation.needs_attention(verdict):
            lines += ["", f"{_finding(verdict)}: {_question(verdict)[0]}"]
            lines += filter(None, _grounds(verdict, 1, links=most is None))
    return lines


def _grounds(result: Result, most: int | None, *, links: bool) -> list[str]:
    lines = [_styled(remark) for remark in presentation.remarks(result)]
    if correction := presentation.correction_of(result):
        lines.insert(0, _styled("Correction: “{}” should be “{}”.".format(*correction)))
    for pieces, evidence in presentation.marked_evidence(result)[:most]:
        sources = (presentation.citation(evidence), evidence.url if links else None)
        lines += ["", f"  “{_marked(pieces, 'green')}”"]
        lines += [_styled(f"    {source}", dim=True) for source in sources if source]
    return lines


def _marked(pieces: presentation.Marked, colour: str) -> str:
    before, words, after = pieces
    return _styled(before) + _styled(words, fg=colour, bold=True, underline=True) + _styled(after)


def _styled(text: str, **style: Any) -> str:
    """All text from outside passes through here. A line break in it could pose as a line of ours."""
    text = plain(text).replace("\n", " ")
    return click.style(text, **style) if text and style and not os.environ.get("NO_COLOR") else text
