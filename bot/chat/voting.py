"""Votes on a verdict: reactions where they work, and buttons elsewhere."""

import logging
from contextlib import suppress

import discord

from bot.chat.context import Button, Context, Conversation, row
from bot.chat.embeds import EMOJI, check_embed, error_embed
from bot.chat.limits import TryLaterError
from bot.chat.services import Services
from bot.log import Check, LogError
from bot.log.records import ReplyMessage
from bot.presentation import vote_name
from bot.translation import say, speaking
from engine.verdict import Label

Reaction = discord.RawReactionActionEvent | discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent

LABELS = {emoji: label for label, emoji in EMOJI.items()}
TO_REACT = discord.Permissions(view_channel=True, add_reactions=True, read_message_history=True)
PERMISSIONS = TO_REACT | discord.Permissions(
    send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)

logger = logging.getLogger(__name__)


async def show_for_votes(ctx: Conversation, check: Check) -> None:
    asker = check.asker
    react = asker.server is not None and not asker.private and ctx.permissions >= TO_REACT
    message = await ctx.edit(embed=check_embed(check), view=None if react else _buttons(check))
    if isinstance(ctx, Context):
        ctx.services.corrections.remember(check.id, ctx.interaction)
    try:
        await ctx.log.checks.add_reply(check.id, ReplyMessage(message.channel.id, message.id, ctx.locale))
        for emoji in EMOJI.values() if react else ():
            await message.add_reaction(emoji)
    except (discord.HTTPException, LogError):
        logger.warning("falling back to buttons", exc_info=True)
        await ctx.edit(view=_buttons(check))


async def on_reaction(services: Services, event: Reaction) -> None:
    """One was added or taken off, or a moderator took off all of them, or all those of one emoji."""
    emoji = LABELS if isinstance(event, discord.RawReactionClearEvent) else [str(event.emoji)]
    labels = [LABELS[each] for each in emoji if each in LABELS]
    log, quorum = services.log, services.settings.feedback.votes_to_settle
    by_a_bot = isinstance(event, discord.RawReactionActionEvent) and event.member and event.member.bot
    check = await log.checks.shown_in(event.message_id) if labels and not by_a_bot else None
    if check is None or check.reply is None or check.asker.private:
        return
    try:
        if not isinstance(event, discord.RawReactionActionEvent):
            await log.votes.clear(check.id, labels, quorum)
        else:
            change = log.votes.cast if event.event_type == "REACTION_ADD" else log.votes.withdraw
            await change(check.id, log.person(event.user_id), labels[0], quorum)
    except LogError as error:
        await _report_lost_vote(services, check.reply, error)
    else:
        await services.corrections.follow(check.id)


@Button.action
async def vote(ctx: Context, check_id: str, choice: str) -> None:
    """Pressing the same button again withdraws the vote, as taking a reaction off does."""
    label = Label(choice)
    check = await ctx.pressed_check(check_id)
    ballot = (check.id, ctx.person, label, ctx.services.settings.feedback.votes_to_settle)
    if await ctx.log.votes.withdraw(*ballot):
        await ctx.tell(say("Your vote is withdrawn."))
    else:
        await ctx.log.votes.cast(*ballot)
        counted = say("Your vote is counted: {label}. Press again to withdraw it.", label=vote_name(label))
        await ctx.tell(counted)
    ctx.services.corrections.remember(check.id, ctx.interaction)
    await ctx.services.corrections.follow(check.id)


@Button.action
async def send_for_review(ctx: Context, check_id: str) -> None:
    check = await ctx.pressed_check(check_id)
    await ctx.log.checks.send_for_review(check.id)
    ctx.services.corrections.remember(check.id, ctx.interaction)
    await ctx.tell(say("Sent. Reviewers can now see this check, but not who asked it."))


def _buttons(check: Check) -> discord.ui.View:
    buttons = [
        Button.to(vote, check.id, label, label=vote_name(label), emoji=EMOJI[label]) for label in Label
    ]
    if check.asker.private:
        buttons.append(Button.to(send_for_review, check.id, label=say("Send for review")))
    return row(*buttons)


async def _report_lost_vote(services: Services, reply: ReplyMessage, error: LogError) -> None:
    """A reaction has no reply of its own, so the channel is told, at most once a minute."""
    logger.error("vote not saved", exc_info=error)
    with speaking(reply.locale), suppress(TryLaterError, discord.HTTPException):
        services.notice_limit.spend(reply.channel)
        message = services.corrections.message(reply)
        await message.reply(say("A vote on this verdict was not saved."), embed=error_embed(error))
