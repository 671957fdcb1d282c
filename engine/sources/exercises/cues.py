"""The words with which a title or an instruction says what the lines after it are.

Worksheets mix languages, so English, Japanese and Chinese are all tried on every line.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from unicodedata import normalize

LONGEST_TITLE = 100
LONGEST_INSTRUCTION = 400


class Section(Enum):
    """In order of precedence: "Lesson 3: Quiz" is a quiz."""

    ERRORS = auto()
    """Even its paragraphs are wrong on purpose."""
    MISCONCEPTIONS = auto()
    """Only its corrections count."""
    MYTHS = auto()
    """Misconceptions, unless they are about gods and heroes."""
    EXERCISE = auto()
    """Its items assert nothing, but a reading passage among them does."""
    TASKS = auto()
    """"Homework" or "Review" may hold either: an exercise begins with the first task."""
    LESSON = auto()


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_OR = r"\s?(?:or|/|-or-|vs\.?|,|-|\s)\s?"
_TRUE_OR_FALSE = (
    rf"true{_OR}(?:false|not\b)|false\s?(?:or|/)\s?true|\bt\s?(?:/|or)\s?f\b|right or wrong"
    r"|correct or (?:incorrect|not|wrong)|prove or disprove"
    r"|(?:fact|truth|real) or (?:fiction|myth|fake|opinion|fib|lie)"
    r"|(?:myth|fiction) or (?:fact|reality|truth)"
    r"|thumbs up.{1,12}down|agree\s?(?:or|/)\s?disagree|always,? sometimes,? (?:or )?never"
    r"|truths and (?:a|one) lie"
    r"|[○◯〇⭕][か・/と ]{0,3}[×✕❌x]|[まマ][るル]か?・?[ばバ][つツ]|正誤(?!表)|正しいか[、,]?\s?(?:誤|間違)"
    r"|(?:ウソ|うそ|嘘)[か?・ ]{1,2}(?:ホント|ほんと|本当)"
    r"|(?:ホント|ほんと|本当)[か?・ ]{1,2}(?:ウソ|うそ|嘘)"
    r"|判[断斷](?:正[误誤]|[对對][错錯]|[题題])|是非[题題]|[对對][还還]是[错錯]|[√✓][或/][×✗x]"
)
_FAULTS = r"(?:errors?|mistakes?|lies?|fibs?|inaccurac(?:y|ies)|(?:false|wrong|incorrect) \w+)"
_FIND_THE_ERROR = (
    r"(?:spot|find|correct|fix|identify|underline|circle|highlight|cross out)(?: and \w+)? "
    rf"(?:[\w-]+ ){{0,3}}{_FAULTS}\b"
    r"|(?:間違い|まちがい|誤り)(?:探し|さがし|を(?:探|さが|見つけ|直|訂正|正))|誤文訂正|改[错錯]"
    r"|[纠糾][错錯]|找[错錯]|找茬"
    r"|(?:找出|指出|改正|[订訂]正).{0,20}[错錯]"
)
_ABOUT = r"(?: (?:about|on|in|of|for|to|from|regarding|around|that|students|pupils|people)\b.*)?"
_TOPIC = r"(?:[\w'’&-]+ ){0,5}"
_UNIT = r"(?:chapter|unit|lesson|week|topic|module|section|end[- ]of[- ]\w+|term|year|grade)(?: \w{1,3})?"
_FOR_PRACTICE = (
    rf"(?:{_UNIT}|review|revision|practice|discussion|comprehension|study|exam|exam-style|test|quiz|sample"
    r"|past paper"
    r"|homework|critical thinking|essay|short[- ]answer|recall|retrieval|self[- ]\w+|check|warm[- ]up|extra"
    r"|more)"
)
_THINKS = (
    r"(?:\w+ )?(?:students|pupils|children|learners|candidates) "
    r"(?:(?:often|sometimes|commonly|frequently|may|might|tend to) )?(?:think|believe|say|write|assume)"
)


# Each must match the whole of a title, or of a part between its colons, dashes and brackets, less its number.
_TITLES = {
    Section.LESSON: _any(
        rf"{_TOPIC}(?:notes?|summary|glossary|vocabulary|fact ?(?:sheet|file)|study guide|overview"
        rf"|introduction){_ABOUT}",
        r"(?:the |key |some |real |true )?(?:facts?|reality|truth|lesson|reading(?: passage| text)?"
        r"|background)",
        r"(?:key|main) (?:points|terms|ideas|concepts|words|dates)|what (?:really|actually) happened",
        r".{0,12}(?:まとめ|ノート|要点|用語集?|笔记|筆記|小[结結]|[总總][结結]|知[识識][点點]|[讲講][义義]"
        r"|重[点點]整理)",
        r"did you know|ポイント|解[説说]|本文|事実|真実|正しい知識|[课課]文|正文|事[实實]|真相",
    ),
    Section.ERRORS: _any(
        rf"(?:can you )?(?:{_FIND_THE_ERROR}).*",
        r"(?:error|mistake) (?:hunt|correction|spotting)|what(?:'s|’s| is) wrong(?: here| with th\w+.*)?"
        r"|proofreading (?:task|exercise)",
        r".{0,12}(?:間違い探し|まちがいさがし|改[错錯][题題]?)",
    ),
    Section.MISCONCEPTIONS: _any(
        rf"{_TOPIC}(?:misconceptions?|misunderstandings|misbeliefs"
        r"|(?:false|mistaken|wrong) (?:beliefs|ideas|statements|claims|answers)"
        r"|(?:incorrect|untrue) (?:statements|claims|answers|ideas)|distractors|old wives['’]? tales)"
        rf"(?: debunked| busted)?{_ABOUT}",
        r"(?:some |\w+ )?(?:common|typical|frequent|classic|student|pupil|exam) (?:\w+ )?"
        rf"(?:mistakes|errors|traps|pitfalls){_ABOUT}",
        r"(?:mistakes|errors) (?:to avoid|(?:that )?\w+ (?:often )?make).*"
        rf"|{_TOPIC}(?:get|gets|got) wrong{_ABOUT}",
        r"(?:things|facts|statements|ideas|claims) (?:\w+ ){0,6}"
        r"(?:(?:are|is)(?:n['’]t| not) true|are (?:false|wrong))",
        rf"(?:what )?{_THINKS}",
        r"(?:all |these are )(?:false|wrong|incorrect|untrue|not true)|not true|untrue",
        r"do(?:n['’]t| not) (?:write|say|believe|accept|allow)(?: these| this)?(?: in .*)?",
        r".{0,20}(?:誤解|勘違い|思い込み|誤答|誤概念|俗説|迷信|よくある(?:間違い|まちがい|誤り|ミス)"
        r"|間違った\w{1,4}|誤った\w{1,4})(?:の?例|集|一覧)?",
        r".{0,20}(?:[误誤][区區解]|[谣謠]言|迷思(?:概念)?|常[见見]的?[错錯][误誤]"
        r"|[错錯][误誤]的?(?:[观觀][念点點]|[说說]法|[认認][识識知])|易[错錯][点點])",
    ),
    Section.MYTHS: _any(rf"{_TOPIC}myths(?: debunked| busted)?{_ABOUT}", r"myth[- ]?bust\w+"),
    Section.EXERCISE: _any(
        rf".*(?:{_TRUE_OR_FALSE}).*",
        rf"{_TOPIC}(?:quiz(?:zes|izz)?|kahoot|mcqs?|multiple[- ]choice|question (?:bank|paper)|test bank"
        r"|answer (?:key|sheet)s?|mark(?:ing)? scheme"
        r"|exit ticket|anticipation guide|cloze|gap[- ]fill)"
        rf"(?: (?:time|questions?|answers|key|section|items))?{_ABOUT}",
        rf"(?:{_FOR_PRACTICE} ){{0,3}}(?:exercises|questions(?: and problems)?|answers)"
        rf"(?: (?:for|on|to) (?:the )?(?:{_FOR_PRACTICE}|exercises|questions|consider|think about)\b.*)?",
        rf"{_TOPIC}(?:{_FOR_PRACTICE} ){{1,2}}(?:questions?|exercises?|problems)",
        rf"{_TOPIC}(?:{_UNIT}|practice|mock|class|self|pop|pre|post|mid-?term|final|revision)[ -]"
        r"(?:test|exam|paper)",
        r"(?:check|test|assess) (?:your ?self|your (?:\w+ )?"
        r"(?:understanding|knowledge|learning|progress|recall))",
        r"(?:self|quick|knowledge|concept|comprehension|reading|progress)[- ]check"
        r"|checking (?:for )?understanding",
        r"fill[- ]in(?:[- ]the)?[- ](?:blanks?|gaps?)|short answers?|matching|match[- ]up|odd one out"
        r"|problem set",
        rf"{_TOPIC}questions for .*|answers (?:for|to) (?:part|page|set|{_UNIT})",
        r"your turn|try (?:it|this|these)(?: yourself)?|starter|do now|bell ?(?:work|ringer)",
        r".{0,20}(?:(?:練習|演習|確認|復習|章末|基本|応用|発展|選択|記述|穴埋め|過去|予想|試験|入試"
        r"|チェック)問題|問題集|クイズ|一問一答"
        r"|(?:小|確認|復習|単元|定期|期末|中間|チェック|ミニ|まとめの?)テスト)",
        r"練習|演習|設問|[模範]{0,2}解答例?(?:[と・]解説)?|答え(?:合わせ)?|正解|理解度チェック",
        r".{0,20}(?:[练練][习習][题題]?|[习習试試考例][题題]"
        r"|(?:[选選][择擇]|填[空充]|[简簡问問解]答|[单單多][选選]|思考|[连連][线線]|配合|辨析)[题題]"
        r"|(?:小|[随隨]堂|[单單]元|期[中末]|自我)(?:[测測][验驗试試]?|[检檢][测測]|[评評]量)|[试試考]卷"
        r"|[题題][库庫])",
        r"(?:[参參]考|[标標][准準])?答案(?:[与與及和]解析)?|[测測][验驗]|判[断斷]|[练練]一[练練]",
    ),
    Section.TASKS: _any(
        rf"{_TOPIC}(?:worksheet|homework|assignment|test|exam|examination|review|revision|practice|questions?"
        r"|activit(?:y|ies)|tasks?)",
        r"exercise|problems?|assessment|solutions?|plenary|warm[- ]up|recap|checkpoint|key",
        r".{0,20}(?:宿題|課題|ワークシート|プリント|テスト|復習|作[业業]|[学學][习習][单單]|[复複][习習]"
        r"|[测測][试試])|問題|问题|思考",
    ),
}
_NUMBERED_EXERCISE = re.compile(
    r"(?:exercise|question|問題?|问题)\s?\d[\d.]*[a-z]?(?:\s?[:(–—-].*)?", re.IGNORECASE
)
_PARTS = re.compile(r"[:!?()\[\]【】〈〉<>《》|–—]|\s-\s|(?<=[^\x00-\x7f]) ")
_ORNAMENT = re.compile(
    r"^[^\w○◯〇⭕×√]*+(?:\d[\d.]*+\W++)?|(?:\s(?:no\.\s?)?#?[a-d]|[\s#.\d])*+[^\w○◯〇⭕×✕❌√✓✗]*+$",
    re.IGNORECASE,
)
_ALSO_LESSON = _any(
    r"\b(?:notes|lesson|summary|facts?|reading|reality|truths?) (?:and|&|with|for|vs\.?|versus)\s"
)
LEGENDS = _any(
    r"\b(?:greek|roman|norse|egyptian|celtic|hindu|japanese|chinese|aztec|maya|mesopotamian|aboriginal"
    r"|african|native"
    r"|creation|origin|founding|foundation|flood|classical|ancient|gods?|goddess(?:es)?|hero(?:es)?"
    r"|deit(?:y|ies)|legends?|mytholog\w+)\b"
)

_START = r"(?:^|(?<=[.!?:,] ))(?:please |now |then |first |can you )?"
_THESE = r"(?:(?:the|each) (?:following|\w+ below)|these|each|below)"
_ITEMS = (
    r"(?:statements?|sentences?|claims?|questions?|items?|blanks?|gaps?|answers?|options?|letters?"
    r"|box(?:es)?|ones?)"
)
_ORDER_JA = (
    r"(?:なさい|ください|下さい|ましょう|[せえめべけ]よ|みよう|[えけ]よう|選ぼう|書こう"
    r"|選べ|書け|記せ|直せ|正せ|示せ|つけよ|入れよ)"
)
_HAS_ERRORS = _any(
    rf"{_START}(?:{_FIND_THE_ERROR})",
    r"\b(?:this|these|each|the(?= following| \w+ below)) (?:\w+ ){0,3}"
    r"(?:paragraph|passage|text|sentences?|statements?|summary|essay|answer|report)s? (?:\w+ ){0,2}"
    rf"(?:contains?|has|have|includes?) (?:\w+ ){{0,3}}{_FAULTS}",
    rf"\bthere (?:are|is) (?:\w+ ){{1,3}}{_FAULTS} in (?:this|{_THESE})",
    rf"{_START}(?:correct|rewrite|fix) {_THESE}\b",
    rf"(?:誤り|間違|まちが|誤っ).{{0,40}}{_ORDER_JA}",
    r"(?:下[列面]|以下).{0,30}(?:有.{1,3}[处處个個].{0,4}[错錯]|改正)",
)
_ARE_FALSE = _any(
    rf"\b{_THESE} (?:\w+ ){{0,4}}(?:are|is) (?:all |\w+ly )?"
    r"(?:false|wrong|untrue|incorrect|not true|(?:\w+ )?(?:myths|misconceptions))\b",
    r"\bnone of (?:these|the following|the \w+ below) (?:\w+ ){0,2}(?:is|are) (?:true|correct|right)",
    r"\b(?:misconceptions?|common (?:mistakes|errors|myths)|(?:wrongly|mistakenly|incorrectly|falsely) \w+"
    r"|get wrong|do not accept)\b[^.]*:$",
    rf"\b(?:{_THINKS}|people (?:often|sometimes|commonly|may|might) (?:think|believe|say|assume))\b[^.]*:$",
    r"(?:次|以下).{0,30}(?:誤り|間違い|誤解)(?:です|である|だ|があ)",
    r"(?:下[列面]|以下).{0,30}(?:都是|均[为為是]|是常[见見]的)(?:[错錯]|[误誤]|不[对對正]|[谣謠])",
)
_INSTRUCTION = _any(
    rf"{_START}(?:decide|say|state|determine|indicate|tell|judge|work out|check) (?:\w+ ){{0,3}}"
    rf"(?:whether|if|which) [^.]*\b(?:{_ITEMS}|true|correct|agree)\b",
    rf"{_START}(?:mark|write|circle|tick|put|label|answer|choose|select|pick|underline|read|sort|are|is"
    rf"|for each)\b[^.]*(?:{_TRUE_OR_FALSE}|\bt\b.*\bf\b|\btrue\b.*\bfalse\b)",
    rf"{_START}(?:circle|tick|choose|select|pick|underline|mark|cross out|shade|check) (?:\w+ ){{0,3}}"
    rf"(?:(?:correct|best|right|true) (?:{_ITEMS}|words?|responses?)|{_ITEMS} (?:that|which|you)|that apply)",
    rf"{_START}(?:answer|attempt|try|complete|evaluate|assess|discuss|judge|rate) (?:all |every |any \w+ )?"
    r"(?:of )?"
    rf"(?:the |{_THESE} )?{_ITEMS}\b",
    rf"{_START}(?:fill in (?:the|each)|match (?:the|each|these|column)\b|put (?:the|these) [\w ]+ order)",
    r"\b(?:some|one|two|three|only \w+|half) of (?:these|the following|the \w+ below) (?:\w+ )?(?:is|are) "
    r"(?:true|false|wrong|correct|a lie|made up)",
    rf"{_START}(?:consider|examine|study|look at) the "
    r"(?:following (?:\w+ )?(?:statements|claims)|(?:statements|claims) below)",
    rf"\bdo you (?:dis)?agree (?:or disagree )?with {_THESE}",
    rf"(?:次の|以下の|下の|各文|空欄|正し[いけ]|[○◯〇]).{{0,80}}{_ORDER_JA}",
    r"正し[いけ].{0,20}[○◯〇].{0,30}[×✕]",
    r"^.{0,12}(?:判[断斷](?:下[列面]|以下)|(?:[对對]|正[确確])的.{0,8}[打画畫写寫填].{0,20}[错錯]"
    r"|(?:回答|完成)(?:下[列面]|以下)|[选選][出择擇].{0,6}(?:正[确確]|最佳))",
)
_INSTRUCTIONS = {
    _HAS_ERRORS: Section.ERRORS,
    _INSTRUCTION: Section.EXERCISE,
    _ARE_FALSE: Section.MISCONCEPTIONS,
}
# However it is worded, an instruction points at the items and speaks of their truth.
_POINTS = _any(
    r"\b(?:these|the following|below|each (?:one|of|statement|sentence|claim)"
    r"|(?:the|which) (?:\w+ )?(?:statements|sentences|claims|ones))\b",
    r"次の|以下の|下の|下[列面]|以下",
)
_JUDGES = _any(
    r"\b(?:true|false|untrue|(?:in)?correct|wrong|(?:are|is) right|(?:dis)?agree|made up|(?:in)?accurate"
    r"|myths?|lies)\b|(?-i:\bT\b.*\bF\b)",
    r"正し[いくけ]|誤|間違|適切|適当|正[确確]|[错錯][误誤]|[对對][错錯]",
)
_ADDRESSES = _any(
    r"\?|\b(?:you|your|some|not all|may|might|whether)\b",
    rf"{_START}(?:put|write|mark|tick|circle|sort|label|find|spot|guess|vote|choose|pick|select|say|show"
    r"|shade|colou?r|stand|identify|cut|rank|rate|decide|discuss|debate|highlight|underline|copy)\b",
    rf"{_ORDER_JA}|か。|[请請]|哪|是否|[吗嗎]|的[打画畫]",
)
# One word is enough in the line that leads into a list.
_DOUBTS = _any(
    r"\b(?:false|untrue|wrong\w*|incorrect\w*|lies|fibs?|fake|nonsense|mis(?:take|concep|underst|lead)\w*"
    r"|(?:pre|alternative |naive )conceptions|debunk\w*|rumou?rs|fallac\w+|pitfalls|watch out|beware)\b"
    r"|(?:\bnot|n['’]t) (?:\w+ )?(?:true|so|believe|fall for|fooled)\b",
    r"誤[りっ解答]|間違|まちが|勘違|つまず|思い[込こ]み|ミス(?![ァ-ー])|ウソ|デマ"
    r"|[错錯][误誤的]|易[错錯]|[误誤][区區]|[谣謠]|[传傳]言|不(?:[对對]|正[确確]|靠[谱譜]|可信)",
)
_CLASSWORK = _any(
    r"\b(?:practi[cs]e|activity|tasks?|test|questions?|check|challenge|discuss(?:ion)?|^debate|whiteboards?"
    r"|plenary|warm[- ]?up|quick[- ]?fire|sort(?:ing)?|cards|game|bingo|poll|vote|exercise|assessment|prep"
    r"|worksheet|homework|assignment|sentence|statements?|claims|true|(?:dis)?agree|pair[-, ]+share)\b",
    r"チャレンジ|チェック|トライ|ドリル|テスト|ワーク(?:シート)?|練習|演習|宿題|確認|(?:だめ|試)し"
    r"|(?:[しみえけべめ]よ|[一-鿿][こぼもろお])う",
    r"[训訓演][练練]|[练練][习習]|[达達][标標]|[巩鞏]固|[自检檢][测測]|能力提[升高]|[闯闖][关關]|辨析|[抢搶]答|致用"
    r"|作[业業]|[讨討][论論]|小[试試].{0,2}|法官|[对對]的|[对對][吗嗎]|[谁誰].{0,3}[对對]"
    r"|(?P<verb>[^\W\d])一(?P=verb)|考考你|[动動]{2}[脑腦]",
)
_HEAD = _any(r" (?:of|for|on|about|during|to) ")
_ASKS_THE_PUPIL = _any(r"(?:\byou|你).*\?$")
_TEACHES = _any(
    r"\b(?:why(?!.{0,12}wrong)|how(?! much| well| many)|what happens|went|was|were|did|learn|revise"
    r"|(?:should|must|to|sure you) (?:know|remember)|facts|results?|findings|method|steps)\b"
    r"|\w['’]s (?:\w+ )?mistakes|^(?:true|correct) \w+$|^all\b.* are true\b",
    r"なぜ|[为為]什|覚え|おぼえ|[记記]一[记記]|[读讀]一[读讀]|[记記]住",
)
_SPEECH = _any(
    r"^(?:\w+ ){1,3}(?:says|writes|thinks|claims)\b",
    r"^\w{1,5}(?:[说說]:|[认認][为為])|(?:さん|くん|君)[:はが]? ?「",
)
HEARSAY = _any(
    rf"^{_THINKS}\b(?! they)",
    r"(?:と|という).{0,8}(?:生徒|児童|子ども)が(?:多|い)|と(?:誤解|勘違い)(?:され|し)(?:がち|やすい)",
    r"(?:[学學]生|同[学學]).{0,6}[认認以][为為]|[误誤][以认認][为為]",
)
_ASKS_IF_TRUE = _any(
    rf"^\W*(?:{_TRUE_OR_FALSE})\s?[:?.)\]】–—-]",
    rf"(?:[.。(\[–—-]|\s{{2}})\s?\W?(?:{_TRUE_OR_FALSE})\W*$|(?:{_TRUE_OR_FALSE})\s?\?",
    r"\b(?:is (?:this|that|he|she)|are they)(?: \w+)? (?:true|false|right|correct|wrong)\b[^.]*\?"
    r"(?: \w+[^.]{0,30}[.?])?$",
    r"\bdo you agree\b[^.]*\?(?: \w+[^.]{0,40}[.?])?$"
    r"|[.\"”’'] (?:discuss|comment|evaluate)(?: this \w+)?\.?(?: \W\d+ marks\W)?$",
    r"\bwhat(?:'s|’s| is) wrong with\b[^.]*\?$|\b(?:explain|say) why (?:this|he|she|they) (?:is|are) wrong",
    r"(?:正しい(?:です|でしょう)?か|本当(?:です|でしょう)?か|[对對][吗嗎]|正[确確][吗嗎]|是否正[确確]"
    r"|[对對]不[对對]|你同意.{0,8})[。?]?$",
)
_TASK = _any(
    r"^(?:briefly |now )?(?:explain|describe|discuss|define|identify|calculate|compare|contrast|evaluate"
    r"|justify|summari[sz]e|suggest"
    r"|outline|list|name|state|give|write|draw|label|prove|show|predict|analy[sz]e|determine|find|complete"
    r"|choose|circle|read|sketch) "
    r"(?:and \w+ |down )?(?:the|an?|why|how|what|which|who|when|where|whether|that|one|two|three|four|five"
    r"|some|each|these|this|your|\d)\b",
    r"^(?:assertion|reason) ?\([AR]\)|^assertion:|^statement[ -](?:\d|I{1,3}) ?:",
    r"[(\[]\d+ (?:marks?|points?|pts)[)\]]$",
    rf"{_ORDER_JA}。?$",
    r"^(?:[请請]|[试試])?(?:[简簡]述|[说說]明[为為]什|解[释釋][为為]什|列[举舉]|[写寫]出|[说說]出)"
    r"|^[请請](?:你|回答|[说說]明|解[释釋]|分析)",
)
_CHOOSES = _any(
    r"\bwhich (?:\w+ )?of (?:the following|these|the \w+ below)\b",
    rf"{_START}which (?:\w+ )?(?:statements?|sentences?|claims?|options?|ones?)\b",
    rf"{_START}which (?:is|are) (?:not )?(?:true|false|correct|incorrect|right|wrong|the lie)\b"
    r"|\b(?:all|each) of the following\b.*\bexcept\b",
    r"^(?:pick|choose|select|tick|circle) (?:one|two|the odd)\b"
    r"|^what is (?:not )?(?:true|false|correct) (?:of|about)\b",
    r"どれか|どれですか|選べ|選びなさい|(?:下列|以下|下面).{0,40}(?:的是|哪|何者|的有)|(?:正[确確]|[错錯][误誤])的(?:一[项項])?是\W*$",
)

_MYTH = (
    r"(?:the |an? |common |popular )*(?:myth|misconception|misbelief|false belief|wrong idea)(?: alert)?"
    r"|fiction|誤解"
    r"|俗説|迷信|(?:常[见見])?(?:[误誤][区區解]|[谣謠]言|迷思)|[流传傳]言"
)
_WRONG = (
    r"false(?: claim| statement)?|wrong(?: answer)?|incorrect|untrue|not true|lie"
    r"|(?:common|typical) (?:mistake|error|belief)|mistake"
    rf"|do not (?:accept|write)|what (?:\w+ ){{1,2}}(?:think|believe|say)|{_THINKS}"
    r"|誤り?|間違い|まちがい|ウソ"
    r"|[错錯][误誤]?(?:[说說]法|[观觀][点點念])?"
)
_FACT = (
    r"(?:the )?(?:facts?|reality|truth|correction|science)|correct(?: idea| version| statement)?|right|true"
    r"|actually|what \w+ happened"
    r"|事実|真実|実際|本当|ホント|正しくは|正しい\w{0,2}|正解?|事[实實]|真相|辟谣|闢謠"
    r"|正[确確](?:[说說]法|[观觀][点點念])?|[纠糾]正"
)
_NUMBER = r"\s?(?:#|no\.\s?)?[\d一二三四五六七八九十①-⑳]{0,3}"
_LABEL_END = r"(?:\s?[:：】\]]|(?<=alert)!|\s?(?:[–—→]|[-=]>)|\s-\s|(?<=\d)[.)])\s?"
MYTH_LABEL = _any(
    rf"(?:^|(?<=[;.。] )|(?<=。))\W{{0,3}}(?:{_MYTH}|{_WRONG}){_NUMBER}{_LABEL_END}",
    r"^[❌✗✘✕×]\ufe0f?\s?(?!\d)",
)
FACT_LABEL = _any(
    rf"(?:^|(?<=[\W]))[【\[]?(?:{_FACT}){_NUMBER}{_LABEL_END}", r"(?:[✅✓✔]\ufe0f?|(?<!\w)[○◯])\s?"
)
REBUTTAL = _any(
    r"\W{0,3}(?:(?:the )?(?:reality|truth|correction)|actually|in fact|実際は?|真実|本当は?|正しくは|真相"
    rf"|[辟闢][谣謠])(?:{_LABEL_END}|$)"
)
MYTH_TITLE = _any(rf"\W{{0,3}}(?:{_MYTH}|{_WRONG}){_NUMBER}\W{{0,2}}")
FACT_TITLE = _any(rf"\W{{0,3}}(?:{_FACT}){_NUMBER}\W{{0,2}}")
FACT_COLUMN = _any(
    rf"^\W*(?:{_FACT})|\b(?:facts?|scien|real|actual|correct|true|why|expla|evidence)|正し|正[确確解]|解[説析释釋]|科[学學]"
)
CORRECTION = _any(
    r"(?:^|(?<=[.;(–—→] )|(?<=[(（。→]))(?:but |no, )?"
    r"(?:in fact|in reality|in truth|actually|the truth is|実際に?は|実は|本当は|正しくは|其[实實]"
    r"|事[实實]上|[实實][际際]上)"
)


def titled(title: str) -> Section | None:
    if len(title) > LONGEST_TITLE:
        return None
    title = normalize("NFKC", title)
    if _NUMBERED_EXERCISE.fullmatch(title):
        return Section.EXERCISE
    if _ALSO_LESSON.search(title) and not asks_if_true(f"{title}?"):
        return None
    parts = [_ORNAMENT.sub("", part.strip()) for part in (*_PARTS.split(title), title)]
    found = [next((kind for kind in _TITLES if _TITLES[kind].fullmatch(part)), None) for part in parts]
    return next((kind for kind in Section if kind in found), None)


def instructed(line: str) -> Section | None:
    if len(line) > LONGEST_INSTRUCTION:
        return None
    line = normalize("NFKC", line)
    for pattern, kind in _INSTRUCTIONS.items():
        if pattern.search(line):
            return kind
    if len(line) > LONGEST_INSTRUCTION // 2 or asks_to_choose(line):
        return None
    judged = _POINTS.search(line) and _JUDGES.search(line) and _ADDRESSES.search(line)
    return Section.EXERCISE if judged else None


def leads_into(line: str, is_topic: Callable[[str], bool]) -> Section | None:
    """What the list under a line is, by any one of its words.

    "False fruits" and "Blood tests" name a topic: the sentences around them speak of fruits and of blood.
    """
    line = normalize("NFKC", line)
    if len(line) > LONGEST_TITLE or _TEACHES.search(line):
        return None
    if _ASKS_THE_PUPIL.search(line):
        return Section.EXERCISE
    # Only a word beside the cue can make a name of it: "Forces: card sort" is classwork.
    for part in _PARTS.split(line):
        if _DOUBTS.search(part) and (len(part.split()) > 3 or not is_topic(_DOUBTS.sub(" ", part))):
            return Section.MISCONCEPTIONS
    if _CLASSWORK.search(line) and speaks_of_items(line):
        return Section.EXERCISE
    for part in (_ORNAMENT.sub("", each.strip()) for each in _PARTS.split(line)):
        # The word that heads a title says what it is: not so in "Test Ban Treaty" or "Benefits of exercise".
        head = _HEAD.split(part)[0]
        if any(each.end() == len(head) for each in _CLASSWORK.finditer(head)):
            return None if is_topic(_CLASSWORK.sub(" ", head)) else Section.EXERCISE
    return None


def speaks_of_items(line: str) -> bool:
    return bool(_POINTS.search(line) or _ADDRESSES.search(line))


def reports_speech(line: str) -> bool:
    return bool(_SPEECH.search(normalize("NFKC", line)))


def asks_if_true(line: str) -> bool:
    """ "True or false: …", or "… Is she right?"."""
    return len(line) <= LONGEST_INSTRUCTION and bool(_ASKS_IF_TRUE.search(normalize("NFKC", line)))


def is_task(sentence: str) -> bool:
    """ "Explain why the canal failed."."""
    return len(sentence) <= LONGEST_INSTRUCTION and bool(_TASK.search(sentence))


def asks_to_choose(line: str) -> bool:
    return len(line) <= LONGEST_INSTRUCTION and bool(_CHOOSES.search(line))
