"""How English words essays, and questions that are built from statements."""

import re
from types import MappingProxyType

from engine.languages.english import anaphora, dictionary, verbs, words
from engine.languages.english.answers import agreeing, is_plural
from engine.languages.english.declarative import is_open
from engine.languages.english.open_questions import BLANK, MARKS
from engine.languages.english.pipeline import nlp
from engine.languages.english.quantities import quantities
from engine.languages.english.syntax import is_finite
from engine.languages.numbering import bare
from engine.languages.phrasing import Phrasing, pattern

_VALUED = (
    "good|bad|better|worse|best|worst|great(?:est)?|important|interesting|boring|beautiful|ugly|wonderful"
    "|amazing|fascinating|impressive|brilliant|terrible|awful|evil|cruel|unfair|wrong|stupid|overrated|cool"
    "|sad|tragic|inspiring|remarkable|fantastic|excellent|hero|genius|shame|pity|mistake|fun"
)
_ONE = (
    r"(?:\(?(?:[AR12]|II?)\b\)?|(?:the )?(?:assertion|reason|(?:first|second) statement)|statement[ -]?\w+)"
)
_EXPLAINS = (
    rf"(?:(?:the|an?) )?(?:(?:correct(?:ly)?|right|true|proper) )?expla\w+(?: of| for)? {_ONE}(?: \(A\))?"
)
_WANTS_WORDS = re.compile(
    r"(?:[^.?_\s] ?|[.?] (?=_+ [a-z])|^(?=_+ [a-z]))_{2}|\[blank\]|\w (?:\.{3,}|…+) [a-z]"
    r"|\b(?:is|was|are|were|called|by|in)(?: ?(?:\.{3}|…|:|\?))$|\b(?:the|an?|of|to) ?(?:\.{3,}|…)$"
    r"|(?:\b(?:in|by|of|as|is|was|called) |, )(?:wh(?:at|om?|ere)|how (?:many|much))\b.*\?$|\bwhich \w+\?$"
    r"|^(?i:(?:briefly )?(?:define|explain|describe|discuss|compare|summari[sz]e|identify|tell me) "
    r"|wh(?:at|o|ere)s |do you know (?:wh|how)|i need help|help me "
    r"|(?:name|list|give|state|outline) (?:the|an?|one|two|three) )"
)
_TOPIC = pattern(r"(?:the )?(?:main )?[a-z]+ (?:of|between) [a-z' ]+\??")
_DEFINE = pattern(
    r"(?:define(?: the (?:term|word))?|(?:the )?(?:meaning|definition) of) (.+?)[.?]?|what does (.+) mean\??"
)
_OWNED = pattern(r"(?:the )?([a-z]+(?<!s) of .+?)\??")
_OFFERED = r"(?:(?:the |an? |[A-Z\d][\w'’-]* )(?:[\w'’-]+ ){0,3}?)?[\w'’-]+"
_ALTERNATIVES = re.compile(rf"([^,:?]+)[,:?] ({_OFFERED}) or ({_OFFERED})\?")
_NOT_WHERE = pattern(r"wh(?:o|en) (?!.* (?:in|at)\??$)")
_ARTICLES = ("a", "an", "the")
_DAY = re.compile(r"\d\d?(?:st|nd|rd|th)? [A-Z][a-z]|[A-Z][a-z]+ \d\d?,")
_RELATION = re.compile(r"\b(?:to|with) (?:its|their|his or her) (?:correct |respective )?([a-z ]+?)\W*$")


