"""spaCy's Chinese pipeline, fetched on first use."""

from functools import cache, partial
from pathlib import Path
from typing import Any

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


@cache
def _segmenter() -> Any:
    """pkuseg, read an entry at a time: its own loader holds the interpreter lock for a second."""
    import spacy_pkuseg as pkuseg
    from srsly.msgpack import Unpacker

    folder, features = _folder() / "tokenizer", pkuseg.FeatureExtractor()
    with (folder / "pkuseg_model/features.msgpack").open("rb") as file:
        items = Unpacker(file, raw=False)
        for _ in range(items.read_map_header()):
            if (name := next(items)) == "feature_to_idx":
                features.feature_to_idx = {next(items): next(items) for _ in range(items.read_map_header())}
            elif name == "bigram":  # Only training uses it.
                items.skip()
            else:
                setattr(features, name, set(next(items)) if name == "unigram" else next(items))
    merger = pkuseg.Postprocesser(None, None)
    with (folder / "pkuseg_processors").open("rb") as file:
        items = Unpacker(file, raw=False)
        items.read_array_header()
        user_words, merger.do_process, merger.common_words = next(items), next(items), set(next(items))
        # The garbage collector would go through a set's 390,000 words, but it skips a dictionary of strings.
        merger.other_words = {next(items): None for _ in range(items.read_array_header())}
    segmenter = object.__new__(pkuseg.pkuseg)
    vars(segmenter).update(
        postag=False,
        preprocesser=pkuseg.Preprocesser(user_words),
        postprocesser=merger,
        feature_extractor=features,
        model=pkuseg.Model.load(folder / "pkuseg_model"),
        idx_to_tag={index: tag for tag, index in features.tag_to_idx.items()},
    )
    return segmenter


def _add_segmenter(loaded: Any) -> None:
    loaded.tokenizer.pkuseg_seg = _segmenter()


nlp = Pipeline(NAME, _folder, fold, _add_segmenter, unread=("tokenizer",))
