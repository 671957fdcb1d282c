import shutil

from engine.languages import load
from engine.languages.wordnet import translated_wordnet
from engine.models.cache import cache_folder

ENGLISH = load("en")


def test_english_relations():
    assert {"automobile", "railway car"} <= ENGLISH.synonyms("car")
    assert "car" not in ENGLISH.synonyms("car")
    assert {"dog", "animal"} <= ENGLISH.hypernyms("poodle")
    assert "poodle" not in ENGLISH.hypernyms("dog")
    assert "city" in ENGLISH.hypernyms("paris")
    assert "lose" in ENGLISH.antonyms("win")
    assert ENGLISH.synonyms("qwzx'; --") == frozenset()


def test_another_language_shares_the_english_hierarchy(tmp_path, monkeypatch):
    ENGLISH.synonyms("car")
    shutil.copytree(cache_folder() / "wordnet-3.0-1", tmp_path / "wordnet-3.0-1")
    monkeypatch.setenv("EXAMCHECK_CACHE", str(tmp_path))
    senses = [("02084071-n", "Hund"), ("02084071-n", "Köter"), ("00015388-n", "Tier")]
    wordnet = translated_wordnet("german", lambda: senses, str.lower)
    assert wordnet.synonyms("hund") == {"köter"}
    assert wordnet.hypernyms("hund") == {"tier"}
    assert wordnet.synonyms("dog") == frozenset()
