"""The words that put a false statement right.

Each of its phrases is a gap, and each phrase that the evidence has instead may fill it. A logistic model
ranks the pairs, by how alike the two are and by what the extractor answers when the gap is asked about.
The likeliest are tried, and one is shown only if the entailment model is all but certain of the result.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import groupby, islice

from rapidfuzz.distance import Indel

from engine.features.agreement import rival_symbols
from engine.features.arithmetic import Reader, Substitution, substitutions
from engine.judges.logistic import shipped
from engine.languages import Language
from engine.languages.parse import Parse, Tag, Token
from engine.languages.vectors import WordVectors
from engine.methods.extraction import extracted
from engine.models.neural import Networks
from engine.retrieval.names import topic_of
from engine.retrieval.passages import Passage

MOST_ASKED = 4
HOPEFUL = 0.015
"""The extractor's answer cannot raise a pair from below this to `LIKELY`."""
MOST_TRIES = 2
LIKELY = 0.28
"""A pair that is less likely than this to be the one is not tried."""
VERIFIED = 0.95
"""A student will learn the correction, so the model must be all but certain of it."""
_NOMINAL = ("NOUN", "PROPN", "ADJ")
_NEIGHBOURS = 5
_UNNOTICED = 12.0
"""In log odds: a phrase this far behind the extractor's best answer is as good as none."""

Signals = dict[str, float]


@dataclass(frozen=True, eq=False)
class _Phrase:
    text: str
    start: int
    terms: frozenset[str]
    lemmas: frozenset[str]
    pos: str
    """Of its last word, but a name is always a proper noun."""
    dep: str
    tag: Tag | None
    neighbours: frozenset[str]
    partial: bool
    """It is a part of a longer name."""
    modifies: bool

    def sides(self, text: str) -> tuple[str, str]:
        return text[: self.start], text[self.start + len(self.text) :]


@dataclass(frozen=True)
class Corrector:
    language: Language
    vectors: WordVectors
    networks: Networks

    def verified(self, statement: Parse, passages: Sequence[Passage], reader: Reader) -> Substitution | None:
        tried: set[str] = set()
        for each in self._likeliest(statement, passages):
            if each.statement not in tried:
                if reader(self._proof(each, passages), each.statement).entailment >= VERIFIED:
                    return each
                tried.add(each.statement)
            if len(tried) == MOST_TRIES:
                break
        return None

    def _proof(self, mended: Substitution, passages: Sequence[Passage]) -> list[Passage]:
        """The passage with the right words, what its "the group" refers to, and a neighbour with the rest."""
        own, language = mended.passage, self.language
        proof = [own, *own.antecedent(language.leans_on_context)]
        lacking = set(language.terms(mended.statement)).difference(*(p.terms_with_heading for p in proof))
        neighbours = (
            p for p in passages if p.article is own.article and lacking <= set(p.terms_with_heading)
        )
        return [*proof, *islice(neighbours, 1)] if lacking else proof

    def _likeliest(self, statement: Parse, passages: Sequence[Passage]) -> Iterator[Substitution]:
        yield from _of_values(statement, passages, self.language)
        odds = {each: self._probability(signals) for each, signals in self.pairs(statement, passages).items()}
        yield from sorted((each for each in odds if odds[each] >= LIKELY), key=lambda each: -odds[each])

    def pairs(self, statement: Parse, passages: Sequence[Passage]) -> dict[Substitution, Signals]:
        language, said = self.language, set(self.language.terms(statement.text))
        sentences = language.parse([passage.text for passage in passages])
        fillers = [
            (filler, passage)
            for sentence, passage in zip(sentences, passages, strict=True)
            for filler in _phrases(sentence, language)
            if filler.terms - said
        ]
        headings = {passage: set(language.terms(passage.heading)) for passage in passages}
        by_gap: dict[_Phrase, dict[Substitution, Signals]] = defaultdict(dict)
        for gap in (gap for gap in _phrases(statement, language) if gap.terms):
            before, after = gap.sides(statement.text)
            rest = set(language.terms(f"{before} {after}"))
            for filler, passage in fillers:
                if not _may_replace(gap, filler, language):
                    continue
                found, heading = set(passage.terms_with_heading), headings[passage]
                by_gap[gap][Substitution(before + filler.text + after, gap.text, filler.text, passage)] = {
                    **self._likeness(gap, filler),
                    "answers": 0,
                    "answers_surely": 0,
                    "rest_found": len(rest & found) / (len(rest) or 1),
                    "gap_missing": bool(gap.terms - found),
                    "gap_in_title": bool(gap.terms & heading),
                    "rest_in_title": bool(rest & heading),
                    "gap_is_topic": gap.text in statement.subject and gap.terms in headings.values(),
                    "repeats": bool(filler.terms & rest),
                    "place": passages.index(passage),
                }
        # The extractor is slow, so it is asked only about the gaps that are the likeliest without it.
        odds = {gap: max(map(self._probability, own.values())) for gap, own in by_gap.items()}
        hopeful = (gap for gap in odds if gap.pos in _NOMINAL and odds[gap] >= HOPEFUL)
        for gap in nlargest(MOST_ASKED, hopeful, key=odds.__getitem__):
            self._ask(gap, statement.text, passages, by_gap[gap])
        return {each: signals for own in by_gap.values() for each, signals in own.items()}

    def _probability(self, signals: Signals) -> float:
        return shipped(f"correction.{self.language.code}").probability(signals)

    def _ask(
        self, gap: _Phrase, statement: str, passages: Sequence[Passage], pairs: Mapping[Substitution, Signals]
    ) -> None:
        """Adds how nearly each filler is the extractor's answer, and how sure it is that there is one."""
        language, said = self.language, set(self.language.terms(statement))
        question = (language.who if gap.tag is Tag.PERSON else "____").join(gap.sides(statement))
        hopeful = {each.passage for each, signals in pairs.items() if self._probability(signals) >= HOPEFUL}
        spans = extracted(question, [each for each in passages if each in hopeful], language, self.networks)
        answers = [(set(language.terms(each.text)) - said, each) for each in spans]
        for each, signals in pairs.items() if spans else ():
            terms = set(language.terms(each.right)) - said
            behind = (
                spans[0].odds - span.odds + len(has - terms)
                for has, span in answers
                if span.passage is each.passage and terms <= has
            )
            near = max(1 - min(behind, default=_UNNOTICED) / _UNNOTICED, 0)
            signals |= {"answers": near, "answers_surely": near * spans[0].odds / _UNNOTICED}

    def _likeness(self, gap: _Phrase, filler: _Phrase) -> Signals:
        """An examiner swaps a word for its opposite or a sibling, which stands among the same neighbours."""
        language, ours, theirs = self.language, gap.lemmas - filler.lemmas, filler.lemmas - gap.lemmas
        above, beside = (
            frozenset[str]().union(*map(language.wordnet.hypernyms, each)) for each in (ours, theirs)
        )
        return {
            "opposite": any(theirs & language.wordnet.antonyms(word) for word in ours),
            "kinship": len(above & beside) / (len(above | beside) or 1),
            "meaning": float(self.vectors.direction(ours) @ self.vectors.direction(theirs)),
            "spelling": Indel.normalized_similarity(gap.text.lower(), filler.text.lower()),
            "same_pos": gap.pos == filler.pos,
            "same_dep": gap.dep == filler.dep,
            "same_tag": gap.tag is not None and gap.tag is filler.tag,
            "same_words": len(ours) < len(gap.lemmas),
            "company": len(gap.neighbours & filler.neighbours) / (len(gap.neighbours) or 1),
            "unequal": abs(len(ours) - len(theirs)),
            "same_case": gap.text.islower() == filler.text.islower() or not gap.start,
        }


