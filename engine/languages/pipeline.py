"""A spaCy pipeline that threads can share, and whose memory stays flat."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


class Pipeline:
    """Called like spaCy's own. The documents are shared between callers: read them, never change them."""

    def __init__(
        self, load: Callable[[], "Language"], most_documents: int = 512, most_new_words: int = 30_000
    ) -> None:
        self._load = load
        self._most_documents = most_documents
        self._most_new_words = most_new_words
        self._lock = threading.Lock()
        self._recent: OrderedDict[tuple[str, bool], Doc] = OrderedDict()
        self._nlp: Language | None = None
        self._most_words = 0

    def __call__(self, text: str) -> "Doc":
        return self.pipe([text])[0]

    def pipe(self, texts: Iterable[str], entities: bool = True) -> list["Doc"]:
        keys = [(text, entities) for text in texts]
        with self._lock:
            nlp = self._current()
            if new := [key for key in dict.fromkeys(keys) if key not in self._recent]:
                parsed = nlp.pipe(
                    (text for text, _ in new), batch_size=32, disable=[] if entities else ["ner"]
                )
                with _blas().limit(limits=1):
                    self._recent.update(zip(new, parsed, strict=True))
            for key in keys:
                self._recent.move_to_end(key)
            documents = [self._recent[key] for key in keys]
            while len(self._recent) > self._most_documents:
                self._recent.popitem(last=False)
        return documents

    def _current(self) -> "Language":
        # A vocabulary keeps every word that it meets. spaCy's memory zones would free them, but also the
        # documents that other threads are still reading; a fresh pipeline leaves those valid.
        if self._nlp is not None and len(self._nlp.vocab) > self._most_words:
            self._nlp = None
            self._recent.clear()
            gc.collect()
        if self._nlp is None:
            self._nlp = self._load()
            _multiply_with_numpy(self._nlp)
            self._most_words = len(self._nlp.vocab) + self._most_new_words
        return self._nlp


def _multiply_with_numpy(nlp: "Language") -> None:
    """NumPy's matrix product takes half the time of the one that spaCy brings."""
    from thinc.api import Model, NumpyOps

    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        if isinstance(model := getattr(component, "model", None), Model):
            for layer in model.walk():
                layer.ops = ops


@cache
def _blas() -> Any:
    """To hold it to one thread: on such small matrices more would only spin."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
