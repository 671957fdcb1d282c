"""One long quiz, set out in many ways, with the faults that real papers have."""

import json
import random
import textwrap

import pytest

from bot.sheets.outcome import problems
from tests.bot.sheets.files import CAPITAL, CITIES, MOON, NILE, ULM, F, T, gist, read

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


RIVER, RIVERS = "Which river is the longest?", ("Nile", "Po", "Rhine")
ASKED = f"1. {CAPITAL}\nA. Quito\nB. Lima\n{{}}\n2. {RIVER}\nA. Nile\nB. Po\nC. Rhine\n{{}}\n"
BOTH = [(CAPITAL, CITIES[:2], 1), (RIVER, RIVERS, 0)]
KEYED = ASKED.format("Answer: B", "Answer: A")
TASK = "Explain why Lima is dry. Include: (a) the current, (b) the winds, (c) the Andes."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ASKED.format("Ans:-B)", "Ans:-a)"), BOTH),
        (ASKED.format("Option B is correct, as any map shows.", "Option A is the right one."), BOTH),
        (ASKED.format("Answer\n- A\n- B - Correct", "Answer\n- [x] Nile\n- [ ] Po\n- [ ] Rhine"), BOTH),
        (KEYED.replace("1.", "#.").replace("2.", "#."), BOTH),
        (KEYED.replace("1.", "Q1 --").replace("2.", "Q2 --"), BOTH),
        (ASKED.format("", "") + "# With answers\n" + KEYED, BOTH),
        (KEYED + f"-----TRUE OR FALSE-----\n1. {NILE}\n2. {ULM}", [*BOTH, (NILE,), (ULM,)]),
        (KEYED + f"3. {TASK}", [*BOTH, (TASK,)]),
        (KEYED + f"3 {NILE}\n4. {ULM}", [*BOTH, (NILE,), (ULM,)]),
        (KEYED + f"3. {NILE}\n  true. True\n  false. False\nAnswer: ✔", [*BOTH, (NILE, T)]),
        (KEYED + f"\n{CAPITAL}\nA. Quito\nB. Lima\nAnswer: B", [*BOTH, BOTH[0]]),
        (ASKED.format("", "").replace("2.", "1.") + "Answers\n1. B\n2. A", BOTH),
        (ASKED.format("", "") + f"Answers\n1. {CAPITAL}\nAnswer: B\n2. {RIVER}\nAnswer: A", BOTH),
        (ASKED.format("", "") + "Answers\n1. B\nWhy:\n1. It is.\n2. It was.\n\n2. A", BOTH),
        (
            f"1. {NILE}\n2. {MOON}\nAnswers\n1. T\n2. F\n## More\n{CAPITAL}\nA. Quito\nB. Lima ✓",
            [(NILE, T), (MOON, F), BOTH[0]],
        ),
        (
            "1. Which points?\nA. char*\nB. int\nC. long\nAnswer: B",
            [("Which points?", ("char*", "int", "long"), 1)],
        ),
        (
            "1. Which?\nA. It can self-correct\nB. It cannot",
            [("Which?", ("It can self-correct", "It cannot"))],
        ),
        ("1. Which?\nA: [1, false]\nB: [2, true]", [("Which?", ("[1, false]", "[2, true]"))]),
        (
            "1. How high?\n\n1.69\n\n2.17 *\n\nCorrect\n2. How low?\n\n0.4 *\n\n0.5\n\nCorrect",
            [("How high?", ("1.69", "2.17"), 1), ("How low?", ("0.4", "0.5"), 0)],
        ),
        (
            f"1. {CAPITAL}\n- Lima\n2. {RIVER}\n- Nile\n3. Who?\n- Poe\n4. Name two.\n- Po\n- Rhine",
            [(CAPITAL, "Lima"), (RIVER, "Nile"), ("Who?", "Poe"), ("Name two.", "Po Rhine")],
        ),
    ],
)
def test_what_real_papers_do(text, expected):
    assert gist(text, "quiz.md") == expected


def test_a_listed_key_that_differs_from_the_items_own_is_not_taken():
    sheet = read(KEYED + "\nAnswers\n1. B\n2. C", "quiz.txt")
    assert ([item.key for item in sheet.items], sheet.is_understood) == ([1, None], False)


