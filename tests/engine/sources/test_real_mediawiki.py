from types import SimpleNamespace

import pytest

from engine.article import Origin
from engine.errors import SourceError
from tests.mediawiki import mediawiki

PAGES = {
    "Template:Infobox person": "<table><tr><td>{{{birth_place}}}</td></tr></table>",
    "Template:Disambiguation": "",
    "Amedeo Avogadro": (
        "{{Infobox person|image=Avogadro.jpg|birth_date={{birth date|1776|8|9}}|birth_place=[[Turin]]}}\n"
        "'''Amedeo Avogadro''' was an Italian chemist.<ref>A book.</ref> "
        "A mole holds 6.02×10<sup>23</sup> particles.\n"
        "== Career ==\nHe taught physics from 1820.\n== References ==\nA list of books."
    ),
    "Avogadro": "#REDIRECT [[Amedeo Avogadro]]",
    "Avogadro's career": "#REDIRECT [[Amedeo Avogadro#Career]]",
    "Mercury": "Mercury may mean a planet or a metal. {{Disambiguation}}",
    "Turin": "Turin is a city on the Po. It rarely cools to -40 degrees.",
}


@pytest.fixture(scope="module")
def wiki():
    with mediawiki(PAGES) as wiki:
        yield wiki


async def test_one_request_brings_leads_infobox_aliases_and_revision(wiki, connect, en):
    before = wiki.requests
    asked = ["turin", "Nowhere", "avogadro", "Mercury", "A|B", "", "Template:Disambiguation", "wikt:x", ".."]
    turin, avogadro = await connect(wiki).named(asked, en)
    assert wiki.requests == before + 1
    assert turin.title == "Turin"
    assert avogadro.text == "Amedeo Avogadro was an Italian chemist. A mole holds 6.02×10²³ particles."
    assert avogadro.infobox == (("Born", "9 August 1776"), ("Born in", "Turin"))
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

    before = wiki.requests
    lead, whole, nothing = first = await read(connect(wiki))
    assert whole.text == f"{lead.text}\n== Career ==\nHe taught physics from 1820."
    assert (whole.whole, whole.infobox, whole.aliases, nothing) == (True, lead.infobox, lead.aliases, [])
    assert await read(connect(wiki)) == first
    assert wiki.requests == before + 4


async def test_search_syntax_stays_text(wiki, connect, en):
    found = await connect(wiki).search('Turin: "rarely* cools to -40 degrees?', en)
    assert [article.title for article in found] == ["Turin"]


async def test_a_real_error_body_is_an_error(wiki, connect, en, monkeypatch):
    monkeypatch.setattr("engine.sources.wikipedia.api.in_script", lambda _: {"assert": "user"})
    with pytest.raises(SourceError, match="assertuserfailed"):
        await connect(wiki).search("Turin", en)


async def test_chinese_is_found_in_either_script_and_quoted_in_the_askers(connect):
    traditional = SimpleNamespace(code="zh", variant="zh-tw")
    simplified = SimpleNamespace(code="zh", variant="zh-cn")
    with mediawiki({"长江": "长江流经中国。\n== 历史 ==\n长江很长。"}, language="zh") as wiki:
        wikipedia = connect(wiki)
        (lead,) = await wikipedia.named(["長江"], traditional)
        assert (lead.title, lead.text, lead.aliases) == ("長江", "長江流經中國。", ("长江",))
        assert lead.url.endswith("&variant=zh-tw")
        assert (await wikipedia.whole(lead, traditional)).text.endswith("== 歷史 ==\n長江很長。")
        assert (await wikipedia.named(["長江"], simplified))[0].text == "长江流经中国。"
