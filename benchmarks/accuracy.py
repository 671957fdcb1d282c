"""Scores the judges, and with --peer the peer, on the same statements and articles."""

import asyncio
from pathlib import Path

from tqdm import tqdm

from benchmarks import rival
from benchmarks.sets import arguments, checker_for, rows_of, set_of
from engine import Label, Verdict
from engine.errors import StatementError
from engine.judges.evaluation import Evaluation, evaluate
from engine.judges.judge import Decision

SETS = ["fm2-dev", "quiz-dev", "fever-dev", "traps"]
HEADER = (
    "| Set | Rows | Judge | Accuracy | Macro-F1 | Right | Wrong | Calibration error, True and False | All |\n"
    "| --- | --- | --- | --- | --- | --- | --- | --- | --- |"
)


async def verdicts(data: Path, name: str, judge: str) -> list[Verdict | None]:
    """None for a statement that was refused. The checker sees the statement alone."""
    results = []
    async with checker_for(data, name) as checker:
        for row in tqdm(rows_of(data, name), f"{name} {judge}", leave=False):
            try:
                language = set_of(name).language
                results.append(await checker.check(row["statement"], judge=judge, default_language=language))
            except StatementError:
                results.append(None)
    return results


async def peer_verdicts(data: Path, name: str) -> list[Decision]:
    async with checker_for(data, name) as checker:
        cases = [await rival.case_for(checker, row["statement"]) for row in rows_of(data, name)]
    return [Decision(Label(label), confidence) for label, confidence in rival.verdicts(cases)]


def line(name: str, judge: str, score: Evaluation) -> str:
    shares = " | ".join(f"{each:.1%}" for each in (score.accuracy, score.macro_f1, score.right, score.wrong))
    errors = f"{score.reliability_shown.error:.3f} | {score.reliability_all.error:.3f}"
    return f"| {name} | {score.count} | {judge} | {shares} | {errors} |"


def plot(scores: dict[str, Evaluation], path: Path) -> None:
    from matplotlib.figure import Figure

    axes = Figure(figsize=(5, 4.4), layout="constrained").subplots()
    axes.plot([0.5, 1], [0.5, 1], ":", color="grey")
    for name, score in scores.items():
        bins = [each for each in score.reliability_shown.bins if each.count >= 10]
        said, right = [each.confidence for each in bins], [each.accuracy for each in bins]
        (drawn,) = axes.plot(said, right, label=name)
        axes.scatter(said, right, [10 + each.count / 4 for each in bins], color=drawn.get_color())
    axes.set(xlabel="Confidence shown", ylabel="Share that are right", title="True and False verdicts")
    axes.legend()
    axes.figure.savefig(path, dpi=100)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--judges", nargs="*", default=["svm"])
    parser.add_argument("--peer", action="store_true")
    parser.add_argument("--plot", type=Path, help="where to draw the svm judge's reliability")
    given = parser.parse_args()
    print(HEADER)
    plotted = {}
    for name in given.sets:
        labels = [Label(row["label"]) for row in rows_of(given.data, name)]
        said = {judge: asyncio.run(verdicts(given.data, name, judge)) for judge in given.judges}
        if given.peer:
            said["peer"] = asyncio.run(peer_verdicts(given.data, name))
        for judge, results in said.items():
            score = evaluate(zip(labels, results, strict=True))
            print(line(name, judge, score), flush=True)
            if judge == "svm" and name != "traps":
                plotted[name] = score
    if given.plot:
        plot(plotted, given.plot)


if __name__ == "__main__":
    main()
