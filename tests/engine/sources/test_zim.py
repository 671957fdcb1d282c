import sys

import pytest

from engine.errors import SetupError, SourceError
from engine.sources.importing import import_path

PAGES = {
    "Danube": (
        "<h1>Danube</h1><table class='infobox'><tr><th>Countries</th><td>Austria<br>Serbia</td></tr></table>"
        "<p>The Danube is a river of Europe.<sup class='reference'>[1]</sup></p>"
        "<h2>Fish</h2><p>Sturgeon spawn in it.</p><h2>References</h2><p>A book.</p>"
        '<div class="zim-footer"><a href="https://wiki.example/?title=Danube&amp;oldid=42">Source</a></div>'
    ),
    "Andes": (
        '<div style="display:none">Mountain range</div><p><span id="coordinates">32°S</span></p>'
        '<p>The Andes are <span style="display: none;"><math alttext="7^2"></math></span> peaks of Peru.</p>'
        '<div>Copied from <a href="https://wiki.example/?oldid=7">a wiki</a>.</div>'
    ),
    "Danube fish": """<meta http-equiv="refresh" content="0;URL='./Danube#Fish'"><a>Danube fish</a>""",
    "Blue": '<p>Blue may be a river.</p><table id="disambigbox"></table>',
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    writer = pytest.importorskip("libzim.writer", reason="The zim extra is not installed.")

    class Page(writer.Item):
        def __init__(self, title):
            super().__init__()
            self.get_path = self.get_title = lambda: title
            self.get_mimetype = lambda: "text/html"
            self.get_hints = lambda: {writer.Hint.FRONT_ARTICLE: True}
            self.get_contentprovider = lambda: writer.StringProvider(
                f"<html><body>{PAGES[title]}</body></html>"
            )

    path = tmp_path_factory.mktemp("zim") / "wiki.zim"
    with writer.Creator(path).config_indexing(True, "eng") as creator:
        for title in PAGES:
            creator.add_item(Page(title))
        creator.add_redirection("Donau", "Donau", "Danube", {writer.Hint.FRONT_ARTICLE: True})
        creator.add_redirection("Blue_Danube", "", "Donau", {writer.Hint.FRONT_ARTICLE: False})
    return path


async def test_an_archive_is_read_as_part_of_the_library(library, en, archive):
    import_path(library, archive, en)
    (lead,) = await library.named(["donau", "Blue", "Nowhere", ""], en)
    assert (lead.text, lead.whole, lead.aliases) == ("The Danube is a river of Europe.", False, ("Donau",))
    assert lead.infobox == (("Countries", "Austria, Serbia"),)
    assert (lead.url, lead.revision) == ("https://wiki.example/?title=Danube&oldid=42", 42)
    assert (await library.whole(lead, en)).text == f"{lead.text}\n== Fish ==\nSturgeon spawn in it."


async def test_what_a_reader_never_sees_is_not_read(library, en, archive):
    assert import_path(library, archive, en).articles == len(PAGES)
    assert [each.text for each in await library.named(["Andes"], en)] == ["The Andes are 7² peaks of Peru."]


@pytest.mark.parametrize("title", ["blue danube", "Danube fish"])
async def test_every_kind_of_redirect_is_followed(library, en, archive, title):
    import_path(library, archive, en)
    (lead,) = await library.named([title], en)
    assert (lead.title, lead.text) == ("Danube", "The Danube is a river of Europe.")
    assert "Danube fish" not in lead.aliases


async def test_a_false_statement_finds_its_article(library, en, archive):
    import_path(library, archive, en)
    assert (await library.search("The Danube is a river of Peru, dug in 1990.", en))[0].title == "Danube"
    assert await library.search("", en) == []


async def test_an_archive_that_is_gone_is_an_error_until_it_is_removed(library, en, archive, tmp_path):
    copy = tmp_path / "copy.zim"
    copy.write_bytes(archive.read_bytes())
    import_path(library, copy, en, "wiki")
    copy.unlink()
    with pytest.raises(SourceError, match="Cannot read the archive"):
        await library.search("Danube", en)
    library.remove("wiki")
    assert await library.search("Danube", en) == []


def test_without_the_extra_the_error_gives_the_command(library, en, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "libzim.reader", None)
    (tmp_path / "wiki.zim").touch()
    with pytest.raises(SetupError, match=r"examcheck\[zim\]"):
        import_path(library, tmp_path / "wiki.zim", en)
