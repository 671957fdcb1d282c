"""What Discord and the terminal both say about a verdict."""

from collections.abc import Iterable, Mapping

from bot.log.records import Authority, Settlement
from bot.translation import say
from engine.article import Origin
from engine.verdict import Evidence, Label, Verdict


def label_name(label: Label) -> str:
    return {
        Label.SUPPORTED: say("True"),
        Label.REFUTED: say("False"),
        Label.NOT_ENOUGH_EVIDENCE: say("Not enough evidence"),
    }[label]


def percent(confidence: float) -> str:
    """Never 100%, which no judge has earned."""
    return f"{min(confidence, 0.99):.0%}"


def citation(evidence: Evidence) -> str:
    """The article and heading, or for notes the file and its page or heading."""
    return f"{evidence.article} § {evidence.section}" if evidence.section else evidence.article


def credit(evidence: Iterable[Evidence]) -> str:
    """Where the quotations come from, with their licence; empty when nothing is quoted."""
    return " ".join(dict.fromkeys(_source(each) for each in evidence))


def _source(evidence: Evidence) -> str:
    return {
        Origin.WIKIPEDIA: say("Text from Wikipedia, CC BY-SA."),
        Origin.SAMPLE: say("Text from a 2016 sample of Wikipedia, CC BY-SA."),
        Origin.LIBRARY: say("Text from the local library; Wikipedia's is CC BY-SA."),
        Origin.NOTES: say("Text from your notes."),
    }[evidence.origin]


def correction_note(verdict: Verdict, settlement: Settlement) -> str:
    """Says that people, not the judge, gave the label that is shown."""
    judged = {"label": label_name(verdict.label), "confidence": percent(verdict.confidence)}
    if settlement.authority is Authority.REVIEWER:
        return say("Corrected by a reviewer. The judge said: {label} ({confidence}).", **judged)
    return say("Corrected by a majority of votes. The judge said: {label} ({confidence}).", **judged)


def vote_name(label: Label) -> str:
    return say("Can't be told") if label is Label.NOT_ENOUGH_EVIDENCE else label_name(label)


def vote_counts(tally: Mapping[Label, int]) -> str:
    return ", ".join(f"{vote_name(label)} {tally.get(label, 0)}" for label in Label)
