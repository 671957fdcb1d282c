from collections import namedtuple
from dataclasses import replace

import pytest

from engine.article import Origin
from engine.errors import SourceError
from tests.mediawiki import mediawiki

PAGES = {
    "Template:Infobox person": "<table class=infobox><tr><th>Born in</th><td>{{{place}}}</td></tr></table>",
    "Template:Disambiguation": "",
    "Amedeo Avogadro": (
        "{{Infobox person|image=Avogadro.jpg|place=[[Turin]]}}\n"
        "'''Amedeo Avogadro''' was an Italian chemist.<ref>A book.</ref> "
        "A mole holds 6.02×10<sup>23</sup> particles.\n"
        "== Career ==\nHe taught physics from 1820.\n"
        "{|\n! Year !! Town\n|-\n| 1809 || rowspan=2 | Vercelli\n|-\n| 1810\n|}\n"
        "== References ==\nA list of books."
    ),
    "Avogadro": "#REDIRECT [[Amedeo Avogadro]]",
    "Avogadro's career": "#REDIRECT [[Amedeo Avogadro#Career]]",
    "Mercury": "Mercury may mean a planet or a metal. {{Disambiguation}}",
    "Turin": "{{Italic disambiguation}}Turin{{要曖昧さ回避}} rarely cools to -40 degrees.",
    "Template:Italic disambiguation": "",
    "Template:要曖昧さ回避": "",
    "AC/DC? 50% & more.js": "An odd title.\n== More ==\nIt is read.",
}


@pytest.fixture(scope="module")
def wiki():
    with mediawiki(PAGES) as wiki:
        yield wiki


async def test_one_request_brings_leads_aliases_and_revision(wiki, connect, en):
    before = wiki.requests
    asked = ["turin", "Nowhere", "avogadro", "Mercury", "A|B", "", "Template:Disambiguation", "wikt:x", ".."]
    turin, avogadro = await connect(wiki).named(asked, en)
    assert wiki.requests == before + 1
    assert turin.title == "Turin"
    assert avogadro.text == "Amedeo Avogadro was an Italian chemist. A mole holds 6.02×10²³ particles."
    assert avogadro.aliases == ("Avogadro",)
    assert avogadro.url == wiki.api_url.replace("api.php", f"index.php?oldid={avogadro.revision}")
    assert (avogadro.origin, avogadro.whole) == (Origin.WIKIPEDIA, False)


async def test_a_redirect_to_a_section_finds_the_article_but_is_no_alias(wiki, connect, en):
    (article,) = await connect(wiki).named(["Avogadro's career"], en)
    assert (article.title, article.aliases) == ("Amedeo Avogadro", ("Avogadro",))


async def test_a_repeat_costs_no_request_even_in_a_new_adapter(wiki, connect, en):
    async def read(wikipedia):
        (lead,) = await wikipedia.search("Avogadro was an Italian chemist.", en)
        nothing = await wikipedia.search("zebra", en) + await wikipedia.named(["Nowhere"], en)
        return lead, await wikipedia.whole(lead, en), nothing

    before, pages = wiki.requests, wiki.pages
    lead, whole, nothing = first = await read(connect(wiki))
    assert whole.text.split("\n") == [
        *(lead.text, "== Career ==", "He taught physics from 1820."),
        *("| Year: 1809; Town: Vercelli", "| Year: 1810; Town: Vercelli"),
    ]
    assert (whole.infobox, whole.url) == ((("Born in", "Turin"),), lead.url)
    assert (whole.whole, whole.aliases, nothing) == (True, lead.aliases, [])
    assert await read(connect(wiki)) == first
    assert (wiki.requests, wiki.pages) == (before + 3, pages + 1)


async def test_any_title_has_a_page(wiki, connect, en):
    wikipedia, pages = connect(wiki), wiki.pages
    (lead,) = await wikipedia.named(["AC/DC? 50% & more.js"], en)
    assert (await wikipedia.whole(lead, en)).text.endswith("It is read.")
    assert (wikipedia.requests, wiki.pages) == (2, pages + 1)


async def test_a_wiki_that_shows_no_pages_is_read_through_its_api(wiki, connect, en):
    wikipedia = connect(wiki)
    (lead,) = await wikipedia.named(["Avogadro"], en)
    whole = await wikipedia.whole(replace(lead, page_path="/wiki/Special:UserLogin"), en)
    assert (whole.infobox, whole.url) == ((("Born in", "Turin"),), lead.url)
    gone = replace(lead, page_path="/wiki/Nowhere", page_id=999)
    assert await wikipedia.whole(gone, en) == gone


async def test_a_short_false_statement_finds_its_subject(wiki, connect, en):
    assert [hit.title for hit in await connect(wiki).search("Avogadro was Danish.", en)] == [
        "Amedeo Avogadro"
    ]


async def test_search_syntax_stays_text(wiki, connect, en):
    found = await connect(wiki).search('Turin: "rarely* cools to -40 degrees?', en)
    assert [article.title for article in found] == ["Turin"]


async def test_a_real_error_body_is_an_error(wiki, connect, en, monkeypatch):
    monkeypatch.setattr("engine.sources.wikipedia.queries.in_script", lambda _: {"assert": "user"})
    with pytest.raises(SourceError, match="assertuserfailed"):
        await connect(wiki).search("Turin", en)


async def test_chinese_is_found_in_either_script_and_quoted_in_the_askers(connect):
    traditional = namedtuple("Language", "code variant")(code="zh", variant="zh-tw")
    simplified = namedtuple("Language", "code variant")(code="zh", variant="zh-cn")
    pages = {
        "长江": "长江流经中国。\n== 历史 ==\n长江很长。",
        "悉尼": "城市。\n== 港 ==\n大港。",
        "雪梨": "水果。",
    }
    with mediawiki(pages, language="zh") as wiki:
        wikipedia = connect(wiki)
        (lead,) = await wikipedia.named(["長江"], traditional)
        assert (lead.title, lead.text, lead.aliases) == ("長江", "長江流經中國。", ("长江",))
        assert lead.url.endswith("&variant=zh-tw")
        assert (await wikipedia.whole(lead, traditional)).text.endswith("== 歷史 ==\n長江很長。")
        assert (await wikipedia.named(["長江"], simplified))[0].text == "长江流经中国。"
        # Taiwan's name for Sydney is the title of the page on pears.
        city, pear = await wikipedia.named(["悉尼", "雪梨"], traditional)
        assert (city.title, pear.text) == ("雪梨", "水果。")
        assert (await wikipedia.whole(city, traditional)).text.endswith("大港。")
        assert (await wikipedia.whole(pear, traditional)).text == "水果。"
        assert wiki.pages == 3
