"""`/check` for any text, the same through a message's context menu, `/ask`, and `/choose`."""

import discord
from discord import app_commands

from bot.chat.commands.parameters import asking_options, checking_options
from bot.chat.context import Button, Context, Conversation, Interaction, NotAllowedError, answering, row
from bot.chat.embeds import answer_embed, essay_embeds
from bot.chat.services import Submission
from bot.chat.voting import show_for_votes
from bot.log import Check, InputKind
from bot.translation import say
from engine.errors import StatementError
from engine.question import Question, read_block
from engine.verdict import Essay, JudgeName, Kind, Label, LanguageCode, Verdict

NOTES_ONLY = "Read this server's notes alone, and not Wikipedia"


@app_commands.command(description="Check a statement, a question or a paragraph, and quote the evidence")
@app_commands.describe(
    statement="A statement, a question of any kind, a flashcard or a paragraph", notes_only=NOTES_ONLY
)
@checking_options
async def check(
    interaction: Interaction,
    statement: str,
    private: bool = False,
    judge: JudgeName | None = None,
    language: LanguageCode | None = None,
    notes_only: bool = False,
) -> None:
    async with answering(interaction, private=private) as ctx:
        await reply(ctx, Submission(statement, judge, language, notes_only), InputKind.COMMAND, private)


@app_commands.context_menu(name="Check this statement")
async def check_message(interaction: Interaction, message: discord.Message) -> None:
    async with answering(interaction, private=False) as ctx:
        # Mentions become names, so that no user id reaches the log.
        await reply(ctx, Submission(message.clean_content), InputKind.MESSAGE, private=False)


@app_commands.command(description="Answer an open question or fill a blank, and quote the proof")
@app_commands.describe(question="Such as who, when or where, or a sentence with ___", notes_only=NOTES_ONLY)
@asking_options
async def ask(
    interaction: Interaction,
    question: str,
    private: bool = False,
    language: LanguageCode | None = None,
    notes_only: bool = False,
) -> None:
    async with answering(interaction, private=private) as ctx:
        await reply(
            ctx, Submission(question, None, language, notes_only, Kind.OPEN), InputKind.COMMAND, private
        )


@app_commands.command(description="Answer a multiple-choice question, and quote the evidence")
@app_commands.describe(
    question="The question alone, or pasted whole with its options lettered or numbered",
    **dict.fromkeys("abcde", "An option, unless they are pasted with the question"),
    notes_only=NOTES_ONLY,
)
@checking_options
async def choose(
    interaction: Interaction,
    question: str,
    a: str = "",
    b: str = "",
    c: str = "",
    d: str = "",
    e: str = "",
    private: bool = False,
    judge: JudgeName | None = None,
    language: LanguageCode | None = None,
    notes_only: bool = False,
) -> None:
    async with answering(interaction, private=private) as ctx:
        asked = _question(question, [a, b, c, d, e])
        await reply(ctx, Submission(asked, judge, language, notes_only), InputKind.COMMAND, private)


async def reply(ctx: Conversation, submission: Submission, kind: InputKind, private: bool) -> None:
    checked = await ctx.services.submit(ctx.asker(private=private), submission, kind)
    match checked.result:
        case Verdict():
            await show_for_votes(ctx, checked)
        case Essay():
            await _show_essay(ctx, checked)
        case answer:
            await ctx.edit(embed=answer_embed(answer, checked.id))


@Button.action
async def essay_page(ctx: Context, check_id: str, page: str, quoting: str) -> None:
    checked = await ctx.pressed_check(check_id)
    if not isinstance(checked.result, Essay) or checked.asker.server != ctx.server:
        raise NotAllowedError("This check is someone else's.")
    await _show_essay(ctx, checked, int(page), quoting)


async def _show_essay(ctx: Conversation, checked: Check, page: int = 0, quoting: str = "errors") -> None:
    pages = essay_embeds(checked, quote_all=quoting == "all")
    page = min(page, len(pages) - 1)
    turns = {say("Previous page"): page - 1, say("Next page"): page + 1}
    buttons = [
        Button.to(essay_page, checked.id, to, quoting, label=label)
        for label, to in turns.items()
        if 0 <= to < len(pages)
    ]
    if quoting == "all":
        buttons.append(Button.to(essay_page, checked.id, 0, "errors", label=say("Quote only for the errors")))
    elif any(each.label is Label.SUPPORTED for each in checked.sentences):
        buttons.append(Button.to(essay_page, checked.id, 0, "all", label=say("Quote for every sentence")))
    await ctx.edit(embed=pages[page], view=row(*buttons))


def _question(text: str, options: list[str]) -> Question:
    """A gap among the options is left in to be refused, since closing it would change their letters."""
    while options and not options[-1].strip():
        options.pop()
    if question := Question(text, tuple(options)) if options else read_block(text):
        return question
    raise StatementError("It has no options. Fill in a, b and so on, or paste them lettered A) to D).")
