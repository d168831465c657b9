"""How long people wait: for what it learned, on a quiet bot, and for anything while a server asks for all it can."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import Any, TypeAlias

from benchmarks.load.databases import TRAINED, add_brains
from benchmarks.load.world import UNLIMITED, world
from bot.chat import actions
from bot.school.practice import MAX_SELFPLAY
from learner.games.opponents import casual
from learner.games.rules import built_in, play
from tests.faults.boards import button, buttons
from tests.faults.stage import Stage
from tests.loopback.process import BotProcess
from tests.loopback.waiting import until

OLD = 1400
"""In games. Its diary is still whole, so an undo has it live them all again."""
TRIES, LESSONS = 3, 8
PAUSE_SECONDS = 0.25
"""Between one game and the next."""
LONG = 600

Ending: TypeAlias = Callable[[], Awaitable[object]]
"""Waits for a rush to be over."""


async def notes() -> None:
    print("| Game | Age | The note: median | Slowest |\n" + "|---" * 4 + "|")
    for game, trained in TRAINED.items():
        for age in 0, 40, trained:
            async with world(1) as (discord, folder):
                await add_brains(folder / "ttt.db", [discord.guild.id] if age else [], game, age)
                async with BotProcess(discord, folder, env=UNLIMITED) as bot:
                    stage = Stage(discord, await bot.ready())
                    await stage.slash("puzzle").reply()  # The worker has started.
                    waits = [(await _lesson(stage, stage.guild, game))["A note"] for _ in range(LESSONS)]
            print(f"| {game} | {age:,} | {statistics.median(waits):.2f} s | {max(waits):.2f} s |", flush=True)


async def neighbours() -> None:
    print("| One server | Takes | Who waits | A move | A result | A note | The puzzle | Suggest | A chart |")
    print("|---" * 9 + "|")
    async with world(2) as (discord, folder):
        busy, quiet = discord.guilds
        await add_brains(folder / "ttt.db", [busy.id], "7x6", OLD)
        await add_brains(folder / "ttt.db", [quiet.id], "7x6", TRAINED["7x6"])
        async with BotProcess(discord, folder, env=UNLIMITED) as bot:
            stage = Stage(discord, await bot.ready())
            for guild in busy, quiet:  # The worker starts, poses the puzzles, and loads what charts need.
                await _waits(stage, guild)
            for rush in idle, undo, selfplay, pupils, suggestions:
                began, end = time.monotonic(), await rush(stage, busy)
                guilds = {"Another": quiet} | ({} if rush in (pupils, suggestions) else {"Itself": busy})
                waits = {who: [await _waits(stage, guild) for _ in range(TRIES)] for who, guild in guilds.items()}
                await end()
                for who, tries in waits.items():
                    worst = " | ".join(f"{max(one[kind] for one in tries):.2f} s" for kind in tries[0])
                    print(f"| {rush.__name__} | {time.monotonic() - began:.0f} s | {who} | {worst} |", flush=True)


async def idle(stage: Stage, guild: Any) -> Ending:
    return asyncio.gather


async def undo(stage: Stage, guild: Any) -> Ending:
    await _lesson(stage, guild, "7x6", guild.owner)
    card = await stage.admin("admin undo", guild, member=guild.owner).reply()
    await stage.press(card, actions.TAKE_BACK)
    return partial(until, lambda: "⏳" not in card.text, "the undo", LONG)


async def selfplay(stage: Stage, guild: Any) -> Ending:
    return partial(stage.stop_practice, await stage.admin("selfplay", guild, games=MAX_SELFPLAY, game="7x6"))


async def pupils(stage: Stage, guild: Any) -> Ending:
    """Six people each end a lesson, and go back to their pupil's card, which needs its exam."""
    cards = [await stage.slash("pupil", guild=guild).reply() for _ in range(6)]
    for card in cards:
        await stage.discord.click(card, actions.PUPIL_LESSON.id(built_in("7x6")))
        await _play_out(stage, card, "7x6")
    return partial(_answered, [stage.press(card, actions.PUPIL) for card in cards])


async def suggestions(stage: Stage, guild: Any) -> Ending:
    lessons = [await stage.slash("teach", guild=guild, game="7x6").reply() for _ in range(28)]
    return partial(_answered, [stage.press(lesson, actions.SUGGEST) for lesson in lessons])


async def _answered(clicks: list[Any]) -> None:
    await asyncio.gather(*(click.reply(within=LONG) for click in clicks))


async def _waits(stage: Stage, guild: Any) -> dict[str, float]:
    waits = await _lesson(stage, guild, "7x6")
    puzzle = await stage.slash("puzzle", guild=guild).reply(within=LONG)
    waits["The puzzle"] = await _timed(stage.press(puzzle, actions.PUZZLE_MOVE).reply(within=LONG))
    lesson = await stage.slash("teach", guild=guild, game="7x6").reply()
    waits["Suggest"] = await _timed(stage.discord.click(lesson, button(lesson, actions.SUGGEST)).reply(within=LONG))
    waits["A chart"] = await _timed(stage.slash("stats", guild=guild, game="7x6").picture(within=LONG))
    return waits


async def _lesson(stage: Stage, guild: Any, game: str, teacher: Any = None) -> dict[str, float]:
    """The waits for its slowest move, for its result, and from its last click until it says what was learned."""
    await asyncio.sleep(PAUSE_SECONDS)
    lesson = await stage.slash("teach", teacher, guild=guild, game=game).reply()
    *moves, result = await _play_out(stage, lesson, game)
    return {"A move": max(moves), "A result": result, "A note": result + await _timed(stage.noted(lesson))}


async def _play_out(stage: Stage, lesson: Any, game: str) -> list[float]:
    """A game between casual players. Returns the wait for each move."""
    rules, waits = built_in(game), []
    for square in play(rules, casual(rules), casual(rules), _RNG).moves:
        [move] = [one for one in buttons(lesson, actions.MOVE) if actions.read(one.custom_id)[1][2] == square]
        waits.append(await _timed(stage.discord.click(lesson, move).reply(within=LONG)))
    return waits


async def _timed(answer: Awaitable[object]) -> float:
    began = time.monotonic()
    await answer
    return time.monotonic() - began


_RNG = Random(0)
