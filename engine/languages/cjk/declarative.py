"""What surrounds a true-or-false item in Japanese and Chinese, and why one may be refused."""

import re

from engine.errors import NoClaimError, OpenQuestionError, StatementError
from engine.languages.numbering import bare

_CHOICE = (
    "[○〇◯Oo⭕✓√] ?(?:か|[/／・、或]|or)? ?[×✕✖Xx❌]か?"
    "|正しいか[、，]?(?:誤りか|誤っているか|間違いか|否か)|正か誤か|マルかバツか"
    "|[对對](?:还是|還是|或|不)[错錯对對]|正[确確](?:还是|還是|或)[错錯][误誤]|是真是假|真的假的"
    "|(?i:true or false)"
)
_LABEL = (
    "正誤(?:問題|判定)?|是非[题題]?|判[断斷](?:[题題]|[正对對][误誤错錯])?|[对對][错錯][题題]|真偽"
    "|[问問][题題]?"
)
_ASIDE = r"[○〇◯√✓×╳✕]?|\d{1,2}[点分]"
"""In brackets: room for the answer, the answer itself, or what the item scores."""
_PROMPT = re.compile(
    rf"(?:[【\[(（] ?(?:(?:{_LABEL})\d{{0,3}}|{_CHOICE}|{_ASIDE}) ?[】\])）]|(?:{_CHOICE})(?:問題|クイズ)?"
    "|[アイウエオ][．. ]|[甲乙丙丁]、(?![乙丙丁戊])"
    rf"|(?:{_LABEL})(?=[:： ])|是非[题題]|判[断斷][题題]"
    r"|(?:次|以下)の(?:文章?|記述)(?:は|の|が)[^。:：?？]{0,12}(?:正し|正誤|誤)[^。:：?？]{0,16}[。:：?？]"
    r"|(?:[请請]?判[断斷])?(?:下列|以下)(?:[说說]法|[叙敘]述|句子)[^。:：?？]{0,8}[。:：?？]"
    r"|[请請][问問])[:：、，,。?？ ]*"
)
_AFTERTHOUGHT = re.compile(
    rf"(?:(?:(?<=[。．])[_＿]{{1,20}})?"
    rf"[(（\[【](?:{_CHOICE}|{_LABEL}|[ 　]*|\d{{1,2}}[点分])[)）\]】]|{_CHOICE}"
    r"|(?:(?<=[。．，、, ])(?:これは|この文は)?|というのは|のは(?=本当)|って|で(?=[合あ]って))"
    r"(?:正しい|本当|ほんと|ホント|マジ|事実|[合あ]って(?:い?る|い?ます))(?:です|でしょう)?(?:か|(?=[?？]))"
    r"|って(?:本当|ほんと|ホント)"
    r"|(?<=[。，, ])(?:[这這](?:句[话話]|[种種个個][说說]法)?)?(?:是?(?:[对對]|正[确確]"
    r"|真|[没沒][错錯])的?[吗嗎吧]|是[吗嗎吧]|是不是|是否正[确確])"
    r"|(?<![反相绝絕针針面应應派配核校一])[对對][吗嗎吧])[?？。． ]{0,4}$"
)
_UNFILLED = re.compile(r"[_＿]{2}|(?<![A-Za-z])[(（] ?[)）]")
_ASKED = re.compile("(?<![?？!！])[!！]*[?？][?？!！。]*$")


def without_prompts(typed: str) -> tuple[str, bool]:
    """Without numbering, prompts and closing marks; and whether it ended in a question mark."""
    text = bare(typed)
    for _ in range(2):
        if prompt := _PROMPT.match(text):
            text = bare(text[prompt.end() :])
        if ending := _AFTERTHOUGHT.search(text):
            text = bare(text[: ending.start()].rstrip(" ,，、:：—-"))
    asked = _ASKED.search(text)
    return (text[: asked.start()] if asked else text).rstrip("。．.｡!！，、, "), bool(asked)


def has_blank(text: str) -> bool:
    return bool(_UNFILLED.search(text))


def no_claim(example: str) -> StatementError:
    return NoClaimError('That makes no claim. Write a whole sentence, such as "{example}"', example=example)


def open_question(example: str) -> StatementError:
    return OpenQuestionError(
        'I can only answer yes or no. Put your own answer in a statement, such as "{example}"',
        example=example,
    )


def no_subject(example: str) -> StatementError:
    return StatementError(
        'I can\'t tell who or what this is about. Name it, as in "{example}"', example=example
    )
