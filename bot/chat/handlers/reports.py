"""The commands that only look."""

from functools import partial

import discord

from bot import charts
from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.handlers.ask import Ask
from bot.chat.handlers.routing import handles
from bot.chat.screens import glossary, reports, standings
from bot.chat.screens import stats as stats_screen
from bot.chat.screens.parts import Screen, Topic
from bot.chat.screens.stats import Page
from bot.core.daily.puzzles import Puzzles
from bot.core.reports import Reports
from learner.exam.judges import judge_for
from learner.games.rules import Rules


async def stats(ask: Ask, rules: Rules, player: discord.abc.User | None) -> None:
    ref = await ask.core[Reports].brain(ask.server, rules)
    if player and player != ask.interaction.client.user:
        career = await ask.core[Reports].career(ref, player.id)
        streak = await ask.core[Puzzles].streak(ask.server, player.id)
        await ask.reply.send(standings.personal(ask.look, ref, career.record, career, streak))
    else:
        progress = await ask.core[Reports].progress(ref)
        await ask.illustrate(charts.headline, progress, partial(stats_screen.stats, look=ask.look))


@handles(actions.STATS)
async def stats_page(ask: Ask, game: Rules, page: int) -> None:
    progress = await ask.core[Reports].progress(await ask.core[Reports].brain(ask.server, game))
    match page:
        case Page.SUMMARY:
            await ask.illustrate(charts.headline, progress, partial(stats_screen.stats, look=ask.look), private=True)
        case Page.SKILLS:
            await ask.illustrate(charts.learning_curve, progress, stats_screen.skills, private=True)
        case Page.MILESTONES:
            await ask.reply.send(stats_screen.milestones(ask.look, progress), private=True)
        case _:
            await ask.reply.send(stats_screen.figures(progress), private=True)


async def brain(ask: Ask, rules: Rules) -> None:
    mind = await ask.core[Reports].mind(await ask.core[Reports].brain(ask.server, rules))
    await ask.illustrate(charts.portrait, mind, partial(reports.mind, look=ask.look))


async def habits(ask: Ask, rules: Rules) -> None:
    await ask.reply.send(await _habit(ask, rules))


@handles(actions.HABIT)
async def habit(ask: Ask, game: Rules, place: int) -> None:
    await ask.show(await _habit(ask, game, place))


async def _habit(ask: Ask, rules: Rules, place: int = 0) -> Screen:
    ref = await ask.core[Reports].brain(ask.server, rules)
    listed, total = await ask.core[Reports].habits(ref)
    relapsed = not listed and judge_for(rules).exact and (await ask.core[Reports].progress(ref)).now.relapsed
    return reports.habits(ask.look, ref, listed, total, relapsed, place)


async def leaderboard(ask: Ask, rules: Rules, private: bool | None = None) -> None:
    board = await ask.core[Reports].leaderboard(await ask.core[Reports].brain(ask.server, rules), ask.person.id)
    await ask.reply.send(standings.leaderboard(ask.look, board), private)


@handles(actions.LADDER)
async def ladder(ask: Ask, game: Rules) -> None:
    await leaderboard(ask, game, private=True)


@handles(actions.POINTS)
async def points(ask: Ask, game: Rules) -> None:
    board = await ask.core[Reports].leaderboard(await ask.core[Reports].brain(ask.server, game))
    await ask.reply.send(standings.points(ask.look, board), private=True)


@handles(actions.EXPLAIN)
async def explain(ask: Ask, topic: int) -> None:
    if topic >= len(Topic):
        raise Refusal(Reason.UNKNOWN)
    await ask.reply.send(glossary.explanation(ask.look, Topic(topic)), private=True)
