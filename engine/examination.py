"""The computing step: plain data in, evidence and features out, so that it can run anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from engine import languages
from engine.article import Article
from engine.evidence.matching import Matcher
from engine.evidence.names import Topic, contains, names_of, topic_of
from engine.evidence.passages import Passage, passages_of
from engine.evidence.premise import choose, fitting, premise
from engine.evidence.sentences import Ranked, about, by_bm25, reranked
from engine.features.agreement import agreement_features
from engine.features.entailment import Reader
from engine.features.mig import mig_features, relatedness
from engine.features.nak import nak_features
from engine.features.wording import Wording
from engine.languages import Language
from engine.languages.parse import Parse
from engine.languages.vectors import vectors_for
from engine.models.catalogue import CATALOGUE
from engine.models.neural import Networks
from engine.sources.leads import LONGEST_LEAD
from engine.statement import MOST_CHARACTERS, Statement, require_length
from engine.verdict import Evidence, Features, JudgeName

MOST_TEXT_CHARACTERS = 1500
MIG_QUOTED = 3
UNDECIDED = 0.9
ASKED = 10
OPTION_BYTES = 500
PROMISING = 0.5
"""Below this score of the best passage, the statement is all but never settled."""
GIVEN_RELEVANCE = 8.0
"""Stands for the ranking's score where the text was given and not searched for."""


@dataclass(frozen=True)
class Job:
    judge: JudgeName
    statement: Statement
    articles: tuple[Article, ...] = ()
    """The most relevant first."""
    text: str | None = None
    """Given in place of articles: the first half of a pair."""
    fresh: tuple[str, ...] = ()
    """For a second look, the titles just read whole. Nothing is found unless they hold a best passage."""
    question: str = ""
    """If the statement is made from one of its options, which must all be read alike."""


@dataclass(frozen=True)
class Finding:
    """What was found for one clause."""

    clause: str
    features: Features = field(default_factory=dict)
    """Empty if nothing bears on it."""
    evidence: tuple[Evidence, ...] = ()
    """The deciding passage first."""
    correction: tuple[str, str] | None = None
    """The clause's words, and the deciding passage's in their place."""
    lean: float = 0.0
    """From -1, contradicted, to 1, entailed. The papers' judges have no such reading."""
    rival: Evidence | None = None
    """Says much the same with another value, whatever the models read."""


