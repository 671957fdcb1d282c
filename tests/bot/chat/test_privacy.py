import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.log.backup import back_up
from engine.sources.library import library_in
from tests.bot.chat.world import buttons, text, title
from tests.bot.verdicts import verdict


def stored_bytes(world):
    return b"".join(path.read_bytes() for path in world.settings.home.glob("log.*"))


async def test_user_ids_are_stored_only_as_hashes(world, school):
    await school.ben.react(await school.check(), "✅")
    await school.manager.click(await school.use(school.manager, "review"), label="True")

    people = world.sql(
        "SELECT person FROM checks UNION SELECT person FROM votes UNION SELECT reviewer FROM labels"
    )
    assert len(people) == 3
    for user in (school.ann, school.ben, school.manager):
        assert str(user.id).encode() not in stored_bytes(world)
        assert user.id.to_bytes(8) not in stored_bytes(world)


async def test_forget_deletes_checks_votes_and_rows_and_leaves_the_rest(world, school):
    own, others = await school.check("A secret of mine."), await school.check("Kept.", by=school.ben)
    await school.vote(own, "✅", school.ben, school.cho, school.dev)
    await school.vote(others, "✅", school.ann, school.cho, school.dev)
    assert len(world.sql("SELECT * FROM training_rows")) == 2

    question = await school.use(school.ann, "forget")
    assert len(world.sql("SELECT * FROM checks")) == 2
    await school.ann.click(question, label="Delete my data")

    assert "Deleted your checks (1), their training rows, and your votes (1)." in text(question)
    assert "Backups made before now" in text(question)
    assert world.sql("SELECT check_id FROM votes") == [(2,), (2,)]
    assert world.sql("SELECT * FROM training_rows") == []
    assert title(others).startswith("❌")
    assert b"secret" not in stored_bytes(world)
    assert world.bot.log.person(school.ann.id).encode() not in stored_bytes(world)


async def test_a_button_under_a_forgotten_check_says_so(school):
    reply = await school.check(private=True)
    await school.ann.click(await school.use(school.ann, "forget"), label="Delete my data")
    assert "There is no check 1" in text((await school.ann.click(reply, label="True")).followups[0])


async def test_leaving_a_server_deletes_its_data_and_notes(world, school):
    other = await world.other_school()
    await school.check()
    await other.ben.react(await other.check(), "✅")
    notes = library_in(world.settings.home, f"server-{other.guild.id}").path
    notes.parent.mkdir()
    notes.touch()

    await world.bot.get_guild(other.guild.id).leave()
    await world.env.settle()

    assert (
        world.sql("SELECT server FROM checks") == world.sql("SELECT id FROM servers") == [(school.guild.id,)]
    )
    assert world.sql("SELECT * FROM votes") == []
    assert not notes.exists()


async def test_a_server_that_left_while_the_bot_was_off_is_erased_but_not_another_bots(world, school):
    gone, foreign = await world.other_school(), await world.other_school()
    for each in (school, gone, foreign):
        await each.check()
    world.sql("UPDATE servers SET application = 1 WHERE id = ?", foreign.guild.id)
    del world.env.backend.guilds[gone.guild.id], world.env.backend.guilds[foreign.guild.id]

    await world.restart()
    assert world.sql("SELECT server FROM checks ORDER BY id") == [(school.guild.id,), (foreign.guild.id,)]


async def test_retention_deletes_only_what_is_older(world, school):
    await school.check(), await school.check()
    world.sql("UPDATE checks SET created = created - (29 + 2 * (id = 1)) * 86400")

    world.configure(log={"retention_days": 0})
    await world.env.advance_time(61)
    assert world.sql("SELECT id FROM checks") == [(1,), (2,)]
    world.configure(log={"retention_days": 30})
    await world.env.advance_time(61)
    assert world.sql("SELECT id FROM checks") == [(2,)]


async def test_history_shows_only_ones_own_checks_of_this_server(world, school):
    other = await world.other_school()
    await school.check("Mine here.", private=True)
    await school.check("Not mine.", by=school.ben)
    await other.check("Mine elsewhere.", by=other.guild.add_member(school.ann.user))

    here = await school.use(school.ann, "history")
    assert here.ephemeral
    assert [phrase in text(here) for phrase in ("Mine here", "Not mine", "elsewhere")] == [True, False, False]
    in_dm = text((await school.ann.user.slash("history")).response)
    assert [phrase in in_dm for phrase in ("Mine here", "Not mine", "elsewhere")] == [True, False, True]


async def test_history_pages(world, school):
    world.configure(discord={"checks_per_minute": 20})
    await world.restart()
    for number in range(11):
        await school.check(f"Number {number}. " + "*" * 480, private=True)

    page = await school.use(school.ann, "history")
    assert ("Number 10." in text(page), "Number 0." in text(page), buttons(page)) == (True, False, ["Older"])
    await school.ann.click(page, label="Older")
    assert ("Number 0." in text(page), buttons(page)) == (True, ["Newer"])


