"""Each file in cases/ stands for a kind of fault that was met in real ones."""

from pathlib import Path

import pytest

from bot.sheets.reading import read_sheet
from tests.bot.sheets.files import F, T

CASES = Path(__file__).parent / "cases"
TUTOR, APOLLO = "Aristotle tutored Alexander the Great.", "Apollo 11 landed on the Moon in 1968."
S, C, OPEN = "statement", "choice", "open"

# For each item: its kind, how many options it has, and its key.
SHAPES = {
    "anki-export-headers.txt": [(S, 0, T), (S, 0, F)],
    "anki-export.txt": [(OPEN, 0, "Josiah Pennick"), (S, 0, T)],
    "assertion.txt": [("compound", 4, 2), ("compound", 4, 0)],
    "checkboxes.txt": [(S, 0, F), (S, 0, T), (S, 0, None)],
    "correct-incorrect.csv": [(C, 4, 0)],
    "deck.apkg": [(OPEN, 0, "Josiah Pennick"), (OPEN, 0, "1830")],
    "essay.txt": [("essay", 0, None)],
    "feedback-column.csv": [(S, 0, F)] * 2,
    "formatted.md": [(S, 0, T), (S, 0, F), (C, 3, 1), (S, 0, None), (S, 0, None)],
    "formatted.pdf": [(S, 0, None)] * 5,
    "formatted.xlsx": [(C, 3, 1), *[(C, 3, 0)] * 4, (S, 0, T), (S, 0, T)],
    "gift-as-txt.txt": [(C, 3, 1), (S, 0, F)],
    "html-entities.csv": [(S, 0, T)] * 2,
    "kahoot-time-limit.xlsx": [(C, 4, 1), (C, 4, 0), (S, 0, F)],
    "keysheet.xlsx": [(S, 0, key) for key in (T, F, F, T)],
    "mac-roman.csv": [(S, 0, T)] * 3,
    "matching.txt": [("matching", 3, (2, 1, 0))],
    "md-bullet-letters-details.md": [(C, 3, 1), (C, 3, 0)],
    "md-task-list.md": [(C, 3, 1), (C, 3, 0)],
    "moodle-truefalse.xml": [(S, 0, T)],
    "multi-roman.txt": [("compound", 4, 0)],
    "one-based.jsonl": [(C, 3, 1), (C, 3, 2)],
    "ordering-read-as-csv.txt": [("ordering", 3, (1, 0, 2)), ("ordering", 3, 1), ("several", 4, (0, 2))],
    "part2-keys.txt": [(S, 0, key) for key in (None, None, F, T)],
    "pdf-wrapped-blank.pdf": [(S, 0, None), (OPEN, 0, None), (S, 0, None)],
    "question-n-heading.txt": [(C, 2, 1), (C, 2, 0)],
    "quizlet.txt": [
        *((OPEN, 0, "Josiah Pennick"), (OPEN, 0, "1830")),
        ("card", 0, "a child who cleaned under the machines"),
        ("card", 0, "an adult who supervised the workers"),
    ],
    "semicolon-no-header.txt": [(S, 0, key) for key in (T, F, T)],
    "short.txt": [
        (OPEN, 0, key) for key in ("Josiah Pennick", "1830", "1851", "Thomas Garrod", "pike", None)
    ],
    "sidebyside.docx": [(S, 0, key) for key in (T, T, F, T, F, T)],
    "sidebyside.xlsx": [(S, 0, key) for key in (T, F, F, T, T, T)],
    "star-checkbox-options.txt": [("several", 3, (1, 2))],
    "tf-options-key-inverted.txt": [(S, 0, F)],
    "two-keys.txt": [("several", 3, (0, 1))] * 3,
    "twosheets.xlsx": [(S, 0, key) for key in (T, F, None, None, None)],
    "upsc-numbered-statements.txt": [("compound", 4, 0)],
    "wexcombe-test.docx": [
        *((S, 0, T if key == "T" else F) for key in "TFFTTFFFFTFTTFTTTT"),
        *((C, 4, 1), (C, 4, 1), (C, 4, 1), (C, 4, 3), (C, 4, 1), (C, 3, 2)),
    ],
    "zh-correct-answer-line-mc.txt": [(C, 3, 1)],
    "zh-correct-answer-line-tf.txt": [(S, 0, T), (S, 0, F)],
    "zh-explanation-line.txt": [(S, 0, F), (S, 0, T)],
}


def case(name):
    return read_sheet((CASES / name).read_bytes(), name)


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir()))
def test_kinds_options_and_keys(name):
    sheet = case(name)
    assert [(item.kind, len(item.options), item.key) for item in sheet.items] == SHAPES[name]
    assert not any([*sheet.unfit, *(item.fault for item in sheet.items)])
    assert bool(sheet.doubts) == (
        name in ("checkboxes.txt", "formatted.md", "part2-keys.txt", "short.txt")
    )  # Some lack keys.


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("anki-export-headers.txt", [TUTOR, APOLLO]),
        ("anki-export.txt", ["The Tarn Canal opened in 1830."]),
        ("checkboxes.txt", [TUTOR, "Algeria is in Africa."]),
        ("feedback-column.csv", ["Algeria is in Asia."]),
        ("formatted.md", ["Apollo 11 landed in 1968.", "2 * 3 * 4 equals 24."]),
        ("formatted.md", ["Water is H₂O and light goes at 3×10⁸ m/s."]),
        ("formatted.pdf", ["Light travels at 3 × 10⁸ m/s.", "Water is H₂O.", "Apollo 11 landed in 1969."]),
        ("formatted.xlsx", ["78%", "1969-07-20", "6.022×10²³", "$7,200,000", "3/4"]),
        ("formatted.xlsx", ["Light travels at 3 × 10⁸ m/s.", "Apollo 11 landed in 1969."]),
        ("html-entities.csv", ['Shakespeare wrote "Romeo & Juliet".']),
        ("mac-roman.csv", ["São Paulo is in Brazil.", "He wrote “Émile” in 1762."]),
        ("matching.txt", ["Canal engineer", "Built Harlow Mill"]),
        ("semicolon-no-header.txt", [TUTOR.rstrip(".")]),
        ("sidebyside.docx", [APOLLO, "Algeria is in Africa."]),
    ],
)
def test_texts_read_as_they_are_displayed(name, texts):
    assert set(texts) <= {text for item in case(name).items for text in (item.text, *item.options)}
