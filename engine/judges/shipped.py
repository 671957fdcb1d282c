"""The judges and training rows that come with examcheck, in a folder for each language."""

import csv
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from engine.errors import SetupError
from engine.judges import training
from engine.judges.judge_file import NAMES, Judges
from engine.judges.rows import TrainingRow
from engine.verdict import LanguageCode

JUDGES = "judges.json"
ROWS = "rows.csv"


def ship(rows: Sequence[TrainingRow], folder: Path) -> Judges:
    """Writes one language's rows, and the judges fitted on those that are not kept out, under `folder`."""
    place = folder / rows[0].language
    write_rows(rows, place / ROWS)
    # Fitted on the rounded numbers, so that the file alone gives the same judges again.
    judges = training.fit([row for row in read_rows(place / ROWS) if not row.kept_out])
    judges.save(place / JUDGES)
    return judges


def shipped_rows(folder: Path, language: LanguageCode) -> list[TrainingRow]:
    return read_rows(folder / language / ROWS)


def write_rows(rows: Sequence[TrainingRow], path: Path) -> None:
    """A comment with the language and provenance, a header, and a sorted line for each row."""
    ((language, provenance),) = {(row.language, row.provenance) for row in rows}
    columns = sorted(
        {(judge, name) for row in rows for judge in row.features for name in row.features[judge]}
    )
    lines = sorted(
        [row.group, row.identity, row.label]
        + [_cell(row.features.get(judge, {}).get(name)) for judge, name in columns]
        for row in rows
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(f"# {json.dumps({'language': language, 'provenance': asdict(provenance)})}\n")
        header = ["group", "key", "label", *(f"{judge}:{name}" for judge, name in columns)]
        csv.writer(file, lineterminator="\n").writerows([header, *lines])


def read_rows(path: Path) -> list[TrainingRow]:
    try:
        with path.open(encoding="utf-8", newline="") as file:
            shared = json.loads(file.readline().removeprefix("#"))
            lines = csv.reader(file)
            columns = [column.split(":", 1) for column in next(lines, [])[3:]]
            return [TrainingRow(**shared, **_fields(line, columns)) for line in lines]
    except (OSError, ValueError, TypeError, KeyError, csv.Error) as error:
        raise SetupError(
            "Cannot read the training rows in {path}: {cause}", path=path, cause=error
        ) from error


def _cell(value: float | None) -> str:
    return "" if value is None else f"{round(value, 6) + 0.0:.5g}"


def _fields(line: list[str], columns: list[list[str]]) -> dict[str, Any]:
    group, key, label, *cells = line
    features: dict[str, dict[str, float]] = {judge: {} for judge in NAMES}
    for (judge, name), cell in zip(columns, cells, strict=True):
        if cell:
            features[judge][name] = float(cell)
    return {"group": group, "key": key, "label": label, "features": features}
