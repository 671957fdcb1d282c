"""Counts, ordinals, shares and measures, in Japanese and in Simplified Chinese."""

import re
from dataclasses import replace
from decimal import Decimal

from engine.languages.cjk.dates import Found
from engine.languages.cjk.numerals import NUMBER, is_vague, value
from engine.languages.quantity import Quantity, amount, between

_UNITS = {
    name: (kind, size)
    for kind, size, names in [
        ("length", 1e3, "キロメートル km 公里 千米"),
        ("length", 1, "メートル m 米 公尺"),
        ("length", 1e-2, "センチメートル センチ cm 厘米 公分"),
        ("length", 1e-3, "ミリメートル ミリ mm 毫米 公厘"),
        ("length", 1609.344, "マイル 英里"),
        ("length", 0.3048, "フィート 英尺"),
        ("length", 9.4607e15, "光年"),
        ("area", 1e6, "平方キロメートル 平方キロ 平方km km2 km² 平方公里 平方千米"),
        ("area", 1e4, "ヘクタール ha 公顷"),
        ("area", 1, "平方メートル m2 m² ㎡ 平方米 平方公尺 平米"),
        ("area", 3.3058, "坪"),
        ("volume", 1, "立方メートル m3 m³ 立方米 立方公尺"),
        ("volume", 1e-3, "リットル 公升"),
        ("mass", 1e3, "トン 吨 公吨"),
        ("mass", 1, "キログラム kg 公斤 千克"),
        ("mass", 1e-3, "グラム g 克 公克"),
        ("speed", 1, "km/h 公里/小时"),
        ("temperature", 1, "℃ °C 摄氏度"),
        ("angle", 1, "°"),
        ("percent", 1, "% パーセント"),
        ("percent", 10, "割"),
        ("age", 1, "歳 才 岁"),
        ("duration", 1, "年間 年间 年 周年"),
        ("duration", 1 / 12, "か月 ヶ月 カ月 ヵ月 箇月 个月"),
        ("duration", 7 / 365.25, "週間 个星期"),
        ("duration", 1 / 365.25, "日間 天"),
        ("duration", 1 / 8766, "時間 小时 个小时"),
        ("duration", 1 / 525960, "分間 分钟"),
        ("yen", 1, "円 日元 日圆"),
        ("dollars", 1, "ドル 美元"),
        ("euros", 1, "ユーロ 欧元"),
        ("yuan", 1, "元"),
        ("koku", 1, "石"),
        (
            "count",
            1,
            "人 名 個 个 回 次 度 件 冊 巻 卷 枚 隻 艘 軒 頭 匹 騎 基 棟 台 種類 種 种 倍 つ",
        ),
        ("count", 1, "か国 ヶ国 カ国 ヵ国 か所 ヶ所 カ所 箇所 か条 ヶ条 カ条 座 部 首 届 所 只"),
        ("ordinal", 1, "代目 番目 回目 度目 人目 代 位"),
    ]
    for name in names.split()
}
_RANGE = "[-~〜–—―]|から|至|到"
_AMOUNT = re.compile(
    rf"(?P<ordinal>第 ?)?(?P<minus>(?<![\da-zA-Z年月日)])[-−](?=\d+(?:\.\d+)?(?:℃|°C))|零下|マイナス)?"
    rf"(?:(?P<first>{NUMBER})(?:{_RANGE}))?(?P<number>{NUMBER})(?P<over>[余多数][万亿]?)? ?"
    rf"(?:(?P<unit>{'|'.join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))})(?![a-zA-Z]))?"
)
_FRACTION = re.compile(rf"(?P<whole>{NUMBER})分[の之](?P<part>{NUMBER})")
_FIRST = re.compile("初代|首任|首届")
_ORDINAL_COUNTER = re.compile("代目?|番目|[回次任届位期号章条]")
# After these, a numeral belongs to a name, a rank or a time of day. 1/3 may be a share or a date.
_NAME_AFTER = re.compile(r"世|号|丁目|[時时点]|[a-zA-Z]|次世界大|年代|[月日]|/\d")
_NAME_BEFORE = re.compile(r"[a-zA-Z\d.:/正従之唯统統同数几]|[a-zA-Z]-")
_SAFE_AFTER_HAN = re.compile("[^元石代位台部首所只天克米度基頭回割才坪]|..+")


def read_amount(text: str, start: int) -> Found | None:
    if first := _FIRST.match(text, start):
        return amount(1, "ordinal"), first.end()
    if fraction := _FRACTION.match(text, start):
        whole, part = value(fraction["whole"]), value(fraction["part"])
        return (amount(Decimal(f"{100 * part / whole:.3g}"), "percent"), fraction.end()) if whole else None
    match = _AMOUNT.match(text, start)
    if not match or is_vague(match["number"]) or _NAME_BEFORE.fullmatch(text, max(0, start - 1), start):
        return None
    if match["ordinal"]:
        end = match.end("number")
        counter = _ORDINAL_COUNTER.match(text, end)
        if text.startswith("次世界大", end):
            return None
        return amount(int(value(match["number"])), "ordinal"), counter.end() if counter else end
    if not _is_amount(match):
        return None
    return _measured(match), match.end("unit") if match["unit"] else max(
        match.end("number"), match.end("over")
    )


def _is_amount(match: re.Match[str]) -> bool:
    number, unit = match["number"], match["unit"]
    if number[0].isdigit():
        return not _NAME_AFTER.match(match.string, match.end("number")) or unit not in (None, "年")
    # Han numerals are in countless names and idioms, and 一个 is no more than "a".
    if len(number) > 1 and re.search("[万億亿]|[百千].", number):
        return bool(unit) or number[-1] in "万億亿"
    safe = unit and (_SAFE_AFTER_HAN.fullmatch(unit) or (len(number) > 1 and unit != "代"))
    return (
        bool(safe)
        and number not in ("一", "百", "千")
        and not match.string.startswith("年代", match.end("number"))
    )


def _measured(match: re.Match[str]) -> Quantity:
    kind, size = _UNITS.get(match["unit"], ("count", 1))
    over = match["over"] or ""
    number = _precise(match["number"] + over[1:])
    measured = amount(-number if match["minus"] else number, kind, size)
    if match["first"]:
        # In 3-5万 the scale is said once for both.
        scale = (
            match["number"][-1] if match["number"][-1] in "万億亿" and match["first"][-1].isdigit() else ""
        )
        first = _precise(match["first"] + scale)
        return between(amount(first if first < number else _precise(match["first"]), kind, size), measured)
    return a_little_over(measured) if over else measured


def a_little_over(quantity: Quantity) -> Quantity:
    """20余 and 二十多 are between 20 and 30."""
    low = (quantity.stated or (quantity.low,))[0]
    step = 10.0 ** Decimal(f"{low:.6g}").normalize().as_tuple().exponent  # type: ignore[operator]
    return replace(quantity, low=low, high=low + step, exact=False, stated=None, reach=(low, 2 * low))


def _precise(numeral: str) -> Decimal:
    """With the digits that were written: 1.2億 is rounded to ten million."""
    if re.fullmatch(r"[\d,.]+", numeral):
        return Decimal(numeral.replace(",", ""))
    number = Decimal(f"{value(numeral):.15g}")
    return number.normalize() if numeral[-1] in "万億亿兆" else number
