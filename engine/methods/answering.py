"""Open questions: the evidence's likeliest answers are put into the question, and read as statements."""

from engine.job import Finding, Job
from engine.judges.judge import log_odds
from engine.judges.logistic import shipped
from engine.methods.candidates import Candidate, Candidates, in_context
from engine.methods.entailment import Entailment
from engine.retrieval.names import topic_of
from engine.retrieval.passages import Passage, terms_in
from engine.retrieval.premise import fitting
from engine.retrieval.ranking import reranked, shortlist

MOST_TRIED = 3
MOST_SHOWN = 3
UNLIKELY = 0.04
"""An answer that is less likely than this is not worth a reading."""
PREMISE = (600, 3)
"""Bytes and passages. Less than a check's, since there may be several readings."""


class Answering(Entailment):
    def examine(self, job: Job) -> list[Finding]:
        """A finding with the best passages, and then one for each answer that was tried."""
        language, candidates = self.language, self.candidates(job)
        query, ranked = job.statement.text, list(candidates.relevance)
        if not ranked:
            return [Finding(query)]
        names, near = (
            topic_of(language.parse([query])[0], language).names,
            terms_in(ranked[:MOST_SHOWN], language),
        )
        features = {
            "evidence.relevance": candidates.relevance[ranked[0]],
            "agreement.names": all(near.issuperset(name) for name in names),
        }
        nearest = Finding(query, features, tuple(each.quoted() for each in ranked))
        if not language.has_short_answer(candidates.question):
            return [nearest]
        likeliest = candidates.likeliest(shipped(f"candidate.{language.code}"))[:MOST_TRIED]
        tried = [self._tried(each, candidates) for each in likeliest if each.probability >= UNLIKELY]
        return [nearest, *filter(None, tried)]

    def candidates(self, job: Job) -> Candidates:
        language, query, (question,) = self.language, job.statement.text, job.statement.clauses
        relevance = reranked(query, shortlist(query, job.articles, language), language, self.networks)
        return Candidates(question, relevance, job.articles, language, self.networks)

    def _tried(self, answer: Candidate, candidates: Candidates) -> Finding | None:
        language, question = self.language, candidates.question
        text = language.phrasing.trimmed(answer.text, question)
        statement, said = language.answered(question, text), set(language.terms(question))
        # An answer that is a sentence stands alone, and its own passage would prove it whatever was asked.
        if not statement or len(said.intersection(language.terms(statement))) < len(said) / 2:
            return None
        passages = self._proof(answer, candidates)
        reading = self._read(passages, statement)
        features = {
            "entailment.entailed": reading.entailment,
            "entailment.contradicted": reading.contradiction,
            "answer.odds": log_odds(answer.probability),
            "evidence.relevance": max(candidates.relevance.get(each, -10) for each in passages),
        }
        return Finding(statement, features, tuple(each.quoted() for each in passages), answer=text)

    def _proof(self, answer: Candidate, candidates: Candidates) -> list[Passage]:
        """Its own passage, the question's best, and any other that has the answer."""
        own, ranked = answer.passage, list(candidates.relevance)
        others = (each for each in ranked if answer.terms.issubset(each.terms_with_heading))
        before = own.antecedent(self.language.leans_on_context)
        wanted = [*reversed(in_context(own, self.language)), *before, ranked[0], *others]
        return fitting(wanted, self.language, *PREMISE)
