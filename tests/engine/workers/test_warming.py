from engine import languages
from engine.job import warming_job
from engine.methods import Examiner
from engine.models.neural import Networks


def test_warming_runs_every_english_network(monkeypatch):
    used, logits, spans = set(), Networks.logits, Networks.spans
    monkeypatch.setattr(Networks, "logits", lambda *given: used.add(given[1]) or logits(*given))
    monkeypatch.setattr(Networks, "spans", lambda *given: used.add(given[1]) or spans(*given))
    Examiner(Networks(1))(warming_job("svm"))
    english = languages.load("en")
    assert used == {english.reader, english.reranker, english.extractor}
