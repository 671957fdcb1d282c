"""Finds articles and passages in the library. A statement may be false, so no single term is required."""

import json
import math
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.article import Article, Origin, unqualified
from engine.languages.language import Language
from engine.sources.library.schema import Naming, indexed, lead_index, passage_index, text_index
from engine.sources.source import MOST_ALIASES, MOST_HITS, MOST_TITLES

MOST_POSTINGS = 8_000
"""Matches scored in each index. The commonest terms are left out, so size costs little time."""
MOST_TERMS = 64
MOST_PASSAGES = 12
CANDIDATES = 100
TITLE_WEIGHT = 4.0
LEAD_SHARE = 0.5
NAMED_SHARE = 2.0
SHORTEST_CORRECTED = 5
PASSAGE_POSTINGS = 2_000
"""A passage is scored if it has one of the rarest terms, which are taken until they have so many matches."""


def by_title(db: sqlite3.Connection, titles: Sequence[str], language: Language) -> list[Article]:
    """Leads in the order of the titles, but those found only without their qualifier last."""
    matches = [
        (naming == Naming.UNQUALIFIED, position, written != title, naming, row)
        for position, title in enumerate(titles)
        for naming, written, row in db.execute(
            "SELECT naming, written, a.id FROM names n"
            " CROSS JOIN collections c ON c.id = n.collection"
            " CROSS JOIN articles a ON a.collection = n.collection AND a.title = n.title"
            " WHERE folded = ? AND language = ? ORDER BY naming LIMIT ?",
            (language.fold(title), language.code, MOST_TITLES),
        )
    ]
    return _leads(db, (match[-1] for match in sorted(matches)), MOST_TITLES)


def by_text(db: sqlite3.Connection, text: str, language: Language) -> list[Article]:
    """Leads by BM25 of the whole text, BM25 of title and lead, and how fully the title is named."""
    size = indexed(db, language.code)
    if not size:
        return []
    texts, leads = text_index(language.code), lead_index(language.code)
    in_texts = _frequencies(db, texts, list(dict.fromkeys(language.terms(text)))[:MOST_TERMS])
    corrections = [_corrected(db, term) for term, count in in_texts.items() if count == 0]
    in_texts |= _frequencies(db, texts, [term for term in corrections if term])
    in_leads = _frequencies(db, leads, [term for term, count in in_texts.items() if count])

    scores: Counter[int] = Counter()
    scores.update(_bm25(db, texts, in_texts, 1.0, "1"))
    scores.update(_bm25(db, leads, in_leads, LEAD_SHARE, f"{TITLE_WEIGHT}, 1"))
    rarity = {term: math.log(1 + size / count) for term, count in in_leads.items() if count}
    best = [row for row, _ in scores.most_common(CANDIDATES)]
    titles = db.execute(f"SELECT id, title FROM articles WHERE id IN ({','.join('?' * len(best))})", best)
    final = {row: scores[row] + NAMED_SHARE * _named(title, rarity, language) for row, title in titles}
    return _leads(db, _best_first(final), MOST_HITS)


def in_notes(db: sqlite3.Connection, text: str, language: Language) -> list[Article]:
    """Passages by BM25. Common terms add to a passage's score, but only rarer ones make it a candidate."""
    if not indexed(db, language.code):
        return []
    index = passage_index(language.code)
    counts = _frequencies(db, index, list(dict.fromkeys(language.terms(text)))[:MOST_TERMS])
    rare: list[str] = []
    common: list[str] = []
    postings = 0
    for term in sorted(filter(counts.get, counts), key=counts.__getitem__):
        affordable = postings + counts[term] <= PASSAGE_POSTINGS or postings < CANDIDATES
        (rare if affordable else common).append(_quoted(term))
        postings += counts[term]
    if not rare:
        return []
    scores = _scores(db, index, " OR ".join(rare))
    if common:
        scores |= _scores(db, index, f"({' OR '.join(rare)}) AND ({' OR '.join(common)})")
    return _passages(db, _best_first(scores), language)


def _best_first(scores: Mapping[int, float]) -> list[int]:
    return sorted(scores, key=lambda row: (-scores[row], row))


def _quoted(term: str) -> str:
    return '"' + term.replace('"', " ").replace("\0", " ") + '"'


