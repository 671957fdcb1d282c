import asyncio
import os
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from engine.article import Article
from engine.errors import SourceError
from engine.sources.settings import WikipediaSettings
from engine.sources.wikipedia import limiter, queries
from engine.sources.wikipedia.cache import Cache
from engine.sources.wikipedia.store import FILE_NAME
from tests.mediawiki import Reply, scripted


def page(title, extract="<p>Text.</p>", **fields):
    return {"ns": 0, "title": title, "lastrevid": 7, "extract": extract, **fields}


def found(*pages, **reply):
    return Reply({"query": {"pages": pages}}, **reply)


async def test_search_is_relaxed_ranked_and_skips_disambiguation(connect, en):
    pages = page("B", index=3), page("A", index=2), page("C", index=1, pageprops={"disambiguation": ""})
    with scripted(found(*pages)) as server:
        hits = await connect(server).search('NOT "ice" AND intitle:x* melts~ at -40?', en)
    (request,) = server.requests
    assert [hit.title for hit in hits] == ["A", "B"]
    assert request.path == "/en/api.php"
    assert request.query["gsrsearch"] == "not ice and intitle x melts at 40"
    assert request.query["gsrqdprofile"] == "perfield_builder_relaxed"


async def test_the_only_address_in_the_agent_is_the_operators(connect, en):
    with scripted(Reply()) as server:
        await connect(server).search("ice", en)
    assert "(operator@example.org)" in server.requests[0].agent
    assert "http" not in server.requests[0].agent


async def test_formulas_are_read_once(connect, en):
    tex = r"{\displaystyle E=mc^{2}}"
    extract = f'<p>So <math alttext="{tex}">\n <mi>E</mi><annotation>{tex}</annotation></math> holds.</p>'
    with scripted(found(page("Energy", extract))) as server:
        (article,) = await connect(server).named(["Energy"], en)
    assert article.text == "So E=mc² holds."


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply({"error": {"code": "readapidenied", "info": "Log in."}}), "readapidenied: Log in."),
        (Reply({"error": {"code": "maxlag"}}, headers={"Retry-After": 0}), "maxlag"),
        (Reply("Slow down", 429, {"Retry-After": 0}), "429"),
        (Reply("", 500), "500"),
        (Reply("", 403), "403"),
        (Reply("<html>Sign in to the network</html>"), "not MediaWiki's"),
        (Reply([]), "not MediaWiki's"),
        (Reply({}), "not MediaWiki's"),
        (Reply({"query": {"pages": [1]}}), "not MediaWiki's"),
        (found({"ns": 0, "title": "Ice", "lastrevid": 1}), "TextExtracts"),
        (Reply(None), "connection to Wikipedia broke"),
    ],
)
async def test_a_failure_names_its_cause(connect, en, reply, cause):
    with scripted(reply) as server, pytest.raises(SourceError, match=cause):
        await connect(server).search("ice", en)


async def test_a_failure_is_not_remembered(connect, en):
    with scripted(Reply("", 500), found(page("Ice"))) as server:
        wikipedia = connect(server)
        with pytest.raises(SourceError):
            await wikipedia.named(["Ice"], en)
        assert len(await wikipedia.named(["Ice"], en)) == 1


async def test_a_server_that_is_gone(connect, en):
    with scripted(Reply()) as server:
        pass
    with pytest.raises(SourceError, match="Cannot reach"):
        await connect(server).search("ice", en)


async def test_the_deadline_ends_a_request_that_hangs(connect, en):
    with scripted(Reply(delay=60)) as server, pytest.raises(SourceError, match=r"within 0\.3 seconds"):
        await connect(server, deadline_seconds=0.3).search("ice", en)


@pytest.mark.parametrize("status", [429, 503])
async def test_retry_after_is_waited_out(connect, en, status):
    with scripted(Reply("Wait", status, {"Retry-After": 1}), found(page("Ice"))) as server:
        assert len(await connect(server).search("ice", en)) == 1
    first, second = server.requests
    assert second.at - first.at >= 1


