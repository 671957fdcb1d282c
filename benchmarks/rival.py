"""Gives the peer the five best two-sentence BM25 passages of the articles that we may read."""

import json
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from rank_bm25 import BM25Plus

from benchmarks.memo import folder, remembered
from engine import Checker, ExamcheckError, languages
from engine.retrieval.passages import passages_of
from engine.statement import read_statement, verbatim

PACKAGES = ("torch==2.13.0", "haystack-entailment-checker==0.0.4")


async def case_for(checker: Checker, typed: str) -> dict:
    try:
        statement = read_statement(typed)
    except ExamcheckError:
        # The peer refuses nothing.
        statement = verbatim(typed, languages.load("en"))
    found = await checker.retriever.find(statement, "svm", notes_only=checker.source == "notes")
    texts, language = [], statement.language
    for article in (found.notes or found.encyclopedia).articles:
        sentences = [passage.text for passage in passages_of(article, language) if passage.place >= 0]
        texts += [" ".join(sentences[start : start + 2]) for start in range(0, len(sentences), 2)]
    index = texts and BM25Plus([language.terms(text) for text in texts], delta=0)
    scores = index.get_scores(language.terms(typed)).round(3).tolist() if index else []
    return {
        "statement": typed,
        "passages": sorted(zip(texts, scores, strict=True), key=lambda each: -each[1])[:5],
    }


def verdicts(cases: list[dict]) -> list[list]:
    return json.loads(remembered("peer", cases, lambda: run(cases)))


def run(cases: list[dict], *options: str) -> str:
    with TemporaryDirectory() as scratch:
        given, results = Path(scratch, "cases.json"), Path(scratch, "results.json")
        given.write_text(json.dumps(cases), encoding="utf-8")
        subprocess.run(
            [_python(), "-P", Path(__file__).with_name("peer.py"), given, results, *options], check=True
        )
        return results.read_text(encoding="utf-8")


def _python() -> Path:
    environment = folder() / "peer"
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (ready := environment / "ready").exists():
        venv.create(environment, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", *PACKAGES], check=True)
        ready.touch()
    return python
