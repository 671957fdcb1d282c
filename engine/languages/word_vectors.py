"""A table of word vectors. gensim has one too, but importing it takes a second."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class WordVectors:
    rows: Mapping[str, int]
    """Several words may share a row."""
    table: NDArray[np.float32]

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def direction(self, words: Iterable[str]) -> NDArray[np.float32]:
        """The sum of those that it has, at length 1; all zeros if it has none."""
        total = np.asarray(self.table[[self.rows[word] for word in words if word in self]]).sum(axis=0)
        return np.asarray(total / (np.linalg.norm(total) or 1), np.float32)

    def similarity(self, first: str, second: str) -> float:
        return float(self.direction([first]) @ self.direction([second]))
