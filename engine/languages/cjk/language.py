"""The methods that are the same for Japanese and Chinese."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from heapq import nlargest
from typing import ClassVar

from engine.languages.cjk import text
from engine.languages.cjk.options import BLANK, Reading, read_options
from engine.languages.cjk.quantities import QuantityReader, substitute
from engine.languages.language import MIG_SENTENCES, Language
from engine.languages.n_grams import bleu
from engine.languages.parse import Parse
from engine.languages.quantity import Quantity
from engine.question import Options

_NOUNS = ("NOUN", "PROPN")
_CONTENT = (*_NOUNS, "VERB", "ADJ", "NUM")


class Cjk(Language):
    reader = "multilingual"
    rereads = True
    ranks = (
        re.compile("最|一番|いちばん|[第本界][一1]"),
        re.compile("に次[ぐい]|次于|第[2-9二三四五](?:位|[大长高])|[2-9二三四五]番目"),
    )
    reranker = "mminilm"
    blank = BLANK
    what: ClassVar[str]
    quantity_reader: ClassVar[QuantityReader]

    sentences = staticmethod(text.sentences)
    substitute = staticmethod(substitute)

    @abstractmethod
    def read_question(self, question: str) -> Reading: ...

    def interrogative(self, question: str) -> str:
        return BLANK.sub(self.what, question)

    def read_options(self, question: str, options: Sequence[str]) -> Options:
        return read_options(question, options, self.read_question)

    def quantities(self, text: str) -> list[Quantity]:
        return self.quantity_reader.quantities(text, self.for_models(text))

    def clauses(self, text: str) -> list[str]:
        whole: list[str] = []
        for sentence in self.sentences(text):
            leans = whole and self.leans_on_context(sentence)
            named = self.with_topic(sentence, whole[-1]) if leans else sentence
            # A quotation may end a sentence or only interrupt it.
            if named is None or (sentence.endswith(("」", "”")) and not text.endswith(sentence)):
                return [text]
            whole.append(named)
        found = [clause for sentence in whole for clause in self.split(sentence)]
        return found if len(found) > 1 else [text]

    @abstractmethod
    def with_topic(self, sentence: str, previous: str) -> str | None:
        """A sentence that leans on the previous one, with that one's topic; None if that is not safe."""

    @abstractmethod
    def split(self, sentence: str) -> list[str]:
        """One sentence's claims, each with its topic."""

    def mig_titles(self, parse: Parse) -> list[str]:
        """Nouns. Names count as one each, however the segmenter cut them."""
        names = [entity.text for entity in parse.entities if not entity.text[0].isdigit()]
        return list(dict.fromkeys(names + [token.text for token in parse.tokens if token.pos in _NOUNS]))

    def mig_sentences(self, statement: Parse, sentences: Sequence[str]) -> list[int]:
        """The best by word overlap plus BLEU. Words are sought as substrings, so nothing is segmented."""
        words = {self.fold(token.text) for token in statement.tokens if token.pos in _CONTENT}
        characters, folded = self.fold(statement.text), list(map(self.fold, sentences))
        shared = [sum(word in sentence for word in words) for sentence in folded]
        shortlist = nlargest(
            2 * MIG_SENTENCES, (i for i, n in enumerate(shared) if n), key=shared.__getitem__
        )
        return nlargest(
            MIG_SENTENCES, shortlist, key=lambda i: shared[i] / len(words) + bleu(characters, folded[i])
        )
