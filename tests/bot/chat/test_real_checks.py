"""`/check` on the real engine."""

import pytest

from engine import Checker
from tests.bot.chat.world import running, text, title

APOLLO = "Apollo 11 landed on the Moon in 1968."
ARISTOTLE = "Aristotle tutored Alexander the Great."


@pytest.fixture
async def school(sample_home):
    async with Checker(source="sample") as checker:
        await checker.warm()
        async with running(checker) as world:
            yield world.school


async def assert_both_verdicts(school, credit):
    false, true = await school.check(APOLLO), await school.check(ARISTOTLE)

    assert title(false).startswith("❌ False")
    assert "**~~1968~~**" in false.embeds[0].description
    assert "1969" in false.embeds[0].fields[0].value
    assert title(true).startswith("✅ True")
    assert "Alexander" in true.embeds[0].fields[0].value
    assert "tutor" in true.embeds[0].fields[0].value
    for reply in (false, true):
        assert "oldid=" in reply.embeds[0].fields[0].value
        assert credit in text(reply)


async def test_verdicts_from_the_sample(school):
    await assert_both_verdicts(school, "2016 sample")


async def test_each_judge_can_be_chosen(school):
    for judge in ("nak", "lwf"):
        assert f"judge {judge}" in text(await school.check(ARISTOTLE, judge=judge))


@pytest.mark.parametrize("typed", ["   ", "Long. " * 200, "Who tutored Alexander the Great?"])
async def test_what_cannot_be_checked_is_refused_with_a_reason(school, typed):
    shown = text(await school.check(typed))
    assert shown.startswith("⚠️")
    assert "Something went wrong" not in shown
