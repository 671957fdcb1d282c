import json
from pathlib import Path

from engine import Checker

THINGS = ["Bridge", "Tunnel", "Library", "Harbour", "Theatre", "School"]
RITE = """<dataset>
<pair id="a" label="Y"><t1>Vellmar Bridge opened in 1932.</t1><t2>Vellmar Bridge opened in 1932.</t2></pair>
<pair id="b" label="N"><t1>Vellmar Bridge opened in 1932.</t1><t2>Vellmar Bridge opened in 1931.</t2></pair>
</dataset>"""


def write_pairs(name, things, labels=("supported", "refuted")):
    rows = (
        {
            "text": f"Vellmar {thing} opened in 1932.",
            "hypothesis": f"Vellmar {thing} opened in {year}.",
            "label": label,
        }
        for thing in things
        for year, label in zip((1932, 1951), labels, strict=True)
    )
    Path(name).write_text("\n".join(map(json.dumps, rows)))
    return name


def test_train_leaves_the_live_judges_alone_until_asked(examcheck, records):
    """The labels are inverted, so that the trained judge cannot be mistaken for the shipped one."""
    inverted = write_pairs("inverted.jsonl", THINGS, ("refuted", "supported"))
    held_out = write_pairs("held-out.jsonl", ["Museum"])
    shipped = Checker().judges.live("en").version

    (trained,) = records("train", inverted, "--out", "mine.json")
    assert (trained["rows"], Checker().judges.live("en").version) == (12, shipped)
    assert records("evaluate", held_out)[0]["accuracy"] == 1
    assert records("evaluate", held_out, "--judges", "mine.json")[0]["accuracy"] == 0
    assert Checker().judges.live("en").version == shipped

    assert "now live" in examcheck("train", inverted, "--install").stdout
    assert Checker().judges.live("en").version == trained["version"] != shipped


def test_train_does_not_overwrite_its_input(examcheck):
    pairs = write_pairs("pairs.jsonl", THINGS)
    assert "is an input" in examcheck("train", pairs, "--out", pairs, status=1).stderr


def test_evaluate_prints_every_score_and_counts_a_refusal(examcheck):
    pairs = Path(write_pairs("pairs.jsonl", ["Bridge"]))
    pairs.write_text(pairs.read_text() + "\n" + json.dumps({"statement": "x" * 600, "label": "refuted"}))
    result = examcheck("evaluate", pairs, "--source", "library")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert {"Accuracy 66.7%", "Macro-F1 83.3%", "Answered rightly 66.7%", "Answered wrongly 0.0%"} <= set(
        lines
    )
    assert {"refuted 100.0% 50.0% 66.7% 2", "refuted 0 1 0 1"} <= set(lines)
    assert "Refused line 3" in result.stderr


def test_rite_is_scored_on_two_labels_or_predicted(examcheck, records):
    Path("dev.xml").write_text(RITE)
    assert list(records("evaluate", "dev.xml")[0]["labels"]) == ["Y", "N"]
    Path("run.xml").write_text(RITE.replace(' label="Y"', "").replace(' label="N"', ""))
    predictions = examcheck("evaluate", "run.xml").stdout.splitlines()
    assert [line.split()[:2] for line in predictions] == [["a", "Y"], ["b", "N"]]


def test_statements_need_a_contact_for_wikipedia(examcheck):
    Path("rows.jsonl").write_text(json.dumps({"statement": "Lima is in Peru.", "label": "supported"}))
    assert "contact" in examcheck("evaluate", "rows.jsonl", status=1).stderr
