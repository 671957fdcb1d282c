import pytest

from engine.languages import load
from engine.languages.quantity import agrees

JA, ZH = load("ja"), load("zh")


@pytest.mark.parametrize(
    ("language", "claimed", "found", "expected"),
    [
        (JA, "１９２４年に", "大正13年(1924年)1月に", True),
        (JA, "1924年に", "大正十三年に", True),
        (JA, "1925年に", "1924年（大正13年）に", False),
        (JA, "1924（大正13）年1月に", "大正13(1924)年1月7日に", True),
        (JA, "1467年に", "応仁元年に", True),
        (JA, "1854年に", "安政元年に", True),
        (JA, "743年に", "天平15年5月27日に", True),
        (JA, "1868年に", "明治元年に", True),
        (JA, "1618年に", "元和 (日本)4年（1618年）に", True),
        (JA, "1586年に", "天正14年12月19日（1587年1月27日）に", None),
        (JA, "1583年に", "天正10年(1582)6月2日に", False),
        (JA, "12世紀末に", "1192年に", True),
        (JA, "十三世紀に", "1192年に", False),
        (JA, "紀元前3世紀に", "前221年に", True),
        (JA, "221年に", "紀元前221年に", False),
        (JA, "1920年代に", "昭和2年に", True),
        (JA, "昭和30年代に", "1964年に", True),
        (JA, "昭和三十年代に", "1965年に", False),
        (ZH, "民國60年代", "1975年", True),
        (JA, "1900年以降に", "1899年に", False),
        (JA, "1900年頃", "1901年に", True),
        (JA, "57年に", "西暦57年", True),
        (JA, "50万人以上", "59万8,000人", True),
        (JA, "1億人を超える", "九千万人", False),
        (JA, "約3.8km", "3776メートル", True),
        (JA, "3割", "30%", True),
        (JA, "4分の1", "25パーセント", True),
        (JA, "初代将軍", "第3代将軍", False),
        (JA, "15年間", "15年に及ぶ", True),
        (JA, "100円", "100ドル", None),
        (ZH, "1949年", "民國38年", True),
        (ZH, "1911年", "民國前1年", True),
        (ZH, "1895年", "光緒二十一年", True),
        (ZH, "西元前221年", "公元前二二一年", True),
        (ZH, "20世紀80年代", "1984年", True),
        (ZH, "1900年代末", "1997年", None),
        (ZH, "1949年之前", "1950年", False),
        (ZH, "超過兩萬人", "2.5萬人", True),
        (ZH, "不超過100公里", "260英里", False),
        (ZH, "不到1億", "3000萬", True),
        (ZH, "三十多個", "34個", True),
        (ZH, "百分之三十", "30%", True),
        (ZH, "第三十三任", "第33任", True),
        (ZH, "3至5萬人", "4萬人", True),
        (ZH, "零下5℃", "5℃", False),
        (ZH, "1900年到1910年之間", "1905年", True),
    ],
)
def test_agreement(language, claimed, found, expected):
    assert agrees(language.quantities(claimed)[0], language.quantities(found)[0]) is expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (JA, "九州と四国の一部"),
        (JA, "三条実美と千利休と八代六郎"),
        (JA, "ルイ14世"),
        (JA, "第一次世界大戦と十月革命"),
        (JA, "二・二六事件と五・一五事件"),
        (ZH, "一個統一的國家之一"),
        (ZH, "四川的三星堆"),
        (ZH, "A380客機"),
        (ZH, "佔1/3"),
    ],
)
def test_names_are_not_numbers(language, text):
    assert language.quantities(text) == []


@pytest.mark.parametrize("text", ["300年間続いた", "約300年の歴史", "3000年前の遺跡", "在位は45年"])
def test_lengths_of_time_are_not_dates(text):
    assert [quantity.kind for quantity in JA.quantities(text)] == ["duration"]


@pytest.mark.parametrize(
    "text", ["1924（大正13）年", "1924年（大正13）", "大正13年(1924年)", "大正13（1924）年"]
)
def test_a_year_in_two_calendars_is_one_date(text):
    assert [(date.text, date.alone) for date in JA.quantities(text)] == [(text, "1924年")]


@pytest.mark.parametrize("text", ["1914年から1918年まで", "1914-1918年", "1914～18年", "大正3年 - 大正7年"])
def test_a_stretch_has_two_ends(text):
    assert [(q.role, q.alone) for q in JA.quantities(text)] == [("start", "1914年"), ("end", "1918年")]


@pytest.mark.parametrize(
    ("language", "text", "evidence", "expected"),
    [
        (JA, "1800年以降に生まれた。", "天明8年（1788年）", "1788年に生まれた。"),
        (JA, "1925年，党を作った。", "大正13年1月", "1924年1月，党を作った。"),
        (JA, "人口は100万人を超える。", "50万人", "人口は50万人である。"),
        (ZH, "他在1950年之後來臺。", "民國38年", "他在1949年來臺。"),
    ],
)
def test_substitute(language, text, evidence, expected):
    assert (
        language.substitute(text, language.quantities(text)[0], language.quantities(evidence)[0]) == expected
    )


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        (JA, "青葉城（あおばじょう）は城である。", "青葉城は城である。"),
        (JA, "応仁元年に始まった。", "応仁元年(1467年)に始まった。"),
        (JA, "大正13年(1924年)に始まった。", "大正13年(1924年)に始まった。"),
        (
            JA,
            "山田 太郎（やまだ たろう、弘化3年8月15日 (旧暦)（1846年10月5日）"
            " - 明治32年（1899年）3月26日）は、政治家。",
            "山田 太郎（1846年10月5日生まれ、1899年3月26日没）は、政治家。",
        ),
        (JA, "明治時代（1868年 - 1912年）は長い。", "明治時代（1868年 - 1912年）は長い。"),
        (JA, "兵（約1,000人、騎馬を含む）が来た。", "兵（約1,000人、騎馬を含む）が来た。"),
        (ZH, "王明（拼音：Wáng Míng；1901年－1974年），作家。", "王明（1901年出生，1974年逝世），作家。"),
        (ZH, "銀杏（學名：Ginkgo biloba）是樹。", "銀杏（學名：Ginkgo biloba）是樹。"),
        (ZH, "本校於民國38年成立。", "本校於民國38年(1949年)成立。"),
    ],
)
def test_normalize(language, sentence, expected):
    assert language.normalize(sentence) == expected
