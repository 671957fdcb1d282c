"""Runs one prepared network on pairs of texts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

MOST_TOKENS = 512
LONGEST_SPAN = 16
MOST_SPANS = 20


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Idle threads would otherwise spin on the cores that the next network needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Nor may they spin for long within a run, since a second job's thread is waiting for the core.
        options.add_session_config_entry("session.intra_op.spin_duration_us", "20")
        # Plans are kept for each length of input, and so would grow for as long as the process lives.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options)
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()

    def logits(self, first: str, second: str) -> list[float]:
        _, output = self._run(first, second)
        return [float(value) for value in output[0]]

    def spans(self, question: str, text: str) -> list[tuple[int, int, float]]:
        """The likeliest answers: where each starts and ends, and its log odds against there being none."""
        ids, output = self._run(question, text)
        # The text comes after the question's pair of separators, and before a last one.
        first = ids.index(ids[-1]) + 2
        if not (own := ids[first:-1]):
            return []
        odds = np.add.outer(*output[first:-1].T) - output[0].sum()
        starts, ends = np.nonzero(np.triu(np.tril(np.ones_like(odds), LONGEST_SPAN - 1)))
        best = np.argsort(-odds[starts, ends])[:MOST_SPANS]

        def offset(place: int) -> int:
            return len(self._tokenizer.decode(own[:place], skip_special_tokens=False))

        return [
            (offset(start), offset(end + 1), float(odds[start, end]))
            for start, end in zip(starts[best], ends[best], strict=True)
        ]

    def _run(self, first: str, second: str) -> tuple[list[int], NDArray[np.float32]]:
        # A "[SEP]" that someone typed is text, not a separator.
        tokens = self._tokenizer.encode(
            (first, second), encode_special_tokens=True, padding=None, truncation=Truncation(MOST_TOKENS)
        )
        given = {
            "words": self._embedded(tokens.ids),
            "segments": np.array(tokens.type_ids, dtype=np.int64),
        }
        (output,) = self._session.run(None, {name: given[name] for name in self._inputs})
        return list(tokens.ids), output

    def _embedded(self, ids: Sequence[int]) -> NDArray[np.float32]:
        """Read from the file: through the mapping, the whole table would in the end count as our memory."""
        table, rows = self._words, bytearray()
        with Path(table.filename).open("rb", buffering=0) as file:
            for each in ids:
                file.seek(table.offset + each * table.strides[0])
                rows += file.read(table.strides[0])
        return np.frombuffer(rows, table.dtype).reshape(len(ids), -1).astype(np.float32)
