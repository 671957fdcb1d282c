from dataclasses import replace

import pytest

from bot import presentation
from engine.verdict import Form
from tests.bot.verdicts import COMPOSITE, ESSAY, QUOTED, SHORT, TRUE, essay


def test_a_short_answer_is_marked_in_its_sentence():
    assert presentation.headline(SHORT) == "1932 (91%)"
    assert presentation.marked_evidence(SHORT) == [(("It opened to traffic in ", "1932", "."), QUOTED)]


def test_a_guess_at_a_short_answer_is_neither_shown_nor_marked():
    guess = replace(SHORT, sure=False)
    assert (presentation.headline(guess), presentation.decided(guess)) == ("Not sure", False)
    assert presentation.marked_evidence(guess) == [((QUOTED.text, "", ""), QUOTED)]


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({}, "A) Tin"),
        ({"form": Form.SEVERAL, "answers": (0, 2)}, "A) Tin; C) Zinc"),
        ({"form": Form.ORDER, "answers": (2, 0, 1)}, "Zinc → Tin → Lead"),
        ({"form": Form.MATCHING, "answers": (1, 0), "items": ("Pb", "Sn")}, "Pb – Lead; Sn – Tin"),
    ],
)
def test_each_form_of_answer_is_named(changes, name):
    assert presentation.result_name(replace(COMPOSITE, options=("Tin", "Lead", "Zinc"), **changes)) == name


def test_each_part_has_its_verdict_and_an_unshown_link_is_admitted():
    assert presentation.remarks(replace(COMPOSITE, sure=False, link_unshown=True)) == [
        "1. True: The bridge is an arch.",
        "2. False: The bridge opened in 1931. (1931 → 1932)",
        "Both statements are true, but the evidence does not show whether one explains the other.",
    ]


def test_an_essay_is_marked_without_losing_a_word():
    sentences = presentation.marked_sentences(ESSAY)
    assert "".join(each.gap + "".join(each.words) for each in sentences) == ESSAY.text
    assert [(each.words[1], each.right) for each in sentences if each.words[1]] == [
        ("1931", "1932"),
        ("The bridge is red.", ""),
    ]
    assert [evidence.text for _, evidence in presentation.marked_evidence(ESSAY)] == [
        QUOTED.text,
        "It is grey.",
    ]


def test_an_essay_is_counted_and_never_called_true():
    assert presentation.headline(ESSAY) == "False: 2 · True: 1 · Not enough evidence: 1 · Not judged: 1"
    assert presentation.headline(essay(TRUE)) == "False: 0 · True: 1"


def test_an_order_with_no_evidence_offers_no_guess():
    unknown = replace(COMPOSITE, form=Form.ORDER, answers=(0, 1), sure=False, evidence=())
    assert presentation.result_name(unknown) == "Not sure"
