"""The few passages that the entailment model reads, and how they are written out for it."""

from collections.abc import Iterable, Mapping, Sequence

from engine.article import Article, Origin
from engine.languages import Language
from engine.retrieval.names import Terms, Topic, contains, names_of
from engine.retrieval.passages import Passage, passages_of, terms_in

MOST_PASSAGES = 4
MOST_BYTES = 760
"""About 160 tokens, in any of the languages. The reading's time grows with it."""
OF_NOTES = (900, 5)
"""The same two limits for notes, where what a sentence leaves unsaid is mostly in the next."""
MARGIN = 5.0
"""A passage that scores this far below the best is left out, unless it is all there is on a named subject."""
LEAD_POINTS = 3.0
"""On the reranker's scale: what an article's first sentence gains."""


def choose(
    scores: Mapping[Passage, float], topic: Topic, named: Sequence[Article], language: Language
) -> list[Passage]:
    """The best passage, the best of each named article, then the next best. `scores` is in order of rank."""

    def merit(passage: Passage, lead_points: float = LEAD_POINTS) -> float:
        return scores[passage] + lead_points * passage.prominence

    best, *others = sorted(scores, key=merit, reverse=True)
    # Its "he" or "this" is named in the sentence before it.
    antecedent = best.antecedent(language.opens_with_pronoun)
    near = [each for each in others if merit(each) >= merit(best) - MARGIN]
    if best.article.origin is Origin.NOTES:
        paragraph = passages_of(best.article, language)
        following = (each for each in paragraph[best.place + 1 : best.place + 2] if each.previous)
        # No title says who "he" or "his daughter" is, so it is read from where the statement's name stands.
        lacking = [name for name in topic.names if not terms_in([best], language).issuperset(name)]
        before = paragraph[max(best.place - 3, 0) : best.place][::-1]
        naming = (
            n for n, p in enumerate(before, 1) if any(contains(p.terms_with_heading, x) for x in lacking)
        )
        wanted = [
            best,
            *before[: next(naming, 0)],
            *antecedent,
            *near[:1],
            *following,
            *near[1:],
            best.previous,
        ]
        return fitting(filter(None, wanted), language, *OF_NOTES)
    of_named = (
        max(
            (p for p in scores if p.article == article), key=lambda p: merit(p, 2 * LEAD_POINTS), default=None
        )
        for article in named
    )
    return fitting(filter(None, [best, next(iter(scores)), *of_named, *antecedent, *near]), language)


def fitting(
    wanted: Iterable[Passage], language: Language, most_bytes: int = MOST_BYTES, most: int = MOST_PASSAGES
) -> list[Passage]:
    chosen: list[Passage] = []
    for passage in wanted:
        is_new = all(passage.text != each.text for each in chosen)
        if not chosen or (is_new and len(premise([*chosen, passage], language).encode()) <= most_bytes):
            chosen.append(passage)
        if len(chosen) == most:
            break
    return chosen


def is_of_namesake(passage: Passage, names: Sequence[Terms], topic: Topic, language: Language) -> bool:
    """Its title has part of one of these names, as Apollo 8 has of Apollo 11, and it lacks the rest."""
    if passage.article.origin is Origin.NOTES:
        return False
    title, found = names_of(passage.article, language)[0], terms_in([passage], language)
    like = (name for name in names if not set(name).isdisjoint(title))
    return not contains(topic.terms, title) and any(not found.issuperset(name) for name in like)


def in_order_of_proof(
    passages: Sequence[Passage], topic: Topic, language: Language, *, supporting: bool
) -> list[Passage]:
    """For quoting. What refutes a statement lacks some of its words, but what supports it has most."""

    def shared(passage: Passage) -> int:
        return len(set(topic.terms).intersection(passage.terms_with_heading)) + (passage is passages[0])

    return sorted(
        passages,
        key=lambda each: (is_of_namesake(each, topic.names, topic, language), -shared(each) * supporting),
    )


def premise(passages: Sequence[Passage], language: Language, statement: str = "") -> str:
    """Each article's passages in their own order, after its title, which their pronouns refer to."""
    paragraphs = []
    for article, heading in dict.fromkeys((each.article, each.heading) for each in passages):
        own = [each for each in passages if (each.article, each.heading) == (article, heading)]
        own.sort(key=lambda each: each.place)
        text = " ".join(language.normalize(each.text) + ("." if each.is_row else "") for each in own)
        if statement and (alias := _alias_in(statement, article, language)):
            heading = f"{heading} ({alias})"
        paragraphs.append(f"{heading}: {text}" if heading else text)
    return " ".join(paragraphs)


def _alias_in(statement: str, article: Article, language: Language) -> str:
    """The model cannot know that the statement's "Burma" is the article's "Myanmar"."""
    terms = tuple(language.terms(statement))
    title, *aliases = names_of(article, language)
    used = (alias for alias, name in zip(article.aliases, aliases, strict=True) if contains(terms, name))
    return "" if contains(terms, title) else max(used, key=len, default="")
