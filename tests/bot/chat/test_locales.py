import pytest

from engine.errors import ExamcheckError
from tests.bot.chat.world import buttons, text, title


@pytest.mark.parametrize(
    ("locale", "false", "button"),
    [("ja", "誤り", "正しい"), ("zh-CN", "错误", "正确"), ("zh-TW", "錯誤", "正確")],
)
async def test_a_reply_follows_the_users_locale(school, payload, locale, false, button):
    payload["locale"] = locale
    reply = await school.check(private=True)
    assert title(reply).startswith(f"❌ {false}")
    assert buttons(reply)[0] == button


async def test_an_error_follows_the_users_locale(world, school, payload):
    async def script(statement):
        raise ExamcheckError("The queue is full. Try again in a minute.")

    world.checker.script = script
    payload["locale"] = "ja"
    assert "順番待ちがいっぱいです" in text(await school.check())


async def test_a_correction_keeps_the_askers_locale(school, payload):
    payload["locale"] = "ja"
    reply = await school.check()
    payload["locale"] = "en-GB"
    await school.manager.click(await school.use(school.manager, "review", check=1), label="True")
    assert title(reply) == "✅ 正しい · 訂正済み"


async def test_commands_are_registered_in_every_locale_under_their_english_names(world):
    commands = {each["name"]: each for each in world.env.backend.commands[None].values()}
    locales = {"ja", "zh-CN", "zh-TW"}

    assert set(commands.pop("Check this statement")["name_localizations"]) == locales
    for command in commands.values():
        assert not command.get("name_localizations")
        for described in (command, *command.get("options", ())):
            assert set(described["description_localizations"]) == locales
