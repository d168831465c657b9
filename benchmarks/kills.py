"""SIGKILL the real bot at seeded points in play and practice, and check after each that nothing was lost.

    python -m benchmarks.kills [--kills 200] [--seed 0]

The seed fixes what is played and how long each life lasts. Where exactly a kill lands is up to the scheduler.
"""

import argparse
import asyncio
import os
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from bot.chat import actions
from bot.school.practice import MAX_SELFPLAY
from tests.faults import boards
from tests.faults.ledger import Ledger
from tests.faults.stage import THINKING, Stage, staged
from tests.loopback.messages import Message
from tests.loopback.process import ROOT
from tests.loopback.waiting import until
from tests.loopback.world import Guild

SEATS = ("ranked", "ranked", "duel", "lesson")
SETTINGS = {"TTT_QUIET_MINUTES": "0.002", "TTT_COMMANDS_PER_MINUTE": "100000", "TTT_CLICKS_PER_MINUTE": "100000"}
LONGEST_WAIT = 1.5
"""Seconds from the cue to the kill: more than one step of practice, so that any part of one can be hit."""


class Seat:
    """People who play one kind of match after another, in one server, across all of the bot's lives."""

    def __init__(self, stage: Stage, guild: Guild, kind: str, rng: Random) -> None:
        self._stage, self._guild, self._kind, self._rng = stage, guild, kind, rng
        self.shown: list[Message] = []
        self._guest = stage.discord.add_user()

    async def play(self) -> None:
        while True:
            await self._act()
            await asyncio.sleep(self._rng.uniform(0, 0.02))

    async def resume(self) -> bool:
        """Click the board that was left on screen, which must then be true. False if there is none."""
        if not self._is_open():
            return False
        await self._act()
        assert self._stage.is_true(self.shown[-1]), f"{self.shown[-1]} did not go on"
        return True

    def _is_open(self) -> bool:
        return bool(self.shown and boards.buttons(self.shown[-1], actions.MOVE, actions.ACCEPT))

    async def _act(self) -> None:
        stage = self._stage
        if not self._is_open():
            self.shown.append(await self._start())
        elif boards.buttons(board := self.shown[-1], actions.ACCEPT):
            await stage.press(board, actions.ACCEPT, self._guest)
        else:
            guests_turn = self._kind == "duel" and len(boards.marks(board)) % 2
            await stage.discord.click(board, self._rng.choice(boards.free(board)), self._guest if guests_turn else None)

    async def _start(self) -> Message:
        stage = self._stage
        if self._kind == "duel":
            return await stage.invite(stage.discord.add_user(), self._guest, guild=self._guild)
        line = "teach" if self._kind == "lesson" else "challenge"
        return await stage.slash(line, guild=self._guild, game="4x4", side=self._rng.choice("XO")).reply()


class Trial:
    def __init__(self, stage: Stage, seed: int) -> None:
        self._stage, self._rng = stage, Random(seed)
        self._guilds = [stage.guild, stage.discord.add_guild()]
        self._seats = [Seat(stage, guild, kind, Random(self._rng.random())) for guild in self._guilds for kind in SEATS]
        self._practised = 0
        self.unnoted: list[Message] = []
        """Finished boards that a kill left waiting for what it learned."""
        self.counts: Counter[str] = Counter()

    async def live_and_die(self) -> None:
        stage = self._stage
        # A worker takes a while to start, so every other kill waits for practice to be under way.
        if in_practice := self.counts["kills"] % 2:
            await stage.practises()
        playing = [asyncio.create_task(seat.play()) for seat in self._seats]
        await asyncio.sleep(self._rng.uniform(0, LONGEST_WAIT))
        for task in playing:
            if not task.cancel():
                task.result()
        await stage.bot.kill()
        await until(lambda: not stage.bot.children(), "the workers to follow the bot")
        self.counts.update({"kills": 1, "kills after practice had stored a step": in_practice})
        self._examine_the_remains()
        await stage.bot.restart()
        resumed = await asyncio.gather(*(seat.resume() for seat in self._seats))
        self.counts["boards that went on after a restart"] += sum(resumed)

    def _examine_the_remains(self) -> None:
        """On a copy, because opening the database would recover it, and that is for the bot to do."""
        database = self._stage.bot.database
        with tempfile.TemporaryDirectory() as folder:
            for name in (database.name, f"{database.name}-wal"):
                shutil.copy(database.with_name(name), folder)
            ledger = Ledger(Path(folder, database.name))
            ledger.audit()
            stored = {match["id"]: match for match in ledger.run("SELECT * FROM matches")}
            practised = ledger.practised(self._stage.guild)
        assert practised >= self._practised, "practice was lost"
        self._practised = self.counts["practice games kept"] = practised
        self.counts["matches learned exactly once"] = sum(bool(match["learned"]) for match in stored.values())
        for seat in self._seats:
            for board in seat.shown:
                match, shown = stored[boards.number(board)], boards.marks(board)
                assert shown == boards.marks_after(match["moves"][: len(shown)]), f"{board} shows a move that is lost"
                assert match["status"] == "finished" or boards.buttons(board, actions.MOVE, actions.ACCEPT)
                self.counts["moves stored and not yet shown at a kill"] += len(match["moves"]) > len(shown)
                self.counts["boards compared with the database"] += 1
                if THINKING in board.text and board not in self.unnoted:
                    self.unnoted.append(board)
            del seat.shown[:-1]

    async def await_the_notes(self) -> None:
        """After a restart a private board can no longer be edited, so its note is only stored."""
        stage = self._stage
        await until(lambda: not stage.ledger.run("SELECT * FROM matches WHERE notes LIKE '%studying%'"), "every note")
        for board in self.unnoted:
            if not board.ephemeral:
                await stage.noted(board)
            self.counts[f"notes of {'private' if board.ephemeral else 'public'} boards that a kill delayed"] += 1


async def survive(folder: Path, kills: int, seed: int, **env: object) -> Counter[str]:
    """Raises AssertionError at the first loss."""
    async with staged(folder, **SETTINGS, **env) as stage:
        trial = Trial(stage, seed)
        if os.name == "nt":  # There, Python prints one if the bot is killed while a worker is starting.
            stage.expected.append("Traceback")
        await stage.admin("selfplay", games=MAX_SELFPLAY, game="4x4")  # It goes on after each restart.
        for _ in range(kills):
            await trial.live_and_die()
            stage.check()
            stage.discord.forget()
            stage.discord.messages.clear()
        await trial.await_the_notes()
        return trial.counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options, started = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        # The tests' own path would give its brains tiny networks.
        counts = asyncio.run(survive(Path(folder), options.kills, options.seed, PYTHONPATH=ROOT))
    for name, count in counts.items():
        print(f"{count:>9,}  {name}")
    print(f"Nothing was lost, damaged or left running. Seed {options.seed}, {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main()
