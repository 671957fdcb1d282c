"""GiNZA, which the extra installs."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from engine.languages.japanese.words import fold
from engine.languages.pipeline import Pipeline

# Without the extra this raises a ModuleNotFoundError, as an import would.
_GINZA = distribution("ja-ginza")
NAME = f"ja_ginza-{_GINZA.version}"


def _without_clauses(loaded: Any) -> None:
    """They are not used here, and finding them takes time cubic in a sentence's commas."""
    loaded.get_pipe("bunsetu_recognizer").clause_marker_rules = []


nlp = Pipeline(NAME, lambda: Path(str(_GINZA.locate_file(f"ja_ginza/{NAME}"))), fold, _without_clauses)
