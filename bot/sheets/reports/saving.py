"""Puts a report on disk whole or not at all, and never in place of somebody's own file."""

import json
import os
import secrets
import shutil
from pathlib import Path

from engine.documents.files import MOST_BYTES, limit_unpacked
from engine.errors import FileError


def require_replaceable(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not _is_report(path):
        raise FileError(
            "{path} exists, and is not a report by examcheck. Choose another --out, or add --force.",
            path=path,
        )


def save(path: Path, report: bytes) -> None:
    """Through a link, and with the permissions of the file that it replaces."""
    target = path.resolve()
    if target.exists() and not target.is_file():  # A pipe or a device.
        target.write_bytes(report)
        return
    partial = target.with_name(f".examcheck-{secrets.token_hex(6)}")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            file.write(report)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _is_report(path: Path) -> bool:
    """Told by its shape. With a column or a worksheet added, it holds somebody's work and is theirs."""
    from bot.sheets.reports import anki, table  # Their libraries are slow to import.

    if path.stat().st_size > MOST_BYTES:
        return False
    data = path.read_bytes()
    try:
        match path.suffix.lower():
            case ".csv":
                return table.is_our_csv(data)
            case ".xlsx":
                limit_unpacked(data, path.name)
                return table.is_our_workbook(data)
            case ".apkg":
                limit_unpacked(data, path.name)
                return anki.is_ours(data)
            case ".jsonl":
                records = map(json.loads, data.splitlines())
                return all("row" in each and {"check_id", "error"} & each.keys() for each in records)
        return " · examcheck</title>\n<style>".encode() in data[:2000].replace(b"\r", b"")
    except Exception:  # Whatever cannot be read as one of ours is not.
        return False