@pytest.mark.parametrize("header", ["600", "date", "soon", None])
async def test_a_pause_past_the_deadline_is_an_error_and_binds_other_processes(connect, en, header):
    header = formatdate(time.time() + 600, usegmt=True) if header == "date" else header
    with scripted(Reply("Wait", 429, {"Retry-After": header} if header else {})) as server:
        for words in ("ice", "snow"):
            with pytest.raises(SourceError, match="asked us to wait"):
                await connect(server, deadline_seconds=3).search(words, en)
    assert len(server.requests) == 1


async def test_adapters_of_one_home_ask_one_at_a_time_and_under_five_a_second(connect, en):
    with scripted(Reply(delay=0.02)) as server:
        both = connect(server), connect(server)
        await asyncio.gather(*(both[number % 2].search(f"word{number}", en) for number in range(6)))
    times = [request.at for request in server.requests]
    assert server.most_at_once == 1
    assert min(times[4] - times[0], times[5] - times[1]) >= 1


@pytest.mark.parametrize(("contact", "allowed"), [("", 10), ("operator@example.org", 12)])
async def test_the_limit_for_a_minute_depends_on_the_contact(connect, en, monkeypatch, contact, allowed):
    monkeypatch.setattr(limiter, "A_SECOND", 100)
    monkeypatch.setattr(limiter, "A_MINUTE_WITH_CONTACT", 12)
    with scripted(Reply()) as server:
        wikipedia = connect(server, contact=contact, deadline_seconds=20)
        for number in range(allowed):
            await wikipedia.search(f"word{number}", en)
        with pytest.raises(SourceError, match="used up" if contact else r"Set \[wikipedia\] contact"):
            await wikipedia.search("another", en)
    assert len(server.requests) == wikipedia.requests == allowed


async def test_equal_requests_are_shared_and_outlive_a_caller_that_gives_up(connect, en):
    with scripted(found(page("Ice"), delay=0.1)) as server:
        wikipedia = connect(server, cache_days=0)
        quitter, *others = (asyncio.create_task(wikipedia.search("ice", en)) for _ in range(5))
        await asyncio.sleep(0)
        quitter.cancel()
        assert [len(hits) for hits in await asyncio.gather(*others)] == [1] * 4
    assert len(server.requests) == 1


async def test_only_unknown_titles_are_asked_for(connect, en):
    with scripted(found(page("Ice")), found(page("Snow"))) as server:
        wikipedia = connect(server)
        await wikipedia.named(["Ice", "Missing"], en)
        articles = await wikipedia.named(["Snow", "Missing", "Ice"], en)
    assert [article.title for article in articles] == ["Snow", "Ice"]
    assert server.requests[1].query["titles"] == "Snow"


def test_the_cache_expires(home):
    Cache(home, 100, 1e6).put({("key",): []})
    assert Cache(home, 100, 1e6).get([("key",)]) == {("key",): []}
    assert Cache(home, 0, 1e6).get([("key",)]) == {}


def test_the_cache_is_bounded_and_drops_the_oldest(home):
    cache = Cache(home, 100, 200_000)
    for number in range(30):
        cache.put({(str(number),): [Article("T", os.urandom(20_000).hex())]})
    assert list(cache.get([("0",), ("29",)])) == [("29",)]
    assert (home / FILE_NAME).stat().st_size < 250_000


@pytest.mark.parametrize("setting", [{"contact": "a@b.org\nX-Other: 1"}, {"api_url": "wikipedia.org"}])
def test_bad_settings_are_refused(setting):
    with pytest.raises(ValidationError):
        WikipediaSettings(**setting)


@given(st.text(max_size=100), st.integers(1, 8))
def test_search_text_holds_no_syntax(text, repeats):
    words = queries.search_text(f'{text} -a OR "b" ' * repeats * 4)
    assert 0 < len(words) <= 300
    assert not set(words) & set('"*~!:?\\')
    assert not any(word == "OR" or word.startswith("-") for word in words.split())
