import asyncio
import os
import re
import threading
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from engine.article import Article
from engine.errors import SourceError
from engine.sources.settings import WikipediaSettings
from engine.sources.wikipedia import api, client, limiter, queries
from engine.sources.wikipedia.cache import FILE_NAME, Cache
from tests.mediawiki import Reply, scripted


def page(title, extract="<p>Text.</p>", **fields):
    return {
        "ns": 0,
        "title": title,
        "lastrevid": 7,
        "extract": extract,
        "fullurl": f"//else.example/wiki/{title}",
        **fields,
    }


def shown(revision=9, page_id=1, **reply):
    head = f'<script>RLCONF={{"wgRevisionId":{revision},"wgArticleId":{page_id}}}</script>'
    return Reply(f'{head}<body><div id="mw-content-text"><p>All of it.</p></div>', **reply)


def lead_of(title):
    return Article(title, "Text.", revision=7, whole=False, page_id=1, page_path=f"/wiki/{title}")


def found(*pages, **reply):
    return Reply({"query": {"pages": pages}}, **reply)


async def test_search_is_relaxed_ranked_and_skips_disambiguation(connect, en):
    pages = page("B", index=3), page("A", index=2), page("C", index=1, pageprops={"disambiguation": ""})
    with scripted(found(*pages)) as server:
        hits = await connect(server).search('NOT "ice" AND intitle:x* melts~ at -40?', en)
    request = server.requests[0]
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


@pytest.mark.parametrize("status", [429, 502, 503, 504])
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


async def test_a_page_is_asked_for_plainly_and_links_to_its_own_revision(connect, en):
    with scripted(found(page("Ice"), headers={"Set-Cookie": "a=b; Path=/"}), shown()) as server:
        wikipedia = connect(server)
        whole = await wikipedia.whole((await wikipedia.named(["Ice"], en))[0], en)
    request = server.requests[1]
    assert (request.path, request.query, request.headers.get("Cookie")) == ("/wiki/Ice", {}, None)
    assert "gzip" in request.headers["Accept-Encoding"]
    assert (whole.text, whole.revision, whole.url[-8:]) == ("All of it.", 9, "?oldid=9")


async def test_pages_come_several_at_once_but_under_ten_and_twenty_a_second(connect, en):
    six_in = threading.Barrier(6, timeout=30)

    def first_six(_):
        six_in.wait()
        return shown(delay=0.1)

    with scripted(*[first_six] * 6, shown(delay=0.1)) as server:
        both = connect(server, contact=""), connect(server, contact="")
        await asyncio.gather(*(both[number % 2].whole(lead_of(f"P{number}"), en) for number in range(24)))
    times = sorted(request.at for request in server.requests)
    assert 6 <= server.most_at_once < 10
    assert all(later - earlier >= 1 for earlier, later in zip(times, times[19:], strict=False))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("", 500), "500"),
        (Reply("", 403), "403"),
        (Reply("", 429, {"Retry-After": 0}), "429"),
        (Reply("<html>Sign in to the network</html>"), "not MediaWiki's"),
        (Reply("x" * 2_000), "larger than"),
    ],
)
async def test_a_page_that_fails_is_an_error_and_the_api_is_not_asked(connect, en, monkeypatch, reply, cause):
    monkeypatch.setattr(queries, "_WIKIMEDIA", re.compile("127.0.0.1"))
    monkeypatch.setattr(client, "MOST_PAGE_BYTES", 1_000)
    with scripted(reply) as server, pytest.raises(SourceError, match=cause):
        await connect(server).whole(lead_of("Ice"), en)
    assert {request.path for request in server.requests} == {"/wiki/Ice"}


@pytest.mark.parametrize("reply", [Reply("", 404), shown(page_id=2)])
async def test_a_page_that_was_deleted_or_merged_leaves_its_lead(connect, en, monkeypatch, reply):
    monkeypatch.setattr(queries, "_WIKIMEDIA", re.compile("127.0.0.1"))
    with scripted(reply) as server:
        assert await connect(server).whole(lead_of("Ice"), en) == lead_of("Ice")
    assert len(server.requests) == 1


async def test_a_page_that_has_moved_is_followed(connect, en):
    with scripted(Reply("", 301, {"Location": "/wiki/Frost"}), shown()) as server:
        assert (await connect(server).whole(lead_of("Ice"), en)).text == "All of it."
    assert server.requests[1].path == "/wiki/Frost"


async def test_a_slow_reply_pauses_the_api_but_not_pages(connect, en, monkeypatch):
    monkeypatch.setattr(api, "SLOW_SECONDS", 0.01)
    monkeypatch.setattr(api, "USUAL_PAUSE", 600)
    with scripted(Reply(delay=0.05), shown()) as server:
        await connect(server).search("ice", en)
        assert (await connect(server).whole(lead_of("Ice"), en)).whole
        with pytest.raises(SourceError, match="asked us to wait"):
            await connect(server).search("snow", en)


TIMED_OUT = {
    "warnings": {"search": {"warnings": "The search timed out, only partial results are available."}}
}


async def test_a_search_that_timed_out_is_not_remembered(connect, en):
    with scripted(Reply(TIMED_OUT | found(page("A")).body), found(page("A"), page("B"))) as server:
        wikipedia = connect(server)
        assert [len(await wikipedia.search("ice", en)) for _ in range(3)] == [1, 2, 2]
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "body", [TIMED_OUT | Reply().body, {"error": {"code": "cirrussearch-backend-error"}}]
)
async def test_a_temporary_search_failure_is_retried(connect, en, body):
    with scripted(Reply(body, headers={"Retry-After": 0}), found(page("Ice"))) as server:
        assert len(await connect(server).search("ice", en)) == 1


@pytest.mark.parametrize(
    ("first", "titles", "asked"),
    [
        ("Insect", ["Spider", "Insect"], ["spiders are insects", "spiders"]),
        ("Spider", ["Spider"], ["spiders are insects"]),
    ],
)
async def test_the_subject_is_searched_for_only_if_a_short_statement_missed_it(
    connect, en, first, titles, asked
):
    with scripted(found(page(first)), found(page("Spider"))) as server:
        assert [hit.title for hit in await connect(server).search("Spiders are insects.", en)] == titles
    assert [request.query["gsrsearch"] for request in server.requests] == asked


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


@pytest.mark.parametrize("contact", ["Ann <a@b.org>", "https://b.org/bot", "wikipedia:en; User:Ann", ""])
def test_a_contact_that_wikimedia_recognises(contact):
    assert WikipediaSettings(contact=contact).contact == contact


@pytest.mark.parametrize(
    "setting",
    [
        {"api_url": "wikipedia.org"},
        *({"contact": each} for each in ("a@b.org\nX: 1", "www.b.org", "Ann", "@ann")),
    ],
)
def test_bad_settings_are_refused(setting):
    with pytest.raises(ValidationError):
        WikipediaSettings(**setting)


@given(st.text(max_size=100), st.integers(1, 8))
def test_search_text_holds_no_syntax(text, repeats):
    words = queries.search_text(f'{text} -a OR "b" ' * repeats * 4)
    assert 0 < len(words) <= 300
    assert not set(words) & set('"*~!:?\\')
    assert not any(word == "OR" or word.startswith("-") for word in words.split())
