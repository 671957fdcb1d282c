"""Cuts notes into the passages that are searched."""

import re
from collections.abc import Iterator, Sequence

from engine.article import ROW
from engine.documents.blocks import Block
from engine.documents.typography import width
from engine.languages.language import Language

PASSAGE_CHARACTERS = 1_200
LONGEST_PIECE = 12_000
"""Characters. A row or a sentence that is longer is cut anywhere."""
LONGEST_ITEM = 300
"""Columns. A longer line without a list mark is a paragraph, and ends the list before it."""

_SENTENCE_END = re.compile(r"[.!?。！？][\"”’)）」]?$")
_ANNOUNCES = re.compile(r"\b(?:following|follows|below)\b|以下|次の|下記|下列|如下")


def chunks(blocks: Sequence[Block], language: Language) -> Iterator[tuple[str, str]]:
    """Each under its heading, twice: to be read, with the introduction of its list, and to be searched."""
    heading: list[str] = []
    introduction: list[str] = []
    previous, introduced = Block(""), False
    for block, following in _with_following(blocks):
        if block.heading:
            heading, introduction = [f"== {block.text} =="] if block.text else [], []
        elif block.text:
            if not (_could_be_item(block) if introduced else _goes_on_listing(previous, block)):
                introduction = []
            pieces = list(_pieces(block.text, language))
            for piece in pieces:
                yield "\n".join([*heading, *introduction, piece]), "\n".join([*heading, piece])
            if introduced := _introduces(block, following):
                introduction = language.sentences(pieces[-1])[-1:]
        # A gap may follow the introduction, but ends the list.
        if block.text or not introduced:
            previous = block


def _with_following(blocks: Sequence[Block]) -> Iterator[tuple[Block, Block]]:
    """Each with the next one, over a gap."""
    for at, block in enumerate(blocks):
        yield block, next((each for each in blocks[at + 1 : at + 3] if each.text), Block(""))


def _introduces(block: Block, following: Block) -> bool:
    if following.text.startswith(ROW) or block.text.startswith(ROW):  # A row already has its caption.
        return False
    opens_list = following.mark and (not block.mark or (following.mark == "◦") > (block.mark == "◦"))
    announces = not _SENTENCE_END.search(block.text[-2:]) or _ANNOUNCES.search(block.text[-LONGEST_ITEM:])
    return block.text.endswith((":", "：")) or bool(opens_list and announces)


def _could_be_item(block: Block) -> bool:
    return bool(block.mark) or width(block.text) <= LONGEST_ITEM


def _goes_on_listing(previous: Block, block: Block) -> bool:
    """Items without marks are known by their likeness. The last alone may have a full stop: "and water."."""
    if previous.mark or block.mark or not previous.text:
        return bool(previous.mark and block.mark) and (previous.mark == "◦") <= (block.mark == "◦")
    ended = _SENTENCE_END.search(block.text[-2:]) and not _SENTENCE_END.search(previous.text[-2:])
    return _could_be_item(block) and not (ended and not block.text[0].islower())


def _pieces(paragraph: str, language: Language) -> Iterator[str]:
    start = end = 0
    if len(paragraph) > PASSAGE_CHARACTERS and not paragraph.startswith(ROW):
        # Pieces of like length, so that the last is no stray sentence.
        aim = len(paragraph) / -(-len(paragraph) // PASSAGE_CHARACTERS)
        for sentence in language.sentences(paragraph):
            following = paragraph.index(sentence, end) + len(sentence)
            if end > start and (end - start >= aim or following - start > PASSAGE_CHARACTERS):
                yield from _bounded(paragraph[start:end])
                start = end
            end = following
    yield from _bounded(paragraph[start:])


def _bounded(text: str) -> Iterator[str]:
    return (text[at : at + LONGEST_PIECE].strip() for at in range(0, len(text), LONGEST_PIECE))
