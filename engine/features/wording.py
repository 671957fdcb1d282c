"""Whether the articles use the statement's words, and use them of the statement's own names and numbers.

A false exam statement is mostly a true one with a value swapped. So each value in turn is set aside, and the
passage most like the rest is found twice: among those that hold the value, and among those that do not.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.evidence.matching import Matcher, Value, values_in
from engine.evidence.names import Terms, coverage
from engine.evidence.passages import Passage
from engine.evidence.sentences import Ranked
from engine.features.repair import Repair
from engine.languages.parse import Parse
from engine.verdict import Features

CONTENDERS = 25
DISPLACING = 0.1
"""The lead that a passage with another value needs before it speaks against the claimed one."""
LEAST_SAID = 0.15
"""The share that it needs of the words that are not in its article's title."""
CORRECTING = 0.6
"""The share of all the other words that it needs before a student is shown its value as the right one."""
NAMED = 0.15
"""What an article gains by being named, against 1 for having all of the statement's words."""
_NEAR = 6
"""Terms. A word this far from the value counts half."""


@dataclass(frozen=True)
class Contest:
    value: Value
    shares: dict[Passage, float]
    """Of the statement's other words, for the passages that have most of them."""
    holding: list[Passage]
    opposing: list[Passage]
    """Those that may have another value in its place, and have most of the statement's other values."""

    def share(self, passages: Sequence[Passage]) -> float:
        return self.shares[passages[0]] if passages else 0.0

    @property
    def lacking(self) -> list[Passage]:
        return [each for each in self.shares if each not in self.holding]

    @property
    def lead(self) -> float:
        return self.share(self.holding) - self.share(self.lacking)

    @property
    def rival(self) -> Passage | None:
        """The passage that displaces the value, if one does."""
        displaced = self.share(self.opposing) - self.share(self.holding) >= DISPLACING
        return self.opposing[0] if displaced else None


class Wording:
    def __init__(self, statement: Parse, matcher: Matcher) -> None:
        self._matcher = matcher
        self._values = values_in(statement, matcher.language)
        self._top = matcher.best(matcher.terms, CONTENDERS)
        contests = (self._contest(each) for each in self._values)
        nothing = Contest(Value("", ()), {}, [], [])
        self.contest = min(contests, key=lambda each: (not each.rival, each.lead), default=nothing)
        """For the value that the articles bear out least."""

    def ranked(self) -> list[Ranked]:
        """In place of a reranker, and on its scale: the passages that together have most of the words."""
        matcher = self._matcher
        covers = {article: matcher.cover(matcher.of(article)) for article in matcher.titles}
        cover = covers[
            max(covers, key=lambda each: matcher.covered(covers[each]) + NAMED * matcher.naming(each))
        ]
        first, *rest = list(dict.fromkeys([*cover, *self._top]))[:4]
        score = 16 * matcher.covered(cover) - 4
        return [Ranked(each, score) for each in dict.fromkeys([first, self.contest.rival or first, *rest])]

    def corrects(self, repair: Repair) -> bool:
        """Of two names, either may be the wrong one, so only a number or what is singled out is corrected."""
        contest = self.contest
        return (
            contest.value.plain
            and repair.passage is contest.rival
            and contest.shares[repair.passage] >= CORRECTING
        )

    def features(self, deciding: Passage, subject: Terms, *, replaceable: bool) -> Features:
        """`replaceable`: the rival has a name for the value's place, and is not merely silent."""
        value = self.contest.value
        near = self._matcher.implied(deciding).union(
            deciding.terms, deciding.previous.terms if deciding.previous else ()
        )
        features = {
            **self._of_words(),
            **self._of_values(),
            "subject": 1 if value.singled_out else coverage(subject, near),
            "displaced": self.contest.rival is not None and (value.plain or replaceable),
            "deciding": self._matcher.share(deciding, self._matcher.terms),
            "deciding_values": self._held(deciding),
        }
        return {f"wording.{name}": float(value) for name, value in features.items()}

    def _of_words(self) -> Features:
        matcher, best = self._matcher, next(iter(self._top))
        own = matcher.of(best.article)
        cover = matcher.cover(own)
        letters = set("".join(matcher.terms))
        unseen = letters.difference(*(term for each in own for term in each.terms))
        return {
            "best": self._top[best],
            "three": matcher.covered(cover),
            "left": min(len(matcher.missing(cover)), 12) / 12,
            "article": 1 - len(matcher.missing(own)) / len(matcher.terms),
            "titled": matcher.naming(best.article),
            "letters": len(letters.intersection("".join((*best.terms, *matcher.found[best])))) / len(letters),
            "letters_missing": min(len(unseen), 6) / 6,
        }

    def _of_values(self) -> Features:
        matcher, contest, top = self._matcher, self.contest, self._top
        value, holding, opposing = contest.value, contest.holding[:1], contest.opposing[:1]
        # The sentence after one that holds the value may mean it too: "that year".
        following = [
            each for each in contest.lacking if each.previous and matcher.holds(each.previous, value)
        ]
        return {
            "values": min(len(self._values), 4) / 4,
            "values_together": max(map(self._held, top)),
            "all_together": max((top[each] for each in top if self._held(each) == 1), default=0),
            "holding": contest.share(holding),
            "lacking": contest.share(contest.lacking),
            "lead": contest.lead,
            "lead_in_context": max(contest.lead, contest.share(following) - contest.share(contest.lacking)),
            "opposing": contest.share(opposing) - contest.share(holding),
            "place": sum(1 / (1 + list(contest.shares).index(each)) for each in holding),
            "closeness": sum(_closeness(each, value, matcher) for each in holding),
            "others_with_value": sum(self._held(each, but=value) for each in holding),
            "others_with_rival": sum(self._held(each, but=value) for each in opposing),
            "rival_titled": sum(matcher.naming(each.article) for each in opposing),
            "singled_out": value.singled_out,
            "is_quantity": value.quantity is not None,
            "is_title": any(matcher.titles[each.article].issuperset(value.terms) for each in holding),
        }

    def _contest(self, value: Value) -> Contest:
        matcher, rest = self._matcher, self._matcher.terms.difference(value.terms)
        shares = matcher.best(rest, CONTENDERS)
        holds = {each: matcher.holds(each, value) for each in shares}
        opposing = [
            each
            for each in shares
            if holds[each] is False
            and self._held(each, but=value) > 0.5
            # Or any dated sentence in the subject's article would speak against any date.
            and matcher.share(each, rest - matcher.implied(each)) >= LEAST_SAID
        ]
        return Contest(value, shares, [each for each in shares if holds[each]], opposing)

    def _held(self, passage: Passage, but: Value | None = None) -> float:
        """The share of the statement's values that it holds."""
        held = [self._matcher.holds(passage, each) is True for each in self._values if each is not but]
        return sum(held) / len(held) if held else 1


def _closeness(passage: Passage, value: Value, matcher: Matcher) -> float:
    """In a long sentence, the value may belong to another clause than the statement's other words."""
    spots = [place for place, term in enumerate(passage.terms) if term in value.terms]
    nearness: dict[str, float] = {}
    for place, term in enumerate(passage.terms):
        if spots and term in matcher.terms and term not in value.terms:
            distance = min(abs(place - spot) for spot in spots)
            nearness[term] = max(nearness.get(term, 0), 1 / (1 + distance / _NEAR))
    weighted = sum(matcher.weight([term]) * near for term, near in nearness.items())
    return weighted / (matcher.weight(nearness) or 1)
