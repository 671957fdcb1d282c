"""The Western year in which each Japanese era began."""

from datetime import timedelta

from japanera import ERA_DATA_DAIKAKUJI, ERA_DATA_GENERAL, ERA_DATA_JIMYOUIN

# The lunar year starts about 5 February, and an era that began before then counts from the year before.
_TO_LUNAR_YEAR = timedelta(days=36)
_NEAR_NEW_YEAR = {"天平神護": 765, "天応": 781, "長和": 1012, "寛正": 1460, "明治": 1868, "平成": 1989}
_OLD_SPELLINGS = {"慶應": 1865}
# Before there were eras, years were counted by reign.
_REIGNS = {
    "推古": 593,
    "舒明": 629,
    "皇極": 642,
    "斉明": 655,
    "天智": 662,
    "天武": 672,
    "持統": 687,
    "文武": 697,
}

ERAS: dict[str, int] = (
    {
        era.kanji: (era.since - _TO_LUNAR_YEAR).year
        for era in (*ERA_DATA_GENERAL, *ERA_DATA_DAIKAKUJI, *ERA_DATA_JIMYOUIN)
        if era.kanji
    }
    | _NEAR_NEW_YEAR
    | _OLD_SPELLINGS
    | _REIGNS
    | {f"{name}天皇": year for name, year in _REIGNS.items()}
)