@dataclass(frozen=True)
class Examiner:
    networks: Networks
    vectors_folder: str = ""

    def __call__(self, job: Job) -> list[Finding]:
        language = job.statement.language
        if job.judge != "svm":
            # Neither paper splits a statement.
            (parse,) = language.parse([job.statement.text])
            return [(self._nak if job.judge == "nak" else self._lwf)(parse, job, language)]
        # All of them now, so that no later check waits on a download, or needs the network.
        for name in filter(None, (*language.readers, language.reranker)):
            CATALOGUE[name].folder()
        return [self._svm(parse, job, language) for parse in language.parse(job.statement.clauses)]

    def _svm(self, clause: Parse, job: Job, language: Language) -> Finding:
        topic = topic_of(clause, language)
        if not (ranked := _ranked(job, topic, language)):
            return Finding(clause.text)
        wording = None
        if not language.reranker:
            # With one weak model to go by, the words themselves must catch what it overlooks.
            wording = Wording(clause, Matcher(about(job.articles, ranked, topic, language), topic, language))
            ranked = wording.ranked() if job.text is None else ranked
        elif job.text is None:
            ranked = reranked(
                ranked, topic, language, partial(self.networks.rank, language.reranker, clause.text)
            )
        if job.fresh and all(each.passage.article.title not in job.fresh for each in ranked[:2]):
            return Finding(clause.text)
        reader = Reader(clause, topic, language, self.networks)
        if job.question:
            passages = self._for_option(ranked, job.question, language)
            read = reader.compare(passages)
        else:
            passages = choose({each.passage: each.score for each in ranked}, clause.text, topic, language)
            read = reader.read(passages, promising=ranked[0].score >= PROMISING)
        rival: Passage | None = None
        doubts: Features = {}
        if wording:
            rival = wording.contest.rival
            read, doubts = reader.reconsidered(read, rival, wording.contest.value.text)
        passages = list(dict.fromkeys([read.deciding, *passages]))
        (deciding,) = language.parse([read.deciding.text])
        related = [(read.deciding.article.title, deciding), *_parsed(passages[1:MIG_QUOTED], language)]
        features = {
            "evidence.relevance": ranked[0].score,
            "evidence.depth": depth(job.articles),
            **read.features(),
            **doubts,
            **(wording.features() if wording else {}),
            **agreement_features(clause, topic, passages, read, language),
            **self._nak_features(deciding, clause, job, topic, language),
            **mig_features(clause, related, language),
        }
        repair = read.repair
        return Finding(
            clause.text,
            features,
            evidence=_quoted([read.deciding] if read.deciding_suffices else passages),
            correction=(repair.wrong, repair.right) if repair and reader.confirms(repair) else None,
            lean=(0 if repair else read.final.entailment) - read.final.contradiction,
            rival=rival.quoted() if rival and not repair else None,
        )

    def _for_option(self, ranked: Sequence[Ranked], question: str, language: Language) -> list[Passage]:
        """A wrong option draws the ranking away from the answer, so the question's best passage is added."""
        passages = [each.passage for each in ranked[:ASKED]]
        if language.reranker:
            scores = self.networks.rank(
                language.reranker, question, [premise([each], language) for each in passages]
            )
            passages.insert(1, passages[scores.index(max(scores))])
        return fitting(passages[:4], language, OPTION_BYTES)

    def _nak(self, statement: Parse, job: Job, language: Language) -> Finding:
        topic = topic_of(statement, language)
        best = [each.passage for each in _ranked(job, topic, language)[:1]]
        if not best:
            return Finding(statement.text)
        (text,) = language.parse([best[0].text])
        return Finding(
            statement.text, self._nak_features(text, statement, job, topic, language), _quoted(best)
        )

    def _lwf(self, statement: Parse, job: Job, language: Language) -> Finding:
        if job.text is None:
            passages = [passage for article in job.articles for passage in passages_of(article, language)]
            passages = [passages[i] for i in language.mig_sentences(statement, [p.text for p in passages])]
        else:
            passages = [_given(job.text, language)]
        if not passages:
            return Finding(statement.text)
        related = _parsed(passages, language)
        weights = dict(zip(passages, relatedness(statement, related, language), strict=True))
        passages.sort(key=lambda passage: -weights[passage])
        return Finding(
            statement.text, mig_features(statement, related, language), _quoted(passages[:MIG_QUOTED])
        )

    def _nak_features(
        self, text: Parse, hypothesis: Parse, job: Job, topic: Topic, language: Language
    ) -> Features:
        named = (
            passages[0].text
            for article in job.articles
            if any(contains(topic.terms, name) for name in names_of(article, language))
            and (passages := passages_of(article, language))
        )
        definition = language.parse([first])[0] if (first := next(named, None)) else None
        _, vectors = vectors_for(language, self.vectors_folder)
        return nak_features(text, hypothesis, definition, language, vectors)


def pair(text: str, hypothesis: str, asked: str | None) -> Job:
    """The hypothesis is taken as it is: "He won it" can follow from a text."""
    require_length(text, MOST_TEXT_CHARACTERS)
    require_length(hypothesis, MOST_CHARACTERS)
    language = languages.detect(f"{hypothesis} {text}", asked)
    claim = " ".join(hypothesis.split())
    return Job(
        "svm", Statement(hypothesis, claim, (claim,), language.code, language.variant), text=text.strip()
    )


def depth(articles: Sequence[Article]) -> float:
    """From 0, where no article is longer than a lead, to 1, where one is at least twice that."""
    longest = max((len(article.text) for article in articles), default=0)
    return min(max(longest / LONGEST_LEAD - 1, 0), 1)


def undecided(findings: Sequence[Finding]) -> bool:
    """Whether more articles could change the verdict: no clause is ruled out, and not all are shown."""
    return -UNDECIDED < min(finding.lean for finding in findings) < UNDECIDED


def weakest(findings: Sequence[Finding]) -> Finding:
    """The clause that a label speaks of: a falsehood's most contradicted, a truth's least shown."""
    return min(findings, key=lambda finding: finding.lean)


def _ranked(job: Job, topic: Topic, language: Language) -> list[Ranked]:
    if job.text is None:
        return by_bm25(job.articles, topic, language)
    return [Ranked(_given(job.text, language), GIVEN_RELEVANCE)]


def _given(text: str, language: Language) -> Passage:
    return Passage(text, Article("", text), 0, tuple(language.terms(text)))


def _parsed(passages: Sequence[Passage], language: Language) -> list[tuple[str, Parse]]:
    parses = language.parse([passage.text for passage in passages], entities=False)
    return [(passage.article.title, parse) for passage, parse in zip(passages, parses, strict=True)]


def _quoted(passages: Sequence[Passage]) -> tuple[Evidence, ...]:
    return tuple(passage.quoted() for passage in passages)
