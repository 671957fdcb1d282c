import pytest

from engine.judges import training
from engine.judges.judge_file import Judges
from engine.judges.shipped import JUDGES, ship
from engine.judges.store import JudgeStore
from tests.engine.judges import synthetic


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    ship(synthetic.rows(900, seed=1), folder)
    return folder


@pytest.fixture(scope="session")
def judges(shipped):
    return Judges.load(shipped / "en" / JUDGES)


@pytest.fixture(scope="session")
def others():
    """Two more sets of judges, to install."""
    return [training.fit(synthetic.rows(45, seed)) for seed in (2, 3)]


@pytest.fixture
def store(home, shipped):
    return JudgeStore(home, shipped=shipped)
