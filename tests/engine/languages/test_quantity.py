from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.languages.quantity import (
    agrees,
    amount,
    between,
    bounded,
    century,
    dated,
    decade,
    part_of,
    stretch,
)

YEARS = st.integers(2, 2100)


@pytest.mark.parametrize(
    ("claimed", "found", "expected"),
    [
        (century(19), dated(1900), True),
        (century(20), dated(1900), None),
        (century(19), dated(1901), False),
        (century(1, bc=True), dated(44, bc=True), True),
        (decade(320, bc=True), dated(329, bc=True), True),
        (decade(320, bc=True), dated(319, bc=True), False),
        (part_of(decade(1980), "early"), dated(1981), True),
        (part_of(decade(1980), "early"), dated(1985), None),
        (part_of(decade(1980), "early"), dated(1989), False),
        (dated(1788, 2, 22), dated(1788), None),
        (amount(Decimal("4E9")), amount(Decimal("4.4E9")), True),
        (amount(Decimal("4.4E9")), amount(Decimal("4E9")), None),
        (amount(100), bounded(amount(100), "over"), None),
        (bounded(amount(8), "over"), amount(8), False),
        (between(amount(10), amount(20)), between(amount(10), amount(15)), None),
        (amount(3), amount(3, "ordinal"), None),
    ],
)
def test_agreement(claimed, found, expected):
    assert agrees(claimed, found) is expected


def test_ends_of_a_stretch_are_compared_with_their_like():
    start, end = stretch(dated(1914), dated(1918))
    claimed_start, claimed_end = stretch(dated(1914), dated(1917))
    assert agrees(claimed_start, start) is True
    assert agrees(claimed_end, end) is False
    assert agrees(claimed_end, start) is None
    assert agrees(dated(1916), start) is None
    assert agrees(dated(1920), end) is False


@given(YEARS, YEARS, st.booleans())
def test_years_compare_as_integers_do(a, b, bc):
    claimed, found = dated(a, bc=bc), dated(b, bc=bc)
    assert agrees(claimed, found) is (a == b)
    assert agrees(bounded(claimed, "over"), found) is (b < a if bc else b > a)


@given(YEARS, st.dates(), st.booleans())
def test_a_day_is_in_its_month_year_and_century(year, date, bc):
    day = dated(year, date.month, date.day, bc=bc)
    for period in (dated(year, date.month, bc=bc), dated(year, bc=bc), century((year + 99) // 100, bc=bc)):
        assert agrees(period, day) is True
