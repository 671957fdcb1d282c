"""spaCy's English pipeline, fetched on first use."""

import json
import re
import shutil
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.languages.english.words import fold
from engine.languages.pipeline import Pipeline
from engine.models.cache import prepared
from engine.models.conda import Package, unpack

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Wanted = Mapping[str, Any]
"""One token of a spaCy pattern, such as {"TAG": "VBZ", "LOWER": {"IN": ["is", "has"]}}."""
NAME = "en_core_web_md-3.8.0"
_PACKAGE = Package(
    "spacy-model-en_core_web_md",
    "3.8.0",
    "pyhd8ed1ab_0",
    "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    30_413_130,
)


def _folder() -> Path:
    return prepared(f"{NAME}-1", _fetch) / "pipeline"


def _fetch(target: Path) -> None:
    unpack(_PACKAGE, target / "package")
    (target / "package/site-packages/en_core_web_md" / NAME).rename(target / "pipeline")
    shutil.rmtree(target / "package")
    # Vectors are found by hash, so their 700,000 words would only slow every start.
    strings = target / "pipeline/vocab/strings.json"
    strings.rename(target / "words.json")
    strings.write_text(json.dumps([]), encoding="utf-8")


def _index_rules(nlp: "Language") -> None:
    """Looks up the rules for tags and lemmas, where spaCy tries each in turn. That saves 2 ms a sentence."""
    lemmatizer: Any = nlp.get_pipe("lemmatizer")
    known = lemmatizer.lookups.get_table("lemma_index")
    for part_of_speech, words in list(known.items()):
        known[part_of_speech] = frozenset(words)
    ruler: Any = nlp.get_pipe("attribute_ruler")
    rules = [(place, pattern) for place, rule in enumerate(ruler.patterns) for pattern in rule["patterns"]]

    @cache
    def by_syntax(tag: str, dep: str, space: bool) -> list[tuple[int, list[Wanted]]]:
        """The rules that may start at such a token."""
        token = {"TAG": tag, "DEP": dep, "IS_SPACE": space}
        return [
            (place, pattern)
            for place, pattern in rules
            if all(_fits(token[name], wanted) for name, wanted in pattern[0].items() if name != "LOWER")
        ]

    @lru_cache(maxsize=4096)
    def by_word(word: str, tag: str, dep: str, space: bool) -> list[tuple[int, list[Wanted]]]:
        return [rule for rule in by_syntax(tag, dep, space) if _fits(word, rule[1][0].get("LOWER"))]

    def matches(doc: "Doc") -> Iterator[tuple[int, int, int, int]]:
        for token in doc:
            for place, (_, *rest) in by_word(token.lower_, token.tag_, token.dep_, token.is_space):
                if not rest or _follows(doc, token.i + 1, rest):
                    yield place, 0, token.i, token.i + 1 + len(rest)

    ruler.match = lambda doc: sorted(matches(doc))


def _follows(doc: "Doc", start: int, rest: list[Wanted]) -> bool:
    words = [token.lower_ for token in doc[start : start + len(rest)]]
    return len(words) == len(rest) and all(map(_fits, words, (wanted["LOWER"] for wanted in rest)))


def _fits(value: Any, wanted: Any) -> bool:
    if not isinstance(wanted, dict):
        return wanted is None or bool(value == wanted)
    if "REGEX" in wanted:
        return bool(re.search(wanted["REGEX"], value))
    return value in wanted["IN"] if "IN" in wanted else value not in wanted["NOT_IN"]


nlp = Pipeline(NAME, _folder, fold, _index_rules, words="../words.json")
