"""The lines of a photographed or scanned page, recognised by RapidOCR on the CPU."""

import io
import math
import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import median
from typing import TYPE_CHECKING, Any

from engine.documents.files import blamed_on
from engine.errors import FileError, SetupError

if TYPE_CHECKING:
    from PIL.Image import Image

EXTENSIONS = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp")
MOST_PIXELS = 64_000_000
MOST_PAGES = 20
LONGEST_SIDE = 2_000
"""Pixels, to which a page is reduced."""
_FIRST_SIDE = 1_400
_SURE = 0.9
"""The mean of the scores of a line's characters."""
_UPRIGHT = 0.8
_LEVEL = 0.5
"""Degrees."""
_MISREAD = re.compile(r"。\(\)$|(?<![\d.,])(?<!^)[1-9]\d{0,2}\.\d{3}(?![\d年])")
"""What scores high, and twice, though it is wrong: a lost circle, and a comma whose tail is blurred away."""
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class RecognisedLine:
    text: str
    doubtful: bool = False


@dataclass(frozen=True)
class _Box:
    text: str
    score: float
    left: float
    right: float
    middles: tuple[float, float]
    """How far down its left and right ends are."""
    height: float


def picture_lines(data: bytes, name: str) -> Iterator[RecognisedLine]:
    """With an empty line at each wide gap."""
    engine = _engine()
    for page in _pages(data, name):
        with _one_at_a_time:
            boxes = _read_twice(engine, page)
        for column in _columns(boxes):
            yield from _lines(column)


def require_ocr() -> None:
    _engine()


@cache
def _engine() -> Any:
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        raise SetupError('Pictures and scans need the extra "ocr": pip install "examcheck[ocr]"') from error
    # A line that is hard to read has to be reported, so none is dropped for its score.
    return RapidOCR(
        params={
            "Global.text_score": 0.0,
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 2,
        }
    )


def _pages(data: bytes, name: str) -> Iterator["Image"]:
    from PIL import Image, ImageOps, ImageSequence

    with blamed_on(name):
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "TIFF", "BMP"))
        # Only a TIFF file has pages. A phone's further frames are previews and maps of depth.
        for number, frame in enumerate(
            ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture], 1
        ):
            if frame.width * frame.height > MOST_PIXELS or number > MOST_PAGES:
                raise too_large(name)
            frame.draft("L", (LONGEST_SIDE, LONGEST_SIDE))
            page = ImageOps.exif_transpose(frame).convert("LA")
            page.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            # RapidOCR enlarges a narrow strip until it fills the memory.
            paper = Image.new(
                "RGB", (max(page.width, page.height // 2), max(page.height, page.width // 2)), "white"
            )
            paper.paste(page, mask=page)
            yield paper


def too_large(name: str) -> FileError:
    return FileError(
        "{name} has more than {pages} scanned pages or {pixels} megapixels. Split it, or make it smaller.",
        name=name,
        pages=MOST_PAGES,
        pixels=MOST_PIXELS // 1_000_000,
    )


def _read_twice(engine: Any, page: "Image") -> list[_Box]:
    """The first reading shows how to turn the page. Scores alone miss mistakes, so the two must agree."""
    from PIL import Image, ImageOps

    angle, first = 0.0, _recognised(engine, ImageOps.contain(page, (_FIRST_SIDE, _FIRST_SIDE)))
    for turn in (90, 180, 270):
        if _certainty(first) > _UPRIGHT:
            break
        turned = _recognised(
            engine, ImageOps.contain(page.rotate(turn, expand=True), (_FIRST_SIDE, _FIRST_SIDE))
        )
        angle, first = (turn, turned) if _certainty(turned) > _certainty(first) else (angle, first)
    if not first:
        return []
    longer = sorted(first, key=lambda box: box.right - box.left)[len(first) // 2 :]
    slope = median(
        math.degrees(math.atan2(box.middles[1] - box.middles[0], box.right - box.left)) for box in longer
    )
    page = page.rotate(
        angle + slope * (abs(slope) > _LEVEL), Image.Resampling.BICUBIC, expand=True, fillcolor="white"
    )
    earlier = {_essence(box.text): box.text for box in first}
    seen = "".join(earlier)
    return [
        # Spaces are lost more often than they are made up.
        replace(box, text=max(box.text, earlier.get(essence, ""), key=lambda text: text.count(" ")))
        if (essence := _essence(box.text)) in seen
        else replace(box, score=0)
        for box in _recognised(engine, page)
    ]


def _certainty(boxes: Sequence[_Box]) -> float:
    """Nought for lines that run down the page."""
    level = [box for box in boxes if box.right - box.left > box.height]
    return sum(box.score for box in level) / len(boxes) if boxes else 0


def _essence(text: str) -> str:
    """Without the spaces and punctuation on which two right readings may differ."""
    return re.sub(r"[\s()。、:;?!]|[.,](?!\d{3}\b)", "", unicodedata.normalize("NFKC", text))


def _recognised(engine: Any, page: "Image") -> list[_Box]:
    found = engine(page, use_det=True, use_cls=False, use_rec=True)
    if getattr(found, "txts", None) is None:
        return []
    return [
        _Box(text, score, a[0], b[0], ((a[1] + d[1]) / 2, (b[1] + c[1]) / 2), d[1] - a[1])
        for text, score, (a, b, c, d) in zip(found.txts, found.scores, found.boxes, strict=True)
    ]


def _columns(boxes: Sequence[_Box]) -> list[Sequence[_Box]]:
    """Two, if the middle of the page is clear beneath the titles and both halves have long lines."""
    if not boxes:
        return []
    left, right = min(box.left for box in boxes), max(box.right for box in boxes)
    long = [box for box in boxes if box.right - box.left > (right - left) / 4]
    starts = [box.left for box in long if 0.4 < (box.left - left) / (right - left) < 0.7]
    gutter = min(starts, default=right) - median(box.height for box in boxes) * 1.5
    top = max((box.middles[0] for box in boxes if box.left < gutter < box.right), default=-1)
    titles = [box for box in boxes if box.middles[0] <= top]
    if len(starts) < 3 or 4 * len(titles) > len(boxes):
        return [boxes]
    body = [box for box in boxes if box.middles[0] > top]
    return [titles, [box for box in body if box.left < gutter], [box for box in body if box.left >= gutter]]


def _lines(boxes: Sequence[_Box]) -> Iterator[RecognisedLine]:
    rows: list[list[_Box]] = []
    for box in sorted(boxes, key=lambda box: box.left):
        near = min(rows, key=lambda row: abs(row[-1].middles[1] - box.middles[0]), default=None)
        if near and abs(near[-1].middles[1] - box.middles[0]) < 0.5 * max(box.height, near[-1].height):
            near.append(box)
        else:
            rows.append([box])
    rows.sort(key=lambda row: row[0].middles[0])
    steps = [
        row[0].middles[0] - above[0].middles[0] for above, row in zip(rows[:1] + rows, rows, strict=False)
    ]
    for row, step in zip(rows, steps, strict=True):
        if not step or step > 1.5 * median(steps):
            yield RecognisedLine("")
        text = " ".join(box.text for box in row)
        # The wide gaps between options get lost, and so does a circle in brackets.
        text = re.sub(r"(?<=[a-z\d])(?=[B-F][.)]\s)", " ", text) if re.match(r"[AC][.)]", text) else text
        text = re.sub(r"^[アイウエオ](?=[\d\u4e00-\u9fff])", r"\g<0> ", text)
        yield RecognisedLine(text, any(box.score < _SURE for box in row) or bool(_MISREAD.search(text)))
