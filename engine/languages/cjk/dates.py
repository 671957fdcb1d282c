"""Dates in Japanese and in Simplified Chinese, in the Western calendar or by era."""

import re
from collections.abc import Mapping
from dataclasses import replace

from engine.languages.cjk.numerals import value
from engine.languages.han import HAN
from engine.languages.quantity import Part, Quantity, between, century, dated, day_of_year, decade, part_of

_N = r"(?:\d{1,4}|[〇○零一二三四五六七八九十廿卅百千]{1,7})"
_BC = "紀元前|公元前|西元前|纪元前|(?<![以之目此生事午戦战])前|BC ?|B\\.C\\. ?"
_AD = "西暦|紀元後?|公元|西元"
_MONTH_DAY = rf"(?:[閏闰]?(?P<month>{_N}|正) ?月(?:初?(?P<day>{_N}) ?[日号])?)"
_PARTS: dict[str, Part] = {
    **dict.fromkeys(["初頭", "初め", "初期", "初叶", "早期", "前期", "初"], "early"),
    **dict.fromkeys(["半ば", "中頃", "中ごろ", "中期", "中葉", "中盤", "中叶"], "mid"),
    **dict.fromkeys(["末期", "末葉", "末叶", "後期", "后期", "晚期", "終わり", "末"], "late"),
    **dict.fromkeys(["前半", "上半叶"], "first half"),
    **dict.fromkeys(["後半", "下半叶", "后半"], "second half"),
}
_PERIOD = re.compile(
    rf"(?:(?P<bc>{_BC})|{_AD})?(?:(?P<century>{_N}) ?世[紀纪](?:(?P<tens>{_N})年代)?|(?P<decade>{_N}) ?年代)"
    rf"(?:の?(?P<part>{'|'.join(_PARTS)}))?"
)
_DAY = re.compile(_MONTH_DAY)
_NUMERIC = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)")
_BRACKET = re.compile(r"(?: ?\(旧暦\))? ?\(")
_YEAR_IN_BRACKETS = re.compile(r"(\d{3,4})(?=\))")
_LASTING_AFTER = re.compile(
    "間(?!に)|间|[余多半目来]|ぶり|以上|以内|未満|近く|之久|の歳月|の歴史|的?(?:历史|时间)|[続か]か?[いりっ]"
)
_LASTING_BEFORE = re.compile(
    "(?:历时|长达|为期|持续了?|经过|超过|将近|在位|任期|樹齢|过去|過去|創立|統治|长|达|了|[約约])[はが为約约]?$"
)
_AGO = re.compile("[以之]?[前後后]|ほど前")
_POINT_AFTER = re.compile("に|頃|ごろ")
_UNKNOWN_ERA = re.compile(f"(?<=[{HAN}]{{2}})")
_LAST_YEAR = 2200
_FIRST_SOLAR_YEAR = 1873
# A lunar month starts up to eight weeks after the Western month of the same number.
_LUNAR_LAG = 0.16

Found = tuple[Quantity, int]
"""A value, and where its words end."""


