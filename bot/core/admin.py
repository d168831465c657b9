"""What admins do to their server's brains, and what anyone may do to their own data."""

import logging
from collections.abc import Collection
from typing import NamedTuple

from bot.core.batches import Drill, Harvest, Stored, Workout
from bot.core.brains import Brains, damage_refused
from bot.core.checkups import check_up
from bot.core.limits import Clock
from bot.core.refusals import Reason, Refusal
from bot.core.servers import Pace, Servers, ServerSettings
from bot.core.trainer import Purpose, Trainer
from bot.core.workers import Runner
from learner.rules import Rules
from storage import brains, matches, records
from storage.brains import BrainRef
from storage.database import Database

log = logging.getLogger(__name__)


class ResetPlan(NamedTuple):
    current: BrainRef
    games: int | None
    """None if the brain is damaged."""
    previous: BrainRef | None
    """The generation that a reset would delete for good."""


class Admin:
    def __init__(
        self, db: Database, brains: Brains, servers: Servers, trainer: Trainer, worker: Runner, clock: Clock
    ) -> None:
        self._db, self._brains, self._servers, self._trainer = db, brains, servers, trainer
        self._worker, self._clock = worker, clock

    async def configure(self, server: int, **changes: object) -> ServerSettings:
        settings = await self._servers.change(server, **changes)
        barred = [Purpose.QUIET] if settings.frozen or settings.pace is Pace.OFF else []
        barred += [Purpose.SELFPLAY] if settings.frozen else []
        await self._trainer.stop([run for run in self._trainer.runs(server) if run.purpose in barred])
        return settings

    async def plan_reset(self, server: int, rules: Rules) -> ResetPlan:
        ref = await self._brains.find(server, rules, (await self._servers.settings(server)).method)
        try:
            games = (await self._brains.get(ref)).games
        except Refusal:
            games = None
        if games == 0:
            raise Refusal(Reason.ALREADY_NEWBORN)
        return ResetPlan(ref, games, await brains.find(self._db, server, ref.rules, ref.method, "previous"))

    async def reset(self, server: int, brain: int) -> BrainRef:
        """Start a new generation. Naming the brain to retire makes a second confirmation harmless."""
        async with self._db.transaction() as writer:
            old = next((ref for ref in await brains.kept(writer, server) if ref.id == brain), None)
            if not old or old != await brains.find(writer, server, old.rules, old.method):
                raise Refusal(Reason.ALREADY_CHANGED)
            if previous := await brains.find(writer, server, old.rules, old.method, "previous"):
                await brains.set_state(writer, previous.id, "discarded")
            await brains.set_state(writer, old.id, "previous")
            new = await brains.create(writer, server, old.rules, old.method, self._clock())
        await self._retire(old)
        return new

    async def restore(self, server: int, rules: Rules) -> tuple[BrainRef, BrainRef]:
        """Swap the previous generation with the current one, so that nothing is lost. Returns both."""
        key = (server, rules.key, (await self._servers.settings(server)).method)
        async with self._db.transaction() as writer:
            restored, replaced = await brains.find(writer, *key, "previous"), await brains.find(writer, *key)
            if not restored or not replaced:
                raise Refusal(Reason.NO_PREVIOUS)
            await brains.set_state(writer, replaced.id, "previous")
            await brains.set_state(writer, restored.id, "current")
        await self._retire(replaced)
        return restored, replaced

    async def _retire(self, ref: BrainRef) -> None:
        # A batch that is under way is stored with its own generation, so it cannot touch the current one.
        await self._trainer.stop([run for run in self._trainer.runs(ref.server) if run.brain == ref])
        log.info("Server %s retired generation %s of brain %s", ref.server, ref.generation, ref.id)

    async def undo(self, server: int, teacher: int) -> int:
        """Take back what one person's games built in all of a server's brains. Returns the habits that ended."""
        ended = 0
        for ref in await brains.kept(self._db, server):
            if taught := await matches.taught_by(self._db, ref.id, teacher):
                try:
                    ended += await self._unteach(ref, taught)
                except Refusal:
                    continue  # a damaged brain plays no habits
        log.info("Server %s took back a teacher's habits: %s ended", server, ended)
        return ended

    async def _unteach(self, ref: BrainRef, taught: Collection[int]) -> int:
        async with self._brains.rewriting[ref.id]:
            with damage_refused(ref):
                ended, harvest = await self._worker.run(_without, await self._brains.stored(ref), taught)
            async with self._brains.saving(ref, harvest):
                return ended

    async def forget(self, person: int) -> None:
        async with self._db.transaction() as writer:
            await matches.erase(writer, person)
            await records.erase(writer, person)
        await self._db.scrub()


def _without(stored: Stored, taught: Collection[int]) -> tuple[int, Harvest]:
    workout = Workout(stored, Drill(0))
    learner = workout.brain.learner
    before = {(habit.position, habit.square) for habit in learner.habits()}
    learner.forget(taught)
    harvest = workout.harvest()
    # It is as old as it was, but no longer plays the same.
    harvest.checkups[-1] = check_up(workout.brain)
    return len(before - {(habit.position, habit.square) for habit in learner.habits()}), harvest
