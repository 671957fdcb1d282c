"""Word vectors: a pipeline's pretrained ones, or skip-gram ones that gensim trains on a library."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from engine.errors import FileError, SetupError

Matrix = NDArray[np.float32]
_FEWEST_USES = 3


@dataclass(frozen=True, eq=False)
class WordVectors:
    row: Callable[[str], int | None]
    """Several words may share one."""
    table: Matrix

    def __contains__(self, word: str) -> bool:
        return self.row(word) is not None

    def of(self, words: Iterable[str]) -> Matrix:
        """A row for each; all zeros for one that it lacks."""
        rows = list(map(self.row, words))
        found: Matrix = self.table[[row or 0 for row in rows]]
        found[[row is None for row in rows]] = 0
        return found

    def direction(self, words: Iterable[str]) -> Matrix:
        """Their sum at length 1; all zeros if it has none of them."""
        total = self.of(words).sum(axis=0)
        return np.asarray(total / (np.linalg.norm(total) or 1), np.float32)

    def similarity(self, first: str, second: str) -> float:
        return float(self.direction([first]) @ self.direction([second]))


def index_vectors(vocab: Path, words: Path, fold: Callable[[str], str], folder: Path) -> None:
    """Copies a spaCy table, with the rows of its words as `written` and `folded`, sorted by hash."""
    from spacy.strings import get_string_id
    from srsly import read_msgpack

    written: Mapping[int, int] = read_msgpack(vocab / "key2row")
    folded: dict[int, int] = {}
    # A word that is folded already speaks for its other spellings: "turkey" before "Turkey".
    for word in sorted(json.loads(words.read_bytes()), key=lambda word: fold(word) != word):
        if word.isalpha() and (row := written.get(get_string_id(word))) is not None:
            folded.setdefault(get_string_id(fold(word)), row)
    for name, rows in (("written", written), ("folded", folded)):
        np.save(folder / name, np.array(sorted(rows.items()), np.uint64).T.copy())
    shutil.copyfile(vocab / "vectors", folder / "table.npy")


def mapped_vectors(path: Path) -> WordVectors:
    """By one of those two indexes. spaCy's own table of English takes 110 MB, and this takes what is read."""
    from spacy.strings import get_string_id

    keys, rows = np.asarray(np.load(path, mmap_mode="r"))

    @lru_cache(maxsize=1024)
    def row(word: str) -> int | None:
        key = np.uint64(get_string_id(word))
        place = min(keys.searchsorted(key), len(keys) - 1)
        return int(rows[place]) if keys[place] == key else None

    return WordVectors(row, np.asarray(np.load(path.with_name("table.npy"), mmap_mode="r")))


def vectors_path(folder: str | Path, code: str) -> Path:
    return Path(folder).expanduser() / f"{code}.bin"


def trained_vectors(folder: str, code: str) -> tuple[str, WordVectors] | None:
    """This language's in `folder`, if it has any, after their name in judge files."""
    if folder and not Path(folder).expanduser().is_dir():
        raise SetupError("The setting models.vectors names {folder}, which is not a folder.", folder=folder)
    path = vectors_path(folder, code)
    return _trained(path, path.stat().st_mtime_ns) if folder and path.is_file() else None


def train_vectors(sentences_of_words: Iterable[Iterable[str]], path: Path) -> int:
    """Trains skip-gram vectors on `Language.terms`, saves them in word2vec's format, and counts the words."""
    from gensim.models import Word2Vec
    from gensim.models.word2vec import LineSentence

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as scratch:
            # Training reads the text six times, and a library need not fit in memory.
            corpus, partial = Path(scratch, "corpus"), Path(scratch, "vectors")
            with corpus.open("w", encoding="utf-8") as file:
                file.writelines(" ".join(words) + "\n" for words in sentences_of_words)
            sentences = LineSentence(str(corpus))
            model = Word2Vec(sg=1, vector_size=100, min_count=_FEWEST_USES)
            model.build_vocab(sentences)
            if not len(model.wv):
                raise SetupError(
                    "There is too little text to train word vectors. Import some articles first."
                )
            model.train(sentences, total_examples=model.corpus_count, epochs=model.epochs)
            model.wv.save_word2vec_format(str(partial), binary=True)
            partial.replace(path)
    except OSError as error:
        raise FileError("Cannot write {path}: {cause}", path=path, cause=error) from error
    return len(model.wv)


@lru_cache(maxsize=3)
def _trained(path: Path, _modified: int) -> tuple[str, WordVectors]:
    from gensim.models import KeyedVectors

    try:
        with path.open("rb") as file:
            fingerprint = hashlib.file_digest(file, "sha256").hexdigest()[:12]
        loaded = KeyedVectors.load_word2vec_format(str(path), binary=True)
        return f"trained-{fingerprint}", WordVectors(loaded.key_to_index.get, loaded.vectors)
    except (OSError, ValueError, EOFError, MemoryError) as error:
        raise SetupError(
            "{path} does not hold vectors in word2vec's binary format: {cause}", path=path, cause=error
        ) from error
