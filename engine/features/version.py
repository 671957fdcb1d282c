"""What features are measured with, so that numbers of one kind are never judged as another."""

from pydantic.dataclasses import dataclass

from engine import languages
from engine.models.catalogue import CATALOGUE

FEATURE_VERSION = 3
"""Goes up with any change to how evidence is chosen or a feature is computed."""


@dataclass(frozen=True)
class Provenance:
    """What features were measured with. Numbers of different provenance cannot be compared."""

    features: int
    """The feature version."""
    vectors: str
    models: str

    def __str__(self) -> str:
        return f"features {self.features}, vectors {self.vectors}, models {self.models}"


def provenance(code: str, vectors_folder: str = "") -> Provenance:
    language = languages.load(code)
    models = [CATALOGUE[name].name for name in (language.reader, language.reranker)]
    return Provenance(FEATURE_VERSION, language.vectors_name(vectors_folder), " ".join(models))
