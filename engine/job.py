"""What goes into the computing step, and what comes out: plain data, so that it can run anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine import languages
from engine.article import Article
from engine.statement import MOST_CHARACTERS, Statement, require_length, verbatim
from engine.verdict import Evidence, Features, JudgeName

MOST_TEXT_CHARACTERS = 1500


@dataclass(frozen=True)
class Job:
    judge: JudgeName
    statement: Statement
    articles: tuple[Article, ...] = ()
    """The most relevant first."""
    text: str | None = None
    """Given in place of articles: the first half of a pair."""
    corrects: bool = True
    """Whether to look for the words that put a false statement right. No feature depends on that."""
    options: tuple[Statement, ...] = ()
    """If the statement is a multiple-choice question. There is then a finding for each of these."""
    asks: bool = False
    """The statement is an open question: its text is searched for, and its one clause takes the answer."""

    def of(self, option: Statement) -> "Job":
        return replace(self, statement=option, options=())


@dataclass(frozen=True)
class Finding:
    """What was found for one clause, or one option of a question."""

    clause: str
    features: Features = field(default_factory=dict)
    """Empty if nothing bears on it."""
    evidence: tuple[Evidence, ...] = ()
    """The deciding passage first."""
    correction: tuple[str, str] | None = None
    """The clause's words, and the deciding passage's in their place."""
    lean: float = 0.0
    """From -1, contradicted, to 1, entailed. The papers' judges have no such reading."""
    answer: str | None = None
    """For an open question, the evidence's words that `clause` was made with."""

    def shown_by(self, first: Evidence) -> "Finding":
        return replace(self, evidence=tuple(dict.fromkeys([first, *self.evidence])))

    def corrected(self, wrong: str, right: str, first: Evidence) -> "Finding":
        return replace(self.shown_by(first), correction=(wrong, right))


def pair(text: str, hypothesis: str, asked: str | None) -> Job:
    """The hypothesis is taken as it is: "He won it" can follow from a text."""
    require_length(text, MOST_TEXT_CHARACTERS)
    require_length(hypothesis, MOST_CHARACTERS)
    language = languages.detect(f"{hypothesis} {text}", asked)
    claim = verbatim(" ".join(hypothesis.split()), language)
    return Job("svm", replace(claim, typed=hypothesis), text=text.strip())


def weakest(findings: Sequence[Finding]) -> Finding:
    """The clause that a label speaks of: a falsehood's most contradicted, a truth's least shown."""
    return min(findings, key=lambda finding: finding.lean)


def warming_job(judge: JudgeName) -> Job:
    """Examining it loads the English models that this judge needs. It is false, so a correction is sought."""
    text, claim = "The Nile is the longest river in Africa.", "The Nile is the shortest river in Africa."
    return Job(judge, pair(text, claim, "en").statement, (Article("Nile", text),))
