"""A check of any kind, drawn for Discord, within the 6,000 characters of a message."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import discord

from bot import presentation
from bot.chat.markdown import RIGHT, WRONG, lines, link, marked, plain
from bot.log import Check
from bot.presentation import MOST_QUOTATIONS, correction_note, label_name, result_name, wrong_words
from bot.translation import explain, say
from engine.errors import ExamcheckError
from engine.sources.links import sentence_link
from engine.verdict import Answer, Essay, Evidence, Form, Label, Result, ShortAnswer, Span, Verdict

Field = tuple[str, str]

EMOJI = {Label.SUPPORTED: "✅", Label.REFUTED: "❌", Label.NOT_ENOUGH_EVIDENCE: "❓"}
COLOURS = {Label.SUPPORTED: 0x2E9E5B, Label.REFUTED: 0xD83C3E, Label.NOT_ENOUGH_EVIDENCE: 0x8A8F98}
NEUTRAL = 0x5865F2
"""The colour of what is no verdict, such as a sheet or a quiz's question."""
QUOTATION_LIMIT = 800
MESSAGE_LIMIT = 6000
FIELD_LIMIT = 1024
MOST_PARTS = 20
PAGE_TEXT, PAGE_WHOLE, PAGE_FIELDS = 3500, 5000, 10
"""What a page of an essay may hold. The rest is room for its title, warnings and footer."""


def check_embed(check: Check, *, invite_votes: bool = True) -> discord.Embed:
    verdict = check.verdict
    footer = [_signature(check.id, verdict.judge, presentation.quoted(verdict, MOST_QUOTATIONS))]
    if invite_votes:
        choices = "  ".join(f"{emoji} {presentation.vote_name(label)}" for label, emoji in EMOJI.items())
        footer.append(say("Vote on what it should be: {choices}", choices=choices))
    return embed_of(
        _title(check), _description(check), COLOURS[check.label], _fields(check), "\n".join(footer)
    )


def answer_embed(answer: Answer | ShortAnswer, check_id: int) -> discord.Embed:
    tone = presentation.tone(answer)
    title = _with_confidence(f"{EMOJI[tone]} {plain(result_name(answer), 150)}", answer)
    paragraphs = [question_text(answer, reveal=True), presentation.doubt(answer), *_warnings(answer)]
    parts = answer.parts[:MOST_PARTS] if isinstance(answer, Answer) else ()
    quotations = [] if parts else _quotations(answer)
    footer = _signature(check_id, answer.judge, presentation.quoted(answer, len(quotations)))
    description = "\n\n".join(filter(None, paragraphs))
    embed = embed_of(title, description, COLOURS[tone], quotations + _disagreement(answer.dissent), footer)
    for at, part in enumerate(parts):
        name = f"{EMOJI[part.verdict.label]} {plain(part.name, 12)} · {label_name(part.verdict.label)}"
        share = (MESSAGE_LIMIT - len(embed)) // (len(parts) - at) - len(name)
        value = _brief(part.verdict, min(share, FIELD_LIMIT))
        embed.insert_field_at(at, name=name, value=value, inline=False)
    return embed


def question_text(answer: Answer | ShortAnswer, *, reveal: bool) -> str:
    """With its options. `reveal` marks the answer, and leaves room for the evidence."""
    question = lines(answer.question, 800 if reveal else 1700)
    if isinstance(answer, ShortAnswer):
        return question
    room = (1000 if reveal else 2300) // len(answer.options)
    options = [plain(each, room) for each in presentation.option_names(answer.options)]
    if reveal and answer.form in (Form.ONE, Form.SEVERAL) and not presentation.is_toss_up(answer):
        for at in answer.answers or (answer.answer,):
            options[at] = f"**{options[at]}**"
    elif reveal and answer.sure:
        options = [f"**{plain(answer.answer_text, 1000)}**"]
    return "\n".join([question, "", *options])


@dataclass
class _Page:
    text: str = ""
    fields: list[Field] = field(default_factory=list)

    def takes(self, text: str, fields: list[Field]) -> bool:
        text, fields = self.text + text, self.fields + fields
        whole = len(text) + sum(len(name) + len(value) for name, value in fields)
        return len(text) <= PAGE_TEXT and whole <= PAGE_WHOLE and len(fields) <= PAGE_FIELDS


def essay_embeds(check: Check, *, quote_all: bool = False) -> list[discord.Embed]:
    """Its pages. Each has some of the marked text, and the quotations for those sentences."""
    essay = presentation.shown(check)
    assert isinstance(essay, Essay)
    pages, checks = [_Page()], iter(check.sentences)
    for sentence in presentation.marked_sentences(essay):
        text = _marked_sentence(sentence)
        fields = _sentence_fields(next(checks), quote_all) if sentence.verdict else []
        if not pages[-1].takes(text, fields):
            pages.append(_Page())
        pages[-1].text += text
        pages[-1].fields += fields
    tone = presentation.tone(essay)
    key = "  ".join(f"{emoji} {label_name(label)}" for label, emoji in EMOJI.items())
    footer = [
        say("{marks}. Opinions and unclear sentences have no mark.", marks=key),
        _signature(check.id, essay.judge, presentation.quoted(essay)),
    ]
    return [
        embed_of(
            f"{EMOJI[tone]} {result_name(essay)}" + (f" ({number}/{len(pages)})" if pages[1:] else ""),
            "\n\n".join([page.text.strip(), *_warnings(essay)]),
            COLOURS[tone],
            page.fields,
            "\n".join(footer),
        )
        for number, page in enumerate(pages, start=1)
    ]


