"""Writing a file whole or not at all, and telling the user why it could not be."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.errors import FileError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError("Cannot write {path}: {cause}", path=path, cause=error.strerror) from error


def save(path: Path, content: bytes) -> None:
    """Through a link, and with the permissions of the file that it replaces."""
    target = path.resolve()
    if target.exists() and not target.is_file():  # A pipe or a device.
        target.write_bytes(content)
        return
    draft = target.with_name(f".examcheck-{secrets.token_hex(6)}.draft")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        move(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    """Renames within a folder, in a way that outlasts a power cut where the system can sync a folder."""
    source.replace(target)
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