def test_sentences_under_a_title_that_says_nothing_are_reported():
    sheet = read(KEYED + f"## Lastly\n1. {NILE}\n2. {ULM}", "quiz.md")
    assert (len(sheet.items), [line.row for line in sheet.unfit]) == (2, [11, 12])


@pytest.mark.parametrize(
    "cell", ['"{""A"": ""Quito"", ""B"": ""Lima""}"', "\"['Quito', 'Lima']\"", "a-> Quito || b-> Lima"]
)
def test_options_that_share_a_cell(cell):
    assert gist(f"Question,Options,Answer\n{CAPITAL},{cell},B", "quiz.csv") == BOTH[:1]


def test_a_json_key_that_is_a_number_in_quotes_is_doubted():
    sheet = read(json.dumps({"question": CAPITAL, "options": CITIES, "answer": "2"}), "quiz.json")
    assert not sheet.is_understood


def test_json_that_is_set_out_by_column():
    columns = {"question": [CAPITAL, RIVER], "options": [CITIES[:2], RIVERS], "answer": [1, 0]}
    assert gist(json.dumps(columns), "quiz.json") == BOTH


def test_a_sign_before_one_of_the_unmarked_options_is_its_tick():
    text = f"#{CAPITAL}\nQuito\n>Lima\nCusco\n#How many?\n1\n2\n>Nine\n#{RIVER}\n>Nile\nPo\nRhine\n"
    assert [item[::2] for item in gist(text, "quiz.txt")] == [(CAPITAL, 1), ("How many?", 2), (RIVER, 0)]


def test_a_row_with_far_more_options_than_the_others_was_cut_at_its_commas():
    rows = [f"{CAPITAL},{','.join(CITIES)}"] * 3 + ["How many?,1,000,2,000,3,000,4,000"]
    assert [bool(item.fault) for item in read("\n".join(rows), "quiz.csv").items] == [False] * 3 + [True]


def test_json_items_may_be_grouped_under_their_topics():
    asked = [{"question": CAPITAL, "options": CITIES[:2], "answer": 1}]
    assert gist(json.dumps({"topics": [{"name": "Maps", "questions": asked}]}), "quiz.json") == BOTH[:1]


def test_cells_that_open_with_letters_are_options_whatever_the_stem():
    text = "The capital of Peru is\tA. Quito\tB. Lima\tC. Cusco\n" * 3
    assert gist(text, "quiz.txt")[0] == ("The capital of Peru is", ("Quito", "Lima", "Cusco"))


@pytest.mark.parametrize("options", ["A 10    B 20    C 30", "A10\tB20\tC30", "A 10    B 20\nC 30    D 40"])
def test_options_spread_across_a_line_need_no_punctuation(options):
    ((_, found, key),) = gist(f"1. How many?\n{options}\nAnswer: B", "quiz.txt")
    assert (found[:3], key) == (("10", "20", "30"), 1)


def test_a_papers_own_tables_are_no_cards():
    table = "\n| Concept | Meaning |\n|---|---|\n| Delta | Mouth |\n| Spring | Source |\n\n"
    text = KEYED + f"3. Which row is right?\n{table}A. The first\nB. Both\nAnswer: B\n\n## Marks\n{table}"
    items = read(text, "quiz.md").items
    assert ([item.key for item in items], "Delta Mouth" in items[2].text) == ([1, 0, 1], True)


def test_a_formula_set_off_within_an_answered_question_is_no_list_of_options():
    sheet = read("## Q1\nTake\n\nx + 1\n\nand\n\nx - 1\n\nand multiply them.\n\nAnswer: x² - 1", "quiz.md")
    assert not sheet.items[0].fault


def test_where_every_key_is_an_options_text_so_is_a_number():
    rows = [(["2", "3", "1"], "3"), (["hello", "HELLO"], "HELLO"), (["*", "**"], "**")]
    records = [{"question": "Which?", "options": options, "answer": key} for options, key in rows]
    assert [item.key for item in read(json.dumps(records), "quiz.json").items] == [1, 1, 1]


def test_a_last_column_may_lack_its_header():
    rows = f"{CAPITAL},Quito,Lima,B,80\n" * 3
    assert gist(f"Question,A,B,Answer\n{rows}", "quiz.csv") == BOTH[:1] * 3


def test_a_small_letter_written_into_a_blank_is_its_key():
    assert gist("1、秘鲁的首都是（ b ）。\nA. 基多\nB. 利马", "quiz.txt")[0][2] == 1
