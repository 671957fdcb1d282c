"""What holds in every language, whatever is typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import StatementError
from engine.languages import load
from engine.statement import read_statement

MARKS = '0 1 31 1999 1,000 2.5 1/0 ½ 10^99 ９ ① A. . , ; ? ( ) - " %'
WORDS = {
    "en": "Is Did not Paris was born and but who in between over about May BC century third one million km",
    "ja": "は が 。 、 （ ） 東京 である ですか 紀元前 平成 元年 世紀 年 月 十 万 約 以上 から 分の",
    "zh": "是 的 。 ， （ ） 北京 嗎 公元前 民國 元年 世紀 年 月 十 萬 約 超過 至 百分之",
}
every_language = pytest.mark.parametrize("code", WORDS)


def texts(code):
    pieces = st.lists(st.sampled_from(f"{WORDS[code]} {MARKS}".split()), max_size=12)
    return pieces.map((" " if code == "en" else "").join) | st.text(max_size=30)


@every_language
@given(st.data())
def test_quantities_stand_apart_in_the_text_and_can_replace_one_another(code, data):
    language, text = load(code), data.draw(texts(code))
    found, end = language.quantities(text), 0
    for quantity in found:
        assert end <= quantity.start < quantity.end
        assert text[quantity.start : quantity.end] == quantity.text
        assert quantity.low <= quantity.high
        if quantity.kind == found[0].kind:
            assert language.substitute(text, quantity, found[0]).endswith(text[quantity.end :])
        end = quantity.end


@every_language
@given(st.data())
def test_splitting_into_sentences_loses_only_spaces(code, data):
    text = data.draw(texts(code))
    assert "".join("".join(load(code).sentences(text)).split()) == "".join(text.split())


@every_language
@given(st.data())
def test_a_statement_is_read_or_refused_with_a_reason(code, data):
    try:
        statement = read_statement(data.draw(texts(code)), code)
    except StatementError:
        return
    assert statement.text.strip()
    assert all(clause.strip() for clause in statement.clauses)


@every_language
@pytest.mark.parametrize("text", ["漢字\ud800五年", "a\ud800b in 1900"])
def test_half_a_surrogate_pair_parts_words_as_a_space_does(code, text):
    language = load(code)
    assert language.terms(text) == language.terms(text.replace("\ud800", "?"))
    assert language.normalize(text) == text
