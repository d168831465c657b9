"""The commands that only look."""

from collections.abc import Awaitable, Callable

import discord
from discord.app_commands import describe

from bot.base.refusals import Reason, Refusal
from bot.chat import actions, glossary
from bot.chat.ask import Ask
from bot.chat.cards import Screen, lines
from bot.chat.glossary import Topic
from bot.chat.routing import handles
from bot.chat.slash import command, localised
from bot.features.play.replays import Replays
from bot.features.reports.logic import Reports
from bot.features.reports.screens import beliefs, practice, standings
from bot.features.reports.screens import stats as stats_screen
from bot.features.reports.screens.stats import Page
from bot.school.progress import Progress
from learner.exam.judges import judge_for
from learner.games.rules import Rules

FEATS: list[Callable[[Ask, int], Awaitable[str | None]]] = []
"""Other features' lines on a member's card."""


@command("stats", localised("See how far I've come, or one player's record"))
@describe(player=localised("Show this person's record against me"))
async def stats(ask: Ask, game: Rules, player: discord.User | None = None) -> None:
    if not player or player == ask.interaction.client.user:
        await _summary(ask, game)
        return
    ref = await ask.core[Reports].brain(ask.server, game)
    career, feats = await ask.core[Reports].career(ref, player.id), lines(*[await f(ask, player.id) for f in FEATS])
    await ask.reply.send(standings.personal(ask.look, ref, career, feats))


async def _summary(ask: Ask, rules: Rules, private: bool | None = None) -> None:
    progress, others = await _progress(ask, rules), await ask.core[Reports].other_games(ask.server, rules)
    rungs = await ask.core[Reports].rungs(progress.brain, ask.person.id)
    await ask.illustrate(stats_screen.stats(ask.look, progress, rungs, others), private)


async def _progress(ask: Ask, rules: Rules) -> Progress:
    return await ask.core[Reports].progress(await ask.core[Reports].brain(ask.server, rules))


@handles(actions.STATS_OF_GAME)
async def stats_of_game(ask: Ask) -> None:
    await _summary(ask, await ask.core.servers.game(ask.server, ask.number), private=True)


@handles(actions.STATS)
async def stats_page(ask: Ask, game: Rules, page: int) -> None:
    match page:
        case Page.SUMMARY:
            await _summary(ask, game, private=True)
        case Page.SKILLS:
            await ask.illustrate(stats_screen.skills(await _progress(ask, game)), private=True)
        case Page.MILESTONES:
            await ask.reply.send(stats_screen.milestones(ask.look, await _progress(ask, game)), private=True)
        case _:
            await ask.reply.send(stats_screen.figures(await _progress(ask, game)), private=True)


@command("brain", localised("See me grow up: one position, as I rated it at each age"))
async def brain(ask: Ask, game: Rules) -> None:
    await _growing_up(ask, game)


@handles(actions.GROWTH)
async def growth(ask: Ask, game: Rules) -> None:
    await _growing_up(ask, game, private=True)


async def _growing_up(ask: Ask, rules: Rules, private: bool | None = None) -> None:
    ref = await ask.core[Reports].brain(ask.server, rules)
    mind, (grown, catcher) = await ask.core[Reports].mind(ref), await ask.core[Reports].growth(ref)
    await ask.illustrate(beliefs.growing_up(ask.look, mind, grown, catcher), private)


@handles(actions.BELIEFS)
async def portrait(ask: Ask, game: Rules) -> None:
    mind = await ask.core[Reports].mind(await ask.core[Reports].brain(ask.server, game))
    await ask.illustrate(beliefs.mind(ask.look, mind), private=True)


@command("habits", localised("My bad habits, and who taught them"))
async def habits(ask: Ask, game: Rules) -> None:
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
async def leaderboard(ask: Ask, game: Rules) -> None:
    await _ladder(ask, game)


async def _ladder(ask: Ask, rules: Rules, private: bool | None = None) -> None:
    board = await ask.core[Reports].leaderboard(await ask.core[Reports].brain(ask.server, rules), ask.person.id)
    others = await ask.core[Reports].other_games(ask.server, rules)
    await ask.illustrate(standings.leaderboard(ask.look, board, others), private)


@handles(actions.LADDER_OF_GAME)
async def ladder_of_game(ask: Ask) -> None:
    await _ladder(ask, await ask.core.servers.game(ask.server, ask.number), private=True)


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
async def watch(ask: Ask, game: Rules) -> None:
    ask.core[Replays].admit(ask.person)
    showing = await ask.core.practice.watch(ask.server, game)
    replay = await ask.core[Replays].of_game(showing.brain, showing.game)
    await ask.announce(lambda: practice.watch(ask.look, showing, replay))
