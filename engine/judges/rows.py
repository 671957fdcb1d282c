"""Training rows: every judge's features of one labelled statement, and never its text."""

import json
import zlib
from dataclasses import asdict
from hashlib import sha256
from typing import Self

from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from engine.features.version import Provenance
from engine.verdict import Features, JudgeName, Label, LanguageCode

KEPT_OUT_ONE_IN = 5


@dataclass(frozen=True, config=ConfigDict(allow_inf_nan=False))
class TrainingRow:
    language: LanguageCode
    label: Label
    features: dict[JudgeName, Features]
    """Empty for a judge that found no evidence."""
    provenance: Provenance
    group: str = ""
    """The data set that it came from."""
    key: str = ""
    """`key_of` the statement, shared by every row that was made from it."""

    @property
    def identity(self) -> str:
        """The key; without one, rows that measure the same count as one statement."""
        return self.key or key_of(json.dumps(self.features, sort_keys=True))

    @property
    def kept_out(self) -> bool:
        """Whether it is for comparing judges and never for fitting. Its label has no say in that."""
        return zlib.crc32(self.identity.encode()) % KEPT_OUT_ONE_IN == 0

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))


def key_of(statement: str) -> str:
    """Case counts: "CO" is not "Co"."""
    words = " ".join(statement.split()).rstrip(".。")
    return sha256(words.encode(errors="replace")).hexdigest()[:12]
