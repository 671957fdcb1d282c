"""What a person is shown of a result, in Discord, the terminal and every report."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import isclose
from typing import TypeVar

from bot.log.records import PAPERS_JUDGES, Authority, Check, Settlement
from bot.translation import say
from engine.article import Origin
from engine.verdict import Answer, Essay, Evidence, Form, Label, Result, ShortAnswer, Span, Verdict

AnyResult = TypeVar("AnyResult", bound=Result | None)
Marked = tuple[str, str, str]
"""Text before the marked words, those words, and text after them."""

MOST_ARTICLES = 3
MOST_QUOTATIONS = 3


@dataclass(frozen=True)
class MarkedSentence:
    """A sentence of an essay, as a teacher would mark it."""

    gap: str
    """What lies between it and the sentence before."""
    words: Marked
    """The marked ones are wrong: the whole sentence, where it is false and no correction was found."""
    right: str
    """What should stand in their place, if that was found."""
    verdict: Verdict | None

    @property
    def separator(self) -> str:
        """The gap as a space, a line break or an empty line."""
        return "\n" * min(self.gap.count("\n"), 2) or " "


def label_name(label: Label) -> str:
    return {
        Label.SUPPORTED: say("True"),
        Label.REFUTED: say("False"),
        Label.NOT_ENOUGH_EVIDENCE: say("Not enough evidence"),
    }[label]


def percent(confidence: float) -> str:
    """Never 100%, which no judge has earned."""
    return f"{min(confidence, 0.99):.0%}"


def option_letter(index: int) -> str:
    return chr(ord("A") + index) if index < 26 else str(index + 1)


def option_names(options: Sequence[str]) -> list[str]:
    return [f"{option_letter(at)}) {option}" for at, option in enumerate(options)]


def answer_name(answer: Answer) -> str:
    """With the options' letters, unless they were put in order or matched."""
    if answer.form in (Form.ORDER, Form.MATCHING):
        return answer.answer_text
    return "; ".join(option_names(answer.options)[at] for at in answer.answers or (answer.answer,))


def overruled(result: AnyResult, correction: Settlement | None) -> AnyResult:
    """With any label that people gave it, and then without what the judge made of its parts and words."""
    if correction and isinstance(result, Verdict):
        return replace(result, label=correction.label, correction=None, parts=())
    return result


def shown(check: Check) -> Result:
    """Its result, with every label that people have overruled."""
    if not isinstance(essay := check.result, Essay):
        return overruled(check.result, check.correction)
    corrections = (each.correction for each in check.sentences)
    sentences = (
        replace(each, verdict=overruled(each.verdict, next(corrections))) if each.verdict else each
        for each in essay.sentences
    )
    return replace(essay, sentences=tuple(sentences))


def asked(result: Result) -> str:
    """The statement, the question without its options, or the essay."""
    if isinstance(result, Verdict):
        return result.statement
    return result.text if isinstance(result, Essay) else result.question


def decided(result: Result) -> bool:
    """Whether it gives one answer that can be learnt. An essay has no single answer."""
    if isinstance(result, Verdict):
        return result.label is not Label.NOT_ENOUGH_EVIDENCE
    return not isinstance(result, Essay) and result.sure


def tone(result: Result) -> Label:
    """The label whose colour and mark it takes: a guess has a lack of evidence's, an essay its worst."""
    if isinstance(result, Essay):
        labels = {each.label for each in verdicts_of(result)}
        if labels == {Label.SUPPORTED}:
            return Label.SUPPORTED
        return Label.REFUTED if Label.REFUTED in labels else Label.NOT_ENOUGH_EVIDENCE
    if isinstance(result, Verdict):
        return result.label
    return Label.SUPPORTED if result.sure else Label.NOT_ENOUGH_EVIDENCE


def is_toss_up(answer: Answer) -> bool:
    """Whether its parts favour no answer, so that no guess is offered."""
    if answer.form is Form.ONE and answer.parts and isclose(answer.confidence, 1 / len(answer.options)):
        return True
    return answer.link_unshown or (answer.form is Form.ORDER and not answer.evidence)


def result_name(result: Result | None) -> str:
    match result:
        case None:
            return say("Not checked")
        case Verdict():
            return label_name(result.label)
        case Essay():
            return tally_line(essay_tally(result))
        case ShortAnswer():
            return result.answer_text if result.sure and result.answer_text else say("Not sure")
    if is_toss_up(result):
        return say("Not sure")
    option = answer_name(result)
    return option if result.sure else say("Not sure; the best guess is {option}", option=option)


