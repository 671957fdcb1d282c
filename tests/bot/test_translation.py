from string import Formatter

import pytest

from bot.translation import LOCALES, catalogue, explain, say, speaking
from engine.errors import SetupError, SourceError
from tests.bot.templates import templates


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("locale", LOCALES)
def test_every_template_has_a_translation_and_no_translation_is_left_over(locale):
    needed, translated = templates(), catalogue(locale).keys()
    assert sorted(needed - translated) == [], "`python -m tests.bot.templates` lists these"
    assert sorted(translated - needed) == []


@pytest.mark.parametrize("locale", LOCALES)
def test_a_translation_has_its_templates_placeholders(locale):
    assert [key for key, value in catalogue(locale).items() if placeholders(key) != placeholders(value)] == []


def test_other_locales_and_unknown_templates_stay_english():
    with speaking("fr"):
        assert say("True") == "True"
    with speaking("ja"):
        assert say("True") == "正しい"
        assert explain(SourceError("Unheard of: {what}", what="{braces}")) == "Unheard of: {braces}"
    assert say("True") == "True"


def test_an_error_inside_an_error_is_translated_too():
    with speaking("zh-TW"):
        assert explain(SetupError("({cause})", cause=SetupError("True"))) == "(正確)"
