from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.features.version import Provenance
from engine.judges.rows import TrainingRow, key_of
from engine.verdict import Label

ROW = TrainingRow("en", Label.REFUTED, {"nak": {"nak.jaro": 0.5}, "lwf": {}}, Provenance(1, "v", "m"))


@given(st.dictionaries(st.text(), st.floats(allow_nan=False, allow_infinity=False)))
def test_a_row_survives_json(features):
    row = replace(ROW, features={"svm": features})
    assert TrainingRow.from_json(row.to_json()) == row


def test_a_feature_must_be_a_finite_number():
    with pytest.raises(ValueError, match="finite"):
        replace(ROW, features={"svm": {"a": float("nan")}})


def test_a_statement_has_one_key_however_it_is_typed():
    assert key_of(" Owls  fly") == key_of("Owls fly.") != key_of("Owls swim.")
    assert key_of("CO is cobalt.") != key_of("Co is cobalt.")


def test_a_fifth_is_kept_out_and_a_statement_stays_on_its_side():
    rows = [replace(ROW, key=key_of(f"statement {number}")) for number in range(2000)]
    sides = [row.kept_out for row in rows]
    assert sum(sides) == pytest.approx(400, abs=50)
    assert sides == [replace(row, label=Label.SUPPORTED, features={}, group="other").kept_out for row in rows]