def shown_confidence(result: Result) -> str:
    """Empty beside "Not enough evidence" and "Not sure", where it would read as the chance of being true."""
    return percent(result.confidence) if not isinstance(result, Essay) and decided(result) else ""


def headline(result: Result) -> str:
    """The label or answer, with its percentage where one is shown."""
    confidence = shown_confidence(result)
    return f"{result_name(result)} ({confidence})" if confidence else result_name(result)


def for_revision(result: Result) -> bool:
    """Whether its judge's results may go into a quiz, a deck or the audit of a key."""
    return result.judge not in PAPERS_JUDGES


def caveats(result: Result, *, brief: bool = False) -> list[str]:
    """What must be said wherever the result is shown; `brief` for a line of a list."""
    lines = []
    if result.outage:
        outage = say("Wikipedia could not be reached, so this rests on the other sources alone.")
        lines.append(say("Wikipedia was down") if brief else outage)
    if not for_revision(result):
        judge = result.judge
        papers = say(
            "{judge} is a research paper's method and is often wrong. Not for revision.", judge=judge
        )
        lines.append(say("{judge}: not for revision", judge=judge) if brief else papers)
    return lines


def doubt(result: Answer | ShortAnswer) -> str:
    """Why a question has no sure answer; empty if it has one."""
    if result.sure:
        return ""
    if isinstance(result, ShortAnswer):
        if result.evidence:
            return say("No answer could be proved. The nearest passages are quoted, and may not hold one.")
        return say("No article on this was found.")
    if result.link_unshown:
        return say("Both statements are true, but the evidence does not show whether one explains the other.")
    return say("The evidence does not settle this question, so do not learn this answer.")


def citation(evidence: Evidence) -> str:
    """The article and heading, or for notes the file and its page or heading."""
    return f"{evidence.article} § {evidence.section}" if evidence.section else evidence.article


def credit(evidence: Iterable[Evidence]) -> str:
    """Where the quotations come from, with their licence; empty when nothing is quoted."""
    credits = {
        Origin.WIKIPEDIA: say("Text from Wikipedia, CC BY-SA."),
        Origin.SAMPLE: say("Text from a 2016 sample of Wikipedia, CC BY-SA."),
        Origin.LIBRARY: say("Text from the local library; Wikipedia's is CC BY-SA."),
        Origin.NOTES: say("Text from your notes."),
    }
    return " ".join(dict.fromkeys(credits[each.origin] for each in evidence))


def correction_note(result: Result | None, correction: Settlement | None) -> str:
    """Says that people, not the judge, gave the label that is shown; empty if they did not."""
    if not (result and correction):
        return ""
    if correction.authority is Authority.REVIEWER:
        return say("Corrected by a reviewer. The judge said: {verdict}.", verdict=headline(result))
    return say("Corrected by a majority of votes. The judge said: {verdict}.", verdict=headline(result))


def vote_name(label: Label) -> str:
    return say("Can't be told") if label is Label.NOT_ENOUGH_EVIDENCE else label_name(label)


def vote_counts(tally: Mapping[Label, int]) -> str:
    return ", ".join(f"{vote_name(label)} {tally.get(label, 0)}" for label in Label)


def wrong_words(result: Result) -> Span | None:
    return result.correction.wrong if isinstance(result, Verdict) and result.correction else None


def marked_claim(result: Result) -> Marked:
    return _split(asked(result), wrong_words(result))


def right_words(result: Verdict | Answer | ShortAnswer) -> Span | None:
    """Where the first quotation has the correction, or the answer."""
    if isinstance(result, Verdict):
        return result.correction.right if result.correction else None
    if isinstance(result, ShortAnswer) and result.sure and result.answer_text and result.evidence:
        start = result.evidence[0].text.find(result.answer_text)
        return (start, start + len(result.answer_text)) if start >= 0 else None
    return None


def marked_evidence(result: Result) -> list[tuple[Marked, Evidence]]:
    """The first few quotations, and at least one for each part. Of an essay, one for each error."""
    if isinstance(result, Essay):
        false = (each for each in verdicts_of(result) if each.label is Label.REFUTED)
        return [quotation for each in false for quotation in marked_evidence(each)[:1]]
    most = MOST_QUOTATIONS if isinstance(result, ShortAnswer) else max(MOST_QUOTATIONS, len(result.parts))
    return [
        (_split(each.text, None if at else right_words(result)), each)
        for at, each in enumerate(result.evidence[:most])
    ]


