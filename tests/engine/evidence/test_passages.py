from hypothesis import given
from hypothesis import strategies as st

from engine import languages
from engine.article import Article
from engine.evidence.names import topic_of
from engine.evidence.passages import passages_of
from engine.evidence.premise import MOST_BYTES, choose, premise
from engine.evidence.spelling import respelled
from engine.statement import read_statement

ENGLISH = languages.load("en")


def chosen(statement, article):
    passages = passages_of(article, ENGLISH)
    scores = {passage: 10 - place / 100 for place, passage in enumerate(passages)}
    return choose(scores, statement, topic_of(ENGLISH.parse([statement])[0], ENGLISH), ENGLISH)


def test_passages_know_their_section_and_neighbour_and_rows_become_passages():
    article = Article(
        "Velden", "Velden is a port.\n== Trade ==\nSalt came. It paid well.", infobox=(("Mayor", "Oss"),)
    )
    opening, salt, paid, row = passages_of(article, ENGLISH)
    assert (opening.in_lead, salt.in_lead, salt.section, salt.previous) == (True, False, "Trade", None)
    assert paid.previous is salt
    assert (row.text, row.is_row) == ("Mayor: Oss", True)


@given(st.text('ab C.=\n?"()1', max_size=200))
def test_every_passage_is_the_articles_own_words(text):
    assert all(passage.text in text for passage in passages_of(Article("T", text), ENGLISH))


def test_the_premise_names_the_article_by_the_alias_that_the_statement_used():
    passages = passages_of(Article("Myanmar", "It is in Asia. It is warm.", aliases=("Burma",)), ENGLISH)
    assert (
        premise(passages[::-1], ENGLISH, ("burma", "asia")) == "Myanmar (Burma): It is in Asia. It is warm."
    )


def test_a_sentence_with_the_true_date_is_read_though_the_false_one_ranks_others_higher():
    lures = " ".join(f"In 1950 Velden had {word} boats." for word in ["red", "blue", "old", "new", "tall"])
    passages = chosen("Velden was founded in 1950.", Article("Velden", f"{lures} It was founded in 1821."))
    assert "It was founded in 1821." in [passage.text for passage in passages]


def test_the_premise_keeps_within_its_size():
    article = Article("Velden", " ".join(f"Velden has {n} {'very ' * 60}old piers." for n in range(9)))
    passages = chosen("Velden has piers.", article)
    assert len(passages) == 2
    assert len(premise(passages, ENGLISH).encode()) <= MOST_BYTES


def test_a_slip_in_a_name_is_mended_but_another_real_name_is_not():
    def mended(statement, title):
        return respelled(read_statement(statement), [Article(title, "Some text.")]).text

    assert mended("Schopenhaur was German.", "Arthur Schopenhauer") == "Schopenhauer was German."
    assert mended("Albert Einstien was German.", "Albert Einstein") == "Albert Einstein was German."
    assert mended("Slovakia has a coast.", "Slovenia") == "Slovakia has a coast."
    assert mended("Niger has a coast.", "Nigel") == "Niger has a coast."
