"""What a line asserts, as far as the line alone shows it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from engine.article import ROW
from engine.documents import keys, markers
from engine.documents.blocks import Block
from engine.documents.typography import width
from engine.languages.language import Language
from engine.sources.exercises import cues
from engine.sources.outline import FIRST_ROW

LONGEST_ITEM = 400
"""Columns. A longer line is a paragraph, whatever stands before it."""
SHORTEST_CLAIM = 14
SHORTEST_PROSE = 90

VERB = re.compile(r"\b(?:is|are|was|were|has|have)\b")

_WORD_KEY = r"True|False|TRUE|FALSE|正[确確]|[错錯][误誤]|正しい|誤り"
_SIGN_KEY = r"[TF○◯〇⭕×✕❌✗✘√✓✔正誤对對错錯]"
_KEY = rf"(?:(?i:true|false)|{_WORD_KEY}|{_SIGN_KEY})"
_KEY_FIRST = re.compile(rf"[(（\[【]\s?(?:{_KEY}|[ＸＯ]|[XO](?=.\s?\d))\s?[)）\]】]")
_KEYED = re.compile(
    rf"^(?:{_KEY_FIRST.pattern}|T\s?/?\s?F\b|(?:True\s?/?\s?)?(?:FALSE|TRUE)\b|True\s?/?\s?False\b"
    r"|[TF](?:\s[-–—]|:|\s\d+[.)]))\W*\w"
    # A key with its reason after it.
    rf"|[.。?？][\"”」]?\s?(?:[(（\[【]\s?{_KEY}\s?[)）\]】,，、:：;–—-]"
    rf"|(?:[-–—→]\s?)?(?:{_WORD_KEY}|[×✕❌✗✘])(?:[.。,，!:：]|\s?[(（–—]|\s-\s))"
    rf"|\w\s?(?:[(\[]|[–—→]\s?|\s-\s)(?:False|FALSE|True|TRUE|false(?=[:,;)]))(?:[)\].,:;]|\s[(–—-])"
    r"|[a-z\d.] (?:False|FALSE|True|TRUE)$|\{(?:T|F|TRUE|FALSE|\s?[=~][^{}]*[=~][^{}]*)\}"
    r"|\S[;|](?i:true|false)[;|]"
    r"|[(\[](?i:myth|fact|fiction|wrong|incorrect|correct|not true|lie)[)\]]\.?$"
    r"|(?:[.–—]|\s-) (?i:myth|fiction|wrong|incorrect|not true)[.!]?$"
)
_MAY_BE_KEYED = re.compile(r"(?:[\s,;(\[][TF][)\]]?|[^:] ?[○◯×✗✘])$|^(?:[TF] [A-Z]|[○◯√] ?\w)")
_BLANK = re.compile(
    r"[_＿]{3}|(?<!\w)__(?!\w)|(?<![\w\]])[(\[]\s+[)\]]|（\s*）|(?<=[^\x00-\x7f])\(\s*\)"
    r"|[（(\[［]\s+[①-⑳ア-オA-Ea-e\d]\s+[）)\]］]|［\s*］|【\s*】|□{2}"
    r"|(?<=\w )(?:\.{5,}|…{2,})(?! ?\d+$)|(?i:\[blank\])"
)
_BLANK_START = re.compile(r"[_＿(\[（［【□.…]")
_VERDICT = re.compile(
    r"\W{0,3}(?:(?i:a|answer|verdict|rating)\s?[:：.]\s?)?"
    rf"(?:(?:{_WORD_KEY}|(?i:true|false))(?:$|[.。,，!]|\s?[(（–—]|\s-\s)"
    rf"|{_SIGN_KEY}(?:$|[.。)）]$|\s?[(（–—]))"
)
_NUMBERED_KEY = re.compile(
    rf"(?<![\d.])\d{{1,3}}\s?[.)）:：、=–-]?\s?(?:{_KEY}|[A-Ea-eア-エ])(?![\w'’])|[①-⑳]\s?{_KEY}"
)
_RATING = re.compile(
    r"(?i:(?:verdict|rating|status) ?: (?:\w+ ){0,2}(?:true|false|myth|wrong|misleading|busted))\b"
    r"|\W*(?:(?i:true\W+(?:or )?false)|T\W+F|[对對]\W+[错錯]|正\W+誤|○\W*×)\W*$"
)
"""A verdict in words, or both of them to choose from."""
_BARE_KEYS = re.compile(rf"(?:{_KEY}[\s,，、;/]*+){{2,}}\.?")
_AFTER_QUESTION = re.compile(r"(?<=\?) (?=[\"“(]?[A-Z\d])|(?<=？)(?![」』）”])")
_DOUBTFUL = re.compile(
    r"[?？誤错錯]|か。|間違|myth|misconc|false|true|wrong|incorrect|mistake"
    r"|(?i:student|pupil|children|learner|candidate)|生徒|児童|子ども|勘違|[学學]生|同[学學]|误"
)
_HEARSAY = re.compile(r"(?:\w+ ){1,3}(?:write|say|think|believe|assume) that [^.]+\. (?!They|Others|Some)")
_DENIAL = re.compile(
    r"(?i:(?:but |however, )?(?:this|that)(?: (?:statement|claim|idea|belief))?(?: is|['’]s) "
    r"(?:simply |completely |just )?"
    r"(?:false|not true|untrue|wrong|incorrect|an? (?:\w+ )?(?:myth|misconception)))(?:[.!,:;]|$)"
    r"|(?:しかし、?)?これは(?:誤り|間違い|誤解)|但?[这這](?:[种種][说說]法)?是[错錯]"
)
_REPORTED_MYTH = re.compile(
    r"(?i:it(?: is|['’]s) an? (?:\w+ )?(?:myth|misconception) that"
    r"|(?:an?|one|another) (?:\w+ ){1,2}(?:myth|misconception) is that"
    r"|(?:\w+ ){1,3}(?:wrongly|mistakenly|incorrectly) (?:think|believe|assume))\b"
)
_PUT_RIGHT = re.compile(r"\bbut\b|\bin fact\b|;|実際|実は|其[实實]|[实實][际際]上")
_QUESTION = re.compile(
    r"[?？]!?(?:\s?[(\[（][^()]{0,20}[)\]）])?$"
    r"|(?:の|です|ます|だろう|でしょう|[たるい何誰]|どこ|いつ|なぜ|どれ)か。$"
)
_UNPUNCTUATED_QUESTION = re.compile(
    r"(?i:(?:what|when|where|why|how|who|which) (?:is|are|was|were|did|does|do)|did|does) [^.:;,–—=-]+"
)
_NAMES_A_SUBJECT = re.compile(r"(?i:wh|how)|.*(?:とは|なぜ|什[么麼]|如何)")
"""As the heading "What is sleep?" does. "Did it land in 1968?" could pass for a claim."""
_DEFINES_MYTH = re.compile(
    r"(?i:an? (?:[\w-]+,? ){0,3}(?:story|tale|narrative|belief|idea|genre)|stories|literature|writing)\b"
)
"""As a glossary does after "Myth:"."""
_JOINED = re.compile(r"[,;] \(?[b-e][.)]|\b(?:and|or) \(?[b-e][.)]")
"""A sentence joins the points that it lists. Options stand apart."""
_UNFINISHED = re.compile(
    r"(?:\b(?:is|was|by|in|of|to|because|that|the|an?|called)|[是为為は])(?::|：|\.{3}|…)?$"
)


@dataclass
class NoteLine:
    text: str
    """Without its marker."""
    kept: str
    """What it asserts, as far as is known yet."""
    heading: int
    marker: markers.Marker | None
    after_gap: bool
    first_row: bool
    prose: bool
    """Whether it is more than an item of an exercise would be."""
    across: bool
    """Whether it holds several lettered points."""
    corrects: bool = False
    """Whether what is kept is known to put a myth right."""
    is_key: bool = False
    """Whether it is known to answer the items before it, and so is no title of those after it."""

    @property
    def is_title(self) -> bool:
        """A heading, or what a plain text has in place of one."""
        if self.heading:
            return not keys.is_finished(self.text) and not cues.MYTH_LABEL.match(self.text)
        short = width(self.text) <= 60 and len(self.text.split()) <= 8 and not self.text.startswith(ROW)
        return short and not keys.is_finished(self.text) and not VERB.search(self.text)

    @property
    def is_short(self) -> bool:
        return not (self.heading or self.prose or self.first_row)

    @cached_property
    def asks(self) -> bool:
        return is_question(self.text) or _has_blank(self.text) or cues.is_task(self.text)

    @cached_property
    def keyed(self) -> bool:
        """Whether it may end or start with its own key. "… is fluorine (F)" may, among others like it."""
        if width(self.text) > 2 * LONGEST_ITEM:
            return False
        return _is_keyed(self.text) or bool(
            width(self.text) >= SHORTEST_CLAIM and _MAY_BE_KEYED.search(self.text)
        )

    @cached_property
    def answers(self) -> int:
        """How many of the items before it the line gives the key to."""
        if len(self.text) > LONGEST_ITEM:
            return 0
        kind, rest = keys.labelled(self.text) or ("", self.text)
        numbered = _NUMBERED_KEY.findall(rest)
        if len(numbered) > 1 and 2 * len("".join(numbered)) > len(rest):
            return len(numbered)
        if kind == "key" and _BARE_KEYS.fullmatch(rest):
            return len(re.findall(_KEY, rest))
        letter = kind == "key" and (markers.place(rest.strip("(). ")) or markers.leading(rest))
        denial = _DENIAL.match(self.text) and width(self.text) < SHORTEST_PROSE
        return int(bool(letter or denial or _VERDICT.match(rest) or _RATING.match(self.text)))

    @property
    def gives_key(self) -> bool:
        return bool(self.answers) or (self.is_short and (keys.labelled(self.text) or ("",))[0] == "key")


def read_line(block: Block, marker: markers.Marker | None, after_gap: bool, language: Language) -> NoteLine:
    text = block.marked[marker.end :] or block.text if marker and marker.end > len(block.mark) else block.text
    # "(F)" is a key more often than the sixth option.
    if marker and marker.value > 4 and _KEY_FIRST.match(block.marked):
        text = block.marked
    if marker and marker.style == "-" and block.mark:
        marker = replace(marker, style=block.mark)
    kept = _asserted(text, language)
    if block.heading and not kept and _NAMES_A_SUBJECT.match(text) and not is_item(text):
        kept = text
    points = markers.across(block.marked[:LONGEST_ITEM])
    across = len(points) > 1 and not points[0].name.isdecimal()
    prose = _is_prose(text, language)
    return NoteLine(text, kept, block.heading, marker, after_gap, block.mark == FIRST_ROW, prose, across)


def _asserted(line: str, language: Language) -> str:
    """The line without its questions and myths, or nothing if it is an item of an exercise."""
    if (myth := cues.MYTH_LABEL.search(line)) and not _DEFINES_MYTH.match(line, myth.end()):
        before, rest = line[: myth.start()], line[myth.end() :]
        # What stands before the myth in a row only names it, and "False" may be the key of what it follows.
        if (line.startswith(ROW) or _KEYED.search(line)) and not cues.FACT_LABEL.search(before):
            before = ""
        # After "many pupils write that…", the next sentence is the teacher's own.
        own = " ".join(language.sentences(rest)[1:]) if _HEARSAY.match(rest) else ""
        return f"{before}{corrected(rest) or own}".strip(" ;")
    if is_item(line):
        return ""
    doubtful = _DOUBTFUL.search(line) or cues.is_task(line) or _UNPUNCTUATED_QUESTION.fullmatch(line)
    if line.startswith(ROW) or not doubtful:
        return line
    found = list(sentences(line, language))
    kept = [
        each
        for each, following in pairwise([*found, ""])
        if not (is_question(each) or cues.is_task(each) or _is_myth(each, following))
    ]
    if len(kept) == len(found):
        return line
    # "Sam says that ice sinks. What would you tell him?"
    if found[-1] not in kept and len(found) <= 3 and cues.reports_speech(found[0]):
        return ""
    return "".join(each + " " * each[-1].isascii() for each in kept).strip()


def corrected(myth: str) -> str:
    """What follows a myth on its line to put it right."""
    if fact := cues.FACT_LABEL.search(myth):
        return myth[fact.end() :]
    correction = cues.CORRECTION.search(myth)
    if not correction:
        return ""
    text = myth[correction.start() :]
    return text.rstrip(")）") if myth[: correction.start()].endswith(("(", "（")) else text


def sentences(line: str, language: Language) -> Iterator[str]:
    return (piece for each in language.sentences(line) for piece in _AFTER_QUESTION.split(each) if piece)


def is_question(sentence: str) -> bool:
    return bool(_QUESTION.search(sentence[-30:]) or _UNPUNCTUATED_QUESTION.fullmatch(sentence))


def _is_myth(sentence: str, following: str) -> bool:
    reported = _REPORTED_MYTH.match(sentence) or cues.HEARSAY.search(sentence)
    return bool((reported and not _PUT_RIGHT.search(sentence)) or _DENIAL.match(following))


def is_item(line: str) -> bool:
    if _has_blank(line) or cues.asks_if_true(line):
        return True
    return width(line) <= 2 * LONGEST_ITEM and (_is_keyed(line) or _has_options(line))


def _has_options(line: str) -> bool:
    options = markers.list_within(line)
    if not (options and (stem := line[: options[0].start].rstrip())):
        return False
    completes = options[0].name == "a" and is_unfinished(stem) and not _JOINED.search(line)
    return (
        is_question(stem)
        or cues.asks_to_choose(stem)
        or (len(options) > 2 and (options[0].name == "A" or completes))
    )


def is_unfinished(stem: str) -> bool:
    """Whether an option would complete it: "The capital of Alberta is", but not "Causes of the war"."""
    return bool(_UNFINISHED.search(stem[-20:]))


def _has_blank(line: str) -> bool:
    return any(_BLANK.match(line, found.start()) for found in _BLANK_START.finditer(line))


def _is_keyed(line: str) -> bool:
    if _KEYED.search(line):
        return True
    text, key, certain = keys.split_key(line)
    # "Alive?: Yes" ends many a row of facts.
    if text == line or not certain or line.startswith("?: ", len(text) - 1):
        return False
    # "Has a nucleus: ✓" is a fact. So is "The problem was cold. Solution: wool."
    if keys.truth(key) is None:
        return len(key) <= 1 or is_question(text)
    said = key.lower() in ("true", "false") or "answer" in line[len(text) :].lower()
    return said or keys.is_finished(text) or line.endswith((")", "）", "]", "】"))


def numbers_keyed(line: str) -> list[str]:
    """The numbers of the items in a line of keys."""
    return [digits[0] for key in _NUMBERED_KEY.findall(line) if (digits := re.match(r"\d+", key))]


def _is_prose(line: str, language: Language) -> bool:
    if line.startswith(ROW) or width(line) < SHORTEST_PROSE:
        return False
    most_sentences = 2 if width(line) < 2 * SHORTEST_PROSE else 1
    return width(line) > LONGEST_ITEM or len(language.sentences(line)) > most_sentences