def correction_of(result: Result | None) -> tuple[str, str] | None:
    """The wrong words and the right ones."""
    if not isinstance(result, Verdict) or result.correction is None:
        return None
    return marked_claim(result)[1], marked_evidence(result)[0][0][1]


def verdicts_of(essay: Essay) -> list[Verdict]:
    return [each.verdict for each in essay.sentences if each.verdict]


def tally_line(tally: Mapping[str, int]) -> str:
    return " · ".join(f"{name}: {count}" for name, count in tally.items())


def essay_tally(essay: Essay) -> dict[str, int]:
    """Its sentences, under names to show: the false first, even if there is none."""
    counts = Counter(each.verdict.label if each.verdict else None for each in essay.sentences)
    others = {label_name(label): counts[label] for label in (Label.SUPPORTED, Label.NOT_ENOUGH_EVIDENCE)}
    others[say("Not judged")] = counts[None]
    return {label_name(Label.REFUTED): counts[Label.REFUTED]} | {name: n for name, n in others.items() if n}


def marked_sentences(essay: Essay) -> list[MarkedSentence]:
    marked, end = [], 0
    for sentence in essay.sentences:
        verdict, text = sentence.verdict, essay.text[slice(*sentence.span)]
        words, right = (text, "", ""), ""
        if verdict and (correction := correction_of(verdict)):
            words, right = marked_claim(verdict), correction[1]
        elif verdict and verdict.label is Label.REFUTED:
            words = ("", text, "")
        marked.append(MarkedSentence(essay.text[end : sentence.span[0]], words, right, verdict))
        end = sentence.span[1]
    return marked


def remarks(result: Result | None) -> list[str]:
    """What goes between the answer and the quotations, a line each."""
    match result:
        case None:
            return []
        case Essay():
            noted = filter(needs_attention, verdicts_of(result))
            return [line for each in noted for line in (_labelled(each), *dissent_lines(each))]
        case ShortAnswer():
            return [*filter(None, [doubt(result)]), *dissent_lines(result)]
        case Answer():
            parts = [
                line
                for each in result.parts
                for line in (f"{each.name}. {_labelled(each.verdict)}", *dissent_lines(each.verdict))
            ]
            return [*parts, *([doubt(result)] if result.link_unshown else []), *dissent_lines(result)]
    lines = [say("Read as: {statement}", statement=result.read_as)] if result.read_as else []
    lines += [f"{label_name(part.label)}: {part.text}" for part in result.parts]
    lines += dissent_lines(result)
    if result.label is Label.NOT_ENOUGH_EVIDENCE:
        if result.articles:
            lines.append(say("Articles read: {titles}.", titles=", ".join(result.articles[:MOST_ARTICLES])))
        elif not result.evidence:
            lines.append(say("No article on this was found."))
        if result.evidence:
            lines.append(say("The nearest sentence does not settle it."))
    return lines


def dissent_lines(result: Verdict | Answer | ShortAnswer) -> list[str]:
    if result.dissent is None:
        return []
    quotations = (f"“{each.text}” ({citation(each)})" for each in result.dissent.evidence[:1])
    return [say("Without your notes: {verdict}.", verdict=result_name(result.dissent)), *quotations]


def quoted(result: Result, most: int | None = None) -> tuple[Evidence, ...]:
    """What needs credit. The text of a pair is the user's own, and comes from no article."""
    if isinstance(result, Essay):
        return tuple(evidence for each in verdicts_of(result) for evidence in quoted(each, 1))
    evidence = result.evidence[:most] + (result.dissent.evidence[:1] if result.dissent else ())
    if isinstance(result, Answer):
        evidence += tuple(each for part in result.parts for each in quoted(part.verdict, 1))
    return tuple(each for each in evidence if each.article)


def needs_attention(sentence: Verdict) -> bool:
    """Whether a sentence of an essay is remarked on and quoted for, unasked."""
    return sentence.label is Label.REFUTED or sentence.dissent is not None


def _labelled(verdict: Verdict) -> str:
    correction = correction_of(verdict)
    mended = " ({} → {})".format(*correction) if correction else ""
    return f"{label_name(verdict.label)}: {verdict.statement}{mended}"


def _split(text: str, span: Span | None) -> Marked:
    start, end = span or (len(text), len(text))
    return text[:start], text[start:end], text[end:]
