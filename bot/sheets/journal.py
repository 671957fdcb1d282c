"""Which items of an unfinished run are done. It holds only ids in the log, so deleting a check deletes it."""

import hashlib
import time
from pathlib import Path

from engine.saving import writing

KEPT_DAYS = 7


class Journal:
    def __init__(self, home: Path, circumstances: object) -> None:
        """A run resumes only under equal `circumstances`."""
        self._path = home / "unfinished" / hashlib.sha256(ascii(circumstances).encode()).hexdigest()

    def open(self) -> dict[int, int]:
        """The check id of each item that is done, by the item's place."""
        with writing(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            for path in self._path.parent.iterdir():
                if _is_stale(path):
                    path.unlink(missing_ok=True)
            text = self._path.read_bytes() if self._path.exists() else b""
        # An entry that a crash cut short lacks its closing semicolon.
        entries = (line.removesuffix(b";").split() for line in text.splitlines() if line.endswith(b";"))
        return {int(each[0]): int(each[1]) for each in entries if len(each) == 2 and b"".join(each).isdigit()}

    def add(self, place: int, check_id: int) -> None:
        with writing(self._path), self._path.open("ab") as file:
            file.write(b"\n%d %d;" % (place, check_id))

    def finish(self) -> None:
        with writing(self._path):
            self._path.unlink(missing_ok=True)


def _is_stale(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime > KEPT_DAYS * 24 * 3600
    except FileNotFoundError:  # Another run has just finished.
        return False
