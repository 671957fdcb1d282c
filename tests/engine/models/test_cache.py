import hashlib
import os
import shutil

import pytest

from engine.errors import SetupError
from engine.languages import load
from engine.models import cache
from engine.models.cache import MANIFEST, cache_folder, damaged_folders, loading, prepared

FILES = {"weights": bytes(range(256)) * 8000, "vocab/words.json": b'["one", "two"]'}


def fill(folder):
    (folder / "vocab").mkdir()
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
        os.utime(folder / name, (1, 1))


def offline(folder):
    raise ConnectionError("no route")


def garble(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 2)
        file.write(b"\x3f" * 64 if path.stat().st_size > 1000 else b'"\x00')


DAMAGE = {
    "truncated": lambda path: os.truncate(path, path.stat().st_size // 2),
    "emptied": lambda path: os.truncate(path, 0),
    "missing": lambda path: path.unlink(),
    "garbled": garble,
}


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("EXAMCHECK_CACHE", str(tmp_path / "cache"))
    return prepared("model", fill)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_found_named_when_offline_and_mended_when_not(model, name, damage):
    assert damaged_folders() == []
    DAMAGE[damage](model / name)
    with pytest.raises(SetupError, match=r"damaged.*no route"):
        prepared("model", offline)
    assert damaged_folders() == [model]
    assert {name: (prepared("model", fill) / name).read_bytes() for name in FILES} == FILES
    assert damaged_folders() == []


@pytest.mark.parametrize("text", ["", "{}", "7", '{"weights": 7}', '{"weights": []}'])
def test_a_damaged_manifest_vouches_for_nothing(model, text):
    (model / MANIFEST).write_text(text)
    assert damaged_folders() == [model]


@pytest.mark.parametrize("make", ["mkdir", "touch"])
def test_an_empty_folder_or_a_file_is_no_model(model, make):
    shutil.rmtree(model)
    getattr(model, make)()
    assert (prepared("model", fill) / "weights").exists()


def test_a_large_file_is_hashed_once_after_a_copy_and_not_at_a_warm_start(model, tmp_path, monkeypatch):
    hashed, digest = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *given: hashed.append(given[0].name) or digest(*given))
    prepared("model", offline)
    copy = shutil.copytree(model.parent, tmp_path / "copy", copy_function=shutil.copy)
    monkeypatch.setenv("EXAMCHECK_CACHE", str(copy))
    for _ in range(2):
        prepared("model", offline)
    assert [name for name in hashed if name.endswith("weights")] == [str(copy / "model/weights")]


def test_a_thorough_look_finds_what_the_disk_itself_changed(model):
    recorded = cache._entries(model)
    garble(model / "weights")
    stamp = cache._entries(model)["weights"][1:]
    cache._write_manifest(model, recorded | {"weights": (recorded["weights"][0], *stamp)})
    assert prepared("model", offline) == model
    assert damaged_folders() == [model]


def test_a_failure_to_load_names_the_folder(model):
    with pytest.raises(SetupError, match=r"model: bad header\. Delete"), loading(model):
        raise Exception("bad header")


@pytest.mark.parametrize(
    ("name", "file", "fetch"),
    [
        ("wordnet-3.0-1", "wordnet.db", lambda: load("en").wordnet),
        ("en_core_web_md-3.8.0-1", "words.json", load("en").pipeline.folder),
    ],
)
def test_a_folder_from_the_first_release_is_kept_unless_damaged(name, file, fetch, tmp_path, monkeypatch):
    fetch()
    folder = shutil.copytree(cache_folder() / name, tmp_path / "cache" / name)
    monkeypatch.setenv("EXAMCHECK_CACHE", str(folder.parent))
    (folder / MANIFEST).unlink()
    assert prepared(name, offline) == folder
    (folder / MANIFEST).unlink()
    garble(folder / file)
    assert damaged_folders() == [folder]
