"""From what people type to a plain Japanese statement."""

import re

from engine.languages.cjk.declarative import has_blank, no_claim, no_subject, open_question, without_prompts
from engine.languages.cjk.text import HIRAGANA, outside_brackets

_EXAMPLE = "徳川家康は江戸幕府を開いた。"
QUESTION_WORD = re.compile(
    r"(?:誰|だれ|(?<![幾如])何(?![故晏進度ら]|.{0,2}も)|どこ|いつ|どれ|どちら|どっち|いくつ"
    r"|いくら)(?![もか]\w|でも|しか|ひとつ)"
    r"|なぜ|何故|どうして|どの(?!.{1,6}も)|どんな|どう(?:いう|やって|な)"
)
_ORDER = re.compile("(?:なさい|答えよ|述べよ|選べ|せよ|挙げよ|記せ|書け|教えて|ください)$")
# These ask even without か or a question mark.
_OPEN_ENDING = re.compile("は(?:誰|だれ|どこ|いつ|どれ|何(?:年|世紀|時代|県|人)?)$|について$")
_ALTERNATIVE = re.compile("それとも|か[、，]?[^、，ぁ-ん]{1,12}か$")
_ASKING = re.compile(
    "(?:(?<=[たるい])(?:んじゃない(?:の|ですか)?|かどうか)"
    "|(?<=[たるいだ])[のん](?:です|でしょう|だろう)?か?|(?<=[たる])(?:でしょう|だろう|っけ)か?"
    "|(?<=[すたるい])(?:かな?|よ?ね)|(?<=せん)か)$"
)
_ASKING_NOUN = re.compile(
    f"(?:な[のん](?:です|でしょう|だろう)?か?|(?:でしょう|だろう)か|だよね|だっけ|(?<![{HIRAGANA}])か)$"
)
_PRONOUN = re.compile(
    r"(?:(?:その後|のちに?|後に|同年|翌年|\w{0,4}\d+年)に?[、，,])?"
    "(?:(?:彼女?ら?|[こそあ]れら?|[こそあ]の人物?|同氏)[はがも]"
    "|[こそあ]の(?:戦い|戦争|事件|条約|国|都市|作品|時代)は)"
)
_HEADLINE = re.compile("[^年月日にで][、，,]")
_SHORTEST_WITHOUT_KANA = 7


def declarative(typed: str) -> str:
    text, asked = without_prompts(typed)
    plain = affirmed(text)
    asked = asked or plain != text
    masked = outside_brackets(text)
    is_open = QUESTION_WORD.search(masked) or _ALTERNATIVE.search(masked) or text.endswith(("は", "って"))
    if _ORDER.search(text) or _OPEN_ENDING.search(masked) or has_blank(text) or (asked and is_open):
        raise open_question(_EXAMPLE)
    if asked and re.search(f"(?:[はが]|って).*[^{HIRAGANA}]$", plain):
        plain += "である"
    _require_claim(plain)
    return plain + "。"


def affirmed(question: str) -> str:
    """Without the ending that makes it a question."""
    return (
        _ASKING_NOUN.sub("である", question) if _ASKING_NOUN.search(question) else _ASKING.sub("", question)
    )


def _require_claim(text: str) -> None:
    masked = outside_brackets(text)
    has_subject = re.search("[はがも]|って", masked[1:])
    has_verb = re.search("[をにでと].*[たるだす]$", masked)
    if (
        not has_subject
        and not has_verb
        and (len(text) < _SHORTEST_WITHOUT_KANA or not re.search(r"\w", text))
    ):
        raise no_claim(_EXAMPLE)
    if text.endswith(("は", "が")):
        raise no_claim(_EXAMPLE)
    if _PRONOUN.match(text) or (has_verb and not has_subject and not _HEADLINE.search(masked)):
        raise no_subject(_EXAMPLE)
