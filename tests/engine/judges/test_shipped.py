from dataclasses import replace

import pytest

from engine.errors import SetupError
from engine.judges import training
from engine.judges.judge import matrix
from engine.judges.judge_file import Judges
from engine.judges.shipped import JUDGES, read_rows, shipped_rows, write_rows
from engine.judges.svm import SvmJudge
from engine.models.cache import data_folder
from tests.engine.judges import synthetic


def test_rows_come_back_to_five_digits_with_their_gaps(tmp_path):
    (row,) = synthetic.rows(1, seed=1)
    bare = replace(
        row, features={"svm": {}, "nak": row.features["nak"], "lwf": {}}, group="other, with comma"
    )
    write_rows([bare, row], tmp_path / "rows.csv")
    for back, written in zip(read_rows(tmp_path / "rows.csv"), [row, bare], strict=True):
        assert replace(back, features={}) == replace(written, features={})
        for judge, features in written.features.items():
            assert back.features[judge] == pytest.approx(features, rel=1e-4, abs=1e-6)


def test_one_more_row_is_one_more_line_whatever_the_order(tmp_path):
    rows = synthetic.rows(20, seed=1)
    write_rows(rows[1:], tmp_path / "before.csv")
    write_rows(rows[::-1], tmp_path / "after.csv")
    before, after = ((tmp_path / name).read_text().splitlines() for name in ("before.csv", "after.csv"))
    assert before == [line for line in after if rows[0].key not in line] != after


def test_shipping_leaves_the_kept_out_rows_out_of_the_fit(shipped, judges):
    rows = shipped_rows(shipped, "en")
    assert any(row.kept_out for row in rows)
    assert training.fit([row for row in rows if not row.kept_out]).version == judges.version


@pytest.mark.parametrize("length", [0, 30, 3000])
def test_a_cut_file_is_refused(shipped, tmp_path, length):
    (tmp_path / "rows.csv").write_text((shipped / "en" / "rows.csv").read_text()[:length])
    with pytest.raises(SetupError, match="Cannot read the training rows"):
        read_rows(tmp_path / "rows.csv")


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
def test_shipped_judges_are_fitted_without_the_kept_out_rows(language):
    """Each judge holds a mean over the rows that it was fitted on."""
    rows = shipped_rows(data_folder(), language)
    judges = Judges.load(data_folder() / language / JUDGES)

    def fitted_on(rows):
        rows = training.teachable_rows(rows)
        svm = SvmJudge.fit(training.examples(rows, "svm"), language).scaler.mean
        nak = matrix(training.examples(training.three_way(rows), "nak"), judges.nak.features).mean(axis=0)
        lwf = abs(matrix(training.examples(rows, "lwf"), judges.lwf.features) @ judges.lwf.weights).mean()
        held = judges.svm.scaler.mean, judges.nak.scaler.mean, 1
        return [
            found == pytest.approx(mean)
            for found, mean in zip((svm, tuple(nak), float(lwf)), held, strict=True)
        ]

    assert fitted_on([row for row in rows if not row.kept_out]) == [True] * 3
    assert fitted_on(rows) == [False] * 3
