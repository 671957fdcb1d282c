"""Mends a name that is a slip of the keyboard away from the title of the article that was found."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import OSA

from engine.article import Article
from engine.statement import Statement

# Shorter words are too often other names: Iran and Iraq, Mali and Bali.
_WORD = re.compile(r"\b[A-Za-zÀ-ÖØ-öø-ž]{5,}\b")
_TITLES_TRUSTED = 2


def respelled(statement: Statement, articles: Sequence[Article]) -> Statement:
    """Only a word that neither WordNet nor any of the articles knows: Slovakia never becomes Slovenia."""
    language = statement.language
    spellings = [word for article in articles[:_TITLES_TRUSTED] for word in _WORD.findall(article.title)]

    def mend(match: re.Match[str]) -> str:
        word = language.fold(match[0])
        slips = 1 if len(word) < 9 else 2
        near = [
            each
            for each in spellings
            if (folded := language.fold(each))[0] == word[0] and OSA.distance(folded, word) <= slips
        ]
        if not near or any(language.terms(each) == language.terms(word) for each in near):
            return match[0]
        known = (
            language.wordnet.synonyms(word)
            or language.wordnet.hypernyms(word)
            or language.wordnet.antonyms(word)
        )
        used = any(word in language.fold(f"{article.title} {article.text}") for article in articles)
        return match[0] if known or used else str(near[0])

    clauses = tuple(_WORD.sub(mend, clause) for clause in statement.clauses)
    return replace(statement, text=_WORD.sub(mend, statement.text), clauses=clauses)
