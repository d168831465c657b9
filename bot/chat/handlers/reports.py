"""The commands that only look."""

import logging
from collections.abc import Callable
from typing import TypeVar

import discord

from bot import charts
from bot.chat.ask import Ask
from bot.chat.screens import guide, reports
from learner.rules import Rules

log = logging.getLogger(__name__)

Subject = TypeVar("Subject")


async def stats(ask: Ask, rules: Rules, player: discord.abc.User | None) -> None:
    ref = await ask.core.reports.brain(ask.server, rules)
    if player and player != ask.interaction.client.user:
        await ask.reply.send(reports.personal(ask.look, ref, await ask.core.reports.record(ref, player.id)))
    else:
        progress = await ask.core.reports.progress(ref)
        await ask.reply.send(reports.stats(progress, await _picture(ask, charts.learning_curve, progress)))


async def brain(ask: Ask, rules: Rules) -> None:
    mind = await ask.core.reports.mind(await ask.core.reports.brain(ask.server, rules))
    await ask.reply.send(reports.mind(mind, await _picture(ask, charts.portrait, mind)))


async def habits(ask: Ask, rules: Rules) -> None:
    ref = await ask.core.reports.brain(ask.server, rules)
    await ask.reply.send(reports.habits(ask.look, ref, *await ask.core.reports.habits(ref)))


async def leaderboard(ask: Ask, rules: Rules) -> None:
    board = await ask.core.reports.leaderboard(await ask.core.reports.brain(ask.server, rules))
    await ask.reply.send(reports.leaderboard(ask.look, board))


async def help_page(ask: Ask) -> None:
    await ask.reply.send(guide.help_page(), private=True)


async def _picture(ask: Ask, draw: Callable[[Subject], bytes], subject: Subject) -> bytes | None:
    """None if it may not or cannot be shown; the text then stands alone."""
    if ask.interaction.guild_id and not ask.interaction.app_permissions.attach_files:
        return None
    try:
        return await ask.core.desk.run(draw, subject)
    except Exception:
        log.exception("A picture could not be drawn")
        return None
