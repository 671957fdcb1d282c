"""Quizzes: which checks are fit to be asked, in what order, and how they were answered."""

import time
from dataclasses import dataclass

from bot.log.checks import OWN
from bot.log.database import LogError, Repository
from bot.log.records import PAPERS_JUDGES, Asker, Person

LENGTH = 10
CONFIDENT = 0.9

# Only a statement's or a question's latest check counts. Students memorise the answer, so a verdict must have
# been settled by people or, with no vote against it, agree with its sheet's key or else be confident.
# A question's answer must be sure, and agree with any key. The missed come first, then the new, then those
# that were got right longest ago.
CHOOSE = """
    WITH latest AS (
        SELECT max(id) AS id FROM checks
        WHERE provenance != 'pair' AND judge NOT IN {papers} AND {whose} GROUP BY claim
    ), answers AS (
        SELECT claim, correct, max(questions.id) AS asked FROM quizzes
        JOIN questions ON quiz_id = quizzes.id JOIN checks ON checks.id = check_id
        WHERE quizzes.person = :person AND correct IS NOT NULL GROUP BY claim
    )
    SELECT checks.id FROM latest JOIN checks USING (id) LEFT JOIN answers USING (claim)
    LEFT JOIN labels ON labels.check_id = (SELECT settled_check FROM standing WHERE check_id = checks.id)
    WHERE sure AND NOT EXISTS (SELECT 1 FROM sheet_rows WHERE check_id = checks.id AND key != 'supported')
    OR coalesce(labels.label, checks.label) != 'not_enough_evidence' AND (
        labels.label IS NOT NULL
        OR NOT EXISTS (SELECT 1 FROM votes WHERE check_id = checks.id AND votes.label != checks.label)
        AND coalesce(
            (SELECT min(key = checks.label) FROM sheet_rows WHERE check_id = checks.id),
            confidence >= :confident
        )
    )
    ORDER BY coalesce(correct, 0.5), asked, random() LIMIT :length
"""
OF_SHEET = """id IN (
    SELECT checks.id FROM sheet_rows JOIN checks ON checks.id = check_id OR essay = check_id
    WHERE sheet_id = :sheet
)"""


@dataclass(frozen=True)
class QuizQuestion:
    id: int
    check_id: int
    correct: bool | None
    """None until it is answered."""


@dataclass(frozen=True)
class Quiz:
    id: int
    sheet: int | None
    questions: tuple[QuizQuestion, ...]

    @property
    def answered(self) -> int:
        return sum(each.correct is not None for each in self.questions)

    @property
    def right(self) -> int:
        return sum(bool(each.correct) for each in self.questions)

    @property
    def next(self) -> QuizQuestion | None:
        return next((each for each in self.questions if each.correct is None), None)


class QuizRepository(Repository):
    async def start(self, asker: Asker, sheet: int | None) -> int | None:
        """The new quiz's id, or None if there is nothing to ask."""
        values = {"person": asker.person, "server": asker.server, "sheet": sheet, "now": time.time()}
        async with self._database.transaction() as connection:
            chosen = await connection.execute_fetchall(
                CHOOSE.format(papers=PAPERS_JUDGES, whose=OWN if sheet is None else OF_SHEET),
                values | {"confident": CONFIDENT, "length": LENGTH},
            )
            if not chosen:
                return None
            ((quiz_id,),) = await connection.execute_fetchall(
                "INSERT INTO quizzes VALUES (NULL, :now, :person, :server, :sheet) RETURNING id", values
            )
            await connection.executemany(
                "INSERT INTO questions (quiz_id, check_id) VALUES (?, ?)",
                [(quiz_id, check_id) for (check_id,) in chosen],
            )
        return int(quiz_id)

    async def require(self, quiz_id: int, person: Person) -> Quiz:
        found = await self._database.run(
            "SELECT sheet_id, questions.id, check_id, correct FROM quizzes"
            " JOIN questions ON quiz_id = quizzes.id WHERE quiz_id = ? AND person = ? ORDER BY questions.id",
            (quiz_id, person),
        )
        if not found:
            raise LogError("This quiz is someone else's, or has been deleted. Start your own with /quiz.")
        questions = (
            QuizQuestion(number, check_id, None if correct is None else bool(correct))
            for _, number, check_id, correct in found
        )
        return Quiz(quiz_id, found[0]["sheet_id"], tuple(questions))

    async def answer(self, question_id: int, correct: bool) -> None:
        """Only the first answer counts."""
        await self._database.run(
            "UPDATE questions SET correct = ? WHERE id = ? AND correct IS NULL", (correct, question_id)
        )

    async def withdraw(self, question_id: int) -> None:
        await self._database.run("DELETE FROM questions WHERE id = ?", (question_id,))

    async def total(self, asker: Asker) -> tuple[int, int]:
        """How many a person has got right, and has answered: in a server, only there."""
        ((right, answered),) = await self._database.run(
            "SELECT total(correct), count(correct) FROM quizzes"
            f" JOIN questions ON quiz_id = quizzes.id WHERE {OWN}",
            {"person": asker.person, "server": asker.server},
        )
        return int(right), answered
