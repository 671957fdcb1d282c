import tomllib
from pathlib import Path

import pytest

from bot.settings import BotSettings
from engine import Settings
from engine.errors import SetupError


def test_the_shipped_file_has_every_setting_at_its_default(monkeypatch):
    monkeypatch.delenv("EXAMCHECK_WIKIPEDIA__API_URL")
    monkeypatch.delenv("EXAMCHECK_MODELS__THREADS", raising=False)
    shipped = tomllib.loads((Path(__file__).parents[2] / "config.toml").read_text(encoding="utf-8"))
    assert shipped == BotSettings().model_dump(mode="json", exclude={"home"})


def test_the_environment_beats_a_named_file_then_the_working_folder_then_the_home(home, monkeypatch):
    home.mkdir()
    for days, path in enumerate([home / "config.toml", Path("config.toml")], 1):
        path.write_text(f"[wikipedia]\ncache_days = {days}", encoding="utf-8-sig")
        assert Settings.load().wikipedia.cache_days == days
    assert Settings.load(home / "config.toml").wikipedia.cache_days == 1
    monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__CACHE_DAYS", "3")
    assert Settings.load(home / "config.toml").wikipedia.cache_days == 3


@pytest.mark.parametrize(
    ("text", "cause"), [("[check]\njudg = 'nak'", "check.judg"), ("[check", "line 1|end")]
)
def test_a_wrong_setting_is_named(text, cause):
    Path("config.toml").write_text(text, encoding="utf-8")
    with pytest.raises(SetupError, match=cause):
        Settings.load()


def test_what_a_program_gives_beats_the_environment(tmp_path):
    settings = Settings(home=tmp_path / "mine", wikipedia={"api_url": "http://127.0.0.1:1/api.php"})
    assert (settings.home, settings.wikipedia.api_url) == (tmp_path / "mine", "http://127.0.0.1:1/api.php")
