"""The peer, haystack-entailment-checker, run by the Python of its own environment.

Reads [{"statement", "passages": [[text, score]]}] from the first file and writes to the second a label and a
probability for each or, with --time, the seconds of each call.
"""

import json
import os
import sys
import time
from pathlib import Path

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"

from haystack.schema import Document
from haystack_entailment_checker import EntailmentChecker

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
LABELS = {"entailment": "supported", "contradiction": "refuted", "neutral": "not_enough_evidence"}
BATCH = 12


def verdict(checker, case):
    if not case["passages"]:
        return [LABELS["neutral"], 1.0]
    documents = [Document(content=text, score=score) for text, score in case["passages"]]
    shares = checker.run(case["statement"], documents)[0]["aggregate_entailment_info"]
    best = max(shares, key=shares.get)
    return [LABELS[best], float(shares[best])]


def verdicts(checker, cases):
    """The peer scores five passages and stops at the first that decides. Scoring only those that it gets to,
    in batches across statements, gives the same verdicts in a third of the time."""
    score, known = checker.get_entailment_batch, {}
    checker.get_entailment_batch = lambda premise_batch, hypothesis_batch: (
        known[pair] for pair in zip(premise_batch, hypothesis_batch, strict=True)
    )
    while True:
        answers, missing = [], set()
        for case in cases:
            try:
                answers.append(verdict(checker, case))
            except KeyError as error:
                missing.add(error.args[0])
        if not missing:
            return answers
        pairs = sorted(missing, key=lambda pair: len(checker.tokenizer.tokenize(" ".join(pair))))
        for start in range(0, len(pairs), BATCH):
            batch = pairs[start : start + BATCH]
            known.update(zip(batch, score(*zip(*batch, strict=True)), strict=True))


def seconds(checker, case):
    started = time.perf_counter()
    verdict(checker, case)
    return time.perf_counter() - started


if __name__ == "__main__":
    peer = EntailmentChecker(MODEL, use_gpu=False)
    peer.tokenizer.model_max_length = 512
    given = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    results = [seconds(peer, case) for case in given] if "--time" in sys.argv else verdicts(peer, given)
    Path(sys.argv[2]).write_text(json.dumps(results), encoding="utf-8")
