"""Clicks on each size of board, and the moments when everybody wants the same thing."""

import asyncio
import statistics
import time
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from benchmarks.load.crowd import Crowd, Seat
from benchmarks.load.databases import TRAINED, add_brains, with_lessons
from benchmarks.load.world import MB, UNLIMITED, start_selfplay, world
from bot.app import for_command
from bot.base.settings import Settings
from bot.chat import actions
from bot.features.admin.logic import Admin
from tests.cores import BAIT
from tests.faults.boards import button, free, squares
from tests.faults.ledger import Ledger
from tests.loopback.interactions import Interaction
from tests.loopback.process import BARE_BOT, BotProcess
from tests.loopback.server import Loopback


async def boards() -> None:
    print("| Bot | Missed 3 s | Median | 99th percentile | Ratio of medians |\n" + "|---" * 5 + "|")
    bare = 0.0
    for game in (None, *TRAINED):
        async with world(13) as (discord, folder):
            if game:
                await add_brains(folder / "ttt.db", (guild.id for guild in discord.guilds), game, TRAINED[game])
            async with BotProcess(discord, folder, env=UNLIMITED, **({} if game else {"entry": BARE_BOT})) as bot:
                await bot.ready()
                crowd = Crowd(discord, [Seat(discord.add_user(), guild, game) for guild in discord.guilds])
                await crowd.sit_down()
                clicks = await crowd.flat_out(1000, at_once=1)
        median, slow = clicks.percentile(0.5) * 1000, clicks.percentile(0.99) * 1000
        bare = bare or median
        print(f"| {game or 'Bare'} | {clicks.missed} | {median:.1f} ms | {slow:.0f} ms | {median / bare:.1f} |")


async def rushes() -> None:
    for rush in cold_brains, shows, charts, ending_behind_charts, lessons:
        print(await rush(), flush=True)


async def cold_brains() -> str:
    async with world(150) as (discord, folder):
        await add_brains(folder / "ttt.db", (guild.id for guild in discord.guilds), "5x5", TRAINED["5x5"])
        async with BotProcess(discord, folder, env=UNLIMITED) as bot:
            await bot.ready()
            opened = [
                await discord.slash(discord.add_user(), "ttt challenge", guild=guild, game="5x5").reply()
                for guild in discord.guilds
            ]
            await bot.restart()
            clicks = [discord.click(board, free(board)[0]) for board in opened]
            answers, peak = asyncio.gather(*(click.reply() for click in clicks)), 0
            while not answers.done():
                peak = max(peak, bot.memory)
                await asyncio.sleep(0.02)
            await answers
            return f"150 cold 5x5 brains: {_answered(clicks)}, at most {peak / MB:.0f} MB"


async def shows() -> str:
    async with world(61) as (discord, folder), BotProcess(discord, folder, env=UNLIMITED) as bot:
        await bot.ready()
        await start_selfplay(discord)
        ledger = Ledger(bot.database)
        before = ledger.practised(discord.guild)
        asked = [discord.slash(guild.owner, "ttt watch", guild=guild) for guild in discord.guilds[1:]]
        await asyncio.gather(*(show.reply(within=300) for show in asked))
        overtaken = sum(early.reply_latency > late.reply_latency + 0.1 for early, late in combinations(asked, 2))
        meanwhile = ledger.practised(discord.guild) - before
        return f"60 shows: {_answered(asked)}, {overtaken} pairs out of order, {meanwhile} games of other practice"


async def charts() -> str:
    async with world(51) as (discord, folder):
        practising, *looking = discord.guilds
        await _unlike_brains(folder, looking)
        async with BotProcess(discord, folder, env=UNLIMITED) as bot:
            await bot.ready()
            await start_selfplay(discord)
            ledger, report = Ledger(bot.database), []
            for name in "50 charts", "The same again":
                before, start = ledger.practised(practising), time.monotonic()
                asked = [discord.slash(guild.owner, "ttt stats", guild=guild) for guild in looking]
                await asyncio.gather(*(stats.picture(within=60) for stats in asked))
                report.append(
                    f"{name}: {_answered(asked)}, the last picture in {time.monotonic() - start:.1f} s, "
                    f"{ledger.practised(practising) - before} games of practice"
                )
            return "\n".join(report)


async def ending_behind_charts() -> str:
    """In a small bot, where one worker has both."""
    async with world(41) as (discord, folder):
        teaching, *looking = discord.guilds
        await _unlike_brains(folder, looking)
        async with BotProcess(discord, folder, env=UNLIMITED) as bot:
            await bot.ready()
            board = await _teach(discord, teaching.owner, teaching, BAIT[:-1])
            asked = [discord.slash(guild.owner, "ttt stats", guild=guild) for guild in looking]
            await asyncio.gather(*(stats.picture(within=60) for stats in asked[:10]))
            ending = discord.click(board, squares(board)[BAIT[-1]])
            await asyncio.gather(*(stats.picture(within=60) for stats in asked), ending.reply(within=60))
            return f"A newborn's ending, behind 30 charts: {ending.reply_latency:.2f} s"


async def lessons() -> str:
    medians = []
    for count in 100, 100_000:
        async with world(1) as (discord, folder):
            await with_lessons(folder / "ttt.db", discord.guild.id, discord.owner.id, count)
            async with for_command(Settings(db=folder / "ttt.db"), writes=True) as core:
                await core[Admin].configure(discord.guild.id, lesson_cap=1000)
            async with BotProcess(discord, folder, env=UNLIMITED) as bot:
                await bot.ready()
                board = await _teach(discord, discord.owner, discord.guild)
                repeats = [await discord.click(board, button(board, actions.REPEAT)) for _ in range(50)]
                medians.append(statistics.median(repeat.reply_latency for repeat in repeats) * 1000)
    return f"A Repeat: {medians[0]:.1f} ms after 100 lessons, {medians[1]:.1f} ms after 100,000"


async def _unlike_brains(folder: Path, guilds: list[Any]) -> None:
    """So that no two charts are alike."""
    for games, guild in enumerate(guilds, 100):
        await add_brains(folder / "ttt.db", [guild.id], "classic", games)


async def _teach(discord: Loopback, teacher: object, guild: object, moves: Sequence[int] = BAIT) -> object:
    board = await discord.slash(teacher, "ttt teach", guild=guild).reply()
    for square in moves:
        await discord.click(board, squares(board)[square])
    return board


def _answered(asked: list[Interaction]) -> str:
    missed = sum(one.latency > 3 for one in asked)
    return f"{missed} missed 3 s, the last answered in {max(one.reply_latency for one in asked):.1f} s"
