"""An Anki deck. A card's id comes from its question alone, so importing again updates it."""

import io
import json
import re
import sqlite3
import time
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from html import escape
from itertools import count
from zipfile import ZIP_DEFLATED, ZipFile

import genanki

from bot.log import Settlement
from bot.log.claims import claims
from bot.presentation import asked, correction_note, decided, for_revision, headline, overruled, result_name
from bot.sheets.outcome import KeyStatus, Outcome, counts, key_name
from bot.sheets.reports.page import TEMPLATES
from bot.sheets.sheet import Sheet
from bot.translation import say
from engine.verdict import Answer, Essay, Result

_FIELDS = ("Statement", "Verdict", "Correction", "Evidence", "Source")
_MODEL_ID = 1_608_214_337
_BACK = """{{FrontSide}}<hr id="answer"><h2>{{Verdict}}</h2><p>{{Correction}}</p>
{{Evidence}}<p class="source">{{Source}}</p>"""
_STYLE = """.card { font: 20px/1.4 sans-serif; text-align: left; max-width: 40em; margin: 1em auto }
blockquote { margin: .6em 0; padding-left: .8em; border-left: 3px solid #999 }
cite, .source { display: block; font-size: 14px; font-style: normal; opacity: .75 }"""


@dataclass(frozen=True)
class _Card:
    front: tuple[str, ...]
    """The text, then its options."""
    answer: str
    result: Result | None = None
    """Whose correction and evidence are shown."""
    note: str = ""
    """In place of the correction."""
    tags: tuple[str, ...] = ()


def deck(results: Iterable[tuple[Result, Settlement | None]], title: str) -> bytes:
    """Blocks. Each result comes with the label by which people overruled it, if they did."""
    return _deck((card for each in results for card in _cards(*each)), title, "")


def write(outcomes: Sequence[Outcome], title: str, sheet: Sheet) -> bytes:
    return _deck((card for each in outcomes for card in _sheet_cards(each)), title, counts(sheet))


def _cards(result: Result, correction: Settlement | None) -> list[_Card]:
    """None for a lack of evidence or a guess, and one for each settled sentence of an essay."""
    if isinstance(result, Essay):
        return [card for each in claims(result) for card in _cards(each, None)]
    front = (asked(result), *(result.options if isinstance(result, Answer) else ()))
    shown, note = overruled(result, correction), correction_note(result, correction)
    if not (decided(shown) and (correction or for_revision(result))):
        return []
    return [_Card(front, result_name(shown) if correction else headline(shown), shown, note)]


def _sheet_cards(outcome: Outcome) -> list[_Card]:
    """The sheet's own key is the answer, unless the evidence contradicts it. One in doubt is marked."""
    item, result, status = outcome.item, outcome.result, outcome.status
    cards = _cards(result, outcome.correction) if result else []
    if item.key is None or item.fault or (result and not (for_revision(result) or outcome.correction)):
        return cards
    front, key, tags = (item.text, *item.options), key_name(item), (f"examcheck::{status}",)
    if status is KeyStatus.UNCONFIRMED:
        return [_Card(front, say("{key} (unconfirmed)", key=key), tags=tags)]
    if status is KeyStatus.CONFIRMED:
        return [replace(cards[0], front=front, answer=key) if item.is_claim else cards[0]]
    answer = "⚠️ " + say("Do not learn the key, “{key}”: the evidence contradicts it.", key=key)
    if not item.is_claim:
        answer += " " + say("The evidence says: {result}.", result=cards[0].answer)
    return [replace(cards[0], front=front, answer=answer, tags=tags)]


def _deck(cards: Iterable[_Card], title: str, description: str) -> bytes:
    """Of several cards for one question, the first is kept."""
    model = genanki.Model(
        _MODEL_ID,
        "examcheck",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Check", "qfmt": "{{Statement}}", "afmt": _BACK}],
        css=_STYLE,
    )
    name = _storable(f"examcheck::{title}")
    made = genanki.Deck(2**30 + zlib.crc32(name.encode()) % 2**30, name, description)
    unique: dict[tuple[str, ...], _Card] = {}
    for card in cards:
        unique.setdefault(tuple(map(_plain, card.front)), card)
    alike = Counter(map(_folded, unique))
    for front, card in unique.items():
        # Decks that people hold have ids without case, so it counts only where it tells two things apart.
        cased = alike[_folded(front)] > 1 or any(re.search(r"(?<=\w)[A-Z]", each) for each in front)
        guid = genanki.guid_for(*(front if cased else _folded(front)))
        made.add_note(genanki.Note(model, _fields(card), tags=card.tags, guid=guid))
    return _packed(genanki.Package(made))


def is_ours(data: bytes) -> bool:
    """Anki's own exports have further files, and hold the learner's progress."""
    package = ZipFile(io.BytesIO(data))
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(package.read("collection.anki2"))
        ((models, reviews),) = database.execute("SELECT models, (SELECT count(*) FROM revlog) FROM col")
    return len(package.namelist()) == 2 and not reviews and set(json.loads(models)) <= {str(_MODEL_ID)}


def _plain(text: str) -> str:
    return _storable(" ".join(unicodedata.normalize("NFC", text).split()).rstrip(".。 "))


def _folded(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(str.casefold, texts))


def _fields(card: _Card) -> list[str]:
    macros = vars(TEMPLATES.get_template("card.html").module)
    correction, evidence, source = (
        macros[name.lower()](card.result) if card.result else "" for name in _FIELDS[2:]
    )
    fields = (
        macros["statement"](card.front),
        escape(card.answer),
        escape(card.note) or correction,
        evidence,
        source,
    )
    return [_storable(str(field).strip()) for field in fields]


def _packed(package: genanki.Package) -> bytes:
    """`write_to_file` would leave a copy of the cards behind in the temporary folder."""
    file, now = io.BytesIO(), time.time()
    with closing(sqlite3.connect(":memory:")) as database, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        package.write_to_db(database.cursor(), now, count(int(now * 1000)))
        database.commit()
        archive.writestr("collection.anki2", database.serialize())
        archive.writestr("media", "{}")
    return file.getvalue()


def _storable(text: str) -> str:
    """Anki parts fields with U+001F, and plays what "[sound:...]" names."""
    return text.encode(errors="replace").decode().replace("\x1f", " ").replace("[sound:", "[ sound:")