async def test_stats_are_those_of_this_server(world, school):
    other = await world.other_school()
    assert "No checks yet" in text(await school.use(school.ann, "stats"))
    await other.ben.react(await other.check(), "❌")
    reply = await school.check()
    await school.vote(reply, "❌", school.ben, school.cho, school.dev)
    await school.vote(reply, "✅", school.ann)

    assert text(await school.use(school.ben, "stats")).splitlines() == [
        "Checks in this server",
        "Checks: 1 (1 in the last 24 hours)",
        "Time to a verdict: median 0.2 s, 95% within 0.2 s",
        "Votes that agree with the judge: 3 of 4 (75%)",
    ]
    assert "Checks: 2" in text((await world.operator.user.slash("stats")).response)
    assert "No checks yet" in text((await school.ben.user.slash("stats")).response)


async def test_help_lists_every_command_and_what_is_stored(school):
    shown = text(await school.use(school.ann, "help"))
    assert all(f"`/{name}`" in shown for name in school.manager.available_commands(school.channel))
    assert "deleted after 365 days" in shown


CLASSROOM = ("sheets", "sheet_rows", "quizzes", "questions")


@pytest.mark.parametrize("way", ["forget", "leaving", "retention"])
async def test_sheets_reports_and_quizzes_are_backed_up_and_erased(world, school, tmp_path, way):
    await school.sheet("1. A secret of mine. (F)\n2. Another one. (F)\n")
    await school.ann.click(await school.use(school.ann, "quiz"), label="True")
    back_up(world.settings.home, tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy" / "log.sqlite3")) as copy:
        assert all(copy.execute(f"SELECT * FROM {table}").fetchall() for table in CLASSROOM)

    if way == "forget":
        await school.ann.click(await school.use(school.ann, "forget"), label="Delete my data")
    elif way == "leaving":
        await world.bot.get_guild(school.guild.id).leave()
    else:
        for table in ("checks", "sheets", "quizzes"):
            world.sql(f"UPDATE {table} SET created = created - 366 * 86400")
    await world.env.advance_time(61)

    assert not any(world.sql(f"SELECT * FROM {table}") for table in CLASSROOM)
    assert b"secret" not in stored_bytes(world)


@pytest.mark.parametrize("way", ["forget", "leaving"])
async def test_a_check_under_way_does_not_outlive_an_erasure(world, school, monkeypatch, way):
    erasing, stop = asyncio.Event(), world.bot.services.tasks.stop

    async def script(statement):
        await world.env.external_wait(erasing.wait(), reason="Wikipedia")
        await asyncio.sleep(0.05)
        return verdict(statement)

    async def noticed(whose):
        erasing.set()
        await stop(whose)

    world.checker.script = script
    monkeypatch.setattr(world.bot.services.tasks, "stop", noticed)
    await school.check(private=True)
    if way == "forget":
        await school.ann.click(await school.use(school.ann, "forget"), label="Delete my data")
    else:
        await world.bot.get_guild(school.guild.id).leave()
    await world.env.settle()
    assert world.sql("SELECT seq FROM sqlite_sequence WHERE name = 'checks'") == [(1,)]
    assert world.sql("SELECT id FROM checks") == []


async def forget(member, school):
    question = await school.use(member, "forget")
    followups = (await member.click(question, label="Delete my data")).followups
    return text(followups[0] if followups else question)


@pytest.mark.parametrize("retry", ["by the user", "by the bot"])
async def test_forget_reports_no_success_while_a_reader_keeps_the_text(world, school, monkeypatch, retry):
    monkeypatch.setattr("bot.log.database.BUSY_SECONDS", 0.05)
    await world.restart()
    await school.check("A secret of mine.")
    with closing(sqlite3.connect(world.bot.log.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM checks").fetchall()
        for _ in range(2):
            assert "a copy is still in its files" in await forget(school.ann, school)
        reader.execute("COMMIT")

        if retry == "by the user":
            assert "Deleted your checks" in await forget(school.ann, school)
        else:
            await world.env.advance_time(61)
        assert b"secret" not in stored_bytes(world)


@pytest.mark.parametrize("way", ["forget", "retention"])
@pytest.mark.parametrize("asker", ["ann", "manager"])
async def test_a_reviewers_label_outlives_the_check_and_can_be_changed(world, school, way, asker):
    asker, manager = getattr(school, asker), school.manager
    await school.check("A secret of mine.", by=asker)
    await manager.click(await school.use(manager, "review", check=1), label="True")
    if way == "forget":
        await forget(asker, school)
    else:
        world.sql("UPDATE checks SET created = created - 366 * 86400")
        await world.env.advance_time(61)
    assert b"secret" not in stored_bytes(world)
    assert world.bot.log.person(asker.id).encode() not in stored_bytes(world)
    assert world.sql("SELECT * FROM training_rows") == []

    again = await school.check("A secret of mine.", by=school.ben)
    assert title(again) == "✅ True · corrected"
    await manager.click(await school.use(manager, "review", check=2), label="Can't be told")
    assert title(again) == "❓ Not enough evidence · corrected"
    page = await school.use(manager, "review", check=2)
    await manager.click(page, label="Withdraw the label")
    assert title(again) == "❌ False · 93% confident"
    assert "Withdraw the label" not in buttons(page)
    assert world.sql("SELECT * FROM labels") == []


async def test_removing_the_bot_erases_labels_that_outlived_their_checks(world, school):
    await school.check()
    await school.manager.click(await school.use(school.manager, "review", check=1), label="True")
    await forget(school.ann, school)
    assert len(world.sql("SELECT * FROM labels")) == 1

    await world.bot.get_guild(school.guild.id).leave()
    await world.env.settle()
    assert world.sql("SELECT * FROM labels") == []
