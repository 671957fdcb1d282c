"""The computing step: a plain function from a statement and articles to evidence and features."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine import papers
from engine.article import Article
from engine.evidence.passages import Passage
from engine.evidence.premise import choose
from engine.evidence.selection import Selection, for_options, select
from engine.features.agreement import agreement_features
from engine.features.entailment import LEANING, Entailment, Reader
from engine.features.mig import mig_features
from engine.job import Finding, Job
from engine.models.catalogue import CATALOGUE
from engine.models.neural import Networks
from engine.sources.leads import LONGEST_LEAD
from engine.verdict import Features

PROMISING = 0.5
"""Below this score of the best passage, the statement is all but never settled."""


@dataclass(frozen=True)
class Examiner:
    networks: Networks
    vectors_folder: str = ""

    def __call__(self, job: Job) -> list[Finding]:
        jobs = job.options or (job,)
        if job.judge == "nak":
            return [papers.nak(each, self.vectors_folder) for each in jobs]
        if job.judge == "lwf":
            return [papers.lwf(each) for each in jobs]
        language = job.statement.language
        # All of them now, so that no later check waits on a download, or needs the network.
        for name in filter(None, (*language.readers, language.reranker)):
            CATALOGUE[name].folder()
        selections = [
            select(each, clause, self.networks)
            for each in jobs
            for clause in language.parse(each.statement.clauses)
        ]
        if job.options:
            answering, passages = for_options(job, selections, self.networks)
            return [self._option(*each, answering) for each in zip(selections, passages, strict=True)]
        return list(map(self._clause, selections))

    def _clause(self, selection: Selection) -> Finding:
        job, ranked = selection.job, selection.ranked
        if not ranked or (
            job.fresh and all(each.passage.article.title not in job.fresh for each in ranked[:2])
        ):
            return Finding(selection.clause.text)
        scores = {each.passage: each.score for each in ranked}
        passages = choose(scores, selection.clause.text, selection.topic, job.statement.language)
        read = self._reader(selection).read(passages, promising=ranked[0].score >= PROMISING)
        return self._finding(selection, passages, read)

    def _option(self, selection: Selection, passages: list[Passage], answering: list[Passage]) -> Finding:
        if not selection.ranked:
            return Finding(selection.clause.text)
        finding = self._finding(selection, passages, self._reader(selection).compare(passages))
        # What rules an option out is the sentence with the answer, not the one most like the option.
        first = [each.quoted() for each in answering if finding.lean < 0]
        return replace(finding, evidence=tuple(sorted(finding.evidence, key=lambda each: each not in first)))

    def _finding(self, selection: Selection, passages: Sequence[Passage], read: Entailment) -> Finding:
        job, clause, wording = selection.job, selection.clause, selection.wording
        language, reader = job.statement.language, self._reader(selection)
        doubts: Features = {}
        if wording:
            read, doubts = reader.reconsidered(read, wording.contest.rival, wording.contest.value.text)
            replaceable = doubts["entailment.rival_entails_other"] >= LEANING
            doubts = {
                **doubts,
                **wording.features(read.deciding, selection.topic.subject, replaceable=replaceable),
            }
        passages = list(dict.fromkeys([read.deciding, *passages]))
        (deciding,) = language.parse([read.deciding.text])
        others = papers.parsed(passages[1 : papers.MIG_QUOTED], language)
        features = {
            "evidence.relevance": selection.ranked[0].score,
            "evidence.depth": _depth(job.articles),
            **read.features(),
            **doubts,
            **agreement_features(clause, selection.topic, passages, read, language),
            **papers.nak_of(deciding, clause, job, self.vectors_folder),
            **mig_features(clause, [(read.deciding.article.title, deciding), *others], language),
        }
        repair = read.repair
        confirmed = repair and (wording.corrects(repair) if wording else reader.confirms(repair))
        rival = wording.contest.rival if wording and doubts["wording.displaced"] else None
        return Finding(
            clause.text,
            features,
            evidence=tuple(each.quoted() for each in (passages[:1] if read.deciding_suffices else passages)),
            correction=(repair.wrong, repair.right) if repair and confirmed else None,
            lean=(0 if repair else read.final.entailment) - read.final.contradiction,
            rival=rival.quoted() if rival and not confirmed else None,
        )

    def _reader(self, selection: Selection) -> Reader:
        return Reader(selection.clause, selection.topic, selection.job.statement.language, self.networks)


def _depth(articles: Sequence[Article]) -> float:
    """From 0, where no article is longer than a lead, to 1, where one is at least twice that."""
    longest = max((len(article.text) for article in articles), default=0)
    return min(max(longest / LONGEST_LEAD - 1, 0), 1)
