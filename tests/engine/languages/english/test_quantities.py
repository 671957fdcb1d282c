import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.languages.english.quantities import quantities, substitute
from engine.languages.quantity import agrees

PIECES = (
    "1914|18|3|0|31|1,000|4.5|1/2|½|10²|2nd|first|one|a|half|twenty|hundred|million|dozen|twice|May|July|BC|AD|"
    "the|early|1980s|century|between|and|to|of|from|after|c.|about|over|km|km2|feet|years|old|°C|%|$|-|–|(|)|,|"
    "preceded by|kings|per hour|square|é|٣|ſ"
)
JUNK = st.lists(
    st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from(["", " ", " "])), max_size=12
).map(lambda pieces: "".join(word + gap for word, gap in pieces))


@pytest.mark.parametrize(
    ("claim", "evidence", "expected"),
    [
        ("in the eighteenth century", "22 February 1788", True),
        ("in the 20th century", "July 26, 1894", False),
        ("in the 1980s", "March 1982", True),
        ("in the late 1980s", "1981-03-02", False),
        ("in the 4th century BC", "322 BCE", True),
        ("in the 3rd millennium BC", "2560 BC", True),
        ("in AD 44", "44 BC", False),
        ("after 1800", "in 1781", False),
        ("before 300 BC", "322 BC", True),
        ("by 1800", "in 1800", True),
        ("in 1452", "c. 1450", None),
        ("born between 1780 and 1790", "in 1788", True),
        ("on 4 July", "on July 4th", True),
        ("on 4 July", "on July 14", False),
        ("twenty-one ships", "21 ships", True),
        ("two dozen ships", "25 ships", False),
        ("two hundred and six bones", "206 bones", True),
        ("won twice", "two titles", True),
        ("more than four billion", "4.4 billion", True),
        ("half a million", "500,000", True),
        ("at least 8", "eight", True),
        ("fewer than 8", "eight", False),
        ("about 300", "312", True),
        ("nearly 300", "900", False),
        ("between 5 and 10 million", "7,200,000", True),
        ("3 × 10⁸ m/s", "299,792 km/s", True),
        ("two-thirds of it", "67%", True),
        ("2½ miles", "2.5 mi", True),
        ("8,848 metres", "29,029 ft", True),
        ("8,850 m", "8,848 m", None),
        ("6 feet 4 inches", "193 cm", True),
        ("more than 1,000 square kilometres", "69 sq mi", False),
        ("-40 °C", "−40 degrees Fahrenheit", True),
        ("100 °C", "100 °F", False),
        ("62 mph", "100 km/h", True),
        ("two decades", "20 years", True),
        ("at the age of 72", "72 years old", True),
        ("$5 million", "five million dollars", True),
        ("$5 million", "£9 million", None),
        ("the twenty-first king", "the 21st", True),
        ("was preceded by 39 presidents", "the 41st", False),
        ("had eight older siblings", "the ninth child", True),
    ],
)
def test_arithmetic(claim, evidence, expected):
    (claimed,), (found,) = quantities(claim), quantities(evidence)
    assert agrees(claimed, found) is expected


@pytest.mark.parametrize(
    ("claim", "evidence", "expected"),
    [
        ("from 1914 to 1917", "1914–18", [True, False]),
        ("fought between 1914 and 1918", "1914–1918", [True, True]),
        ("from 384 BC to 322 BC", "(384–322 BC)", [True, True]),
        ("1–3 July 1863", "July 1–4, 1863", [True, False]),
        ("from 5 June to 10 July 1944", "June 5, 1944 – July 10, 1944", [True, True]),
        ("1999–00", "1999 to 2000", [True, True]),
    ],
)
def test_stretches_of_time(claim, evidence, expected):
    assert [agrees(*pair) for pair in zip(quantities(claim), quantities(evidence), strict=True)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Apollo 11 flew.",
        "A Boeing 747 landed.",
        "World War II ended.",
        "He read Catch-22.",
        "She saw Blade Runner 2049.",
        "The Seven Years' War and the Second World War ended.",
        "It is one of the books first printed there.",
        "They won 3–1 at 5:30.",
        "You may march.",
    ],
)
def test_names_and_idioms_hold_no_quantity(text):
    assert not quantities(text)


def test_years_are_told_from_counts():
    found = quantities("In 1815 some 1500 soldiers marched 2000 km to the 1816 elections with 1200 horses.")
    assert [q.kind for q in found] == ["time", "count", "length", "time", "count"]


@pytest.mark.parametrize(
    ("claim", "evidence", "expected"),
    [
        ("born in the 18th century", "22 February 1788", "born on 22 February 1788"),
        ("ratified after 1800", "In 1781", "ratified in 1781"),
        ("born on 2 May 1450", "c. 1450", "born around 1450"),
        ("It has more than four billion people", "About 4.4 billion", "It has about 4.4 billion people"),
        ("a 1980s film", "May 3, 1984", "a 1984 film"),
        ("a 1950 novel", "in 1850", "an 1850 novel"),
        ("It ended in 1917", "1914–18", "It ended in 1918"),
        ("Ten men died", "nine men", "Nine men died"),
        ("He played for 22 years", "a 20-year career", "He played for 20 years"),
        ("She won twice", "three titles", "She won three times"),
        ("He was preceded by 39 presidents.", "the 41st", "He was the 41st president."),
        ("She had two older siblings.", "the fourth", "She was the fourth child."),
    ],
)
def test_substitution_reads_well(claim, evidence, expected):
    assert substitute(claim, quantities(claim)[0], quantities(evidence)[-1]) == expected


@settings(max_examples=600)
@given(JUNK | st.text())
def test_any_text_gives_ordered_spans_that_agree_with_themselves(text):
    position = 0
    found = quantities(text)
    for quantity in found:
        assert position <= quantity.start < quantity.end
        assert text[quantity.start : quantity.end] == quantity.text
        assert agrees(quantity, quantity) is True
        assert substitute(text, quantity, next(q for q in found if q.kind == quantity.kind))
        position = quantity.end


@given(st.integers(0, 10**12))
def test_digits_are_read_exactly(number):
    (found,) = quantities(f"it has {number:,} parts")
    assert found.low == found.high == number
