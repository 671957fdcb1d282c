"""Runs one prepared network on pairs of texts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

MOST_TOKENS = 512


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Idle threads would otherwise spin on the cores that the next network needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Plans are kept for each length of input, and so would grow for as long as the process lives.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options)
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()

    def logits(self, first: str, second: str) -> list[float]:
        # A "[SEP]" that someone typed is text, not a separator.
        tokens = self._tokenizer.encode(
            (first, second), encode_special_tokens=True, padding=None, truncation=Truncation(MOST_TOKENS)
        )
        given = {
            "words": self._embedded(tokens.ids),
            "segments": np.array(tokens.type_ids, dtype=np.int64),
        }
        (output,) = self._session.run(None, {name: given[name] for name in self._inputs})
        return [float(value) for value in output[0]]

    def _embedded(self, ids: Sequence[int]) -> NDArray[np.float32]:
        """Read from the file: through the mapping, the whole table would in the end count as our memory."""
        table, rows = self._words, bytearray()
        with Path(table.filename).open("rb", buffering=0) as file:
            for each in ids:
                file.seek(table.offset + each * table.strides[0])
                rows += file.read(table.strides[0])
        return np.frombuffer(rows, table.dtype).reshape(len(ids), -1).astype(np.float32)
