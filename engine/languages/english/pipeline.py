"""spaCy's English pipeline, fetched on first use."""

import json
import shutil
from pathlib import Path
from typing import Any

from engine.languages.english.words import fold
from engine.languages.pipeline import Pipeline
from engine.models.cache import prepared
from engine.models.conda import Package, unpack

NAME = "en_core_web_md-3.8.0"
_PACKAGE = Package(
    "spacy-model-en_core_web_md",
    "3.8.0",
    "pyhd8ed1ab_0",
    "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    30_413_130,
)


def _folder() -> Path:
    return prepared(f"{NAME}-1", _fetch) / "pipeline"


def _fetch(target: Path) -> None:
    unpack(_PACKAGE, target / "package")
    (target / "package/site-packages/en_core_web_md" / NAME).rename(target / "pipeline")
    shutil.rmtree(target / "package")
    # Vectors are found by hash, so their 700,000 words would only slow every start.
    strings = target / "pipeline/vocab/strings.json"
    strings.rename(target / "words.json")
    strings.write_text(json.dumps([]), encoding="utf-8")


def _index_lemmas(loaded: Any) -> None:
    """spaCy searches these as lists. As sets, lemmas take 0.2 ms a sentence, not 0.7."""
    known = loaded.get_pipe("lemmatizer").lookups.get_table("lemma_index")
    for part_of_speech, words in list(known.items()):
        known[part_of_speech] = frozenset(words)


nlp = Pipeline(NAME, _folder, fold, _index_lemmas, words="../words.json")
