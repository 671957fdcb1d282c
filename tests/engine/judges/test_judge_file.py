import json
import subprocess
import sys
from dataclasses import replace

import pytest

from engine.errors import FileError, SetupError
from engine.judges.judge_file import Judges
from tests.engine.judges.synthetic import PROVENANCE


def test_saving_keeps_every_number(others, tmp_path):
    others[0].save(tmp_path / "judges.json")
    back = Judges.load(tmp_path / "judges.json", PROVENANCE)
    assert (back, back.version) == (others[0], others[0].version)


def test_a_changed_copy_has_another_version(judges, others):
    assert judges.version != Judges(**judges.model_dump() | {"nak": others[0].nak}).version


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.update(format=99, svm="new", provenance="new"), "newer examcheck"),
        (lambda file: file.update(format=0), "older examcheck"),
        (lambda file: file.pop("nak"), "damaged: nak Field required"),
        (lambda file: file["lwf"]["weights"].pop(), "damaged"),
        (lambda file: file["nak"].update(planes={}), "damaged"),
        (lambda file: file["lwf"].update(t1=float("inf")), "damaged: lwf.t1"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(judges, tmp_path, change, message):
    file = json.loads(judges.model_dump_json())
    change(file)
    (tmp_path / "judges.json").write_text(json.dumps(file))
    with pytest.raises(SetupError, match=message):
        Judges.load(tmp_path / "judges.json")


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "langu', b"\x80\x04", b"[]"])
def test_other_files_are_damaged(tmp_path, content):
    (tmp_path / "judges.json").write_bytes(content)
    with pytest.raises(SetupError, match=r"judges\.json is damaged"):
        Judges.load(tmp_path / "judges.json")


@pytest.mark.parametrize("change", [{"features": 2}, {"vectors": "mine"}, {"models": "larger"}])
def test_judges_of_another_provenance_are_refused(shipped, change):
    in_use = replace(PROVENANCE, **change)
    with pytest.raises(SetupError, match=f"fitted with {PROVENANCE}, but {in_use} are in use"):
        Judges.load(shipped / "en" / "judges.json", in_use)


def test_a_failed_save_leaves_no_draft(judges, tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(FileError, match="Cannot write"):
        judges.save(tmp_path / "taken")
    assert not list(tmp_path.glob(".*"))


def test_deciding_does_not_import_what_fitting_needs(shipped, pytestconfig):
    script = """
import sys, pathlib
from engine.judges.judge_file import Judges
Judges.load(pathlib.Path(sys.argv[1]))
print({"sklearn", "scipy"} & set(sys.modules))
"""
    command = [sys.executable, "-c", script, shipped / "en" / "judges.json"]
    assert subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True).strip() == "set()"
