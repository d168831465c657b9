"""Prints the bot's speed and memory. Name some of the parts at the end of this file to run only those."""

import asyncio
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import product
from pathlib import Path

import psutil

from benchmarks.load.crowd import Clicks, Crowd, Seat
from benchmarks.load.databases import TRAINED, add_brains, with_long_log
from benchmarks.load.neighbours import neighbours, notes
from benchmarks.load.rushes import boards, rushes
from benchmarks.load.world import MB, UNLIMITED, start_selfplay, world
from bot.app import serving
from bot.base.settings import Settings
from bot.school.practice import MAX_SELFPLAY
from bot.school.workers import NICENESS
from learner.games.rules import built_in
from learner.training.practice import SELF
from tests.loopback.process import BARE_BOT, TTT, BotProcess

ROUNDS = 3
FOUR_AGES = (0, 40, 300, TRAINED["7x6"])


@contextmanager
def training_next_door(folder: Path) -> Iterator[None]:
    """The bare bot's share of the background load: the same practice at the same priority as Noughty's worker."""
    code = f"import os; os.nice({NICENESS}); from bot.terminal.app import main; main()"
    arguments = ["train", "--games", str(MAX_SELFPLAY), "--game", "5x5", "--db", str(folder / "next-door.db")]
    with subprocess.Popen([sys.executable, "-c", code, *arguments], stderr=subprocess.DEVNULL) as process:
        yield
        process.kill()


async def one_round(bare: bool, grown: bool = False, endings: float = 0) -> tuple[Clicks, Clicks, float]:
    async with world(100) as (discord, folder):
        ids = [guild.id for guild in discord.guilds]
        await add_brains(folder / "ttt.db", ids if grown else ids[:33], "classic", TRAINED["classic"])
        await add_brains(folder / "ttt.db", [] if grown else ids[33:66], "classic", 100)
        async with BotProcess(discord, folder, env=UNLIMITED, **({"entry": BARE_BOT} if bare else {})) as bot:
            await bot.ready()
            with ExitStack() as stack:
                stack.enter_context(training_next_door(folder)) if bare else await start_selfplay(discord)
                crowd = Crowd(discord, [Seat(discord.add_user(), guild) for guild in discord.guilds * 5], endings)
                await crowd.sit_down()
                steady = await crowd.at_rate(100, seconds=40)
                before = sum(psutil.Process(bot.pid).cpu_times()[:2])
                saturated = await crowd.flat_out(10_000)
                cpu = (sum(psutil.Process(bot.pid).cpu_times()[:2]) - before) / len(saturated.seconds)
            if not bare and "(selfplay" in bot.log:
                raise RuntimeError("self-play ended before the clicks did")
            return steady, saturated, cpu


async def clicks() -> None:
    print("| Round | Bot | Missed | Median | 99th percentile | Slowest | Saturated | CPU a click | Ratio |")
    print("|---" * 9 + "|")
    for number in range(1, ROUNDS + 1):
        rounds = {"mixed": await one_round(bare=False), "grown": await one_round(bare=False, grown=True)}
        endings = min(statistics.mean(saturated.ended) for _, saturated, _ in rounds.values())
        rounds["bare"] = await one_round(bare=True, endings=endings)
        for name, (steady, saturated, cpu) in rounds.items():
            times = " | ".join(f"{steady.percentile(share) * 1000:.1f} ms" for share in (0.5, 0.99, 1))
            ratio = saturated.rate / rounds["bare"][1].rate
            figures = f"{saturated.rate:.0f}/s | {cpu * 1000:.2f} ms | {ratio:.2f}"
            print(f"| {number} | {name} | {steady.missed + saturated.missed} | {times} | {figures} |", flush=True)
        print(f"The bare bot was sent a command after {endings:.0%} of its clicks.")


async def syncs() -> None:
    print("| Round | A commit | Median | 99th percentile | Saturated | Ratio |\n" + "|---" * 6 + "|")
    for number in range(1, ROUNDS + 1):
        rates = []
        for name, entry in {"Does not wait": "benchmarks.unsynced_bot:main", "Waits for the disk": TTT}.items():
            async with world(100) as (discord, folder):
                await add_brains(folder / "ttt.db", (g.id for g in discord.guilds), "classic", TRAINED["classic"])
                async with BotProcess(discord, folder, env=UNLIMITED, entry=entry) as bot:
                    await bot.ready()
                    crowd = Crowd(discord, [Seat(discord.add_user(), guild) for guild in discord.guilds * 5])
                    await crowd.sit_down()
                    steady = await crowd.at_rate(100, seconds=10)
                    rates.append((await crowd.flat_out(4000)).rate)
            times = " | ".join(f"{steady.percentile(share) * 1000:.1f} ms" for share in (0.5, 0.99))
            print(f"| {number} | {name} | {times} | {rates[-1]:.0f}/s | {rates[-1] / rates[0]:.2f} |", flush=True)


async def four() -> None:
    print("| Bot | Missed 3 s | Clicks | Number | Median | 99th percentile |\n" + "|---" * 6 + "|")
    for name, ages in {"Bare": (), "All ages": FOUR_AGES, "Grown": FOUR_AGES[-1:]}.items():
        async with world(40) as (discord, folder):
            for place, games in enumerate(ages):
                servers = [guild.id for guild in discord.guilds[place :: len(ages)]]
                await add_brains(folder / "ttt.db", servers if games else [], "7x6", games)
            async with BotProcess(discord, folder, env=UNLIMITED, **({} if ages else {"entry": BARE_BOT})) as bot:
                await bot.ready()
                seats = [Seat(discord.add_user(), guild, "7x6" if ages else None) for guild in discord.guilds * 15]
                crowd = Crowd(discord, seats)
                await crowd.sit_down()
                clicks = await crowd.at_rate(50, seconds=90)
        for kind, some in {"All": clicks, "Play goes on": clicks.those(False), "Endings": clicks.those(True)}.items():
            if some.seconds:
                times = " | ".join(f"{some.percentile(share) * 1000:,.0f} ms" for share in (0.5, 0.99))
                print(f"| {name} | {clicks.late} | {kind} | {len(some.seconds):,} | {times} |", flush=True)


