"""The Japanese WordNet and the Chinese Open Wordnet."""

import tarfile
from collections.abc import Callable, Iterator
from pathlib import Path

from engine.languages.wordnet import WordNet, translated_wordnet
from engine.models.cache import prepared
from engine.models.conda import Package, fetch

# Both tables lie in the first 18 MB of this 449 MB archive, and no smaller package has them.
_NLTK_DATA = Package(
    "nltk_data",
    "2019.07.04",
    "0",
    "cc71aeb827e5eaff3b5e4e260bd696f46874d90d2353d1fce976572708fa5a59",
    18_000_000,
    whole=False,
)
_TABLES = ("omw/jpn/wn-data-jpn.tab", "omw/cmn/wn-data-cmn.tab")


def open_wordnet(code: str, fold: Callable[[str], str]) -> WordNet:
    """`code` is "jpn" or "cmn"."""
    return translated_wordnet(f"wordnet-{code}-1", lambda: _senses(code), fold)


def _senses(code: str) -> Iterator[tuple[str, str]]:
    with (prepared("omw-2019.07.04-1", _fetch) / f"wn-data-{code}.tab").open(encoding="utf-8") as rows:
        for row in rows:
            synset, kind, *word = row.rstrip("\n").split("\t")
            if kind.endswith("lemma"):
                # An ending follows a plus sign: 有能力+的, 勉強+する.
                yield synset, word[0].split("+")[0]


def _fetch(folder: Path) -> None:
    archive = fetch(_NLTK_DATA, folder, ".tar.bz2")
    with tarfile.open(archive, "r|bz2") as members:
        tables = (member for member in members if member.name.endswith(_TABLES))
        for _ in _TABLES:
            table = next(tables)
            (folder / Path(table.name).name).write_bytes(members.extractfile(table).read())  # type: ignore[union-attr]
    archive.unlink()
