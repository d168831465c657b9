"""The commands that only look."""

from functools import partial

import discord

from bot import charts
from bot.chat import actions
from bot.chat.handlers.ask import Ask
from bot.chat.handlers.routing import handles
from bot.chat.screens import guide, reports, standings
from learner.exam.judges import judge_for
from learner.games.rules import Rules, built_in


async def stats(ask: Ask, rules: Rules, player: discord.abc.User | None) -> None:
    ref = await ask.core.reports.brain(ask.server, rules)
    if player and player != ask.interaction.client.user:
        career = await ask.core.reports.career(ref, player.id)
        await ask.reply.send(standings.personal(ask.look, ref, career.record, career))
    else:
        progress = await ask.core.reports.progress(ref)
        await ask.illustrate(charts.learning_curve, progress, partial(reports.stats, look=ask.look))


async def brain(ask: Ask, rules: Rules) -> None:
    mind = await ask.core.reports.mind(await ask.core.reports.brain(ask.server, rules))
    await ask.illustrate(charts.portrait, mind, partial(reports.mind, look=ask.look))


async def habits(ask: Ask, rules: Rules) -> None:
    ref = await ask.core.reports.brain(ask.server, rules)
    listed, total = await ask.core.reports.habits(ref)
    relapsed = not listed and judge_for(rules).exact and (await ask.core.reports.progress(ref)).now.relapsed
    await ask.reply.send(reports.habits(ask.look, ref, listed, total, relapsed))


async def leaderboard(ask: Ask, rules: Rules) -> None:
    board = await ask.core.reports.leaderboard(await ask.core.reports.brain(ask.server, rules), ask.person.id)
    await ask.reply.send(standings.leaderboard(ask.look, board))


@handles(actions.POINTS)
async def points(ask: Ask, game: Rules) -> None:
    board = await ask.core.reports.leaderboard(await ask.core.reports.brain(ask.server, game))
    await ask.reply.send(standings.points(ask.look, board), private=True)


@handles(actions.HELP)
async def help_page(ask: Ask) -> None:
    age, settings = await ask.core.reports.age(ask.server, built_in("classic")), ask.core.settings
    await ask.reply.send(guide.help_page(age, settings.privacy_url, settings.support_url), private=True)
