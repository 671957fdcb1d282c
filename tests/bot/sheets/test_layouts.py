"""Layouts of whole files, and the check of their reading."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.sheets.outcome import problems
from bot.sheets.reading import read_sheet
from engine.errors import FileError
from tests.bot.sheets.files import CAPITAL, CITIES, MOON, NILE, ULM, F, T, gist, left_out, read, workbook

RIVER, RIVERS = "Which river is the longest?", ("Nile", "Po", "Rhine", "Volga")
BOTH = [(CAPITAL, CITIES, 1), (RIVER, RIVERS, 0)]
REASON = "It is so in every atlas."


def paper(stem, option, key, questions=BOTH):
    return "".join(
        stem.format(n=n, text=text)
        + "".join(
            option.format(a="abcd"[at], A="ABCD"[at], n=at + 1, text=each) for at, each in enumerate(options)
        )
        + key.format(a="abcd"[right], A="ABCD"[right], n=right + 1, text=options[right])
        for n, (text, options, right) in enumerate(questions, 1)
    )


@given(
    st.sampled_from(
        [
            "{n}. {text}\n",
            "Q{n}: {text}\n\n",
            "### Question {n}\n\n{text}\n",
            "**{n}.** {text}\n",
            "## {n}. {text}\n",
            "Q: {text}\n",
            "D{n}. {text}\n",
            "{text}\n",
        ]
    ),
    st.sampled_from(
        [
            "{A}. {text}\n",
            "{a}) {text}\n",
            "   ({a}) {text}\n",
            "- {A}: {text}\n",
            "{A}) {text}\n\n",
            "({n}) {text}\n",
            "- **{A}.** {text}\n",
        ]
    ),
    st.sampled_from(
        [
            "Answer: {A}",
            "✅ Correct answer: **{A}) {text}**",
            "Ans: ({a}). " + REASON,
            "正解：{n}",
            "Answer:\n```\n{A}\n```",
            "<details><summary>Show</summary>\n{A}\n</details>",
            "The answer is {text}.",
        ]
    ),
    st.sampled_from(
        [
            "\n\n",
            "\n---\n\n",
            f"\nExplanation: {REASON}\n\n",
            "\nExplanation:\n- It is old.\n- It is big.\n\n",
        ]
    ),
)
def test_any_layout_reads_the_same(stem, option, key, after):
    questions = BOTH * 2
    assert gist(paper(stem, option, key + after, questions), "quiz.md") == questions


@pytest.mark.parametrize(
    ("stem", "option", "key"),
    [
        ("{text}\n", "{text}\n", "{a}\n\n"),
        ("{text}\n", "{text}\n", "{n}\n10\n500\n"),
        ("{text}\n", "{text}\n", "{text}\n"),
        ("{n}. {text}\n", "{A}) {text}\n", "---\n{A}\n\n"),
        ("{text}", "|{text}", "|{n}\n"),
        ("{text}", ",{text}", ",{text}\n"),
    ],
)
def test_options_and_keys_that_are_known_only_by_their_place(stem, option, key):
    assert gist(paper(stem, option, key), "quiz.txt") == BOTH


@pytest.mark.parametrize(
    "answers",
    [
        "Answers\n1-2 BA",
        "Answer key\n1-B · 2-A\n\n## Rationales\n1. It is on the coast.\n2. It is long.",
        "## Answers\n### Question 1\n**Answer: B** - It is.\n### Question 2\nA) Nile\nIt is long.",
        "## Answer key\n| # | Answer | Why |\n|-|-|-|\n"
        "| 1 | B | It is on the coast. |\n| 2 | A | It is long. |",
    ],
)
def test_keys_with_their_reasons_at_the_end(answers):
    assert gist(paper("{n}. {text}\n", "{A}) {text}\n", "\n") + answers, "quiz.md") == BOTH


def test_sections_that_restart_their_numbers():
    text = (
        "一、单选题\n1、少林寺位于（）A、河北 B、河南 C、山东\n"
        "二、多选题\n1、唐朝诗人有（）\nA、李白\nB、杜甫\nC、苏轼\n"
        "三、判断题\n1、李白是宋朝诗人。（）\n参考答案\n一、单选题\n1.B\n二、多选题\n1、AB\n三、判断题\n1.×\n"
    )
    assert [item.key for item in read(text, "quiz.txt").items] == [1, (0, 1), F]


def test_code_belongs_to_its_question_and_a_list_to_its_explanation():
    text = "Q1. What is printed?\n\n```\nprint(1)\n# 2. no\n```\n\n- [x] 1\n- [ ] 2\n"
    text += "\nWhy:\n\n1. It is one.\n2. It is.\n"
    assert gist(text, "quiz.md") == [("What is printed? print(1) # 2. no", ("1", "2"), 0)]


def test_the_bold_option_is_the_key():
    assert gist(f"1. {CAPITAL}\n   - Quito\n   - **Lima**\n", "quiz.md") == [(CAPITAL, CITIES[:2], 1)]


def test_true_and_false_on_lines_of_their_own_are_no_key():
    assert gist(f"1. {MOON}\nTrue\nFalse\nAnswer: False\n2. {ULM}\nTrue\nFalse\n", "a.txt") == [
        (MOON, F),
        (ULM,),
    ]


def test_a_reason_after_the_key_is_no_part_of_the_statement():
    assert gist(f"1. {MOON} (F) It was a year later.\n2. {ULM} (T)", "quiz.txt") == [(MOON, F), (ULM, T)]


@pytest.mark.parametrize(
    "layout", ["{n}. {0}\n{1}\n", "Q: {0}\nA: {1}\n\n", "{0}\n{1}\n", "{0};{1}\n", "{n}. {0}\n- {1}\n"]
)
def test_answers_to_open_questions_are_keys_and_no_statements(layout):
    rows = [(CAPITAL, "Lima"), ("Who wrote Emma?", "Jane Austen wrote it."), (RIVER, "The Nile")]
    assert gist("".join(layout.format(*row, n=n) for n, row in enumerate(rows, 1)), "quiz.txt") == rows


@pytest.mark.parametrize("key", ["A) Lima", "E", "A dog", "B or maybe not"])
def test_a_key_that_does_not_fit_is_not_guessed(key):
    (item,) = read(f"1. {CAPITAL}\nA) Quito\nB) Lima\nAnswer: {key}", "quiz.txt").items
    assert (item.key, item.written_key) == (None, key)


def test_a_tick_and_a_key_that_differ_are_neither_taken():
    assert read(f"1. {CAPITAL}\n*A) Quito\nB) Lima\nAnswer: B", "quiz.txt").items[0].key is None


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"1. {NILE}\n2. {MOON}\n4. {ULM}", "Line 3: no. 4 follows no. 2."),
        (f"1. {NILE}\n\nThis was added by a pupil in the margin.\n\n2. {ULM}", "Line 3 was left out"),
        (
            f"1. {NILE}\n2. {MOON}\n\n1. {ULM}\n2. {NILE}\n\nAnswers\n1. T\n2. F",
            "Several items have this number",
        ),
        ("".join(f"{n}. {NILE} (T)\n" for n in (1, 2, 3)) + f"4. {ULM}", "No key was found for no. 4"),
        (
            paper("{n}. {text}\n", "{a}) {text}\n", "", [*BOTH * 5, (RIVER, RIVERS[:2], 0)]),
            "No. 11 has 2 options",
        ),
    ],
)
def test_what_does_not_fit_is_named(text, problem):
    assert problem in " ".join(problems(read(text, "quiz.txt")))


@pytest.mark.parametrize(
    "text",
    [
        f"1. {CAPITAL}\nA) Quito\nB) Lima\nD) Cusco",
        f"1. {CAPITAL}\nAnswer: B",
        paper("{n}. {text}\n", "{a}) {text}\n", "", BOTH * 2) + "5. (withdrawn)",
    ],
)
def test_an_item_that_was_not_understood_is_not_checked(text):
    assert read(text, "quiz.txt").items[-1].fault


def test_two_likely_columns_are_named_and_one_can_be_chosen():
    data = f"First,Second,Answer\n{NILE},{ULM},T\n{ULM},{NILE},T\n".encode()
    assert "--column" in problems(read_sheet(data, "quiz.csv"))[0]
    for column in ("second", "B", "2"):
        sheet = read_sheet(data, "quiz.csv", column=column)
        assert ([item.text for item in sheet.items], problems(sheet)) == ([ULM, NILE], [])
    with pytest.raises(FileError, match="no column Z"):
        read_sheet(data, "quiz.csv", column="Z")


def test_an_answers_worksheet_with_a_key_too_many():
    data = workbook(Quiz=[["No", "Statement"], [1, NILE]], Answers=[[1, "T"], [2, "F"]])
    assert (gist(data, "quiz.xlsx"), left_out(data, "quiz.xlsx")) == ([(NILE, T)], ["2. F"])


@pytest.mark.parametrize(
    "record",
    [
        {"results": [{"question": CAPITAL, "answers": list(CITIES), "correctIndex": 1}]},
        {
            "title": "Peru",
            "questions": [
                {"text": CAPITAL, "answers": [{"text": each, "correct": each == "Lima"} for each in CITIES]}
            ],
        },
        {"Peru": [{"q": CAPITAL, **dict(zip("abcd", CITIES, strict=True)), "correct": "b"}]},
        [
            {
                "question": CAPITAL,
                "options": [f"{a}. {each}" for a, each in zip("ABCD", CITIES, strict=True)],
                "answer": "B",
            }
        ],
    ],
)
def test_shapes_of_json(record):
    assert gist(json.dumps(record), "quiz.json") == BOTH[:1]


def test_json_keys_that_may_count_from_one_are_doubted():
    records = [{"question": CAPITAL, "options": CITIES, "answer": 1 + n % 3} for n in range(9)]
    assert "counted from 0" in problems(read(json.dumps(records), "quiz.json"))[0]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ohio was the first U.S. state to do so.", 'He sang in "Who Is It?".'],
        [
            "长江是中国最长的河流而且它发源于青藏高原的唐古拉山脉",
            "李白是唐朝最有名的诗人之一。",
            "泰山位于山东省。",
        ],
    ],
)
def test_statements_that_are_neither_questions_nor_wrapped(lines):
    items = read("\n".join(lines), "quiz.txt").items
    assert [item.text for item in items if item.kind == "statement" and not item.fault] == lines


def test_what_json_calls_a_statement_is_one():
    record = {"statement": f"{NILE} {MOON} {ULM}"}
    assert read(json.dumps(record), "quiz.jsonl").items[0].kind in ("statement", "choice")


@pytest.mark.parametrize(
    ("stem", "option", "key"),
    [
        ("{n}. {text}\n", "({a}) {text}\n", "► ({a}) {text}\n\n"),
        ("{n}. {text}\n", "{A}) {text}\n", "Antwort: {A}\n"),
        ("{n}. {text}\n", "{A}) {text}\n", "[spoiler] {text}: it is so.\n"),
        ("{n}. {text}\n", "{A}) {text}\n", "Show answer\nAnswer ({a})\n"),
        ("Card {n}\n{text}\n", "{A}) {text}\n", f"Answer: {{A}}\n{REASON}\n"),
        ("{n}問目\n{text}\n", "{A}:{text} ", f"\n(答){{A}}\n{REASON}\n"),
        ("Question {n}-> {text}\n", "{a} ) {text}\n", "Answer: {a}\n"),
        ("Q{n}.\t{text}\n", "{a}.\t{text}\n", "Answer: {a}\n"),
        ("## {n}. Multiple choice\n{text}\n", "{A}. {text}\n", "Answer: {A}\n"),
        (
            "> [!question] Question {n}\n> {text}\n",
            "> - {A}. {text}\n",
            "> > [!tip]- View answer\n> > {A}\n\n",
        ),
        ("1|{text}", "|{text}", "|{n}\n"),
    ],
)
def test_labels_in_a_files_own_words(stem, option, key):
    assert gist(paper(stem, option, key, BOTH * 2), "quiz.txt") == BOTH * 2


@pytest.mark.parametrize("label", ["Your answer was", "Not", "✗"])
def test_a_label_for_a_wrong_answer_is_not_learnt(label):
    items = read(paper("{n}. {text}\n", "{A}) {text}\n", label + " {A}\n"), "quiz.txt").items
    assert [item.key for item in items] == [None, None]


def test_weeks_above_statements_are_not_learnt_as_items():
    text = f"Week 1\n{NILE} (T)\n{MOON} (F)\n\nWeek 2\n{ULM} (T)\n{MOON} (F)\n"
    assert [each for each in gist(text, "quiz.txt") if each[1:]] == [
        (NILE, T),
        (MOON, F),
        (ULM, T),
        (MOON, F),
    ]


@pytest.mark.parametrize("tick", ["#", " (Ans)", " <--"])
def test_a_tick_is_learnt_if_every_question_has_it(tick):
    ticked = [
        (text, [each + tick * (at == key) for at, each in enumerate(some)], key) for text, some, key in BOTH
    ]
    assert gist(paper("{n}. {text}\n", "{a}. {text}\n", "", ticked * 2), "quiz.txt") == BOTH * 2


def test_an_ending_of_one_option_in_a_few_questions_is_no_tick():
    questions = [*BOTH, ("Which is the newest?", ("C", "C#", "Ada"), 1)]
    items = read(paper("{n}. {text}\n", "{a}. {text}\n", "", questions), "quiz.txt").items
    assert (items[2].options, items[2].key) == (("C", "C#", "Ada"), None)


def test_keys_without_numbers_follow_their_items_only_if_they_are_as_many():
    text = paper("Question {n}\n{text}\n", "{a}) {text}\n", "") + "\nANSWERS\nb) Lima\n"
    assert gist(text + "a) Nile\n", "quiz.txt") == BOTH
    sheet = read(text, "quiz.txt")
    assert [item.key for item in sheet.items] == [None, None]
    assert [str(line.problem) for line in sheet.unfit] == ["This key belongs to no item."]


@pytest.mark.parametrize(
    "text",
    [
        "1. {0} {1}\n2. {2} {3}\n3. {0} {1}\n",
        "1. {0} ({1})\n2. {2} - {3}\n3. {0} ({1})\n",
        "1. {0}\n2. {2}\n3. {0}\n\nRound one quiz answers\n1. {1}\n2. {3}\n3. {1}\n",
    ],
)
def test_answers_to_open_questions(text):
    asked = [(CAPITAL, "Lima"), (RIVER, "The Nile"), (CAPITAL, "Lima")]
    assert gist(text.format(*asked[0], *asked[1]), "quiz.txt") == asked


def test_a_heading_is_no_answer_to_the_question_above_it():
    text = f"Part 1\n1. {CAPITAL}\nPart 2: Rivers\n2. {RIVER}\nPart 3: Again\n3. {CAPITAL}\n"
    assert gist(text, "quiz.txt") == [(CAPITAL,), (RIVER,), (CAPITAL,)]


def test_a_table_of_contents_is_no_question():
    text = "Topics:\n• Cities\n• Rivers\n\n" + paper("Q{n}: {text}\n", "{A}. {text}\n", "Answer: {A}\n")
    assert gist(text, "quiz.txt") == BOTH


def test_a_year_after_an_unnumbered_label_is_not_its_number():
    asked = ["県庁はどこですか。", "川の名は何ですか。", "1794年に何が建ちましたか。"]
    assert gist("".join(f"Q. {each}\n答え：水車\n" for each in asked), "a.txt") == [
        (e, "水車") for e in asked
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "B\nA黄河B长江C珠江D淮河",
        "（B）\nA 黄河 B 长江\nC 珠江 D 淮河",
        "（B）\nA.黄河 B。长江 C .珠江 D，淮河",
        " ①黄\n河 ②长江 ③\n珠江 ④淮\n河\n答案：②",
    ],
)
def test_chinese_options_however_they_are_set(rest):
    (item,) = read("1. 中国最长的河流是哪一条？" + rest, "quiz.txt").items
    assert (item.options, item.key) == (("黄河", "长江", "珠江", "淮河"), 1)


def test_a_key_may_open_the_explanations_cell():
    text = f"question,choices,explanation\n{CAPITAL},a: Quito | b: Lima,Answer: Lima\\n{REASON}\n"
    assert gist(text, "quiz.csv") == [(CAPITAL, CITIES[:2], 1)]


def test_cards_may_have_a_column_of_tags():
    assert gist(f"{CAPITAL}\tLima\tcities\n{RIVER}\tThe Nile\trivers\n", "a.txt") == [
        (CAPITAL, "Lima"),
        (RIVER, "The Nile"),
    ]


def test_a_slip_in_one_json_document_is_named_once_with_its_line():
    with pytest.raises(FileError, match=r"not JSON.*line \d"):
        read(json.dumps([{"statement": NILE}], indent=1).replace('."', '.",'), "quiz.json")


def test_what_an_explanations_label_announces_is_no_statement():
    text = f"{CAPITAL}\n\nExplanation\n\n{REASON}\n\n{RIVER}\n\nExplanation\n\n{NILE}\n"
    assert gist(text, "quiz.txt") == [(CAPITAL,), (RIVER,)]


def test_a_numbered_title_is_no_part_of_the_unnumbered_question_beneath_it():
    text = "1. Geography\n\n" + paper("{text}\n\n", "{a}) {text}\n", "Ans: {a}\n\n", BOTH * 2)
    assert gist(text, "quiz.txt") == BOTH * 2


def test_a_table_with_bars_and_no_keys():
    text = f"Statement | Tries | Score\n{NILE} | 43 | 36%\n{ULM} | 16 | 38%\n"
    assert gist(text, "quiz.txt") == [(NILE,), (ULM,)]


def test_keys_without_numbers_are_not_put_in_order_as_options_are():
    questions = [(CAPITAL, CITIES, key) for key in (0, 2, 1, 3)]
    answers = paper("", "", "{a}) {text}\n", questions)
    assert (
        gist(paper("{n}. {text}\n", "{a}) {text}\n", "", questions) + "Answers\n" + answers, "a.txt")
        == questions
    )


def test_options_copied_from_two_columns():
    assert gist(f"1. {CAPITAL}\n(A) Quito\n(C) La Paz\n(B) Lima\n(D) Cusco\nAnswer: B", "a.txt") == BOTH[:1]


def test_a_key_in_a_blank_that_opens_the_question():
    assert gist("1.( B )是中国最长的河流。\nA.黄河 B.长江", "a.txt") == [
        ("（ ）是中国最长的河流。", ("黄河", "长江"), 1)
    ]


@pytest.mark.parametrize(
    ("stem", "option", "key"),
    [
        (
            "## Question {n}: Maps\n\n**Question:** {text}\n\n### Options\n",
            "- {A}. {text}\n",
            "\nAnswer: {A}\n",
        ),
        ("{n}. [Single] {text}\nSubject: Geography\n", "{A}. {text}\n", "ANS: {A} PTS: 1 DIF: Easy\n"),
        ("{n}. {text}\n1 / 1 point\n", "{A}\n{text}\n", "Your answer: C\nCorrect answer: {A}\n"),
        ("{n}. {text}\n", "{A}. {text}\n", "My answer: {A}\n"),
        ("### {text}\n", "- {text}\n", "\n**{text}** (as any atlas shows)\n\n"),
        ("### {n}. {text}\n", "{A}. {text}\n", '\n??? tip "Solution"\n    {A}\n\n'),
        ("{n}. {text}\n", "{A}. {text}\n", "\n::: tip\nAnswer: {A}\n:::\n"),
    ],
)
def test_a_template_is_no_part_of_the_items(stem, option, key):
    quiz = "---\ntitle: Maps\nshuffle: true\n---\n" + paper(stem, option, key)
    assert gist(quiz, "quiz.md") == BOTH
    assert problems(read(quiz, "quiz.md")) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("+ {}", "* {}"),
        ("- *{}*", "- {}"),
        ("- ✅ {}", "- ❌ {}"),
        ("- {} (this one)", "- {}"),
        ("- {} <--", "- {}"),
    ],
)
def test_what_sets_one_option_apart_is_its_tick(right, wrong):
    questions = [*BOTH, ("Which sea is the saltiest?", ("Red", "Dead", "North"), 1)]
    quiz = "".join(
        f"{n}. {text}\n"
        + "".join(f"{(right if at == key else wrong).format(each)}\n" for at, each in enumerate(options))
        for n, (text, options, key) in enumerate(questions, 1)
    )
    assert gist(quiz, "quiz.md") == questions


CARDS = [
    ("Delta", "land at a river's mouth"),
    ("Fjord", "a drowned glacial valley"),
    ("Atoll", "a ring of coral"),
]


@pytest.mark.parametrize(
    "card", ["{}---{}\n", "{} :: {}\n", "{}: {}\n", "{} = {}\n", "{}\n{}\n\n", "**{}**\n{}\n"]
)
def test_cards_have_whatever_the_file_puts_between_their_sides(card):
    assert gist("".join(card.format(*each) for each in CARDS), "cards.txt") == CARDS


@pytest.mark.parametrize(
    ("row", "true", "false"),
    [
        ("{}#{}\n", "True", "False"),
        ("{}\n{}\n", "1", "0"),
        ("- {} {} - see the atlas.\n", "TRUE", "FALSE"),
        ("_____ {}\nAnswer: {}\n", "✔ True", "✔ False"),
        ("TF\t{}\t{}\n", "true", "false"),
    ],
)
def test_keys_of_statements_in_a_files_own_way(row, true, false):
    quiz = row.format(NILE, true) + row.format(MOON, false) + row.format(ULM, true)
    assert gist(quiz, "quiz.txt") == [(NILE, T), (MOON, F), (ULM, T)]


@pytest.mark.parametrize(
    ("quiz", "name", "expected"),
    [
        (f"MC\t{CAPITAL}\tQuito\tincorrect\tLima\tcorrect\n", "a.txt", [(CAPITAL, CITIES[:2], 1)]),
        (f"{CAPITAL}\nA. Quito\nB. Lima\tB\n", "a.txt", [(CAPITAL, CITIES[:2], 1)]),
        (f"#flashcards\n{CAPITAL}::Lima\n\n{RIVER}\n?\nNile\n", "a.md", [(CAPITAL, "Lima"), (RIVER, "Nile")]),
        (f"## {CAPITAL}\nLima\n## {RIVER}\nNile\n", "a.md", [(CAPITAL, "Lima"), (RIVER, "Nile")]),
        (
            f"Q: {RIVER}\nA: It is the river that runs past the\ncity of Cairo.\n",
            "a.txt",
            [(RIVER, "It is the river that runs past the city of Cairo.")],
        ),
        (f"1. {CAPITAL}\nQuito\nLima\nLa Paz\nCusco\nAnswer: Lima\n", "a.txt", BOTH[:1]),
        (
            "（1）秘鲁的首都是（ B ）。\nA．基多  B．利马\nC．拉巴斯  D．库斯科\n",
            "a.txt",
            [("秘鲁的首都是（ ）。", ("基多", "利马", "拉巴斯", "库斯科"), 1)],
        ),
        (
            f"Question,Answer,Choice 1,Choice 2\n{CAPITAL},Lima,Quito,Cusco\n{RIVER},Nile,Po,Rhine\n",
            "a.csv",
            [(CAPITAL, ("Lima", "Quito", "Cusco"), 0), (RIVER, RIVERS[:3], 0)],
        ),
        (
            f"{NILE},T,\n{ULM},T,\n{CAPITAL},A. Quito B. Lima,B\n",
            "a.csv",
            [(NILE, T), (ULM, T), (CAPITAL, CITIES[:2], 1)],
        ),
        (f"{CAPITAL},Maps,Lima\n{RIVER},Maps,Nile\n", "a.csv", [(CAPITAL, "Lima"), (RIVER, "Nile")]),
        (
            json.dumps({"question": {"stem": CAPITAL, "choices": CITIES}, "answerKey": "B"}),
            "a.json",
            BOTH[:1],
        ),
        (json.dumps({"q": CAPITAL, "picks": CITIES, "a": "Lima"}), "a.json", BOTH[:1]),
        (
            json.dumps(
                {
                    "question": CAPITAL,
                    "options": [{"id": f"o{at}", "text": each} for at, each in enumerate(CITIES)],
                    "answer": "o1",
                }
            ),
            "a.json",
            BOTH[:1],
        ),
    ],
)
def test_the_parts_of_an_item_are_told_by_their_places(quiz, name, expected):
    assert gist(quiz, name) == expected


def test_a_key_above_its_question_is_not_given_to_the_one_before():
    quiz = "".join(
        f"## maps-{n}\nanswer: {'ABCD'[key]}\n\n"
        + paper("{text}\n\n", "- {A}: {text}\n", "\n", [(text, options, key)])
        for n, (text, options, key) in enumerate(BOTH, 7)
    )
    assert gist(quiz, "quiz.md") == BOTH


def test_explanations_show_what_a_tables_keys_count_from():
    rows = [f"{CAPITAL},{'|'.join(CITIES)},1,{{}}\n"] * 8
    table = "Question,Options,Answer,Explanation\n" + "".join(rows)
    explained, bare = (read(table.replace("{}", note), "a.csv") for note in ("It is Lima.", REASON))
    assert ({item.key for item in explained.items}, problems(explained)) == ({1}, [])
    assert "counted from 1" in problems(bare)[0]


@pytest.mark.parametrize(
    ("quiz", "name", "said"),
    [
        (f"1\t{NILE}\t2\n2\t{MOON}\t1\n3\t{ULM}\t2\n", "a.tsv", "Column 3 was not read"),
        (f"1. {CAPITAL}\nA. Quito\nB. Lima\nAnswer: Cusco\n", "a.txt", "key of no. 1 was not understood"),
        (f"1. {NILE} (T)\n2. {MOON}\n3. {ULM}\n", "a.txt", "No key was found for no. 2, 3"),
        (
            f"1. {CAPITAL}\nA. Quito\nB. Lima\nAnswer: B\n\n{REASON}\n\nAnd what of Chile?\n",
            "a.txt",
            "Line 8 was left out",
        ),
        (
            f"1. {CAPITAL}\nA. Quito\nB. Lima\nExplanation:\n- Quito\n- Lima is it ✓\n",
            "a.txt",
            "Line 6 was left out",
        ),
        (f"1. {NILE} Explanation: {REASON}\n2. {ULM}\n", "a.txt", "an answer or an explanation"),
        (
            f"1. The capital of Peru is\n\nQuito\n\nLima\n\nCusco\n\nAnswer: 9\n2. {ULM}\n",
            "a.txt",
            "give each a letter",
        ),
    ],
)
def test_what_was_not_understood_is_said(quiz, name, said):
    sheet = read(quiz, name)
    assert said in " ".join([*problems(sheet), *(str(item.fault) for item in sheet.items)])


@pytest.mark.parametrize(
    "record",
    [
        {"q": CAPITAL, "a": CITIES, "c": 1},
        {"vraag": CAPITAL, "antwoorden": CITIES, "right": 1},
        {"question": CAPITAL, "answers": {each: each == "Lima" for each in CITIES}},
        {"question": CAPITAL, "answers": [[each, each == "Lima"] for each in CITIES]},
        {"question": CAPITAL, "answers": CITIES, "correct": [each == "Lima" for each in CITIES]},
        {"question": CAPITAL, "options": CITIES, "answer": {"index": 1, "explanation": REASON}},
        [CAPITAL, CITIES, 1],
    ],
)
def test_json_fields_are_told_by_what_they_hold(record):
    assert gist(json.dumps([record] * 2), "quiz.json") == BOTH[:1] * 2


def test_a_json_statements_key_may_have_any_name():
    records = [{"fact": NILE, "value": True, "why": REASON}, {"fact": MOON, "value": False, "why": REASON}]
    assert gist(json.dumps(records), "quiz.json") == [(NILE, T), (MOON, F)]


@pytest.mark.parametrize("texts", [("4", "6"), ("A", "K")])
def test_a_json_options_text_is_not_its_letter_or_its_tick(texts):
    options = [
        {"label": "A", "value": texts[0], "correct": False},
        {"label": "B", "value": texts[1], "correct": True},
    ]
    assert gist(json.dumps({"question": RIVER, "options": options}), "a.json") == [(RIVER, texts, 1)]


def test_json_that_is_nested_deeply_is_a_bad_row():
    assert read('{"question": "Q?", "options": ' + "[" * 900 + "]" * 900 + "}", "a.jsonl").items[0].fault


def test_paragraphs_above_an_unnumbered_question_are_its_own():
    lead = "A traveller lands on the coast."
    questions = [*BOTH * 2, (f"{lead}\n\n{CAPITAL}", CITIES, 1)]
    quiz = paper("{text}\n\n", "{A}. {text}\n", "\nAnswer: {A}\n\n", questions)
    assert gist(quiz, "quiz.txt")[-1] == (f"{lead} {CAPITAL}", CITIES, 1)


def test_an_option_that_is_left_over_spoils_only_its_item():
    quiz = paper("{n}. {text}\n", "{A}. {text}\n", "Answer: {A}\n", BOTH * 2).replace(
        "C. La Paz", "B. La Paz", 1
    )
    assert [bool(item.fault) for item in read(quiz, "quiz.txt").items] == [True, False, False, False]


def test_lists_in_a_folded_explanation_are_no_items():
    lists = f"1. Why so?\n   - {REASON}\n2. Where?\n   - {NILE}"
    key = f"<details>\n<summary>Show</summary>\n\n**Answer: {{A}}**\n\n{lists}\n\n</details>\n\n"
    assert gist(paper("{text}\n\n", "{A}. {text}\n", key), "quiz.md") == BOTH


@pytest.mark.parametrize("card", ["term:{}\ndef:{}\n", "**Front:** {}\n**Back:** {}\n\n"])
def test_cards_with_labelled_sides(card):
    cards = [("delta", "Land at a river's mouth."), ("tarn", "A mountain lake.")]
    assert gist("".join(card.format(*each) for each in cards), "deck.md") == cards


def test_an_open_question_without_a_key_among_answered_ones_is_named():
    quiz = f"1. {CAPITAL}\nAnswer: Lima\n2. {RIVER}\n3. {CAPITAL}\nAnswer: Lima\n"
    assert problems(read(quiz, "quiz.txt")) == ["No key was found for no. 2, though others have one."]


@pytest.mark.parametrize("text", ["Python calls __str__ to print it.", "She sang “Who is it? It is I.”"])
def test_neither_a_name_with_underscores_nor_a_quotation_asks(text):
    assert read(f"1. {text}\n2. {NILE}", "quiz.txt").items[0].kind == "statement"


def test_a_table_that_only_numbers_the_questions_holds_none():
    table = "\n| Question | Topic |\n| --- | --- |\n" + "".join(
        f"| Q{n} | Rivers and towns |\n" for n in "1234"
    )
    assert (
        gist(paper("{n}. {text}\n", "{A}. {text}\n", "Answer: {A}\n", BOTH * 2) + table, "a.md") == BOTH * 2
    )


def test_a_programs_own_flags_in_json_are_no_keys():
    records = [{"statement": NILE, "hard": True}, {"question": CAPITAL, "options": CITIES, "grade": "B"}]
    assert gist(json.dumps(records), "quiz.json") == [(NILE,), (CAPITAL, CITIES)]


def test_keys_spread_over_columns_are_reported_and_are_no_options():
    data = "Question,A,B,C,Answer 1,Answer 2\nWhich bark?,Fox,Dog,Hen,A,B\nWhich swim?,Cod,Ant,Eel,A,C\n"
    sheet = read_sheet(data.encode(), "quiz.csv")
    assert [item.options for item in sheet.items] == [("Fox", "Dog", "Hen"), ("Cod", "Ant", "Eel")]
    assert "Column 5 was not read" in problems(sheet)[0]
