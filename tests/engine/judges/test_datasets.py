import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.errors import FileError
from engine.judges import datasets
from engine.judges.datasets import Instance
from engine.verdict import Label

GOOD = '{"statement": "Owls hunt at night.", "label": "supported"}\n'
REUSING_A_FOLDER = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    def read(content, name="cases.jsonl", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return datasets.read(path, **options)

    return read


def rite(*pairs):
    return "<dataset>\n" + "\n".join(pairs) + "\n</dataset>"


def test_statements_and_pairs(read):
    dataset = read(GOOD + '\n{"id": 0, "text": "Owls fly.", "hypothesis": "Owls swim.", "label": "refuted"}')
    assert dataset.instances == (
        Instance("Owls hunt at night.", None, Label.SUPPORTED, "1", 1),
        Instance("Owls swim.", "Owls fly.", Label.REFUTED, "0", 3),
    )
    assert not dataset.two_label


def test_a_file_saved_on_windows_reads_the_same(read):
    assert read("\ufeff" + (GOOD * 2).replace("\n", "\r\n") + " \r\n") == read(GOOD * 2)


@pytest.mark.parametrize(
    ("written", "label"),
    [
        (True, Label.SUPPORTED),
        (False, Label.REFUTED),
        ("REFUTES", Label.REFUTED),
        ("NOT ENOUGH INFO", Label.NOT_ENOUGH_EVIDENCE),
        (" not_enough_evidence ", Label.NOT_ENOUGH_EVIDENCE),
        ("neutral", Label.NOT_ENOUGH_EVIDENCE),
    ],
)
def test_usual_spellings_of_labels(read, written, label):
    assert read(json.dumps({"statement": "Owls fly.", "label": written})).instances[0].label is label


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "not a JSON object"),
        (b"[1]", "not a JSON object"),
        pytest.param(b"[" * 100_000, "not a JSON object", id="deep"),
        (b'{"statement": "caf\xe9"}', "not UTF-8"),
        (b'{"text": "Owls fly.", "label": "supported"}', "no statement"),
        (b'{"statement": 7, "label": "supported"}', "no statement"),
        (b'{"hypothesis": "Owls fly.", "label": "supported"}', "a pair with no text"),
        (b'{"text": " ", "hypothesis": "Owls fly.", "label": "supported"}', "a pair with no text"),
        (b'{"statement": "Owls fly."}', "no label"),
        # Data sets disagree on what their numbers mean.
        (b'{"statement": "Owls fly.", "label": 0}', "unknown label 0"),
    ],
)
def test_a_bad_line_is_named(read, line, cause):
    with pytest.raises(FileError, match=f"cases.jsonl, line 2: {cause}"):
        read(GOOD.encode() + line)


def test_missing_empty_and_huge_files(read, tmp_path, monkeypatch):
    with pytest.raises(FileError, match="Cannot read"):
        datasets.read(tmp_path / "absent.jsonl")
    with pytest.raises(FileError, match="holds no statements"):
        read("\n")
    monkeypatch.setattr(datasets, "MOST_MEGABYTES", 1)
    with pytest.raises(FileError, match="larger than 1 MB"):
        read(GOOD * 20_000)


def test_rite_pairs_are_two_label_and_n_is_not_a_refutation(read):
    content = rite(
        '<pair id="a" label="Y"><t1>\n Owls &amp; bats fly. </t1><t2>Owls <b>do</b> fly.</t2></pair>',
        '<pair id="b" label="N"><t2>Owls swim.</t2></pair>',
    )
    dataset = read(content, "rite.XML")
    assert dataset.two_label
    assert dataset.instances == (
        Instance("Owls do fly.", "Owls & bats fly.", Label.SUPPORTED, "a", 2),
        Instance("Owls swim.", None, Label.NOT_ENOUGH_EVIDENCE, "b", 4),
    )


def test_chinese_fact_validation_has_three_labels(read):
    dataset = read(rite(*(f'<pair label="{each}"><t2>貓會飛。</t2></pair>' for each in "ECU")), "rite.xml")
    assert [case.label for case in dataset.instances] == list(Label)
    assert not dataset.two_label


def test_xml_is_read_in_the_encoding_that_it_declares(read):
    content = '<?xml version="1.0" encoding="Shift_JIS"?>' + rite(
        '<pair label="Y"><t2>猫は鳴く。</t2></pair>'
    )
    assert read(content.encode("shift_jis"), "rite.xml").instances[0].statement == "猫は鳴く。"


def test_a_formal_run_has_no_labels(read):
    content = rite('<pair id="1"><t2>Owls fly.</t2></pair>')
    assert read(content, "run.xml", labelled=False).instances[0].label is None
    with pytest.raises(FileError, match="line 2: no label"):
        read(content, "run.xml")


def test_n_beside_finer_labels_is_ambiguous(read):
    with pytest.raises(FileError, match="line 3: this label does not go with the N on line 2"):
        read(rite(*(f'<pair label="{each}"><t2>Owls fly.</t2></pair>' for each in "NC")), "rite.xml")


def test_broken_xml_names_its_line(read):
    with pytest.raises(FileError, match="line 2: not well-formed"):
        read(rite("<pair><t2>Owls & bats</t2></pair>"), "rite.xml")


def test_an_entity_does_not_pull_in_another_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("Owls fly.")
    doctype = f'<!DOCTYPE dataset [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(FileError, match="line 2: XML entities"):
        read(doctype + rite('<pair label="Y"><t2>&other;</t2></pair>'), "rite.xml")


@REUSING_A_FOLDER
@given(statement=st.text(min_size=1).map(lambda text: f"a\u2028{text}z"), label=st.sampled_from(Label))
def test_any_statement_comes_back_as_written(read, statement, label):
    (case,) = read(json.dumps({"statement": statement, "label": label}, ensure_ascii=False)).instances
    assert (case.statement, case.label) == (statement, label)


@REUSING_A_FOLDER
@given(content=st.binary(max_size=30), name=st.sampled_from(["a.jsonl", "a.xml"]))
def test_noise_is_refused_with_a_message(read, content, name):
    with pytest.raises(FileError, match=name):
        read(content, name)