class EnglishPhrasing(Phrasing):
    prompt = pattern(
        r"\W*(?:is (?:this|that|it)(?: statement)? )?(?:true ?(?:or|/) ?false|t ?/ ?f|true|correct|right"
        r"|yes or no|\d+ (?:marks?|points?)|hi|hey|hello|help|ok|thanks|thank you)\W*"
    )
    courtesy = pattern(
        r"^(?:(?:hi|hey|hello|ok|okay)(?:[,!] | (?=wh|how |can |please ))"
        r"|(?:(?:can|could|would) you |please,? )+"
        r"(?=tell me|explain|define|describe|name |list |check |help )"
        r"|(?:tell me|do you know|i (?:want|need) to know) (?:(?=(?:wh(?!ether)|how ).*\?)|if |whether ))+"
        r"|(?<=[?.])(?:\s+(?:thanks?(?: you)?(?: in advance| a lot)?|thx|ty|please|pls|plz|help(?: me)?|idk"
        r"|i(?:['’]?m| am) (?:not sure|stuck|confused)|i (?:don['’]?t know|forg[oe]t|can['’]?t remember)"
        r"|(?:explain|justify) your answer|give (?:a reason|reasons)(?: for your answer)?)[,.!]*)+$"
        r"|,? (?:please|pls|plz)(?=\?$)"
        r"|(?<=\? )(?:i think|maybe) (?:it(?: is| was|['’]s) )?(?=[^.?]+\.?$)"
        r"|(?<=\?) (?:\((?:in|for) [a-z ]+\)"
        r"|(?!i think)(?-i:[Ii](?:['’]\w+)? [a-z]|[^.?]*\bmy [a-z])[^.?]*\.?)$"
    )
    key = pattern(r"(?<!\w)(?:correct answer|answer|ans|key)\s?[:=]\s*|\bans\.\s*")
    lead_in = pattern(
        r"(?:(?:however|also|moreover|furthermore|in addition|in conclusion|finally|first(?:ly)?|secondly"
        r"|overall|therefore|for example|in fact|sadly|unfortunately|interestingly|to sum up),|but|and) "
    )
    hedge = pattern(
        r"(?:personally,? )?(?:in my (?:opinion|view),?|to me,|it seems to me(?: that)?"
        r"|(?:I|we) (?:\w+ly |also )?(?:think|believe|feel|would (?:say|argue))(?: that)?) "
        r"|, (?:in my (?:opinion|view)|I (?:think|believe))\b,?"
    )
    appraisal = re.compile(
        rf"\b(?:is|was|are|were|be) (?:(?:an?|the|one of the|most|more|very|so|quite|such|by far|\w+ly) )*"
        rf"(?:{_VALUED})\b(?![ -](?:known|conductor|source|common))(?!.* (?:who|which) )"
        r"|\b(?:(?:[Ww]e|[Ee]veryone|[Pp]eople|government) (?:should|ought|must)"
        r"|should(?:n't| not| never)? have)\b"
    )
    personal = re.compile(
        r"(?:^|\b[a-z]+,? |, )(?<!type )(?<!phase )(?<!class )I(?:'\w+)? [a-z]|\b[Mm]y [a-z]"
        r"|\b[Tt]his (?:essay|report|paragraph)\b|^(?:Thank you|Let's|Let us)\b"
    )

    yes_or_no = pattern("(?:(?P<yes>yes|true)|no|false)(?:[.,!;:]| [-–—]|$)")
    definition = "____ is {}."
    kind_asked = pattern(r"(?:_{2,}|\b(?:what|which)(?: (?:type|kind|form) of)?) (\w+)")
    naming = (
        r"(?:called|known as|termed|referred to as|named|term|coined)(?: an?| the)? [“\"]?{0}"
        r"|^(?:an? |the )?{0}(?: \(.*?\))? (?:is|are|refers|occurs)\b"
    )

    label = pattern(
        r"\b(?:statement[ -]*|(?=assertion|reason))(?P<name>I{1,3}|IV|[1-4A-D]|[AR](?=ssertion|eason))"
        r"(?:(?:ssertion|eason)(?:[ -]*[(\[]?[AR][)\]]?)?)?\s*(?:[:.|)–—]|-\s|$)\s*"
    )
    heading = re.compile(
        r"\b(?:List|Column|LIST|COLUMN)[ -]*(?:II?|[12AB])\b(?: ?\([^()]*\))?:?"
        r"|\bCodes? ?:?(?:\s+\(?[A-Ea-e]\)?)*\s*$|\s\(?[Aa]\)?(?:\s+\(?[B-Eb-e]\)?){2,4}\s*$"
    )
    closing = re.compile(r"\s(?=(?:Which|What|How many|In the light|Select|Choose|Of these|Options)\b)")
    code = pattern(
        rf"(?P<unlinked>{_ONE}(?: \(R\))? (?:is|does) ?(?:not|n't) {_EXPLAINS})"
        rf"|(?P<linked>{_ONE}(?: \(R\))? (?:is )?{_EXPLAINS})"
        r"|(?P<other>none of (?:the above|these)(?! statements))"
        r"|\b(?:(?P<false>not (?:true|correct)|false|incorrect|wrong|F)|(?P<true>true|correct|right|T)"
        r"|(?P<first>assertion|first)|(?P<second>reason|second)|(?P<all>all|both)|(?P<none>none|neither)"
        r"|(?P<filler>only|alone|and|but|nor|while|is|are|the|of|them|these|above|statements?|pairs?"
        r"|individually|then|two|three|four|five))\b"
    )
    numbers = MappingProxyType({"one": 1, "two": 2, "three": 3, "four": 4, "five": 5})
    denying = pattern(r"\b(?:not (?:correct|true)|incorrect|(?<!or )(?<!/)false|untrue|wrong)(?:ly)?\b")
    which = "Which"
    how_many = pattern(r"\bhow many(?= of )")
    several = pattern(
        r"(?<=\bwhich) (?P<count>two|three|four)\b(?![ -](?:dimensional|letter|digit))"
        r"(?: of (?:the following|these))?"
        r"|[(\[]?\b(?:choose|select|pick|tick|check|mark) (?:the )?(?:(?P<number>two|three|four|[234])"
        r"(?: (?:correct |best )?(?:answers|options|boxes))?(?=[.)\]]|$)|all that apply)[.)\]]*"
        r"|\b(?:choose|select|pick|tick|identify) (?:the )?(?P<things>two|three|four)(?= (?!of )\w)"
    )
    plain = MappingProxyType({"count": " of the following", "things": "Which of the following are"})
    joined = pattern(r"[,;&/→>]| and | [-–] ")
    matching = pattern(r"\b(?:match|pair)(?:ed|ing|s)?\b")
    race = pattern(
        r"(?:which|what)(?: \w+){0,4} (?:came|happened|occurred|took place|was) "
        r"(?:(?P<first>first|earlier|earliest|before)|last|later|after)\?"
    )
    ordering = pattern(r"\b(?:put|arrange|rearrange|place|sort|rank|list|number)\b.*\b(?:order|sequence"
                       r"|chronologically|earliest|oldest)\b|^\W*\d*\W*order th")  # fmt: skip
    in_time = pattern(
        r"chronolog|earliest|latest|oldest|recent|\bevents\b|happened|occurre|took place|\bdate"
        r"|\b(?:these|them|following|put|place|arrange) in(?:to)? (?:the )?(?:correct |right )?order\W*$"
    )
    latest_first = pattern(
        r"reverse|(?:latest|recent|newest) (?:first|to)\b|(?:with|from) the (?:latest|most recent|last)"
    )
    cause = pattern(
        r"\b(?:because|due to|owing to|as a result|result(?:s|ed|ing) (?:in|from)|caus(?:e[sd]?|ing)"
        r"|therefore|thus|hence|consequently|so that|led to|leads to|is why)\b"
    )

    def is_open(self, typed: str) -> bool:
        text = bare(typed)
        return bool(_WANTS_WORDS.search(text)) or is_open(text.lower() if text.isupper() else text)

    def is_topic(self, typed: str) -> bool:
        return bool(_TOPIC.fullmatch(typed)) and not any(word.pos_ in ("VERB", "AUX") for word in nlp(typed))

    def alternatives(self, typed: str) -> tuple[str, ...]:
        found = _ALTERNATIVES.fullmatch(typed)
        if not found or not self.is_open(asked := f"{found[1]}?"):
            return ()
        return asked, found[2], found[3]

    def spelled_out(self, question: str) -> str:
        question = re.sub(r"(?i)^(wh(?:at|o|ere))['’]?s ", r"\1 is ", MARKS.sub("", question))
        if term := _DEFINE.fullmatch(question):
            return f"What is {term[term.lastindex or 0]}?"
        owned = _OWNED.fullmatch(question)
        return f"What is the {owned[1]}?" if owned and self.is_topic(question.lower()) else question

    def defined(self, front: str, back: str) -> tuple[str, str]:
        said = back[0].lower() + back[1:] if dictionary.is_common(back.split()[0].lower()) else back
        first, *rest = said.split()
        if rest and rest[0] != "of" and "VERB" in dictionary.lemmas(first) and not first.endswith("ing"):
            # What the thing does, as in "Platelets: help the blood to clot".
            doc = nlp(f"{front} {said}.")
            verb = next(word for word in doc if word.idx > len(front))
            if verb.dep_ == "ROOT" and is_finite(verb):
                return f"____ {said}.", front
        blanked, term = super().defined(front, back)
        return blanked.replace(" is ", " are ", 1) if is_plural(term) else blanked, term

    def trimmed(self, answer: str, question: str) -> str:
        if not (blank := BLANK.search(question)):
            return answer
        before, own, after = (
            each.split() for each in (question[: blank.start()], answer, question[blank.end() :])
        )
        start = max(n for n in range(len(own)) if not n or _same_words(own[:n], before[-n:]))
        end = max(n for n in range(len(own) - start) if not n or _same_words(own[-n:], after[:n]))
        return " ".join(own[start : len(own) - end])

    def is_amiss(self, answer: str, question: str, sentence: str) -> bool:
        named = answer[:1].isupper() and not quantities(answer)
        place = named and re.search(rf"\b(?:[Ii]n|[Aa]t) {re.escape(answer)}(?![\w'’])", sentence)
        return bool(place and _NOT_WHERE.match(question))

    def singular(self, statement: str, subject: str) -> str:
        # A common noun already has its verb, or may be a plural such as "bacteria".
        if not statement.startswith(subject) or re.search("s$| and |,", subject):
            return statement
        if any(dictionary.is_common(word.lower()) for word in subject.split()):
            return statement
        return f"{subject}{agreeing(statement.removeprefix(subject).removesuffix('.'), plural=False)}."

    mentions = staticmethod(anaphora.mentions)
    anaphors = staticmethod(anaphora.anaphors)

    def paired(self, question: str, item: str, option: str) -> str:
        if re.fullmatch(r"\d{3,4}(?: BCE?)?", option):
            return self.dated(item, option)
        first, *rest = option.split()
        word = first.lower()
        if rest and verbs.is_inflected(word) and not word.endswith("ing") and rest[0] not in ("of", "and"):
            passive = verbs.is_participle(word) and rest[0] in ("by", "in", "from", "on", "at", "for")
            return f"{item} {'was ' * passive}{word} {' '.join(rest)}."
        # "Landsteiner" is not "blood groups".
        unlike = len(rest) == 1 and dictionary.is_plural_noun(rest[0]) and not item.endswith("s")
        if rest and rest[0].islower() and rest[0] not in ("and", "the") and not unlike:
            described = (
                f"{word if dictionary.is_common(word) or word in _ARTICLES else first} {' '.join(rest)}"
            )
            return f"{item} is {'' if word in _ARTICLES else 'the '}{described}."
        if relation := _RELATION.search(question.partition(".")[0]):
            noun = re.sub("ies$", "y", re.sub("(?<![sue])s$", "", relation[1]))
            return f"The {noun} of {item} is {option}."
        return f"{item} is associated with {option}."

    def dated(self, event: str, time: str) -> str:
        """Events are listed as headlines are written: "Lincoln is shot", "Cholera strikes"."""
        when = f"{'on' if _DAY.match(time) else 'in'} {time}."
        for word in nlp(f"{event} in 1900.")[1:-3]:
            if word.is_lower and word.tag_ in ("VBD", "VBN"):
                return f"{event} {when}"
            if word.is_lower and word.tag_ in ("VBZ", "VBP"):
                past = {"is": "was", "are": "were"}.get(word.text) or verbs.with_tense_of("did", word.lemma_)
                return f"{event[: word.idx]}{past}{event[word.idx + len(word) :]} {when}"
        return f"{event} was {when}"

    def because(self, assertion: str, reason: str) -> str:
        return f"{assertion.rstrip('.')} because {reason}"


def _same_words(ours: list[str], theirs: list[str]) -> bool:
    return [words.terms(each) or each.lower() for each in ours] == [
        words.terms(each) or each.lower() for each in theirs
    ]
