import errno
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from engine.errors import FileError, SetupError
from engine.judges.store import JudgeStore
from tests.engine.judges.synthetic import PROVENANCE

UPGRADED = replace(PROVENANCE, features=2)
# Installs a judge file, but waits to be killed at the given sync: the file's, or then the folder's.
STALLING_INSTALL = """
import itertools, os, pathlib, sys
from engine.judges.judge_file import Judges
from engine.judges.store import JudgeStore

home, shipped, file = map(pathlib.Path, sys.argv[1:4])
syncs = itertools.count(1)

def stall(descriptor):
    if next(syncs) == int(sys.argv[4]):
        print("stalled", flush=True)
        sys.stdin.read()

os.fsync = stall
JudgeStore(home, shipped=shipped).install(Judges.load(file))
"""


def test_a_new_home_has_the_shipped_judges_and_is_not_written_to(store, judges, home):
    assert store.live("en") == judges
    assert store.live("en") is store.live("en")
    assert not home.exists()


def test_a_language_without_judges_is_an_error(store):
    with pytest.raises(SetupError, match="Cannot read the judge file"):
        store.live("ja")


def test_rollback_steps_back_to_the_shipped_judges(store, judges, others):
    installed = [others[number % 2] for number in range(11)]
    for each in installed:
        store.install(each)
    assert store.live("en") == installed[-1]
    assert [store.rollback("en") for _ in installed] == [*installed[-2::-1], judges]
    with pytest.raises(SetupError, match="nothing to undo"):
        store.rollback("en")


def test_a_swap_made_elsewhere_is_noticed(store, others, home, shipped):
    elsewhere = JudgeStore(home, shipped=shipped)
    elsewhere.install(others[0])
    assert store.live("en") == others[0]
    elsewhere.rollback("en")
    elsewhere.install(others[1])
    assert store.live("en") == others[1]


def test_checks_go_on_through_swaps(store, judges, others):
    def swap():
        for _ in range(30):
            store.install(others[0])
            store.rollback("en")

    seen = {store.live("en").version}
    with ThreadPoolExecutor() as pool:
        swapping = pool.submit(swap)
        while not swapping.done():
            seen.add(store.live("en").version)
        swapping.result()
    assert seen <= {judges.version, others[0].version}


def test_an_upgrade_falls_back_to_its_own_shipped_judges(store, judges, others, home, tmp_path):
    store.install(others[0])
    newer = judges.model_copy(update={"provenance": UPGRADED})
    newer.save(tmp_path / "newer" / "en" / "judges.json")
    upgraded = JudgeStore(home, shipped=tmp_path / "newer")
    assert upgraded.live("en") == newer
    with pytest.raises(SetupError, match="nothing to undo"):
        upgraded.rollback("en")


def test_other_vectors_need_judges_of_their_own(judges, home, shipped):
    own = replace(PROVENANCE, vectors="mine")
    store = JudgeStore(home, lambda language: own, shipped)
    with pytest.raises(SetupError, match="examcheck train"):
        store.live("en")
    with pytest.raises(SetupError, match="vectors mine"):
        store.install(judges)
    store.install(judges.model_copy(update={"provenance": own}))
    assert store.live("en").provenance == own
    with pytest.raises(SetupError, match="examcheck train"):
        store.rollback("en")
    assert store.live("en").provenance == own


def test_a_damaged_file_is_reported_and_can_be_rolled_back(store, others, home):
    for each in others:
        store.install(each)
    (home / "judges" / "en" / "2.json").write_text("{")
    with pytest.raises(SetupError, match=r"damaged.*examcheck rollback"):
        store.live("en")
    assert store.rollback("en") == others[0]


def test_rollback_gets_past_two_damaged_files(store, judges, others, home):
    for number, each in enumerate(others, 1):
        store.install(each)
        (home / "judges" / "en" / f"{number}.json").write_text("{")
    assert store.rollback("en") == judges


def test_a_full_disk_leaves_the_live_judges(store, others, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    store.install(others[0])
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        store.install(others[1])
    assert store.live("en") == others[0]


def test_a_restored_home_has_its_judges(store, others, home, shipped, tmp_path):
    store.install(others[0])
    assert JudgeStore(shutil.copytree(home, tmp_path / "restored"), shipped=shipped).live("en") == others[0]


@pytest.mark.parametrize(("sync", "survivor"), [(1, 0), (2, 1)])
def test_a_process_killed_while_installing(store, others, home, tmp_path, pytestconfig, sync, survivor):
    store.install(others[0])
    others[1].save(tmp_path / "new.json")
    command = [sys.executable, "-c", STALLING_INSTALL, home, store.shipped, tmp_path / "new.json", str(sync)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, text=True, **pipes) as process:
        assert process.stdout.readline() == "stalled\n"
        with pytest.raises(SetupError, match="being retrained already"):
            store.rollback("en")
        process.kill()
    assert store.live("en") == others[survivor]
    store.install(others[0])
    assert store.rollback("en") == others[survivor]
    assert not list(home.rglob("*.draft"))
