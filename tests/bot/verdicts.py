"""Verdicts written out, and a checker that gives them, for tests that are not about the engine."""

from dataclasses import replace
from types import SimpleNamespace

from engine.article import Origin
from engine.features.version import Provenance
from engine.judges.rows import TrainingRow, key_of
from engine.settings import Settings
from engine.verdict import (
    Answer,
    Component,
    Correction,
    Essay,
    Evidence,
    Label,
    Sentence,
    ShortAnswer,
    Unjudged,
    Verdict,
)

STATEMENT = "The bridge opened in 1931."
QUOTED = Evidence(
    "It opened to traffic in 1932.",
    "Harbour Bridge",
    "https://wiki.test/index.php?oldid=7",
    Origin.WIKIPEDIA,
    revision=7,
)
FALSE = Verdict(
    STATEMENT,
    Label.REFUTED,
    0.93,
    (QUOTED,),
    "svm",
    "version-1",
    "en",
    0.25,
    features={"overlap": 0.5},
    articles=("Harbour Bridge",),
    correction=Correction((21, 25), (24, 28)),
)


def verdict(statement=STATEMENT, **changes):
    return replace(FALSE, **{"statement": statement, "correction": None, **changes})


def essay(*sentences, **changes):
    """Of verdicts, and of strings for opinions."""
    text, placed = "", []
    for each in sentences:
        judged = isinstance(each, Verdict)
        words = each.statement if judged else each
        span = (len(text), len(text) + len(words))
        placed.append(Sentence(span, each) if judged else Sentence(span, unjudged=Unjudged.OPINION))
        text += f"{words} "
    text = text.rstrip()
    return replace(Essay(text, tuple(placed), text.replace("1931", "1932"), *JUDGED), **changes)


JUDGED = ("svm", "version-1", "en", 0.5)
TRUE = verdict(
    "The bridge is an arch.", label=Label.SUPPORTED, evidence=(replace(QUOTED, text="It is an arch."),)
)
SHORT = ShortAnswer("When did the bridge open?", "1932", True, 0.91, (QUOTED,), *JUDGED)
ESSAY = essay(
    TRUE,
    verdict("It opened in 1931.", read_as=STATEMENT, correction=Correction((13, 17), (24, 28))),
    "I like it.",
    verdict("The bridge is red.", evidence=(replace(QUOTED, text="It is grey."),)),
    verdict("The bridge hums.", label=Label.NOT_ENOUGH_EVIDENCE),
)
COMPOSITE = Answer(
    f"1. {TRUE.statement}\n2. {STATEMENT}\nWhich are correct?",
    ("1 only", "2 only", "Both"),
    *(0, True, 0.88, (*TRUE.evidence, QUOTED), *JUDGED),
    parts=(Component("1", TRUE), Component("2", FALSE)),
)


class ScriptedChecker:
    """Calls everything false, unless `script` is set to an async function of the statement."""

    source = "auto"
    judge = "svm"
    judges = SimpleNamespace(live=lambda language: SimpleNamespace(version=FALSE.judge_version))

    def __init__(self):
        self.script = None
        self.checked = []
        self.measured = []
        self.sure = True
        self.settings = Settings(wikipedia={"contact": "teacher@school.test"})

    async def check(self, statement, **options):
        self.checked.append((statement, options))
        if self.script:
            return await self.script(statement)
        return FALSE if statement == STATEMENT else verdict(statement)

    answer = check

    async def ask(self, question, **options):
        self.checked.append((question, options))
        return (
            await self.script(question) if self.script else replace(SHORT, question=question, sure=self.sure)
        )

    async def choose(self, question, options, **given):
        """Always the second option."""
        self.checked.append((question, given))
        return Answer(question, tuple(options), 1, self.sure, 0.91, (QUOTED,), "svm", "version-1", "en", 0.5)

    async def measure(self, statement, label, *, language):
        self.measured.append((statement, label))
        return TrainingRow(
            language, label, {"svm": {"overlap": 0.5}}, Provenance(1, "v", "m"), key=key_of(statement)
        )