class Calendar:
    def __init__(self, eras: Mapping[str, int]) -> None:
        """`eras` gives the Western year of each era's first."""
        self._eras = eras
        names = "|".join(sorted(eras, key=len, reverse=True))
        self.prefix = f"(?:{_BC}|{_AD}|{names})"
        era_year = rf"(?:{names})(?:{_N}|元)"
        self._both_years = re.compile(
            rf"(?:(?P<first>\d{{3,4}})(?:\({era_year}\)年|年\({era_year}\))"
            rf"|{era_year}\((?P<second>\d{{3,4}})\)年){_MONTH_DAY}?"
        )
        self._era_decade = re.compile(rf"(?P<era>{names})(?P<tens>[1-9]0|[二三四五六七八九]?十)年代")
        self._year = re.compile(
            rf"(?:(?P<era>{names})(?: ?\([^()]{{1,4}}\))?(?P<before>前)?|(?P<bc>{_BC})|(?P<ad>{_AD}))? ?"
            rf"(?P<year>{_N}|元) ?年度?{_MONTH_DAY}?"
        )

    def read(self, text: str, start: int) -> Found | None:
        """The date whose words start at `start`."""
        if tens := self._era_decade.match(text, start):
            return decade(self._eras[tens["era"]] + int(value(tens["tens"])) - 1), tens.end()
        return _period(text, start) or _numeric(text, start) or self._dated(text, start) or _day(text, start)

    def _dated(self, text: str, start: int) -> Found | None:
        if both := self._both_years.match(text, start):
            return _written(int(both["first"] or both["second"]), both, lunar=True), both.end()
        match = self._year.match(text, start)
        if not match:
            return None
        other, end = self._in_brackets(text, match.end())
        date = self._date(match, sure=other is not None)
        if other and (date is None or match["era"]):
            # Textbooks date by the lunar year, which can end in the next Western one.
            date = replace(other, reach=between(date, other).reach) if date and match["month"] else other
        elif other and date and abs(other.low - date.low) > 2:
            end = match.end()
        if date is None:
            return None
        if not match["month"] and (day := _DAY.match(text, end)) and end > match.end():
            return _written(int(date.low // 1), day, lunar=bool(match["era"])), day.end()
        return date, end

    def _in_brackets(self, text: str, start: int) -> tuple[Quantity | None, int]:
        """The same date in another calendar, as in 大正13年(1924年)."""
        if bracket := _BRACKET.match(text, start):
            if bare := _YEAR_IN_BRACKETS.match(text, bracket.end()):
                return _written(int(bare[1])), bare.end() + 1
            match = self._year.match(text, bracket.end())
            if match and text.startswith(")", match.end()) and (date := self._date(match, sure=True)):
                return date, match.end() + 1
        return None, start

    def _date(self, match: re.Match[str], *, sure: bool) -> Quantity | None:
        year = 1 if match["year"] == "元" else int(value(match["year"]))
        if match["era"]:
            first = self._eras[match["era"]]
            return _written(first - year if match["before"] else first + year - 1, match, lunar=True)
        if match["bc"]:
            # 前3年 alone is as likely to mean "the first three years".
            unsure = match["bc"] == "前" and year < 20 and not match["month"]
            return None if unsure else _written(1 - year, match)
        return _written(year, match) if match["ad"] or _is_western(match, year, sure=sure) else None


def _is_western(match: re.Match[str], year: int, *, sure: bool) -> bool:
    """Not a length of time, nor a year of some era that is not named here."""
    text, start, end = match.string, match.start(), match.end()
    if year > _LAST_YEAR or re.search("[十百千元]", match["year"]):
        return False
    if year < 100:
        after_name = _UNKNOWN_ERA.match(text, start) or text[start - 1 : start] in ("同", "翌")
        return year > 20 and not (after_name or sure) and bool(_POINT_AFTER.match(text, end))
    if match["month"] or sure or (year > 1000 and year % 100):
        return True
    lasting = _LASTING_BEFORE.search(text, max(0, start - 5), start) or _LASTING_AFTER.match(text, end)
    return not (lasting or _AGO.match(text, end))


def _written(year: int, match: re.Match[str] | None = None, *, lunar: bool = False) -> Quantity:
    month, day = _month_day(match) if match else (None, None)
    date = dated(year, month, day)
    if lunar and month and year < _FIRST_SOLAR_YEAR:
        date = replace(date, reach=(date.low, date.high + _LUNAR_LAG))
    words = (f"前{1 - year}年" if year < 1 else f"{year}年") + (f"{month}月" if month else "")
    return replace(date, alone=words + (f"{day}日" if day else ""))


def _month_day(match: re.Match[str]) -> tuple[int | None, int | None]:
    month = 1 if match["month"] == "正" else int(value(match["month"] or "0"))
    day = int(value(match["day"] or "0"))
    return (month, day if 1 <= day <= 31 else None) if 1 <= month <= 12 else (None, None)


def _period(text: str, start: int) -> Found | None:
    match = _PERIOD.match(text, start)
    if not match:
        return None
    bc = bool(match["bc"])
    if match["tens"]:
        period = decade(int(value(match["century"]) * 100 - 100 + value(match["tens"])), bc=bc)
    elif match["century"]:
        period = century(int(value(match["century"])), bc=bc)
    else:
        year = int(value(match["decade"]))
        if year < 100 and not bc:
            return None
        period = decade(year, bc=bc)
        if year % 100 == 0:
            # 1900年代 is the century as well as its first ten years.
            period = replace(period, reach=between(period, decade(year, bc=bc, years=100)).reach)
    if part := match["part"]:
        reach = period.reach if match["decade"] else None
        period = part_of(period, _PARTS[part])
        period = replace(period, reach=reach or period.reach)
    return period, match.end()


def _numeric(text: str, start: int) -> Found | None:
    match = _NUMERIC.match(text, start)
    if not match or not (1 <= int(match[3]) <= 12 and 1 <= int(match[4]) <= 31):
        return None
    return dated(int(match[1]), int(match[3]), int(match[4])), match.end()


def _day(text: str, start: int) -> Found | None:
    match = _DAY.match(text, start)
    month, day = _month_day(match) if match else (None, None)
    # 二月革命 and 十月革命 are names.
    if not match or not month or not (day or match["month"].isdigit()):
        return None
    return day_of_year(month, day), match.end()
