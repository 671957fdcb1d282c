"""Results as JSON: the fixed keys of the public interface first, then what else is known."""

import json
import re
from collections.abc import Mapping, Sequence

from bot.presentation import asked, caveats, correction_of, credit, quoted
from bot.sheets.outcome import Outcome
from bot.sheets.sheet import Item, ItemType, Sheet
from bot.translation import explain
from engine.verdict import Answer, Essay, Evidence, Result, Sentence, ShortAnswer, Verdict

# JSON leaves these as they are, but a terminal obeys some, and `splitlines` breaks at others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def write(outcomes: Sequence[Outcome], title: str, sheet: Sheet) -> bytes:
    return "".join(f"{json_line(of_outcome(each))}\n" for each in outcomes).encode()


def is_ours(data: bytes) -> bool:
    records = map(json.loads, data.splitlines())
    return all("row" in each and {"check_id", "error"} & each.keys() for each in records)


def json_line(record: Mapping[str, object]) -> str:
    line = json.dumps(record, ensure_ascii=False, default=str)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def of_result(result: Result, check_id: int | None) -> dict[str, object]:
    name = {Verdict: "statement", Essay: "text"}.get(type(result), "question")
    licence = credit(quoted(result))
    dissent = None if isinstance(result, Essay) else result.dissent
    return {
        "check_id": check_id,
        name: asked(result),
        **_finding(result),
        "judge": result.judge,
        "language": result.language,
        "seconds": round(result.seconds, 4),
        **(_details(result) if isinstance(result, Verdict | Answer) else {}),
        **({"dissent": _finding(dissent)} if dissent else {}),
        **({"outage": True} if result.outage else {}),
        **({"caveats": caveats(result)} if caveats(result) else {}),
        **({"credit": licence} if licence else {}),
    }


def of_outcome(outcome: Outcome) -> dict[str, object]:
    item = outcome.item
    if outcome.result:
        record = of_result(outcome.result, outcome.check_id)
    else:
        assert outcome.error is not None
        record = {**_asked(item), "error": explain(outcome.error)}
    if item.is_claim:
        record["question"] = item.text
    if outcome.answer:
        record |= {"answer_text": outcome.answer.answer_text, "sure": outcome.answer.sure}
        record["answer_evidence"] = [_quotation(each) for each in outcome.answer.evidence]
    if outcome.correction:
        record["reviewed"] = outcome.correction.label
    record["row"] = item.row
    if item.name:
        record["id"] = item.name
    if item.written_key:
        record |= {"key": item.key, "disagrees": outcome.disagrees, "key_status": outcome.status}
    return record


def of_item(item: Item) -> dict[str, object]:
    """As it was read."""
    known = {
        "text": item.premise,
        "key": item.key,
        "unread_key": item.written_key or None if item.key is None else None,
        "error": item.fault and explain(item.fault),
        "id": item.name or None,
    }
    read = {name: value for name, value in known.items() if value is not None}
    return {**_asked(item), **read, "kind": item.kind, "row": item.row}


def _asked(item: Item) -> dict[str, object]:
    if item.kind is ItemType.STATEMENT and not item.options:
        return {"statement": item.text}
    text = {"statement" if item.kind is ItemType.ESSAY else "question": item.text}
    return {**text, **({"options": item.options} if item.options else {}), "kind": item.kind}


def _finding(result: Result) -> dict[str, object]:
    found: dict[str, object]
    match result:
        case Essay():
            return {
                "corrected": result.corrected,
                "sentences": [_sentence(result, e) for e in result.sentences],
            }
        case Verdict():
            found = {"verdict": result.label}
        case Answer():
            found = {"answer": result.answer, "sure": result.sure}
        case ShortAnswer():
            found = {"answer_text": result.answer_text, "sure": result.sure}
    evidence = [_quotation(each) for each in result.evidence]
    return {**found, "confidence": round(result.confidence, 4), "evidence": evidence}


def _sentence(essay: Essay, sentence: Sentence) -> dict[str, object]:
    found = _part(sentence.verdict) if sentence.verdict else {"unjudged": sentence.unjudged}
    return {"text": essay.text[slice(*sentence.span)], "span": sentence.span, **found}


def _part(verdict: Verdict) -> dict[str, object]:
    dissent = {"dissent": _finding(verdict.dissent)} if verdict.dissent else {}
    return {"text": verdict.statement, **_finding(verdict), **_details(verdict), **dissent}


def _quotation(evidence: Evidence) -> dict[str, object]:
    section = {"section": evidence.section} if evidence.section else {}
    return {"text": evidence.text, "article": evidence.article, "url": evidence.url, **section}


def _details(result: Verdict | Answer) -> dict[str, object]:
    known: dict[str, object]
    if isinstance(result, Answer):
        known = {
            "options": result.options,
            "answer_text": result.answer_text,
            "form": result.form if result.answers else None,
            "answers": result.answers,
            "items": result.items,
            "parts": [{"name": part.name, **_part(part.verdict)} for part in result.parts],
            "link_unshown": result.link_unshown,
        }
    else:
        words = correction_of(result)
        known = {
            "read_as": result.read_as,
            "correction": words and {"wrong": words[0], "right": words[1]},
            "parts": [
                {"text": part.text, "verdict": part.label, "confidence": round(part.confidence, 4)}
                for part in result.parts
            ],
            "articles": result.articles,
        }
    return {name: value for name, value in known.items() if value}
