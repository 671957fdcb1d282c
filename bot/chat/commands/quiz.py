"""`/quiz`: questions on a sheet or on a person's own checks. It is always private."""

import discord
from discord import app_commands

from bot.chat.context import Button, Context, Interaction, answering, row
from bot.chat.embeds import NEUTRAL, answer_embed, check_embed, question_text
from bot.chat.markdown import plain
from bot.log import Check
from bot.log.quizzes import Quiz
from bot.presentation import decided, label_name, option_letter, shown
from bot.translation import say
from engine.errors import ExamcheckError
from engine.verdict import Answer, Form, Label, ShortAnswer, Verdict

ANSWERS = (Label.SUPPORTED, Label.REFUTED)
KNEW, MISSED = "knew", "missed"


@app_commands.command(description="Test yourself on what you have checked, missed ones first")
@app_commands.describe(sheet="The number of a checked sheet; by default, your own checks are asked")
async def quiz(interaction: Interaction, sheet: int | None = None) -> None:
    async with answering(interaction) as ctx:
        await _ask(ctx, await _start(ctx, sheet))


@Button.action
async def quiz_on_sheet(ctx: Context, sheet: str) -> None:
    """This button is under a message that others may see, so the quiz gets a message of its own."""
    embed, view = await _question(ctx, await _start(ctx, int(sheet)))
    await ctx.tell(embed=embed, view=view)


@Button.action
async def quiz_next(ctx: Context, quiz_id: str) -> None:
    """After the last question, a new round."""
    current = await _own(ctx, int(quiz_id))
    await _ask(ctx, current if current.next else await _start(ctx, current.sheet))


@Button.action
async def quiz_reveal(ctx: Context, quiz_id: str, question_id: str) -> None:
    """Where no button could give the answer, a person marks their own, as with a flashcard."""
    if check := await _asked(ctx, quiz_id, question_id):
        grades = {KNEW: say("I knew it"), MISSED: say("I missed it")}
        buttons = (Button.to(quiz_answer, quiz_id, question_id, each, label=grades[each]) for each in grades)
        await ctx.edit(embed=_solution(check), view=row(*buttons))


@Button.action
async def quiz_answer(ctx: Context, quiz_id: str, question_id: str, choice: str) -> None:
    check = await _asked(ctx, quiz_id, question_id)
    if check is None:
        return
    await ctx.log.quizzes.answer(int(question_id), choice == _right_choice(check))
    current = await _own(ctx, int(quiz_id))
    correct = next(each.correct for each in current.questions if each.id == int(question_id))
    outcome = (
        say("You got it right.") if correct else say("You missed this one. It comes first in your next quiz.")
    )
    await ctx.edit(
        content=f"**{outcome}**\n{await _score(ctx, current)}",
        embed=_solution(check),
        view=row(
            Button.to(quiz_next, current.id, label=say("Next") if current.next else say("Another round"))
        ),
    )


async def _asked(ctx: Context, quiz_id: str, question_id: str) -> Check | None:
    """None, with the quiz moved on, if it was deleted or found by a review to have no answer."""
    questions = (await _own(ctx, int(quiz_id))).questions
    if asked := next((each for each in questions if each.id == int(question_id)), None):
        check = await ctx.log.checks.get(asked.check_id)
        if check and decided(shown(check)):
            return check
        await ctx.log.quizzes.withdraw(asked.id)
    await quiz_next(ctx, quiz_id)
    return None


def _choices(check: Check) -> dict[str, str]:
    """The buttons' labels, by what they send. Empty for a flashcard."""
    result = check.result
    if isinstance(result, Answer) and result.form is Form.ONE:
        return {str(at): option_letter(at) for at in range(len(result.options))}
    return {each: label_name(each) for each in ANSWERS} if isinstance(result, Verdict) else {}


def _right_choice(check: Check) -> str:
    if not _choices(check):
        return KNEW
    return str(check.result.answer) if isinstance(check.result, Answer) else check.label


def _solution(check: Check) -> discord.Embed:
    if isinstance(check.result, Answer | ShortAnswer):
        return answer_embed(check.result, check.id)
    return check_embed(check, invite_votes=False)


async def _score(ctx: Context, current: Quiz) -> str:
    score = say("Score: {right} of {answered}.", right=current.right, answered=current.answered)
    if current.next:
        return score
    right, answered = await ctx.log.quizzes.total(ctx.asker())
    total = say(
        "That was the last. In all your quizzes: {right} of {answered}.", right=right, answered=answered
    )
    return f"{score} {total}"


async def _start(ctx: Context, sheet: int | None) -> Quiz:
    log, asker = ctx.log, ctx.asker()
    if sheet is not None:
        await log.sheets.require_open(sheet, asker, ctx.interaction.channel_id)
    quiz_id = await log.quizzes.start(asker, sheet)
    if quiz_id is None:
        raise ExamcheckError(
            "There is nothing to ask yet. A quiz needs confident verdicts or sure answers: "
            "add some with /check or /sheet."
        )
    return await _own(ctx, quiz_id)


async def _own(ctx: Context, quiz_id: int) -> Quiz:
    return await ctx.log.quizzes.require(quiz_id, ctx.person)


async def _ask(ctx: Context, current: Quiz) -> None:
    embed, view = await _question(ctx, current)
    await ctx.edit(content=None, embed=embed, view=view)


async def _question(ctx: Context, current: Quiz) -> tuple[discord.Embed, discord.ui.View]:
    """Nothing in it depends on the verdict: no colour, no marked words, and no check's number."""
    assert current.next
    check = await ctx.log.checks.require(current.next.check_id)
    number, total, ids = current.answered + 1, len(current.questions), (current.id, current.next.id)
    if isinstance(check.result, Answer | ShortAnswer):
        title = say("Question {number} of {total}", number=number, total=total)
        text = question_text(check.result, reveal=False)
    else:
        title = say("True or false? {number} of {total}", number=number, total=total)
        text = plain(check.verdict.statement, 1000)
    buttons = [Button.to(quiz_answer, *ids, sent, label=label) for sent, label in _choices(check).items()]
    view = row(*buttons or [Button.to(quiz_reveal, *ids, label=say("Show the answer"))])
    return discord.Embed(title=title, description=text, colour=NEUTRAL), view
