"""One server of a small bot asks for all that it can, while another ends a game and asks for a chart."""

import asyncio
import time
from collections.abc import Awaitable
from random import Random
from typing import Any

from benchmarks.load.databases import TRAINED, add_brains
from benchmarks.load.world import UNLIMITED, world
from bot.chat import actions
from learner.games.opponents import casual
from learner.games.rules import built_in, play
from tests.faults.boards import button, buttons
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback

OLD = 1400
"""In games. Its diary is still whole, so an undo has it live them all again."""
TRIES = 3


async def neighbours() -> None:
    print("| The other server | Took | An ending | CPU meanwhile | A chart | CPU meanwhile |\n" + "|---" * 6 + "|")
    for game in "5x5", "7x6":
        async with world(2) as (discord, folder):
            busy, quiet = discord.guilds
            await add_brains(folder / "ttt.db", [busy.id], game, OLD)
            await add_brains(folder / "ttt.db", [quiet.id], game, TRAINED[game])
            async with BotProcess(discord, folder, env=UNLIMITED) as bot:
                await bot.ready()
                await _waits(discord, bot, quiet, game)  # The worker starts, and loads what charts need.
                for rush in idle, undo, pupils, suggestions:
                    began, clicks = time.monotonic(), await rush(discord, busy, game)
                    done = asyncio.gather(*(click.reply(within=600) for click in clicks))
                    waits = [await _waits(discord, bot, quiet, game) for _ in range(TRIES)]
                    await done
                    took = max((click.sent_at + click.reply_latency - began for click in clicks), default=0)
                    worst = " | ".join(f"{max(column):.2f} s" for column in zip(*waits, strict=True))
                    print(f"| {game}, {rush.__name__} | {took:.0f} s | {worst} |", flush=True)


async def idle(discord: Loopback, guild: Any, game: str) -> list[Any]:
    return []


async def undo(discord: Loopback, guild: Any, game: str) -> list[Any]:
    await _last_move(discord, await discord.slash(guild.owner, "ttt teach", guild=guild, game=game).reply(), game, True)
    question = await discord.slash(guild.owner, "ttt admin undo", guild=guild, member=guild.owner).reply()
    return [discord.click(question, actions.TAKE_BACK.id(guild.owner.id))]


async def pupils(discord: Loopback, guild: Any, game: str) -> list[Any]:
    """Six people each end a lesson, and go back to their pupil's card, which needs its exam."""
    cards = [await discord.slash(discord.add_user(), "ttt pupil", guild=guild).reply() for _ in range(6)]
    for card in cards:
        await discord.click(card, actions.PUPIL_LESSON.id(built_in(game)))
        await _last_move(discord, card, game, True)
    return [discord.click(card, button(card, actions.PUPIL)) for card in cards]


async def suggestions(discord: Loopback, guild: Any, game: str) -> list[Any]:
    lessons = [await discord.slash(guild.owner, "ttt teach", guild=guild, game=game).reply() for _ in range(28)]
    return [discord.click(lesson, button(lesson, actions.SUGGEST)) for lesson in lessons]


async def _waits(discord: Loopback, bot: BotProcess, guild: Any, game: str) -> list[float]:
    """For a lesson's last move, and then for the chart that shows it: the seconds, and the worker's CPU in them."""

    async def timed(answer: Awaitable[object]) -> list[float]:
        began, before = time.monotonic(), _cpu(bot)
        await answer
        return [time.monotonic() - began, _cpu(bot) - before]

    person = discord.add_user()
    lesson = await discord.slash(person, "ttt teach", guild=guild, game=game).reply()
    ending = await timed(discord.click(lesson, await _last_move(discord, lesson, game)).reply(within=600))
    return ending + await timed(discord.slash(person, "ttt stats", guild=guild, game=game).picture(within=600))


async def _last_move(discord: Loopback, lesson: Any, game: str, make: bool = False) -> Any:
    """Play a game between casual players out on the board, and return the button that ends it."""
    rules = built_in(game)
    moves = play(rules, casual(rules), casual(rules), _RNG).moves
    for turn, square in enumerate(moves, 1):
        [move] = [one for one in buttons(lesson, actions.MOVE) if actions.read(one.custom_id)[1][2] == square]
        if make or turn < len(moves):
            await discord.click(lesson, move).reply(within=600)
    return move


def _cpu(bot: BotProcess) -> float:
    return sum(sum(worker.cpu_times()[:2]) for worker in bot.workers())


_RNG = Random(0)