def _may_replace(gap: _Phrase, filler: _Phrase, language: Language) -> bool:
    ours, theirs = gap.lemmas - filler.lemmas, filler.lemmas - gap.lemmas
    if not (ours and theirs):
        return False
    if gap.pos not in _NOMINAL or filler.pos not in _NOMINAL:
        return gap.pos == filler.pos and any(theirs & language.wordnet.antonyms(word) for word in ours)
    # Half a name is no correction, except as "Ming" is for the "Song" of "Song dynasty".
    if (gap.partial or filler.partial) and not (gap.modifies and len(gap.lemmas) == len(filler.lemmas)):
        return False
    # A broader word or a synonym would be entailed, and teach nothing.
    return not any(
        theirs <= language.wordnet.hypernyms(word) | language.wordnet.synonyms(word) for word in ours
    )


def _of_values(statement: Parse, passages: Sequence[Passage], language: Language) -> Iterator[Substitution]:
    # Another mission may well have flown in the claimed year.
    subject = set(topic_of(statement, language).subject)
    about = [each for each in passages if subject <= set(each.terms_with_heading)] or passages
    for claimed in language.quantities(statement.text):
        found = substitutions(statement.text, claimed, about, language)
        if found and found[0].conflicts:
            yield from (each for each in found if each.conflicts)
    for passage in passages:
        for wrong, right in rival_symbols(statement.text, passage.text):
            before, _, after = statement.text.rpartition(wrong)
            yield Substitution(before + right + after, wrong, right, passage)


def _phrases(parse: Parse, language: Language) -> Iterator[_Phrase]:
    """Names, runs of nouns and adjectives, and single words."""
    names = {
        tuple(
            t for t in parse.tokens if each.start <= t.start < each.start + len(each.text) and t.pos != "DET"
        ): each.tag
        for each in parse.entities
    }
    runs = [tuple(run) for nominal, run in groupby(parse.tokens, _is_nominal) if nominal]
    words = ((token,) for token in parse.tokens if token.pos in (*_NOMINAL, "VERB", "ADV"))
    for tokens in dict.fromkeys([*names, *runs, *words]):
        if not tokens or "-" in (tokens[0].text, tokens[-1].text):
            continue
        start, end = tokens[0].start, tokens[-1].start + len(tokens[-1].text)
        if language.quantities(text := parse.text[start:end]):
            continue
        before, after = language.terms(parse.text[:start]), language.terms(parse.text[end:])
        yield _Phrase(
            text,
            start,
            frozenset(language.terms(text)),
            frozenset(token.lemma for token in tokens),
            "PROPN" if tokens in names and tokens[-1].pos != "ADJ" else tokens[-1].pos,
            tokens[-1].dep,
            names.get(tokens),
            frozenset(before[-_NEIGHBOURS:] + after[:_NEIGHBOURS]),
            any(set(tokens) < set(each) for each in names),
            tokens[-1].dep in ("amod", "compound", "compound:nn"),
        )


def _is_nominal(token: Token) -> bool:
    return token.pos in _NOMINAL or token.text == "-"
