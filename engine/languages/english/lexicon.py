"""What English words mean: WordNet, and the pipeline's word vectors."""

import json
from functools import cache
from typing import TYPE_CHECKING

from engine.languages.english import pipeline
from engine.languages.english.words import fold
from engine.languages.vectors import pretrained_vectors
from engine.languages.word_vectors import WordVectors
from engine.languages.wordnet import WordNet, english_wordnet

if TYPE_CHECKING:
    from spacy.vectors import Vectors  # type: ignore[import-not-found]


@cache
def wordnet() -> WordNet:
    return english_wordnet()


@cache
def vectors() -> WordVectors:
    return pretrained_vectors(f"{pipeline.NAME}-vectors-1", _table, fold)


def _table() -> tuple["Vectors", list[str]]:
    from spacy.vectors import Vectors

    folder = pipeline.folder()
    return Vectors().from_disk(folder / "pipeline/vocab"), json.loads((folder / "words.json").read_bytes())
