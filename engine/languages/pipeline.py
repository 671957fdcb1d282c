"""A spaCy pipeline that threads can share, and whose memory stays flat."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.models.cache import cache_folder, loading, prepared

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from engine.languages.vectors import WordVectors


@dataclass(eq=False)
class Pipeline:
    """Called like spaCy's own. The documents are shared between callers: read them, never change them."""

    name: str
    folder: Callable[[], Path]
    """Fetches the pipeline if need be."""
    fold: Callable[[str], str]
    adjust: Callable[["Language"], None]
    words: str = "vocab/strings.json"
    """The file that lists the words with vectors."""
    unread: tuple[str, ...] = ()
    """Parts that `adjust` loads itself."""
    most_documents: int = 256
    most_words: int = 30_000

    def __post_init__(self) -> None:
        self._nlp: Language | None = None
        self._recent: OrderedDict[tuple[str, bool], Doc] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, text: str) -> "Doc":
        return self.pipe([text])[0]

    def pipe(self, texts: Iterable[str], entities: bool = True) -> list["Doc"]:
        """Without `entities`, a document has them only if an earlier caller asked."""
        with self._lock:
            # A vocabulary keeps every word that it meets. spaCy's memory zones would free them, but also the
            # documents that other threads are still reading; a fresh pipeline leaves those valid.
            if self._nlp is not None and len(self._nlp.vocab) > self.most_words:
                self._nlp, self._recent = None, OrderedDict()
                gc.collect()  # Or several old pipelines would linger, at 45 MB each.
            self._nlp = self._nlp or self._load()
            recent = self._recent
            keys = [(text, entities or (text, True) in recent) for text in texts]
            if new := [key for key in dict.fromkeys(keys) if key not in recent]:
                parsed = self._nlp.pipe(
                    (text for text, _ in new), batch_size=32, disable=[] if entities else ["ner"]
                )
                with _blas().limit(limits=1):
                    recent.update(zip(new, parsed, strict=True))
            for key in keys:
                recent.move_to_end(key)
            documents = [recent[key] for key in keys]
            while len(recent) > self.most_documents:
                recent.popitem(last=False)
        return documents

    @cached_property
    def vectors(self) -> "WordVectors":
        """By folded word."""
        return self._vectors("folded")

    def _vectors(self, index: str) -> "WordVectors":
        from engine.languages.vectors import index_vectors, mapped_vectors

        def prepare(target: Path) -> None:
            index_vectors(self.folder() / "vocab", self.folder() / self.words, self.fold, target)

        with loading(folder := prepared(f"{self.name}-vectors-2", prepare)):
            return mapped_vectors(folder / f"{index}.npy")

    def _load(self) -> "Language":
        import spacy

        from engine.languages.tok2vec import fuse

        folder = self.folder()  # One that pip installed would not be fetched again.
        with loading(folder) if folder.is_relative_to(cache_folder()) else nullcontext():
            nlp = spacy.load(folder, exclude=["senter", "strings", "vectors", *self.unread])
            self.adjust(nlp)
        fuse(nlp, self._vectors("written"))
        return nlp


@cache
def _blas() -> Any:
    """To hold it to one thread: on such small matrices more would only spin."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
