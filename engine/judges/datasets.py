"""Files of labelled statements or pairs: JSON Lines and RITE XML."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from engine.documents.files import MEGABYTE, json_lines, read_bytes
from engine.errors import FileError
from engine.verdict import Label

MOST_MEGABYTES = 100
_Y_OR_N = {"y", "n"}
# RITE's N is "not supported". Trained as "refuted", it would teach that silence is denial.
_SPELLINGS = {
    Label.SUPPORTED: ("supported", "supports", "true", "entailment", "e", "y"),
    Label.REFUTED: ("refuted", "refutes", "false", "contradiction", "c"),
    Label.NOT_ENOUGH_EVIDENCE: ("not enough evidence", "not enough info", "neutral", "unknown", "u", "n"),
}
_LABELS = {spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings}
_Record = tuple[int, Mapping[str, object]]
"""A line number, and the fields that begin there."""


@dataclass(frozen=True)
class Instance:
    statement: str
    """The hypothesis, in a pair."""
    text: str | None
    """What a pair is judged from. None for a statement, whose evidence has to be found."""
    label: Label | None
    id: str
    line: int


@dataclass(frozen=True)
class Dataset:
    instances: tuple[Instance, ...]
    two_label: bool
    """Labelled Y or N, where N covers both "refuted" and "not enough evidence"."""


def read(path: Path, *, labelled: bool = True) -> Dataset:
    """With `labelled` off, an instance may lack its label, as in a formal RITE run."""
    reader = rite_records if path.suffix.lower() == ".xml" else _json_records
    records = list(reader(read_bytes(path, MOST_MEGABYTES * MEGABYTE), path))
    if not records:
        raise FileError("{path} holds no statements or pairs.", path=path)
    instances = tuple(instance_of(line, fields, path, labelled) for line, fields in records)
    spellings = {_spelling(fields): line for line, fields in reversed(records)}
    finer = [line for spelling, line in spellings.items() if spelling in _LABELS.keys() - _Y_OR_N]
    if "n" in spellings and finer:
        raise FileError(
            "{path}, line {line}: this label does not go with the N on line {other}. Use Y and N only, "
            "or supported, refuted and not_enough_evidence.",
            path=path,
            line=min(finer),
            other=spellings["n"],
        )
    return Dataset(instances, two_label=bool(_Y_OR_N & spellings.keys()) and not finer)


def _json_records(content: bytes, path: Path) -> Iterator[_Record]:
    # Split as bytes: text would also break at U+2028, which JSON allows inside a string.
    for line, fields in json_lines(content.splitlines()):
        if isinstance(fields, UnicodeError):
            raise FileError("{path}, line {line}: not UTF-8. Save it as UTF-8.", path=path, line=line)
        if not isinstance(fields, dict):
            raise FileError(
                "{path}, line {line}: not a JSON object. Give one a line, or RITE XML in an .xml file.",
                path=path,
                line=line,
            )
        if "hypothesis" in fields and "statement" not in fields:
            fields.setdefault("text", "")
        yield line, fields


def rite_records(content: bytes, path: Path) -> Iterator[_Record]:
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise FileError(
            "{path}, line {line}: not well-formed XML ({cause}).",
            path=path,
            line=error.lineno,
            cause=error.msg,
        ) from error
    for pair in root.iter("{*}pair"):
        if next(pair.iter(etree.Entity), None) is not None:
            raise FileError(
                "{path}, line {line}: XML entities are not expanded. Write the words out.",
                path=path,
                line=pair.sourceline,
            )
        fields: dict[str, object] = {"id": pair.get("id"), "label": pair.get("label")}
        for tag, name in (("{*}t1", "text"), ("{*}t2", "hypothesis")):
            if (element := pair.find(tag)) is not None:
                fields[name] = element.xpath("string()").strip() or None
        yield pair.sourceline, fields


def instance_of(line: int, fields: Mapping[str, object], path: Path, labelled: bool) -> Instance:
    # Beside a `statement`, a `text` is the data set's own note, and reading it would give the label away.
    statement, text = fields.get("statement"), None
    if statement is None:
        statement, text = fields.get("hypothesis"), fields.get("text")
    if not isinstance(statement, str) or not isinstance(text, str | None) or not statement.strip():
        raise FileError(
            "{path}, line {line}: no statement. Give `statement`, or `text` and `hypothesis` (in XML, t2).",
            path=path,
            line=line,
        )
    if text is not None and not text.strip():
        raise FileError("{path}, line {line}: a pair with no text.", path=path, line=line)
    spelling = _spelling(fields)
    if not spelling and labelled:
        raise FileError("{path}, line {line}: no label.", path=path, line=line)
    if spelling and spelling not in _LABELS:
        raise FileError(
            "{path}, line {line}: unknown label {label}. Use supported, refuted or not_enough_evidence; "
            "Y or N; or E, C or U.",
            path=path,
            line=line,
            label=repr(fields["label"])[:40],
        )
    name = line if fields.get("id") is None else fields["id"]
    return Instance(statement.strip(), text and text.strip(), _LABELS.get(spelling), str(name), line)


def _spelling(fields: Mapping[str, object]) -> str:
    label = fields.get("label")
    return "" if label is None else str(label).replace("_", " ").strip().lower()
