"""The bytes of a user's file: their limits, and their encoding."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import ExamcheckError, FileError

MEGABYTE = 1_000_000
MOST_BYTES = 100 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_TEXT_BYTES = 20 * MEGABYTE
"""Of a text file, or of the XML in a Word file, which takes many times that once parsed."""
MOST_LINES = 250_000

# A short file fits many old code pages equally well, so only those of our languages may compete.
_WESTERN = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]
_EASTERN = ["cp932", "euc_jp", "gb18030", "cp950"]
_MOST_CHAOS = 0.5
_MARKUP = (".xml", ".rels", "html", ".htm", ".opf")
_TERMINAL_LEAVINGS = re.compile(r"\x1b\[[\d;]{0,20}m|\x00")


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        limit_size(path.stat().st_size, most, path.name)
        with path.open("rb") as file:
            data = file.read(most + 1)  # A pipe or a device has no size.
    except OSError as error:
        raise FileError("Cannot read {name}: {cause}", name=path, cause=error.strerror) from error
    limit_size(len(data), most, path.name)
    return data


def decode(data: bytes, name: str) -> str:
    limit_size(len(data), MOST_TEXT_BYTES, name)
    # Japanese and Chinese always have high bytes side by side; "0 °C" alone would pass for Big5.
    encodings = _WESTERN + _EASTERN if re.search(rb"[\x80-\xff]{2}|\x81", data) else _WESTERN
    matches = from_bytes(data, cp_isolation=encodings, threshold=float("inf"))
    # Left to itself, the library takes valid UTF-8 with many accents for Shift JIS.
    match = next((each for each in matches if "utf_8" in each.could_be_from_charset), matches.best())
    # The old Mac code page is rare, and so has to read better as a language too.
    if match and match.encoding == "mac_roman" and len(matches) > 1:
        match = matches[1] if match.coherence <= matches[1].coherence else match
    if match is None or ("utf_8" not in match.could_be_from_charset and match.chaos > _MOST_CHAOS):
        raise FileError("{name} is not text in an encoding that I know. Save it as UTF-8.", name=name)
    return _TERMINAL_LEAVINGS.sub("", str(match).removeprefix("\ufeff"))


def unzipped(data: bytes, name: str) -> zipfile.ZipFile:
    """For the formats that are zip files. `zipfile` reads no further than the sizes that are declared."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise damaged(name) from error
    markup = (each for each in archive.filelist if each.filename.endswith(_MARKUP))
    limit_unpacked(sum(each.file_size for each in archive.filelist), MOST_UNPACKED_BYTES, name)
    limit_unpacked(sum(each.file_size for each in markup), MOST_TEXT_BYTES, name)
    return archive


def limit_unpacked(size: float, most: int, name: str) -> None:
    if size > most:
        raise FileError("{name} unpacks to more than {most} MB. Split it.", name=name, most=most // MEGABYTE)


def limit_lines(count: int, name: str) -> None:
    if count > MOST_LINES:
        raise FileError("{name} has more than {most:,} lines or tags. Split it.", name=name, most=MOST_LINES)


def limit_size(size: int, most: int, name: str) -> None:
    if size > most:
        raise FileError("{name} is larger than {most} MB. Split it.", name=name, most=most // MEGABYTE)


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """The libraries for office formats let the errors of zipfile, lxml and themselves through."""
    try:
        yield
    except ExamcheckError:
        raise
    except Exception as error:
        raise damaged(name) from error


def damaged(name: str) -> FileError:
    return FileError(
        "{name} is damaged, has a password, or is not what its name says. Save it again.", name=name
    )


def json_lines(lines: Iterable[str | bytes]) -> Iterator[tuple[int, object]]:
    """The number of each line that is not blank, with its value or the exception that parsing it raised."""
    for number, line in enumerate(lines, start=1):
        if line.strip():
            try:
                yield number, json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                yield number, error
