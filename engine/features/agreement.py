"""Whether the evidence has the statement's subject, names, words, numbers and dates."""

from collections.abc import Sequence

from engine.article import Origin
from engine.evidence.names import Topic, coverage, goes_by
from engine.evidence.passages import Passage, terms_in
from engine.features.entailment import Entailment
from engine.languages import Language
from engine.languages.parse import Parse
from engine.languages.quantity import agrees


def agreement_features(
    statement: Parse, topic: Topic, passages: Sequence[Passage], entailment: Entailment, language: Language
) -> dict[str, float]:
    deciding = entailment.deciding
    in_deciding, in_all = terms_in([deciding], language), terms_in(passages, language)
    claimed = language.quantities(statement.text)
    found = [value for passage in passages for value in language.quantities(language.gloss(passage.text))]
    nearest = language.quantities(language.gloss(deciding.text))
    verdicts = [{agrees(value, each) for each in found} for value in claimed]
    said = tuple(set(topic.terms).difference(topic.subject))
    repair = entailment.repair
    values = {
        "subject": bool(topic.subject) and coverage(topic.subject, in_deciding),
        "subject_article": goes_by(deciding.article, topic.subject, language),
        "named_article": any(goes_by(deciding.article, name, language) for name in topic.names),
        "no_names": not topic.names,
        "vague_subject": language.leans_on_context(statement.text),
        "names": min((coverage(name, in_all) for name in topic.names), default=1),
        "names_deciding": min((coverage(name, in_deciding) for name in topic.names), default=1),
        "name_absent": any(coverage(name, in_all) < 1 for name in topic.names),
        "words": coverage(said, in_all),
        "words_deciding": coverage(said, in_deciding),
        "words_missing": min(len(set(topic.terms) - in_all), 8) / 8,
        "length": min(len(topic.terms), 16) / 16,
        "negated": statement.negations > 0,
        "opening": deciding.place == 0,
        "values_proved": bool(verdicts) and all(True in each for each in verdicts),
        "value_not_in_deciding": any(not any(agrees(value, each) for each in nearest) for value in claimed),
        "value_conflicts": any(False in each and True not in each for each in verdicts),
        "value_absent": any(each <= {None} for each in verdicts),
        "computed": entailment.computed,
        "corrected": repair is not None,
    }
    if entailment.computed and repair:
        # Arithmetic has found the conflict, whatever other values and words the passages have.
        rest = tuple(set(said).difference(language.terms(repair.wrong)))
        values |= {"values_proved": False, "value_conflicts": True, "value_not_in_deciding": True}
        values |= {"words": coverage(rest, in_all), "words_deciding": coverage(rest, in_deciding)}
    if deciding.article.origin is Origin.NOTES and values["subject"] == 1:
        # Notes have no title to go by.
        values |= {"subject_article": True, "named_article": bool(topic.names)}
    if not deciding.article.title:
        # A text that was given with the statement is about the same thing, whatever that is.
        values |= {"subject_article": True, "named_article": True, "no_names": False, "vague_subject": False}
    return {f"agreement.{name}": float(value) for name, value in values.items()}