def error_embed(error: ExamcheckError) -> discord.Embed:
    """In no verdict's colour, so that a failure is never read as one."""
    return discord.Embed(
        title=f"⚠️ {say('That did not work')}", description=plain(explain(error), 1500), colour=0xE8A13A
    )


def quotation(evidence: Evidence, span: Span | None = None, limit: int = QUOTATION_LIMIT) -> str:
    url = sentence_link(evidence.url, evidence.text) if evidence.url else None
    source = f"\n— {link(presentation.citation(evidence), url, limit // 2)}"
    return f"> {marked(evidence.text, span, RIGHT, limit - len(source) - 2)}{source}"


def embed_of(title: str, description: str, colour: int, fields: list[Field], footer: str) -> discord.Embed:
    """Without the fields that are empty."""
    embed = discord.Embed(title=title, description=description, colour=colour)
    for name, value in fields:
        if value:
            embed.add_field(name=name, value=value, inline=False)
    return embed.set_footer(text=footer)


def _quotations(result: Verdict | Answer | ShortAnswer) -> list[Field]:
    right, numbered = presentation.right_words(result), enumerate(result.evidence[:MOST_QUOTATIONS], start=1)
    if presentation.decided(result):
        return [
            (say("Evidence {number}", number=number), quotation(each, right if number == 1 else None))
            for number, each in numbered
        ]
    if isinstance(result, ShortAnswer):
        return [(say("Passage {number}", number=number), quotation(each)) for number, each in numbered]
    return [(say("Nearest sentence"), quotation(each)) for each in result.evidence[:1]]


def _disagreement(dissent: Verdict | Answer | ShortAnswer | None) -> list[Field]:
    if not (dissent and dissent.evidence):
        return []
    name = say("The encyclopedia disagrees with the notes: {label}", label=plain(result_name(dissent), 80))
    return [(name, quotation(dissent.evidence[0]))]


def _brief(verdict: Verdict, limit: int) -> str:
    """One statement of several: its words, any dissent, and the deciding sentence if there is room."""
    quoting = limit >= 300 and presentation.decided(verdict)
    dissent = [plain(each, limit // 4) for each in presentation.dissent_lines(verdict)[:1]]
    room = limit // 3 if quoting else limit - limit // 4 - 1
    text = "\n".join([marked(verdict.statement, wrong_words(verdict), WRONG, room), *dissent])
    for evidence in verdict.evidence[:1] if quoting else ():
        text += "\n" + quotation(evidence, presentation.right_words(verdict), limit - len(text) - 1)
    return text


def _marked_sentence(sentence: presentation.MarkedSentence) -> str:
    before, wrong, _ = sentence.words
    span = (len(before), len(before) + len(wrong)) if wrong else None
    mark = f" {EMOJI[sentence.verdict.label]}" if sentence.verdict else ""
    return sentence.separator + marked("".join(sentence.words), span, WRONG, 1800, sentence.right) + mark


def _sentence_fields(check: Check, quote_all: bool) -> list[Field]:
    verdict = _unmarked_if_overruled(check)
    wanted = check.label is Label.REFUTED or (quote_all and check.label is Label.SUPPORTED)
    if not (wanted or check.correction or verdict.dissent):
        return []
    note = f"**{correction_note(verdict, check.correction)}**\n" if check.correction else ""
    name = say("{verdict} · check {id}", verdict=_title(check), id=check.id)
    value = note + _brief(replace(verdict, dissent=None), FIELD_LIMIT - len(note))
    return [(name, value), *_disagreement(verdict.dissent)]


def _unmarked_if_overruled(check: Check) -> Verdict:
    return replace(check.verdict, correction=None, parts=()) if check.correction else check.verdict


def _signature(check_id: int, judge: str, quoted: Sequence[Evidence]) -> str:
    signed = say("Check {id}, judge {judge}.", id=check_id, judge=judge)
    return f"{presentation.credit(quoted)}\n{signed}".strip()


def _title(check: Check) -> str:
    name = f"{EMOJI[check.label]} {label_name(check.label)}"
    if check.correction:
        return say("{verdict} · corrected", verdict=name)
    return _with_confidence(name, check.verdict)


def _with_confidence(name: str, result: Result) -> str:
    confidence = presentation.shown_confidence(result)
    return (
        say("{verdict} · {confidence} confident", verdict=name, confidence=confidence) if confidence else name
    )


def _warnings(result: Result) -> list[str]:
    return [f"⚠️ **{each}**" for each in presentation.caveats(result)]


def _description(check: Check) -> str:
    verdict = _unmarked_if_overruled(check)
    paragraphs = [marked(verdict.statement, wrong_words(verdict), WRONG, 800)]
    if verdict.read_as:
        paragraphs.append(say("Read as: {statement}", statement=plain(verdict.read_as, 300)))
    if check.correction:
        paragraphs.append(f"**{correction_note(verdict, check.correction)}**")
    return "\n\n".join(paragraphs + _warnings(verdict))


def _fields(check: Check) -> list[Field]:
    verdict = _unmarked_if_overruled(check)
    fields = [(say("Part by part"), _parts(verdict)), *_quotations(verdict)]
    if verdict.label is Label.NOT_ENOUGH_EVIDENCE:
        titles = plain(" · ".join(verdict.articles[: presentation.MOST_ARTICLES]), 400)
        fields.append((say("Articles read"), titles or say("No article on this was found.")))
    return fields + _disagreement(verdict.dissent)


def _parts(verdict: Verdict) -> str:
    parts = verdict.parts[:12]
    return "\n".join(f"{EMOJI[part.label]} {plain(part.text, 600 // len(parts) - 3)}" for part in parts)
