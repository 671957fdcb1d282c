from concurrent.futures import ThreadPoolExecutor

import spacy

from engine.languages.pipeline import Pipeline


def blank():
    return spacy.blank("xx")


def test_only_recent_documents_are_kept():
    pipeline = Pipeline(blank, most_documents=2)
    first, second = pipeline("one"), pipeline("two")
    assert pipeline("one") is first
    pipeline("three")
    assert pipeline("one") is first
    assert pipeline("two") is not second


def test_a_batch_may_repeat_itself_and_exceed_the_cache():
    texts = ["a", "b", "a", "c", ""]
    assert [document.text for document in Pipeline(blank, most_documents=1).pipe(texts)] == texts


def test_the_vocabulary_is_renewed_while_threads_keep_reading():
    pipeline = Pipeline(blank, most_new_words=100)
    start = len(pipeline("x").vocab)
    texts = [f"left{number} right{number}" for number in range(200)]
    with ThreadPoolExecutor(4) as threads:
        documents = list(threads.map(pipeline, texts))
    assert [" ".join(token.lower_ for token in document) for document in documents] == texts
    assert max(len(document.vocab) for document in documents) <= start + 102
