import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import languages
from engine.article import Article
from engine.evidence.matching import Matcher, values_in
from engine.evidence.names import topic_of
from engine.evidence.passages import passages_of
from engine.features.wording import Wording

JAPANESE = languages.load("ja")
PORT = Article(
    "青葉港",
    "青葉港は宮城県にある港である。\n1924年に伊達政一が防波堤を建設した。\n"
    "1934年には灯台が改修された。\n伊達政二は漁業組合の会長を務めた。\n同年、魚市場も開設された。",
)


def wording(statement, article=PORT):
    (parse,) = JAPANESE.parse([statement])
    return Wording(parse, Matcher(passages_of(article, JAPANESE), topic_of(parse, JAPANESE), JAPANESE))


@pytest.mark.parametrize(
    ("statement", "value"),
    [
        ("青葉港に防波堤が建設されたのは1934年である。", "1934年"),
        ("青葉港の防波堤を建設した人は伊達政二である。", "伊達政二"),
        ("1934年，伊達政一が青葉港に防波堤を建設した。", "1934年"),
        ("1924年，伊達政二が青葉港に防波堤を建設した。", "伊達政二"),
    ],
)
def test_a_swapped_value_is_displaced_even_if_the_article_has_it_elsewhere(statement, value):
    contest = wording(statement).contest
    assert (contest.value.text, contest.rival.text) == (value, "1924年に伊達政一が防波堤を建設した。")


@pytest.mark.parametrize(
    "statement",
    [
        "1924年，伊達政一が青葉港に防波堤を建設した。",
        "青葉港の灯台が改修されたのは昭和9年である。",
        # No sentence on the market has a year, and silence is not denial.
        "青葉港の魚市場が開設されたのは1950年である。",
    ],
)
def test_a_value_that_holds_or_that_nothing_opposes_is_not_displaced(statement):
    assert wording(statement).contest.rival is None


def test_the_passages_read_cover_both_halves_of_a_statement():
    ranked = wording("青葉港は宮城県にあり、灯台が改修された。").ranked()
    assert {each.passage.place for each in ranked[:2]} == {0, 2}


def test_only_what_a_cleft_singles_out_is_a_value():
    (parse,) = JAPANESE.parse(["1924年に防波堤を建設したのは伊達政一である。"])
    assert [each.text for each in values_in(parse, JAPANESE)] == ["伊達政一"]


@given(
    st.lists(
        st.sampled_from(["青葉港", "1924年", "伊達政一", "は", "灯台", "に", "、", "である"]), max_size=8
    )
)
def test_every_feature_is_a_share_or_a_difference_of_shares(words):
    features = wording("防波堤" + "".join(words) + "。").features(
        passages_of(PORT, JAPANESE)[0], (), replaceable=True
    )
    assert all(-1 <= value <= 1 + 1e-9 for value in features.values())


def test_the_deciding_passage_may_come_from_another_article():
    (foreign,) = passages_of(Article("若葉山", "若葉山は火山である。"), JAPANESE)
    features = wording("青葉港は宮城県にある。").features(foreign, ("青葉", "葉港"), replaceable=False)
    assert (features["wording.subject"], features["wording.deciding"]) == (0, 0)
