import pytest

from engine.languages.han import guess


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("徳川家康江戸幕府開府", "ja"),
        ("1947年日本国憲法施行", "ja"),
        ("长江流经重庆", "zh-cn"),
        ("北京是中国的首都", "zh-cn"),
        ("玉山位於臺灣中部", "zh-tw"),
        ("李白爲唐朝詩人", "zh-tw"),
        ("月球是地球的衛星", "zh-tw"),
        ("孔子生於春秋", "zh-tw"),
        ("東京都", None),
        ("明治維新", None),
        ("", None),
    ],
)
def test_guess(text, expected):
    assert guess(text) == expected
