"""The default method, in every language: BM25, a reranker, one entailment reading, features."""

from collections.abc import Sequence
from dataclasses import replace

from engine.features import arithmetic, chronology, converse
from engine.features.agreement import agreement_features, evidence_features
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
        if job.text:
            passages = [given(job.text, language)]
        else:
            passages = [p for p in shortlist(text, job.articles, language) if bears_on(p, text, language)]
        if not passages:
            return Finding(text)
        if ordered := chronology.read(text, job.articles, language):
            reading, passages = ordered
            return self._finding(clause, job, passages, reading, GIVEN_RELEVANCE, alone=reading)
        if job.text:
            scores = dict.fromkeys(passages, GIVEN_RELEVANCE)
        else:
            scores = reranked(text, passages, language, self.networks)
        relevance, topic = max(scores.values()), topic_of(clause, language)
        passages = choose(scores, topic, named_in(text, job.articles, language), language)
        reading, computed = arithmetic.read(clause, passages, language, self._read)
        reading = converse.checked(reading, text, passages, language, self._read)
        finding = self._finding(
            clause, job, passages, reading, relevance, computed, reading if computed else None
        )
        if not job.corrects or reading.contradiction < reading.entailment + reading.neutral:
            return finding
        vectors = language.vectors(self.vectors_folder)
        mended = computed or Corrector(language, vectors, self.networks).verified(
            clause, passages, self._read
        )
        if mended:
            return finding.corrected(mended.wrong, mended.right, mended.passage.quoted())
        # The passage most like a falsehood is often not the one that refutes it.
        quoted = in_order_of_proof(passages, topic, language, supporting=False)
        refuting = (each for each in quoted if self._read([each], text).contradiction >= REFUTES_ALONE)
        return finding.shown_by(next(refuting, quoted[0]).quoted())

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
        computed: arithmetic.Substitution | None = None,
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
