"""Whether the evidence is about the same thing: its subject, names, words, symbols, numbers and dates."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from engine.article import LONGEST_LEAD, Article, Origin
from engine.features.arithmetic import Substitution
from engine.languages import Language
from engine.languages.parse import Parse
from engine.languages.quantity import agrees
from engine.retrieval.names import coverage, goes_by, named_in, topic_of
from engine.retrieval.passages import Passage, terms_in
from engine.retrieval.premise import is_of_namesake

# H2SO4, CO, Na, L4, the D of "vitamin D". A sentence's first "A" or "In" is no symbol.
_SYMBOL = re.compile(
    r"(?<![A-Za-z\d.'’-])(?:(?:[A-Z][a-z]?\d*){2,}|[A-Z][a-z]?\d+|(?<=[^.:] )[A-Z][a-z]?)(?![A-Za-z\d'’-])"
)


def evidence_features(relevance: float, articles: Sequence[Article]) -> dict[str, float]:
    """Depth runs from 0, where no article is longer than a lead, to 1, where one is twice that."""
    notes = any(article.origin is Origin.NOTES for article in articles)
    longest = max((len(article.text) for article in articles), default=0)
    depth = 1 if notes else min(max(longest / LONGEST_LEAD - 1, 0), 1)
    return {"evidence.relevance": relevance, "evidence.depth": depth, "evidence.notes": float(notes)}


def agreement_features(
    statement: Parse, passages: Sequence[Passage], language: Language, computed: Substitution | None
) -> dict[str, float]:
    topic, best = topic_of(statement, language), passages[0]
    in_best, in_all = terms_in([best], language), terms_in(passages, language)
    articles = list(dict.fromkeys(each.article for each in passages))
    in_articles = [terms_in([p for p in passages if p.article is each], language) for each in articles]
    said = tuple(
        set(topic.terms).difference(topic.subject, language.terms(computed.wrong) if computed else ())
    )
    found = [value for passage in passages for value in language.quantities(language.normalize(passage.text))]
    verdicts = [{agrees(value, each) for each in found} for value in language.quantities(statement.text)]
    gaps = [len(list(run)) for present, run in groupby(topic.terms, in_all.__contains__) if not present]
    untitled = not best.article.title or best.article.origin is Origin.NOTES
    values = {
        "subject": coverage(topic.subject, in_all),
        "subject_best": coverage(topic.subject, in_best),
        "subject_article": (
            coverage(topic.subject, in_best) == 1
            if untitled
            else any(goes_by(each, topic.subject, language) for each in articles)
        ),
        "namesake": topic.subject in topic.names
        and is_of_namesake(best, [topic.subject], topic, language)
        and not any(terms.issuperset(topic.subject) for terms in in_articles),
        "named_best": untitled or bool(named_in(statement.text, [best.article], language)),
        "no_names": not topic.names,
        "vague_subject": language.leans_on_context(statement.text),
        "names": min((coverage(name, in_all) for name in topic.names), default=1),
        "names_together": max(
            min((coverage(name, terms) for name in topic.names), default=1) for terms in in_articles
        ),
        "words": coverage(said, in_all),
        "words_best": coverage(said, in_best),
        "words_together": max(coverage(topic.terms, terms) for terms in in_articles),
        "gaps": min(len(gaps), 4) / 4,
        "longest_gap": min(max(gaps, default=0), 5) / 5,
        "length": min(len(topic.terms), 16) / 16,
        "negated": statement.negations > 0,
        "opening": best.place == 0 and not untitled,
        "values_proved": bool(verdicts) and all(True in each for each in verdicts),
        "value_conflicts": any(False in each and True not in each for each in verdicts),
        "value_absent": any(each <= {None} for each in verdicts),
        "computed": computed is not None,
        "symbol_differs": bool(rival_symbols(statement.text, " ".join(each.text for each in passages))),
    }
    return {f"agreement.{name}": float(value) for name, value in values.items()}


def rival_symbols(statement: str, evidence: str) -> list[tuple[str, str]]:
    """The statement's symbols that the evidence lacks, each with a like one that it has in their place."""
    claimed, found = (_SYMBOL.findall(unicodedata.normalize("NFKC", text)) for text in (statement, evidence))
    return [
        (ours, theirs)
        for ours in claimed
        for theirs in dict.fromkeys(found)
        if ours not in found and theirs not in claimed and _alike(ours, theirs)
    ]


def _alike(first: str, second: str) -> bool:
    """As CO and CO2 are, but not US and USA, which are one name."""
    shorter, longer = sorted((first, second), key=len)
    if longer.isalpha() and longer.isupper() and len(longer) > 2 and longer.startswith(shorter):
        return False
    return len(longer) <= 2 or Levenshtein.distance(first, second) <= len(longer) / 2
