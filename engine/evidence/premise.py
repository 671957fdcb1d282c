"""The few passages that an entailment model reads, and how they are put to it."""

from collections.abc import Iterable, Sequence

from engine.evidence.names import Terms, Topic, contains, coverage, goes_by, names_of
from engine.evidence.passages import Passage, terms_in
from engine.languages import Language

MOST_PASSAGES = 5
MOST_BYTES = 900
"""Of UTF-8, which tracks the number of tokens better than characters do across scripts."""
MARGIN = 7.0
"""A passage that scores this far below the best is left out, unless it is wanted for another reason."""


def choose(scores: dict[Passage, float], statement: str, topic: Topic, language: Language) -> list[Passage]:
    """As many as fit, in order of need. `scores` is in order of rank."""
    floor = max(scores.values()) - MARGIN
    ranked = [passage for passage, score in scores.items() if score >= floor]
    wanted = [
        *ranked[:2],
        _rival([each for each in scores if each not in ranked[:2]], statement, topic, language),
        *ranked[2:3],
        next(
            (each for each in scores if each.place == 0 and goes_by(each.article, topic.subject, language)),
            None,
        ),
        *ranked[3:4],
        # The sentence that says who "he" is, where that may not be the article's subject.
        ranked[0].previous if language.leans_on_context(ranked[0].text) else None,
        *ranked[4:],
    ]
    return fitting(filter(None, wanted), language, MOST_BYTES)


def fitting(wanted: Iterable[Passage], language: Language, most_bytes: int) -> list[Passage]:
    chosen: list[Passage] = []
    for passage in wanted:
        is_new = all(passage.text != each.text for each in chosen)
        if not chosen or (is_new and len(premise([*chosen, passage], language).encode()) <= most_bytes):
            chosen.append(passage)
        if len(chosen) == MOST_PASSAGES:
            break
    return chosen


def premise(passages: Sequence[Passage], language: Language, statement: Terms = ()) -> str:
    """Each article's passages in their own order, after its title, which its pronouns refer to."""
    paragraphs = []
    for article, heading in dict.fromkeys((each.article, each.heading) for each in passages):
        own = [each for each in passages if (each.article, each.heading) == (article, heading)]
        own.sort(key=lambda each: each.place)
        text = " ".join(language.gloss(each.text) + ("." if each.is_row else "") for each in own)
        title, *aliases = names_of(article, language)
        if statement and not contains(statement, title):
            # The model cannot know that the statement's "Burma" is the article's "Myanmar".
            used = (
                alias
                for alias, terms in zip(article.aliases, aliases, strict=True)
                if contains(statement, terms)
            )
            heading = f"{heading} ({alias})" if (alias := max(used, key=len, default="")) else heading
        paragraphs.append(f"{heading}: {text}" if heading else text)
    return " ".join(paragraphs)


def _rival(passages: Sequence[Passage], statement: str, topic: Topic, language: Language) -> Passage | None:
    """The passage that says the same of the subject with another name or number.

    Ranking favours passages that repeat the statement, so a false value draws it away from the true one.
    """
    quantities = language.quantities(statement)
    kinds = topic.kinds
    values = {term for quantity in quantities for term in language.terms(quantity.text)}
    values = values.union(*topic.names).difference(topic.subject)
    frame = tuple(set(topic.terms) - values.union(topic.subject))
    if not values or not frame:
        return None

    def likeness(passage: Passage) -> float:
        found = terms_in([passage], language)
        if values <= found or coverage(topic.subject, found) < 0.5:
            return 0
        offered = {quantity.kind for quantity in language.quantities(passage.text)}
        if (kinds and kinds.isdisjoint(offered)) or (shared := coverage(frame, found)) < 0.5:
            return 0
        # The plain facts about a subject stand in its infobox and its first sentences.
        return shared + 0.6 * passage.in_lead + 0.1 * (offered == kinds)

    best = max(passages, key=likeness, default=None)
    return best if best and likeness(best) else None
