import pytest

from engine.sources.links import revision_url, sentence_link

URL = "https://wiki.example/w/index.php?oldid=7"


@pytest.mark.parametrize(
    ("sentence", "fragment"),
    [
        ("Salt & ice-cream melt.", "Salt%20%26%20ice%2Dcream%20melt"),
        (
            "One two three four five six seven eight nine.",
            "One%20two%20three%20four,six%20seven%20eight%20nine",
        ),
        ("Ann (born 1950) owns 1,200 goats.", "Ann,owns%201%2C200%20goats"),
        ("山は、高い。", "%E5%B1%B1%E3%81%AF,%E9%AB%98%E3%81%84"),
    ],
)
def test_sentence_link(sentence, fragment):
    assert sentence_link(f"{URL}#Old", sentence) == f"{URL}#:~:text={fragment}"


def test_no_words_no_fragment():
    assert sentence_link(URL, "...") == URL


@pytest.mark.parametrize("script", ["api.php", "index.php/Main_Page", "index.php?title=Main_Page"])
def test_revision_url(script):
    assert revision_url(f"https://wiki.example/w/{script}", 7) == URL
