"""When run.py installs. That its installation works is shown by CI, which starts with it."""

import shutil
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path, monkeypatch):
    """A copy of run.py in a checkout of its own, whose pip only notes what it is asked to install."""
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("")
    spec = spec_from_file_location("run", shutil.copy(Path(__file__).parents[1] / "run.py", tmp_path))
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.PYTHON.parent.mkdir(parents=True)
    module.PYTHON.touch()
    module.installed, module.pip_works = [], True

    def succeeds(*arguments, quietly=False):
        if "install" not in arguments:
            return True
        module.installed.append(arguments[-1])
        return module.pip_works

    monkeypatch.setattr(module, "succeeds", succeeds)
    return module


def test_it_installs_again_only_for_new_extras_or_requirements(run, tmp_path, capsys):
    for extras in ("", "", run.TEST_EXTRAS, run.TEST_EXTRAS, ""):
        run.set_up(extras)
    assert run.installed == [".", ".[ja,zh,zim,workers,dev]"]
    (tmp_path / "constraints.txt").write_text("click==8.2.0")
    run.set_up("")
    assert run.installed[2:] == ["."]
    assert capsys.readouterr().out == ""


def test_a_failed_installation_is_not_taken_for_done(run):
    run.set_up("")
    run.pip_works = False
    with pytest.raises(SystemExit, match="installation failed"):
        run.set_up(run.TEST_EXTRAS)
    run.pip_works = True
    run.set_up("")
    assert len(run.installed) == 3
