"""spaCy's Chinese pipeline, fetched on first use."""

from functools import partial
from pathlib import Path

from engine.languages.chinese.words import fold
from engine.languages.pipeline import Pipeline
from engine.models.cache import prepared
from engine.models.conda import Package, unpack

NAME = "zh_core_web_md-3.8.0"
_PACKAGE = Package(
    "spacy-model-zh_core_web_md",
    "3.8.0",
    "pyhd8ed1ab_0",
    "1e1cc99fc58253da68d28392f4ace6ab09cc94db648eef3f6905b17e29ac8017",
    70_335_861,
)


def _folder() -> Path:
    return prepared(f"{NAME}-1", partial(unpack, _PACKAGE)) / "site-packages/zh_core_web_md" / NAME


nlp = Pipeline(NAME, _folder, fold, lambda _: None)
