"""Generations, taking habits back, and being forgotten."""

import discord
from discord.app_commands import describe

from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.actions import Need
from bot.chat.ask import Ask
from bot.chat.routing import handles
from bot.chat.slash import command, localised
from bot.features.admin.logic import Admin, Stake
from bot.features.admin.screens import brains
from learner.games.rules import Rules


@command("admin undo", localised("Take back what one person's games taught me"), private=True, need=Need.ADMIN)
@describe(member=localised("Whose games to take back"))
async def undo(ask: Ask, member: discord.User) -> None:
    await ask.reply.send(brains.confirm_undo(ask.look, member.id))


@handles(actions.TAKE_BACK)
async def confirm_undo(ask: Ask, member: int) -> None:
    undoing = await ask.core[Admin].take_back(ask.server, member)

    async def report() -> None:
        with ask.reply.speaking(private=True):
            await ask.reply.edit(brains.undone(ask.look, member, await undoing))

    ask.afterwards = report
    await ask.reply.update(brains.undoing(ask.look, member))


@command(
    "admin reset", localised("Start a new generation from nothing, after a confirmation"), private=True, need=Need.ADMIN
)
async def reset(ask: Ask, game: Rules) -> None:
    await ask.reply.send(brains.confirm_reset(await ask.core[Admin].plan_reset(ask.server, game)))


@handles(actions.RESET_OVER)
async def confirm_reset(ask: Ask, brain: int, doomed: int, games: int) -> None:
    await ask.reply.update(brains.was_reset(await ask.core[Admin].reset(ask.server, brain, Stake(doomed, games))))


@command("admin restore", localised("Bring the previous generation back"), private=True, need=Need.ADMIN)
async def restore(ask: Ask, game: Rules) -> None:
    await ask.reply.send(brains.restored(*await ask.core[Admin].restore(ask.server, game)))


@command("forget-me", localised("Remove your ID from everything that I store"), private=True, need=None)
async def forget_me(ask: Ask) -> None:
    await ask.reply.send(brains.confirm_forget(ask.person.id))


@handles(actions.FORGET)
async def confirm_forget(ask: Ask, person: int) -> None:
    if person != ask.person.id:
        raise Refusal(Reason.UNKNOWN)
    await ask.core.forgetting.forget(person)
    await ask.reply.update(brains.forgotten())


@handles(actions.CANCEL)
async def cancel(ask: Ask) -> None:
    await ask.reply.update(brains.cancelled())
