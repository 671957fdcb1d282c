import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home and working folder, and no way to reach the real Wikipedia or Discord."""
    for name in os.environ:
        if name.startswith("EXAMCHECK_") and name not in {"EXAMCHECK_CACHE", "EXAMCHECK_MODELS__THREADS"}:
            monkeypatch.delenv(name)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("EXAMCHECK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("EXAMCHECK_WIKIPEDIA__API_URL", "http://127.0.0.1:9/{lang}/api.php")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def imported_sample(tmp_path_factory):
    from engine.sources.sample import sample_library

    home = tmp_path_factory.mktemp("sample")
    sample_library(home)
    return home


@pytest.fixture
def sample_home(home, imported_sample):
    """The empty home, with the sample already imported."""
    import shutil

    return shutil.copytree(imported_sample, home, dirs_exist_ok=True)
