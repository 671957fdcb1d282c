"""What a result teaches besides its verdict, in words that the terminal and every report share."""

from bot.sheets.outcome import result_name
from bot.translation import say
from bot.wording import citation, label_name
from engine.verdict import Answer, Evidence, Label, Verdict

Marked = tuple[str, str, str]
"""Text before the marked words, those words, and text after them."""

MOST_ARTICLES = 3
_MOST_QUOTATIONS = 3


def marked_claim(result: Verdict | Answer) -> Marked:
    if isinstance(result, Answer):
        return result.question, "", ""
    return _split(result.statement, result.correction.wrong if result.correction else None)


def marked_evidence(result: Verdict | Answer) -> list[tuple[Marked, Evidence]]:
    """The first few quotations, and at least as many as a compound statement has parts."""
    correction, parts = (result.correction, result.parts) if isinstance(result, Verdict) else (None, ())
    return [
        (_split(each.text, correction.right if correction and at == 0 else None), each)
        for at, each in enumerate(result.evidence[: max(_MOST_QUOTATIONS, len(parts))])
    ]


def correction_of(result: Verdict | Answer | None) -> tuple[str, str] | None:
    """The wrong words and the right ones."""
    if not isinstance(result, Verdict) or result.correction is None:
        return None
    return marked_claim(result)[1], marked_evidence(result)[0][0][1]


def remarks(result: Verdict | Answer | None) -> list[str]:
    if not isinstance(result, Verdict):
        return _dissent(result.dissent) if result else []
    lines = [say("Read as: {statement}", statement=result.read_as)] if result.read_as else []
    lines += [f"{label_name(part.label)}: {part.text}" for part in result.parts]
    lines += _dissent(result.dissent)
    if result.label is Label.NOT_ENOUGH_EVIDENCE:
        if result.articles:
            lines.append(say("Articles read: {titles}.", titles=", ".join(result.articles[:MOST_ARTICLES])))
        elif not result.evidence:
            lines.append(say("No article on this was found."))
        if result.evidence:
            lines.append(say("The nearest sentence does not settle it."))
    return lines


def quoted(result: Verdict | Answer, most: int | None = None) -> tuple[Evidence, ...]:
    """What needs credit. The text of a pair is the user's own, and comes from no article."""
    evidence = result.evidence[:most] + (result.dissent.evidence[:1] if result.dissent else ())
    return tuple(each for each in evidence if each.article)


def _dissent(dissent: Verdict | Answer | None) -> list[str]:
    if dissent is None:
        return []
    quotations = (f"“{each.text}” ({citation(each)})" for each in dissent.evidence[:1])
    return [say("Without your notes: {verdict}.", verdict=result_name(dissent)), *quotations]


def _split(text: str, span: tuple[int, int] | None) -> Marked:
    start, end = span or (len(text), len(text))
    return text[:start], text[start:end], text[end:]
