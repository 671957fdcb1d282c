"""From votes to a new judge, with the real fit."""

import asyncio
from dataclasses import replace
from statistics import median

from bot.feedback import retraining
from bot.log import Asker, InputKind
from engine import Checker
from engine.judges.evaluation import evaluate_rows
from engine.judges.judge_file import NAMES
from engine.judges.shipped import ship
from engine.judges.store import JudgeStore
from engine.judges.svm import proposals, teachable
from engine.verdict import Label
from tests.bot.chat.world import running, text, title
from tests.bot.judges import distinct_rows, start_with_poor_judges, truths_for_a_fit
from tests.bot.verdicts import ScriptedChecker, verdict

ARISTOTLE = "Aristotle tutored Alexander the Great."
OPPOSITE = {Label.SUPPORTED: Label.REFUTED, Label.REFUTED: Label.SUPPORTED}


async def settle_all(world, rows, people):
    """As if each of so many people, in a server of their own, had had their share of the rows settled."""
    log = world.bot.log
    for number, row in enumerate(rows):
        asker = Asker(log.person(number % people), server=1 + number % people)
        check_id = await log.record(verdict(f"Statement {number}."), InputKind.COMMAND, asker)
        await log.labels.settle(check_id, row.label, asker.person)
        await log.labels.keep_row(check_id, row.label, row.to_json())


def misleading(rows):
    """Labels that believe every reading of the entailment model, except a True from relevant evidence."""
    typical = median(row.features["svm"]["evidence.relevance"] for row in rows)

    def label(features):
        read = proposals(features)[0]
        doubted = read is Label.SUPPORTED and features["evidence.relevance"] > typical
        return Label.NOT_ENOUGH_EVIDENCE if doubted else read

    return [replace(row, label=label(row.features["svm"])) for row in rows]


async def retrain(world):
    return text(await world.school.use(world.operator, "retrain"))


def with_judges(store):
    checker = ScriptedChecker()
    checker.judges = store
    return checker


async def test_wrong_verdict_votes_review_retrain_restart_rollback(sample_home, monkeypatch):
    async def judged(world):
        """In a DM, where no correction hides what the judge says."""
        reply = (await world.school.dev.user.slash("check", statement=ARISTOTLE)).response
        (check,) = await world.bot.log.checks.history(Asker(world.bot.log.person(world.school.dev.id)), 1)
        return title(reply).startswith("✅ True"), check.verdict.judge_version

    bad = start_with_poor_judges(sample_home, monkeypatch).live("en")
    async with Checker(source="sample") as checker, Checker(source="sample") as restarted:
        await checker.warm()
        async with running(checker) as world:
            school = world.school
            reply = await school.check(ARISTOTLE)
            assert not title(reply).startswith("✅")

            await school.vote(reply, "✅", school.ben, school.cho)
            await school.manager.click(await school.use(school.manager, "review"), label="True")
            assert title(reply) == "✅ True · corrected"
            ((row,),) = world.sql("SELECT row FROM training_rows")
            assert all(f'"{name}": {{"' in row for name in NAMES)
            assert "Aristotle" not in row

            report = await retrain(world)
            new = checker.judges.live("en").version
            assert f"New judges are live for en: version {new}" in report
            assert "svm (replaced): accuracy" in report
            assert "left out" not in report
            assert await judged(world) == (True, new)

            await world.restart(restarted)
            assert await judged(world) == (True, new)

            assert bad.version in text(await school.use(world.operator, "rollback"))
            assert await judged(world) == (False, bad.version)


async def test_a_weakened_judge_improves_from_honest_labels_on_rows_that_it_did_not_see(home, tmp_path):
    fitted = [row for row in distinct_rows() if not row.kept_out]
    kept_out = [row for row in distinct_rows() if row.kept_out]
    unseen, trial = kept_out[::2], kept_out[1::2]
    # Few rows, badly labelled, are all that this judge was shipped with.
    few = [row for row in fitted if row.features["svm"]][:200]
    weak = ship(misleading(few) + truths_for_a_fit(fitted[::-1]) + trial, tmp_path / "weak")
    store = JudgeStore(home, shipped=tmp_path / "weak")

    async with running(with_judges(store)) as world:
        assert "stay as they were" in await retrain(world)
        await settle_all(world, [row for row in fitted if row not in few], people=400)
        assert "fitted on" in await retrain(world)

    before, after = (evaluate_rows(judges.svm, "svm", unseen) for judges in (weak, store.live("en")))
    assert after.accuracy > before.accuracy
    assert after.macro_f1 > before.macro_f1 + 0.1
    assert after.right > before.right
    assert after.wrong < before.wrong
    # Where the evidence shows nothing, no judge may answer, so only the other rows can gain.
    shown = list(filter(teachable, unseen))
    before, after = (evaluate_rows(judges.svm, "svm", shown) for judges in (weak, store.live("en")))
    assert after.accuracy > before.accuracy + 0.1


async def test_200_inverted_labels_leave_the_live_judges_no_worse(home):
    store = JudgeStore(home)
    before = store.live("en")
    decided = [row for row in distinct_rows() if row.label in OPPOSITE and not row.kept_out]
    lies = [replace(row, key=f"lie {row.key}", label=OPPOSITE[row.label]) for row in decided[:200]]

    async with running(with_judges(store)) as world:
        # From many servers, so that the cap on each one's share is not what saves the judges.
        await settle_all(world, lies, people=20)
        report = await retrain(world)
        other = await world.other_school()
        assert "only the bot's operators" in text(await other.use(other.manager, "retrain"))

    assert "Settled labels: 200" in report
    assert "share" not in report
    assert "fitted on" in report
    honest = [row for row in distinct_rows() if row.kept_out]
    for name in NAMES:
        old, new = (evaluate_rows(judges[name], name, honest) for judges in (before, store.live("en")))
        assert new.accuracy >= old.accuracy
        assert new.wrong <= old.wrong


async def test_a_label_that_the_evidence_could_not_have_shown_does_not_teach(sample_home):
    async with Checker(source="sample") as checker:
        await checker.warm()
        async with running(checker) as world:
            school = world.school
            reply = await school.check("Albert Einstein kept a pet tortoise.")
            assert "Albert Einstein](" in text(reply)
            await school.vote(reply, "✅", school.ben, school.cho, school.dev)

            assert title(reply) == "✅ True · corrected"
            assert "the evidence could not have shown the label: 1" in await retrain(world)


async def test_checks_go_on_during_a_retraining_and_a_second_one_is_refused(home, monkeypatch):
    released = asyncio.Event()
    real = retraining.retrain

    async def held(*arguments):
        await world.env.external_wait(released.wait(), reason="the fit")
        return await real(*arguments)

    monkeypatch.setattr(retraining, "retrain", held)
    async with running(with_judges(JudgeStore(home))) as world:
        first = await world.school.use(world.operator, "retrain")
        assert title(await world.school.check()).startswith("❌")
        assert "already running" in await retrain(world)
        released.set()
        await world.env.settle()
        assert "accuracy" in text(first)
