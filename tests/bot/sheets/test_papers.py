"""One long quiz, set out in many ways, with the faults that real papers have."""

import random
import textwrap

import pytest

from bot.sheets.outcome import problems
from tests.bot.sheets.files import F, T, gist, read

TOWNS = ["Wexcombe", "Port Ellery", "Harlow", "Penwick", "Kell Bridge", "Tarn Head"]
STEMS = [
    "Which town has {n} bridges over the river that runs down from the moor to the old harbour?",
    "The town with {n} mills was",
    "A traveller counted {n} towers. Where was she?",
    "The ferry left ____ at {n} knots.",
]
HEADS = [
    *("{n}. {text}", "{n}) {text}", "**{n}. {text}**", "Q{n}: {text}", "### {n}. {text}", "Q: {text}"),
    *("## Question {n}\n\n{text}", "**Question {n}**\n{text}", "Card {n}\n{text}", "### {text}"),
]
OPTIONS = ["{A}. {text}", "   {a}) {text}", "- {A}) {text}", "({a}) {text}\n", "  - {text}", "   {n}. {text}"]
KEYS = [
    *("Answer: {A}", "**Correct answer:** {A}) {text}", "> Solution: {text}", "Antwort: {A}", "tick", "list"),
    "<details>\n<summary>Show</summary>\n\n**{A}** - it is on the map.\n\n</details>",
]
NOTES = [
    "",
    "Explanation: It is on the map.",
    "**Explanation:**\n\n1. The map shows it.\n2. The guide says so too.\n3. Nobody doubts it.",
    "Explanation: see the map.\n\nWhy the others are wrong:\n- One has no river.\n- One has no mill.",
]
OPENINGS = [
    "",
    "# Towns of the dale\n\nThis quiz goes with the third lesson. It takes an hour.\n",
    "# Towns\n\n## Instructions\n\n1. Use a pen.\n2. Do not talk.\n3. Hand it in at noon.\n\n## Questions\n",
]
ENDINGS = ["", "## Licence\n\nYou may copy this.\n\n## Further reading\n\n1. The dale.\n2. The moor.\n"]


def paper(seed):
    """Its text, and the items that a teacher would find in it."""
    rng = random.Random(seed)
    head, option, key, note = map(rng.choice, (HEADS, OPTIONS, KEYS, NOTES))
    key = "tick" if key == "list" and "{n}" not in head else key
    restarts, rule, width = (
        key != "list" and rng.random() < 0.4,
        rng.choice(["", "\n---"]),
        rng.choice([60, 999]),
    )
    coded, statement, mistyped = rng.sample(range(2, 44), 3)
    parts, items, listed = [rng.choice(OPENINGS)], [], []
    for at in range(45):
        if at % 15 == 0 and seed % 2:
            parts.append(f"## Part {at // 15 + 1}\n")
        number = at % 15 + 1 if restarts and seed % 2 else at + 1
        text = shown = rng.choice(STEMS).format(n=at + 2)
        options = tuple(rng.sample(TOWNS, rng.choice([4] * 9 + [5])))
        if at == statement:
            text = shown = f"{options[0]} has {at} inns."
            options = ("True", "False")
        elif head.startswith(("{n}", "Q")):
            shown = textwrap.fill(text, width)
        right = rng.randrange(len(options))
        lines = [head.format(n=number - (at == mistyped and key != "list"), text=shown)]
        if at == coded:
            lines.append("\n```\n# count them\nprint(towns)\n```\n")
            text += " # count them print(towns)"
        for place, each in enumerate(options):
            ticked = each + " ✅" * (key == "tick" and place == right)
            lines.append(option.format(A="ABCDE"[place], a="abcde"[place], n=place + 1, text=ticked))
        if key == "list":
            listed.append(f"{number}. {'ABCDE'[right]}")
        else:
            lines += ["", *([key.format(A="ABCDE"[right], text=options[right])] * (key != "tick")), "", note]
        parts.append("\n".join([*lines, rule, ""]))
        items.append((text, [T, F][right]) if at == statement else (text, options, right))
    parts += ["## Answer key\n", *listed, ""] if listed else []
    return "\n".join([*parts, rng.choice(ENDINGS)]), items


@pytest.mark.parametrize("seed", range(40))
def test_a_long_paper_reads_the_same_in_any_layout(seed):
    text, items = paper(seed)
    assert gist(text, "quiz.md") == items


@pytest.mark.parametrize("seed", range(40, 60))
def test_a_line_that_is_lost_spoils_few_items_and_moves_no_key_unreported(seed):
    text, items = paper(seed)
    lines = text.split("\n")
    del lines[random.Random(seed).choice([at for at, line in enumerate(lines) if line[:1].isalnum()])]
    sheet = read("\n".join(lines), "quiz.md")
    found = {item.text: item for item in sheet.items if item.options and not item.fault}
    answers = {each[0]: each[1][each[2]] for each in items if len(each) == 3}
    wrong = [
        item
        for text, item in found.items()
        if item.key is not None and answers.get(text) not in (None, item.options[item.key])
    ]
    assert len(found.keys() & answers.keys()) >= len(answers) - 2
    assert not wrong or problems(sheet)
