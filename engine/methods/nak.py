"""The NAK paper's system: its features of the one sentence that BM25 ranks first."""

from engine.features.nak import nak_features
from engine.job import Finding, Job
from engine.languages.parse import Parse
from engine.methods.method import Method
from engine.retrieval.names import contains, names_of
from engine.retrieval.passages import given, passages_of
from engine.retrieval.ranking import by_bm25
from engine.verdict import Features


class Nak(Method):
    def examine(self, job: Job) -> list[Finding]:
        language = self.language
        (statement,) = language.parse([job.statement.text])
        ranked = (
            [given(job.text, language)] if job.text else list(by_bm25(statement.text, job.articles, language))
        )
        if not ranked:
            return [Finding(statement.text)]
        (text,) = language.parse([ranked[0].text])
        return [Finding(statement.text, self.features(text, statement, job), (ranked[0].quoted(),))]

    def features(self, text: Parse, hypothesis: Parse, job: Job) -> Features:
        language = self.language
        terms = tuple(language.terms(hypothesis.text))
        named = (
            passages[0].text
            for article in job.articles
            if any(contains(terms, name) for name in names_of(article, language))
            and (passages := passages_of(article, language))
        )
        definition = language.parse([first], entities=False)[0] if (first := next(named, None)) else None
        vectors = language.vectors(self.vectors_folder)
        return nak_features(text, hypothesis, definition, language, vectors)
