"""What the bot tells of itself: `/help` and `/stats`."""

import discord
from discord import app_commands

from bot.chat.context import Interaction, answering
from bot.log.checks import Statistics
from bot.translation import say


@app_commands.command(name="help", description="Explain the commands, and what is stored")
async def help_command(interaction: Interaction) -> None:
    async with answering(interaction) as ctx:
        tree = interaction.client.tree
        commands = (each for each in tree.walk_commands() if isinstance(each, app_commands.Command))
        listed = "\n".join(f"`/{each.qualified_name}` {say(each.description)}" for each in commands)
        about = say(
            "I check exam statements, questions and paragraphs, and quote the sentences that settle them. "
            "I can be wrong, so read the evidence. Use /check, mention me, or send me a DM. To check "
            "someone's message, open its menu and choose Apps, then Check this statement."
        )
        embed = discord.Embed(title="examcheck", description=f"{about}\n\n{listed}")
        embed.add_field(name=say("Votes"), value=_votes(), inline=False)
        embed.add_field(
            name=say("What is stored"), value=_stored(ctx.services.settings.log.retention_days), inline=False
        )
        await ctx.edit(embed=embed)


def _votes() -> str:
    return say(
        "Under a verdict, say what it should have been: ✅ true, ❌ false, ❓ can't be told. "
        "A reviewer or a clear majority corrects it for this server."
    )


def _stored(days: int) -> str:
    what = say(
        "What you ask me, by command or by message, with its answer, your sheets' reports, your quiz "
        "answers and your votes, under a code in place of your user id."
    )
    if days:
        until = say("They are deleted after {days} days, or when you use /forget.", days=days)
    else:
        until = say("They are kept until you use /forget.")
    notes = say(
        "A server's notes stay until a manager removes them. Removing the bot deletes all of a server's data."
    )
    return f"{what} {until} {notes}"


@app_commands.command(description="Show how many checks were made, how fast, and how often people agreed")
async def stats(interaction: Interaction) -> None:
    """A server's figures; outside one, a person's own, or for an operator the whole bot's."""
    async with answering(interaction) as ctx:
        log, asker = ctx.log, ctx.asker()
        if asker.server:
            title, figures = say("Checks in this server"), await log.checks.statistics(server=asker.server)
        elif ctx.is_operator:
            title, figures = say("All checks"), await log.checks.statistics()
        else:
            title, figures = say("Your checks"), await log.checks.statistics(person=asker.person)
        await ctx.edit(embed=discord.Embed(title=title, description=_figures(figures)))


def _figures(figures: Statistics) -> str:
    if not figures.checks:
        return say("No checks yet. Try /check.")
    volume = say(
        "Checks: {checks} ({recent} in the last 24 hours)", checks=figures.checks, recent=figures.last_day
    )
    latency = say(
        "Time to a verdict: median {median:.1f} s, 95% within {slow:.1f} s",
        median=figures.median_seconds,
        slow=figures.slow_seconds,
    )
    agreement = say(
        "Votes that agree with the judge: {agreeing} of {votes}",
        agreeing=figures.agreeing_votes,
        votes=figures.votes,
    )
    share = f" ({figures.agreeing_votes / figures.votes:.0%})" if figures.votes else ""
    return f"{volume}\n{latency}\n{agreement}{share}"
