"""The pretrained networks, pinned by revision, and their one-time preparation."""

import shutil
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from engine.models.cache import cache_folder, data_folder, prepared

GRAPH_VERSION = 2
"""Goes up when `architectures` writes something else, so that prepared folders are made again."""


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str
    adapter: str = ""
    """A LoRA adapter of ours in the data folder, which is merged into the weights."""

    @property
    def adapter_path(self) -> Path | None:
        return data_folder() / self.adapter if self.adapter else None

    @cached_property
    def name(self) -> str:
        """Of the weights, whichever graph runs them."""
        name = f"{self.repository.split('/')[1]}-{self.revision[:8]}"
        return f"{name}-{sha256(path.read_bytes()).hexdigest()[:8]}" if (path := self.adapter_path) else name

    @property
    def graph_name(self) -> str:
        return f"{self.name}-{GRAPH_VERSION}"

    @property
    def is_ready(self) -> bool:
        return (cache_folder() / self.graph_name).is_dir()

    def folder(self) -> Path:
        return prepared(self.graph_name, self._prepare)

    def download(self, folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        for file in ("config.json", "tokenizer.json", "model.safetensors"):
            hf_hub_download(self.repository, file, revision=self.revision, local_dir=folder)

    def _prepare(self, folder: Path) -> None:
        from engine.models.architectures import convert

        self.download(folder / "checkpoint")
        convert(folder / "checkpoint", folder, self.adapter_path)
        shutil.rmtree(folder / "checkpoint")


CATALOGUE = {
    "large": Checkpoint(
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
    ),
    "multilingual": Checkpoint(
        "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
        "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
        adapter="adapter.safetensors",
    ),
    "minilm": Checkpoint("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a"),
    "tinyroberta": Checkpoint("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf"),
    "mminilm": Checkpoint(
        "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825"
    ),
}
