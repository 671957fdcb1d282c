"""What users stored with version 0.1.0 still opens, and the programs of its docs still run.

The archive is a home that commit a53c6e3 wrote, with real verdicts. It is never remade. In server 1, user 1
asked, user 2 voted and user 3 reviewed.
"""

import asyncio
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from bot.log import Asker, Authority, InputKind, Log, Settlement
from bot.sheets.reading import read_sheet
from bot.sheets.reports import report
from bot.sheets.running import Request, run_sheet
from engine import Checker, ExamcheckError, errors, languages
from engine.judges.store import JudgeStore
from engine.settings import Settings
from engine.sources.library import library_in
from engine.verdict import Label

ROPE = "The Vellmar Bridge is made of rope."
PROGRAM = """
import asyncio

from engine import Checker


async def main():
    async with Checker(source="sample") as checker:
        verdict = await checker.check("Aristotle tutored Alexander the Great.")
    print(verdict.label, round(verdict.confidence, 2), verdict.evidence[0].text)


asyncio.run(main())
"""


@pytest.fixture
def old(home):
    with tarfile.open(Path(__file__).with_name("home-0.1.0.tar.xz")) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (path := home.parent / member.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    return home


async def test_checks_votes_and_quizzes_are_kept(old):
    async with Log(old) as log:
        true, false, compound, _, question, pair = [
            (await log.checks.require(number)).result for number in range(1, 7)
        ]
        assert (true.label, true.evidence[0].article) == (Label.SUPPORTED, "bridge.md")
        assert false.statement[slice(*false.correction.wrong)] == "1790"
        assert [part.label for part in compound.parts] == [Label.SUPPORTED] * 2
        assert question.options[question.answer] == "1764"
        assert pair.evidence[0].text == "Kell Mill grinds wheat."
        assert await log.votes.tally(1) == {Label.SUPPORTED: 1}
        quiz = await log.quizzes.require(1, log.person(1))
        assert (len(quiz.questions), quiz.answered, quiz.right) == (3, 1, 1)


async def test_the_library_and_a_servers_notes_are_kept_without_their_exercises(old):
    english, library = languages.load("en"), library_in(old)
    assert {(each.name, each.articles) for each in library.collections()} == {("course", 2), ("towns", 1)}
    assert [each.title for each in await library.named(["Orley"], english)] == ["Orley"]
    assert {each.title for each in await library.notes(ROPE, english)} == {"bridge.md"}
    (passage,) = await library_in(old, "1").notes("Kell Mill", english)
    assert passage.text == "Kell Mill was built in 1810."


def test_retrained_judges_of_other_features_stay_on_disk_and_give_way(old, tmp_path):
    assert JudgeStore(old).live("en").version == JudgeStore(tmp_path / "new").live("en").version
    assert (old / "judges/en/1.json").exists()


async def test_new_checks_use_its_settings_notes_and_corrections(old):
    async with Log(old) as log, Checker() as checker:
        assert checker.source == "library"
        assert (await checker.check("Kell Mill was built in 1810.", notes="1")).label is Label.SUPPORTED
        # Version 0.1.0 took it for true, from the quiz.
        assert (await log.checks.require(4)).result.label is Label.SUPPORTED
        verdict = await checker.check(ROPE)
        assert verdict.label is not Label.SUPPORTED
        check = await log.checks.require(
            await log.record(verdict, InputKind.COMMAND, Asker(log.person(2), 1))
        )
        assert check.settlement == Settlement(Label.REFUTED, Authority.REVIEWER)


def test_the_program_of_its_docs_runs(sample_home):
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    label, confidence, text = ran.stdout.split(" ", 2)
    assert (label, float(confidence) > 0.5, "Alexander" in text) == ("supported", True, True)


async def test_the_calls_and_fields_of_its_docs_remain(old):
    async with Checker(source=None, judge=None, language=None, settings=Settings.load()) as checker:
        await checker.warm()
        verdict, pair, answer = await asyncio.gather(
            checker.check("Orley was founded in 1790.", judge="svm", language="en"),
            checker.entail(
                "Kell Mill was built in 1810.", "Kell Mill dates from 1810.", judge="svm", language="en"
            ),
            checker.choose("When was Orley founded?", ["1790", "1764"], judge="svm", language="en"),
        )
        with pytest.raises(errors.StatementError):
            await checker.check("")
    assert (verdict.label, pair.label, answer.answer) == ("refuted", "supported", 1)
    assert verdict.evidence[0].text[slice(*verdict.correction.right)] == "1764"
    for value, names in (
        (verdict, "confidence parts read_as articles dissent features judge judge_version language seconds"),
        (verdict.evidence[0], "article url revision section"),
        (answer, "sure confidence evidence"),
    ):
        assert [name for name in names.split() if not hasattr(value, name)] == []
    for kind in (errors.StatementError, errors.SourceError, errors.FileError, errors.SetupError):
        assert issubclass(kind, ExamcheckError)


async def test_the_sheet_program_of_its_docs_runs(old):
    sheet = read_sheet(b"Orley was founded in 1764.\n", "quiz.txt")
    async with Log(old) as log, Checker() as checker:
        outcomes = await run_sheet(sheet, checker, log, Request())
    assert [each.result.label for each in outcomes] == [Label.SUPPORTED]
    assert b"Orley was founded in 1764." in report(outcomes, "report.html", "Quiz")
