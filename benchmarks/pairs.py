"""NAK's three runs on Japanese pairs: fitted on three labels, and scored as Y (entailed) against N."""

import json

from tqdm import tqdm

from benchmarks.groups import NAK_RUNS
from benchmarks.memo import remembered
from benchmarks.sets import arguments, rows_of
from engine import Label, languages
from engine.features.nak import nak_features
from engine.features.version import provenance
from engine.judges.evaluation import evaluate
from engine.judges.judge import Example
from engine.judges.nak import NakJudge

TRAINING_PAIRS = 2450
BATCH = 50


def examples_of(rows: list[dict]) -> list[Example]:
    language = languages.load("ja")

    def measure(batch: list[dict]) -> str:
        parses = language.parse([row[side] for row in batch for side in ("text", "hypothesis")])
        pairs = zip(parses[::2], parses[1::2], strict=True)
        return json.dumps([nak_features(*pair, None, language, language.vectors()) for pair in pairs])

    features = []
    for start in tqdm(range(0, len(rows), BATCH), leave=False):
        batch = rows[start : start + BATCH]
        features += json.loads(
            remembered("pairs", [str(provenance("ja")), batch], lambda b=batch: measure(b))
        )
    return [Example(each, Label(row["label"])) for each, row in zip(features, rows, strict=True)]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    print("| Set | Pairs | Features | Accuracy | Macro-F1 |\n| --- | --- | --- | --- | --- |")
    for name in ("jnli", "jsick"):
        training = examples_of(rows_of(data, f"{name}-train")[:TRAINING_PAIRS])
        dev = examples_of(rows_of(data, f"{name}-dev"))
        for run, names in NAK_RUNS.items():
            judge = NakJudge.fit(training, names)
            score = evaluate(((each.label, judge.decide(each.features)) for each in dev), two_label=True)
            print(
                f"| {name}-dev | {score.count} | {run} | {score.accuracy:.1%} | {score.macro_f1:.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
