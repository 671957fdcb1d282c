import pytest

from engine import languages
from engine.sources.library import library_in
from engine.sources.settings import WikipediaSettings
from engine.sources.wikipedia import Wikipedia


@pytest.fixture
def en():
    return languages.load("en")


@pytest.fixture
def library(home):
    return library_in(home)


@pytest.fixture
async def connect(home):
    """Makes adapters that share one home, as separate processes would."""
    made = []

    def make(server, **settings):
        settings = {"contact": "operator@example.org"} | settings
        made.append(Wikipedia(WikipediaSettings(api_url=server.api_url, **settings), home))
        return made[-1]

    yield make
    for wikipedia in made:
        await wikipedia.close()
