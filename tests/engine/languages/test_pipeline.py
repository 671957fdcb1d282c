from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import spacy

from engine.languages import load

TEXTS = {
    "en": [
        "There were no geese left in Qwzxville, so she didn't go; they're gonna try again.",
        "Let's see whether y'all ain't  had\n the better of us, who've been mistaken.",
        "Napoleon's two oldest churches, which his agent had built in 1805, can't have been larger. There",
    ],
    "ja": ["徳川家康は1603年に江戸幕府を開いた。"],
    "zh": ["秦始皇于公元前221年统一了六国。"],
}


def fresh(**limits):
    return replace(load("en").pipeline, **limits)


@pytest.mark.parametrize("code", TEXTS)
def test_the_quicker_pipeline_gives_what_spacy_gives(code):
    pipeline, texts = load(code).pipeline, [*TEXTS[code], "", "a"]
    plain = spacy.load(pipeline.folder(), exclude=["senter"])

    def read(doc):
        return [(t.text, t.lemma_, t.pos_, t.tag_, t.dep_, t.head.i, t.ent_type_, str(t.morph)) for t in doc]

    for ours, theirs in zip(pipeline.pipe(texts), plain.pipe(texts), strict=True):
        assert read(ours) == read(theirs)
        assert ours.tensor == pytest.approx(theirs.tensor, abs=1e-3)


def test_only_recent_documents_are_kept():
    pipeline = fresh(most_documents=2)
    first, second = pipeline("one"), pipeline("two")
    assert pipeline.pipe(["one"], entities=False) == [first]
    pipeline("three")
    assert pipeline("one") is first
    assert pipeline("two") is not second
    texts = ["a", "b", "a", "c", ""]
    assert [document.text for document in pipeline.pipe(texts)] == texts


def test_a_document_without_entities_does_not_stand_for_one_with_them():
    pipeline = load("en").pipeline
    assert not pipeline.pipe(["Ottawa lies in Canada, they say."], entities=False)[0].ents
    assert pipeline("Ottawa lies in Canada, they say.").ents


def test_the_vocabulary_is_renewed_while_threads_keep_reading():
    pipeline = fresh(most_words=(most := len(fresh()("x").vocab) + 150))
    texts = [f"left{number} right{number}" for number in range(100)]
    with ThreadPoolExecutor(4) as threads:
        documents = list(threads.map(pipeline, texts))
    assert [" ".join(token.lower_ for token in document) for document in documents] == texts
    assert len({id(document.vocab) for document in documents}) == 2
    assert max(len(document.vocab) for document in documents) <= most + 2
