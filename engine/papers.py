"""What the two papers' systems find. Neither splits a statement, or uses a neural network."""

from collections.abc import Sequence

from engine.evidence.names import contains, names_of, topic_of
from engine.evidence.passages import Passage, passages_of
from engine.evidence.selection import candidates, given
from engine.features.mig import mig_features, relatedness
from engine.features.nak import nak_features
from engine.job import Finding, Job
from engine.languages import Language
from engine.languages.parse import Parse
from engine.languages.vectors import vectors_for
from engine.verdict import Features

MIG_QUOTED = 3


def nak(job: Job, vectors_folder: str) -> Finding:
    language = job.statement.language
    (statement,) = language.parse([job.statement.text])
    if not (ranked := candidates(job, topic_of(statement, language))):
        return Finding(statement.text)
    best = ranked[0].passage
    (text,) = language.parse([best.text])
    return Finding(statement.text, nak_of(text, statement, job, vectors_folder), (best.quoted(),))


def lwf(job: Job) -> Finding:
    language = job.statement.language
    (statement,) = language.parse([job.statement.text])
    if job.text is None:
        passages = [passage for article in job.articles for passage in passages_of(article, language)]
        passages = [passages[i] for i in language.mig_sentences(statement, [p.text for p in passages])]
    else:
        passages = [given(job.text, language)]
    if not passages:
        return Finding(statement.text)
    related = parsed(passages, language)
    weights = dict(zip(passages, relatedness(statement, related, language), strict=True))
    passages.sort(key=lambda passage: -weights[passage])
    evidence = tuple(each.quoted() for each in passages[:MIG_QUOTED])
    return Finding(statement.text, mig_features(statement, related, language), evidence)


def nak_of(text: Parse, hypothesis: Parse, job: Job, vectors_folder: str) -> Features:
    language = job.statement.language
    terms = tuple(language.terms(hypothesis.text))
    named = (
        passages[0].text
        for article in job.articles
        if any(contains(terms, name) for name in names_of(article, language))
        and (passages := passages_of(article, language))
    )
    definition = language.parse([first])[0] if (first := next(named, None)) else None
    _, vectors = vectors_for(language, vectors_folder)
    return nak_features(text, hypothesis, definition, language, vectors)


def parsed(passages: Sequence[Passage], language: Language) -> list[tuple[str, Parse]]:
    """As the MIG features take them."""
    parses = language.parse([passage.text for passage in passages], entities=False)
    return [(passage.article.title, parse) for passage, parse in zip(passages, parses, strict=True)]
