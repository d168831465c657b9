"""The commands that only look."""

import logging
from collections.abc import Callable
from typing import TypeVar

import discord

from bot import charts
from bot.chat.ask import Ask
from bot.chat.screens import guide, reports, standings
from bot.core.wiring import Core
from learner.rules import Rules, built_in

log = logging.getLogger(__name__)

Subject = TypeVar("Subject")


async def stats(ask: Ask, rules: Rules, player: discord.abc.User | None) -> None:
    ref = await ask.core.reports.brain(ask.server, rules)
    if player and player != ask.interaction.client.user:
        career = await ask.core.reports.career(ref, player.id)
        await ask.reply.send(standings.personal(ask.look, ref, career.record, career))
    else:
        progress = await ask.core.reports.progress(ref)
        await ask.reply.send(reports.stats(progress, await picture(ask, charts.learning_curve, progress), ask.look))


async def brain(ask: Ask, rules: Rules) -> None:
    mind = await ask.core.reports.mind(await ask.core.reports.brain(ask.server, rules))
    await ask.reply.send(reports.mind(mind, await picture(ask, charts.portrait, mind), ask.look))


async def habits(ask: Ask, rules: Rules) -> None:
    ref = await ask.core.reports.brain(ask.server, rules)
    await ask.reply.send(reports.habits(ask.look, ref, *await ask.core.reports.habits(ref)))


async def leaderboard(ask: Ask, rules: Rules) -> None:
    board = await ask.core.reports.leaderboard(await ask.core.reports.brain(ask.server, rules))
    await ask.reply.send(standings.leaderboard(ask.look, board))


async def help_page(ask: Ask) -> None:
    await ask.reply.send(guide.help_page(await ask.core.reports.age(ask.server, built_in("classic"))), private=True)


async def picture(ask: Ask, draw: Callable[[Subject], bytes], subject: Subject) -> bytes | None:
    """None if it may not or cannot be shown; the text then stands alone."""
    if ask.interaction.guild_id and not ask.interaction.app_permissions.attach_files:
        return None
    return await drawn(ask.core, draw, subject)


async def drawn(core: Core, draw: Callable[[Subject], bytes], subject: Subject) -> bytes | None:
    try:
        return await core.desk.run(draw, subject)
    except Exception:
        log.exception("A picture could not be drawn")
        return None
