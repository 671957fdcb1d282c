import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kanjize import number2kanji

from engine.languages.cjk.numerals import NUMBER, value


@pytest.mark.parametrize(
    ("numeral", "expected"),
    [
        ("一九二四", 1924),
        ("二〇〇八", 2008),
        ("十九", 19),
        ("一百零五", 105),
        ("两千", 2000),
        ("59万8,000", 598_000),
        ("1.2億", 120_000_000),
        ("3億5000万", 350_000_000),
        ("三万亿", 3e12),
        ("三点一四", 3.14),
    ],
)
def test_value(numeral, expected):
    assert re.fullmatch(NUMBER, numeral)
    assert value(numeral) == expected


@given(st.integers(1, 10**12))
def test_reads_what_another_library_writes(number):
    assert value(number2kanji(number)) == number
