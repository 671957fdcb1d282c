import random

import pytest

from engine.errors import SetupError
from engine.languages import load
from engine.languages.vectors import train_vectors, vectors_path

ENGLISH = load("en")


def test_pretrained_vectors_are_the_default(tmp_path):
    vectors = ENGLISH.vectors(str(tmp_path))
    assert ENGLISH.vectors_name() == ENGLISH.vectors_name(str(tmp_path)) == "en_core_web_md-3.8.0"
    assert "qwzxqwzx" not in vectors
    assert not vectors.direction(["qwzxqwzx"]).any()
    assert vectors.similarity("king", "prince") > vectors.similarity("king", "banana")


def test_trained_vectors_learn_which_words_go_together(tmp_path):
    chance = random.Random(0)
    topics = [[f"{topic}{number}" for number in range(100)] for topic in ("sea", "farm")]
    sentences = (chance.sample(chance.choice(topics), 8) for _ in range(2000))
    path = vectors_path(tmp_path / "vectors", "en")
    assert train_vectors(sentences, path) == 200
    name, vectors = ENGLISH.vectors_name(str(path.parent)), ENGLISH.vectors(str(path.parent))
    assert vectors.similarity("sea1", "sea2") > vectors.similarity("sea1", "farm2") + 0.2
    train_vectors([["one", "two"]] * 5, path)
    assert ENGLISH.vectors_name(str(path.parent)) not in (name, ENGLISH.vectors_name())


def test_too_little_text_leaves_the_old_vectors(tmp_path):
    path = tmp_path / "en.bin"
    path.write_bytes(b"old")
    with pytest.raises(SetupError, match="too little text"):
        train_vectors([["lonely"]], path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_a_wrong_folder_or_file_is_named(tmp_path):
    with pytest.raises(SetupError, match="not a folder"):
        ENGLISH.vectors(str(tmp_path / "missing"))
    (tmp_path / "en.bin").write_text("no vectors here")
    with pytest.raises(SetupError, match=r"en\.bin"):
        ENGLISH.vectors(str(tmp_path))
