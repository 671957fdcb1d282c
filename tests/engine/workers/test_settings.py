import sys
import traceback

import pytest
from click.testing import CliRunner

from bot.terminal import main
from engine import Checker, Settings
from engine.errors import SetupError

WRONG = [
    "127.0.0.1:9:hunter2",
    "http://:hunter2@127.0.0.1:9",
    "redis://:hunter2",
    "redis://me:hunter2/x@127.0.0.1:9",
    "redis://me:12#hunter2@127.0.0.1:9",
    "redis://:[hunter2@127.0.0.1:9",
]


@pytest.mark.parametrize("url", WRONG)
def test_a_wrong_address_is_refused_without_being_repeated(url, monkeypatch):
    monkeypatch.setenv("EXAMCHECK_WORKERS__URL", url)
    with pytest.raises(SetupError, match=r"workers\.url") as raised:
        Settings.load()
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


def test_without_the_extra_both_sides_give_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "saq", None)
    Checker()
    monkeypatch.setenv("EXAMCHECK_WORKERS__URL", "redis://127.0.0.1:9")
    with pytest.raises(SetupError, match=r"examcheck\[workers\]"):
        Checker()
    assert "examcheck[workers]" in CliRunner().invoke(main, ["worker"]).stderr


def test_a_worker_needs_the_address():
    pytest.importorskip("saq", reason="The workers extra is not installed.")
    result = CliRunner().invoke(main, ["worker"])
    assert result.exit_code == 1
    assert "workers.url" in result.stderr
