import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages.english.normalization import normalize


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        ("(2 May 1788 – 1 May 1860)", "(born 2 May 1788, died 1 May 1860, aged 71) "),
        ("([ˈɑːdə]; May 2, 1788 – May 2, 1860)", "(born May 2, 1788, died May 2, 1860, aged 72) "),
        ("(384–322 BC)", "(born 384 BC, died 322 BC) "),
        ("(Russian: Ада Берг; born 3 June 1950)", "(born 3 June 1950) "),
        ("(/ˈeɪdə/ AY-də)", ""),
        ("( ; )", ""),
        ("(née Holm)", "(née Holm) "),
    ],
)
def test_brackets_after_a_person(brackets, expected):
    assert normalize(f"Ada Berg {brackets} was a poet.") == f"Ada Berg {expected}was a poet."


@pytest.mark.parametrize(
    "sentence",
    [
        "The Salt War (1540–1570) was a revolt.",
        "Prohibition (1900–1933) was a period of dry laws.",
        "King Olaf (1067–1093) was the next to rule.",
        "She served under Ada Berg (1788–1860) for years.",
        "The lake covers 4 km2 (1.5 sq mi) and/or more [sic].",
    ],
)
def test_other_brackets_stay(sentence):
    assert normalize(sentence) == sentence


@given(st.text("ab 1()[]/;,–ə"))
def test_nothing_is_added_without_a_life_span(text):
    assert len(normalize(text).replace(" ", "")) <= len(text.replace(" ", ""))