async def estimates() -> None:
    """What a newborn's self-play says is left, as a share of what turns out to be, until a tenth is left."""
    print("| Self-play | Took | First estimate | Lowest share | Highest share |\n" + "|---" * 5 + "|")
    for game, games in {"classic": MAX_SELFPLAY, "7x6": 1000}.items():
        async with world(1) as (discord, folder), serving(Settings(db=folder / "ttt.db")) as core:
            began, said = time.monotonic(), {}
            run = await core.practice.selfplay(discord.guild.id, built_in(game), games, SELF)
            while not run.ending:
                await asyncio.sleep(1)
                if run.seconds_left and run.job.played < 0.9 * games:
                    said[time.monotonic() - began] = run.seconds_left
            took = time.monotonic() - began
        shares = [left / (took - at) for at, left in said.items()]
        figures = f"{took:.0f} s | after {min(said):.0f} s | {min(shares):.2f} | {max(shares):.2f}"
        print(f"| {games:,} games of {game} | {figures} |", flush=True)


async def memory() -> None:
    async with world(1000) as (discord, folder):
        large = discord.guilds[::10]
        await add_brains(folder / "ttt.db", (guild.id for guild in discord.guilds), "classic", TRAINED["classic"])
        await add_brains(folder / "ttt.db", (guild.id for guild in large), "5x5", TRAINED["5x5"])
        async with BotProcess(discord, folder, env=UNLIMITED) as bot:
            await bot.ready()
            print(f"| When | Bot's process |\n|---|---|\n| Started | {bot.memory / MB:.0f} MB |")
            await start_selfplay(discord)
            seats = [Seat(discord.add_user(), guild) for guild in discord.guilds]
            await Crowd(discord, seats + [Seat(discord.add_user(), guild, "5x5") for guild in large]).sit_down()
            await discord.slash(discord.guild.owner, "ttt stats")
            print(f"| Every brain touched | {bot.memory / MB:.0f} MB |")
            crowd = Crowd(discord, seats)
            for done in range(10_000, 50_001, 10_000):
                missed = (await crowd.flat_out(10_000)).missed
                print(f"| {done:,} clicks later ({missed} missed) | {bot.memory / MB:.0f} MB |", flush=True)
            workers = sorted(round(worker.memory_info().rss / MB) for worker in bot.workers())
            print(f"\nWorkers: {workers} MB")


async def small() -> None:
    async with world(5) as (discord, folder):
        for game, games in TRAINED.items():
            await add_brains(folder / "ttt.db", (guild.id for guild in discord.guilds), game, games)
        async with BotProcess(discord, folder, env=UNLIMITED) as bot:
            await bot.ready()
            await start_selfplay(discord)
            crowd = Crowd(discord, [Seat(discord.add_user(), g, game) for g in discord.guilds for game in TRAINED])
            await crowd.sit_down()
            peaks = {"rss": 0, "pss": 0}
            for guild, game, command in product(discord.guilds, TRAINED, ("ttt stats", "ttt brain", "ttt watch")):
                await crowd.flat_out(20, at_once=5)
                await discord.slash(discord.add_user(), command, guild=guild, game=game).picture(within=60)
                sizes = [process.memory_full_info() for process in (psutil.Process(bot.pid), *bot.children())]
                peaks = {kind: max(peak, sum(getattr(size, kind) for size in sizes)) for kind, peak in peaks.items()}
            print(f"All {len(sizes)} processes: {peaks['pss'] / MB:.0f} MB, or {peaks['rss'] / MB:.0f} MB resident")
            print(f"At the end: {', '.join(f'{size.pss / MB:.0f} MB' for size in sizes)}")


async def log() -> None:
    print("| Stored matches | File | Start-up | `/ttt stats` | `/ttt leaderboard` | A move |\n" + "|---" * 6 + "|")
    for matches in (100_000, 1_000_000):
        async with world(1) as (discord, folder):
            await with_long_log(folder / "ttt.db", discord.guild.id, matches)
            async with BotProcess(discord, folder, env=UNLIMITED) as bot:
                starts = []
                for _ in range(5):
                    start = time.monotonic()
                    await bot.restart()
                    await discord.slash(discord.add_user(), "ttt challenge")
                    starts.append(time.monotonic() - start)
                times = [starts]
                for command in ("ttt stats", "ttt leaderboard"):
                    times.append([(await discord.slash(discord.owner, command)).reply_latency for _ in range(15)])
                crowd = Crowd(discord, [Seat(discord.add_user(), discord.guild)])
                await crowd.sit_down()
                times.append((await crowd.flat_out(200, at_once=1)).seconds)
                medians = " | ".join(f"{statistics.median(seconds) * 1000:.1f} ms" for seconds in times)
                print(f"| {matches:,} | {bot.database.stat().st_size / MB:.0f} MB | {medians} |", flush=True)


if __name__ == "__main__":
    every = clicks, syncs, four, boards, rushes, notes, neighbours, estimates, memory, small, log
    parts = {part.__name__: part for part in every}
    for part in sys.argv[1:] or parts:
        asyncio.run(parts[part]())
        print()
