import shutil

from engine.languages import load
from engine.languages.wordnet import open_wordnet
from engine.models import released
from engine.models.cache import cache_folder, prepared

ENGLISH = load("en")


def test_english_relations():
    assert {"automobile", "railway car"} <= ENGLISH.wordnet.synonyms("car")
    assert "car" not in ENGLISH.wordnet.synonyms("car")
    assert {"dog", "animal"} <= ENGLISH.wordnet.hypernyms("poodle")
    assert "poodle" not in ENGLISH.wordnet.hypernyms("dog")
    assert "city" in ENGLISH.wordnet.hypernyms("paris")
    assert "lose" in ENGLISH.wordnet.antonyms("win")
    assert ENGLISH.wordnet.synonyms("qwzx'; --") == frozenset()


def test_another_language_shares_the_english_hierarchy(tmp_path, monkeypatch):
    ENGLISH.wordnet.synonyms("car")
    shutil.copytree(cache_folder() / "wordnet-3.0-1", tmp_path / "wordnet-3.0-1")
    monkeypatch.setenv("EXAMCHECK_CACHE", str(tmp_path))
    rows = ["02084071-n\tjpn:lemma\tHund", "02084071-n\tjpn:lemma\tKöter+s", "00015388-n\tjpn:lemma\tTier"]
    prepared("omw-2019.07.04-1", lambda to: (to / "wn-data-jpn.tab").write_text("\n".join(rows), "utf-8"))
    wordnet = open_wordnet("ja", str.lower)
    assert wordnet.synonyms("hund") == {"köter"}
    assert wordnet.hypernyms("hund") == {"tier"}
    assert wordnet.synonyms("dog") == frozenset()


def test_wordnet_is_compiled_into_the_rows_that_the_first_release_had(tmp_path, monkeypatch):
    monkeypatch.setenv("EXAMCHECK_CACHE", str(tmp_path))
    assert "abounding" in open_wordnet("en", str.lower).synonyms("galore")
    assert released.is_whole(tmp_path / "wordnet-3.0-1", {"wordnet.db": ""})