def _frequencies(db: sqlite3.Connection, index: str, terms: list[str]) -> dict[str, int]:
    query = f"SELECT count(*) FROM (SELECT 1 FROM {index} WHERE {index} MATCH ? LIMIT {MOST_POSTINGS})"
    return {term: db.execute(query, (_quoted(term),)).fetchone()[0] for term in terms}


def _corrected(db: sqlite3.Connection, term: str) -> str | None:
    """The term of some title that an unknown word is a slip away from. Its first letter is trusted."""
    if len(term) < SHORTEST_CORRECTED or not term.isalpha():
        return None
    slips = 1 if len(term) < 8 else 2
    rows = db.execute(
        "SELECT term FROM title_terms WHERE term >= ? AND term < ? AND abs(length(term) - ?) <= ?",
        (term[0], chr(ord(term[0]) + 1), len(term), slips),
    )
    nearest = process.extractOne(term, [each for (each,) in rows], scorer=OSA.distance, score_cutoff=slips)
    return str(nearest[0]) if nearest else None


def _bm25(
    db: sqlite3.Connection, index: str, frequencies: Mapping[str, int], share: float, weights: str
) -> dict[int, float]:
    chosen, postings = [], 0
    for term in sorted((term for term in frequencies if frequencies[term]), key=frequencies.__getitem__):
        postings += frequencies[term]
        if postings > MOST_POSTINGS:
            break
        chosen.append(_quoted(term))
    scores = _scores(db, index, " OR ".join(chosen), weights) if chosen else {}
    return {row: score * share for row, score in scores.items()}


def _scores(db: sqlite3.Connection, index: str, query: str, weights: str = "1") -> dict[int, float]:
    rows = db.execute(
        f"SELECT rowid, bm25({index}, {weights}) AS score FROM {index} WHERE {index} MATCH ?"
        f" ORDER BY score LIMIT {2 * CANDIDATES}",
        (query,),
    )
    return {row: -score for row, score in rows}


def _named(title: str, rarity: Mapping[str, float], language: Language) -> float:
    """The rarity of the title's terms in the statement, scaled by the share of the title that they are."""
    terms = set(language.terms(unqualified(title)))
    found = [rarity[term] for term in terms if term in rarity]
    return math.fsum(found) * len(found) / len(terms) if found else 0.0


def _leads(db: sqlite3.Connection, rows: Iterable[int], most: int) -> list[Article]:
    """The same article in two collections counts once."""
    found: dict[Article, None] = {}
    for row in dict.fromkeys(rows):
        # Some libraries of format 3 hold a second copy of their notes among the articles.
        if (lead := _lead(db, row)).origin is not Origin.NOTES:
            found[lead] = None
        if len(found) == most:
            break
    return list(found)


def _lead(db: sqlite3.Connection, row: int) -> Article:
    collection, title, origin, url, revision, infobox, text, rest = db.execute(
        "SELECT collection, title, origin, url, revision, infobox, lead, rest FROM articles WHERE id = ?",
        (row,),
    ).fetchone()
    aliases = db.execute(
        "SELECT written FROM names WHERE collection = ? AND title = ? AND naming = ?"
        " ORDER BY length(written), written LIMIT ?",
        (collection, title, Naming.REDIRECT, MOST_ALIASES),
    )
    return Article(
        title,
        text,
        Origin(origin),
        url,
        revision,
        whole=not rest,
        aliases=tuple(alias for (alias,) in aliases),
        infobox=tuple((label, value) for label, value in json.loads(infobox)),
        rest=rest,
    )


def _passages(db: sqlite3.Connection, rows: Iterable[int], language: Language) -> list[Article]:
    """The same words in two files count once. One that opens with "he" brings the paragraph before it."""
    found: dict[str, Article] = {}
    for row in rows:
        title, text, before = db.execute(
            "SELECT title, p.text, coalesce(b.text, '') FROM passages p JOIN notes n ON n.id = p.note"
            " LEFT JOIN passages b ON b.id = p.id - 1 AND b.note = p.note WHERE p.id = ?",
            (row,),
        ).fetchone()
        above, _, own = text.rpartition("\n")
        if before and before.rpartition("\n")[0] == above and language.opens_with_pronoun(own):
            text = f"{before}\n{own}"
        found.setdefault(text, Article(title, text, Origin.NOTES))
        if len(found) == MOST_PASSAGES:
            break
    return list(found.values())
