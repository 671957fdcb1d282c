import spacy

from engine.languages.english.pipeline import folder, nlp

TEXTS = [
    "There were no geese left, so she didn't go; they're gonna try again.",
    "Let's see whether y'all ain't  had\n the better of us, who've been mistaken.",
    "His two oldest churches, which he had built, can't have been larger than that. There",
]


def test_the_indexed_rules_give_what_spacy_gives():
    plain = spacy.load(folder() / "pipeline", exclude=["senter"])

    def read(doc):
        return [(token.lemma_, token.pos_, token.tag_, token.dep_, str(token.morph)) for token in doc]

    assert [read(doc) for doc in nlp.pipe(TEXTS)] == [read(doc) for doc in plain.pipe(TEXTS)]
