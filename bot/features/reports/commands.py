"""The commands that only look."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count

import discord
from discord.app_commands import describe

from bot import charts
from bot.base.games import CLASSIC
from bot.base.refusals import Reason, Refusal
from bot.chat import actions, glossary
from bot.chat.ask import Ask
from bot.chat.cards import Screen, lines
from bot.chat.glossary import Topic
from bot.chat.routing import handles
from bot.chat.slash import command, localised
from bot.features.reports.logic import Reports
from bot.features.reports.screens import beliefs, practice, standings
from bot.features.reports.screens import stats as stats_screen
from bot.features.reports.screens.stats import Page
from learner.exam.judges import judge_for
from learner.games.rules import Rules

FEATS: list[Callable[[Ask, int], Awaitable[str | None]]] = []
"""Other features' lines on a member's card."""


@command("stats", localised("See how far I've come, or one player's record"))
@describe(player=localised("Show this person's record against me"))
async def stats(ask: Ask, game: Rules = CLASSIC, player: discord.User | None = None) -> None:
    ref = await ask.core[Reports].brain(ask.server, game)
    if player and player != ask.interaction.client.user:
        career = await ask.core[Reports].career(ref, player.id)
        feats = lines(*[await feat(ask, player.id) for feat in FEATS])
        await ask.reply.send(standings.personal(ask.look, ref, career, feats))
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


@command("brain", localised("A picture of the shapes I believe in, and my favourite openings"))
async def brain(ask: Ask, game: Rules = CLASSIC) -> None:
    mind = await ask.core[Reports].mind(await ask.core[Reports].brain(ask.server, game))
    await ask.illustrate(charts.portrait, mind, partial(beliefs.mind, look=ask.look))


@command("habits", localised("My bad habits, and who taught them"))
async def habits(ask: Ask, game: Rules = CLASSIC) -> None:
    await ask.reply.send(await _habit(ask, game))


@handles(actions.HABIT)
async def habit(ask: Ask, game: Rules, place: int) -> None:
    await ask.show(await _habit(ask, game, place))


async def _habit(ask: Ask, rules: Rules, place: int = 0) -> Screen:
    ref = await ask.core[Reports].brain(ask.server, rules)
    listed, total = await ask.core[Reports].habits(ref)
    relapsed = not total and judge_for(rules).exact and (await ask.core[Reports].progress(ref)).now.relapsed
    return beliefs.habits(ask.look, ref, listed, total, relapsed, place)


@command("leaderboard", localised("The ladder: your rating, and mine"))
async def leaderboard(ask: Ask, game: Rules = CLASSIC) -> None:
    await _ladder(ask, game)


async def _ladder(ask: Ask, rules: Rules, private: bool | None = None) -> None:
    board = await ask.core[Reports].leaderboard(await ask.core[Reports].brain(ask.server, rules), ask.person.id)
    await ask.reply.send(standings.leaderboard(ask.look, board), private)


@handles(actions.LADDER)
async def ladder(ask: Ask, game: Rules) -> None:
    await _ladder(ask, game, private=True)


@handles(actions.POINTS)
async def points(ask: Ask, game: Rules) -> None:
    board = await ask.core[Reports].leaderboard(await ask.core[Reports].brain(ask.server, game))
    await ask.reply.send(standings.points(ask.look, board), private=True)


@handles(actions.EXPLAIN)
async def explain(ask: Ask, topic: int) -> None:
    if topic not in glossary.TEXTS:
        raise Refusal(Reason.UNKNOWN)
    await ask.reply.send(glossary.explanation(ask.look, Topic(topic)), private=True)


@command("watch", localised("Watch me play one practice game"))
@handles(actions.WATCH)
async def watch(ask: Ask, game: Rules = CLASSIC) -> None:
    showing = await ask.core.practice.watch(ask.server, game)
    await replay(ask, len(showing.game.moves), partial(practice.watch, ask.look, game, showing))


async def replay(ask: Ask, last: int, after_move: Callable[[int], Screen]) -> None:
    """Show everyone a game, move by move."""
    moves = count(2)

    def next_frame(last_chance: bool) -> tuple[Screen, bool]:
        move = last if last_chance else min(next(moves), last)
        return after_move(move), move < last

    with ask.reply.speaking(private=False):
        await ask.reply.send(after_move(1), private=False)
        ask.live.animate(ask.interaction.id, ask.reply, next_frame)
