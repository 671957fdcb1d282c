"""The default method, in every language: BM25, a reranker, one entailment reading, features."""

from collections.abc import Sequence
from dataclasses import replace

from engine.features import arithmetic, chronology, converse
from engine.features.agreement import agreement_features, evidence_features
from engine.features.arithmetic import Substitution
from engine.features.mig import mig_features
from engine.job import Finding, Job
from engine.languages.parse import Parse
from engine.methods.correction import Corrector
from engine.methods.method import Method
from engine.methods.nak import Nak
from engine.models.neural import Reading
from engine.retrieval.names import named_in, topic_of
from engine.retrieval.passages import Passage, given
from engine.retrieval.premise import choose, fitting, in_order_of_proof, premise
from engine.retrieval.ranking import bears_on, by_bm25, reranked, shortlist

GIVEN_RELEVANCE = 8.0
"""Stands for the reranker's score where the evidence was not chosen by it."""
REFUTES_ALONE = 0.8
FOR_OPTION = 6
OPTION_BYTES = 520


class Entailment(Method):
    whole_articles = 6
    neural = True

    def examine(self, job: Job) -> list[Finding]:
        return [self._clause(clause, job) for clause in self.language.parse(job.statement.clauses)]

    def _clause(self, clause: Parse, job: Job) -> Finding:
        language, text = self.language, clause.text
        if ordered := chronology.read(text, job.articles, language):
            reading, passages = ordered
            return self._finding(clause, job, passages, reading, GIVEN_RELEVANCE, alone=reading)
        if not (scores := self._ranked(text, job)):
            return Finding(text)
        passages = choose(
            scores, topic_of(clause, language), named_in(text, job.articles, language), language
        )
        reading, computed = arithmetic.read(clause, passages, language, self._read)
        reading = converse.checked(reading, text, passages, language, self._read)
        alone = reading if computed else None
        finding = self._finding(clause, job, passages, reading, max(scores.values()), computed, alone)
        if job.corrects and reading.contradiction >= reading.entailment + reading.neutral:
            return self._refutation(finding, clause, passages, computed)
        return finding

    def _ranked(self, text: str, job: Job) -> dict[Passage, float]:
        language = self.language
        if job.text:
            return {given(job.text, language): GIVEN_RELEVANCE}
        passages = [
            each for each in shortlist(text, job.articles, language) if bears_on(each, text, language)
        ]
        return reranked(text, passages, language, self.networks)

    def _refutation(
        self, finding: Finding, clause: Parse, passages: Sequence[Passage], computed: Substitution | None
    ) -> Finding:
        """With the words that put the clause right or, failing those, a passage that refutes it alone."""
        corrector = Corrector(self.language, self.language.vectors(self.vectors_folder), self.networks)
        if mended := computed or corrector.verified(clause, passages, self._read):
            return finding.corrected(mended.wrong, mended.right, mended.passage.quoted())
        by_quotation = {each.quoted(): each for each in passages}
        readings = ((each, self._read([by_quotation[each]], clause.text)) for each in finding.evidence)
        refuting = (each for each, reading in readings if reading.contradiction >= REFUTES_ALONE)
        return finding.shown_by(next(refuting, finding.evidence[0]))

    def compare(self, question: Job) -> list[Finding]:
        """Each option is also given the question's own best passage: a wrong one draws the ranking away."""
        language = self.language

        def ranked(query: str, others: Sequence[Passage] = ()) -> dict[Passage, float]:
            best = list(by_bm25(query, question.articles, language))[:FOR_OPTION]
            return reranked(query, list(dict.fromkeys([*best, *others])), language, self.networks)

        own = [ranked(option.text) for option in question.options]
        answering = list(ranked(question.statement.text, [p for each in own for p in list(each)[:1]]))
        findings = []
        for option, scores in zip(question.options, own, strict=True):
            (clause,) = language.parse([option.text])
            if not scores:
                findings.append(Finding(clause.text))
                continue
            best, *others = scores
            passages = fitting([best, *answering[:1], *others[:1]], language, OPTION_BYTES)
            finding = self._finding(
                clause, question, passages, self._read(passages, clause.text), scores[best]
            )
            # What rules an option out is the sentence with the answer, not the one most like the option.
            first = [each.quoted() for each in answering[:1] if finding.lean < 0]
            findings.append(
                replace(finding, evidence=tuple(sorted(finding.evidence, key=lambda e: e not in first)))
            )
        return findings

    def _read(self, passages: Sequence[Passage], hypothesis: str) -> Reading:
        language = self.language
        pair = premise(passages, language, hypothesis), language.normalize(hypothesis)
        return self.networks.read(language.reader, *map(language.for_models, pair))

    def _finding(
        self,
        clause: Parse,
        job: Job,
        passages: Sequence[Passage],
        reading: Reading,
        relevance: float,
        computed: Substitution | None = None,
        alone: Reading | None = None,
    ) -> Finding:
        """`alone` stands for the best passage's own reading, where the answer was computed."""
        language, best = self.language, passages[0]
        (sentence,) = language.parse([best.text])
        features = {
            "entailment.entailed": reading.entailment,
            "entailment.contradicted": reading.contradiction,
            **evidence_features(relevance, job.articles),
            **agreement_features(clause, passages, language, computed),
            **Nak(language, self.networks, self.vectors_folder).features(sentence, clause, job),
            **mig_features(clause, [(best.article.title, sentence)], language),
        }
        if language.rereads:
            alone = alone or self._read([best], clause.text)
            features["entailment.entailed_alone"] = alone.entailment
            features["entailment.contradicted_alone"] = alone.contradiction
        lean = reading.entailment - reading.contradiction
        quoted = in_order_of_proof(passages, topic_of(clause, language), language, supporting=lean > 0)
        return Finding(clause.text, features, tuple(each.quoted() for each in quoted), lean=lean)
