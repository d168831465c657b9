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
from storage.sessions import Writer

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
        ref = await self._brains.find(server, rules, await self._servers.method(server))
        try:
            games = (await self._brains.get(ref)).games
        except Refusal:
            games = None
        if games == 0:
            raise Refusal(Reason.ALREADY_NEWBORN)
        return ResetPlan(ref, games, await self._db.read(brains.find, server, ref.rules, ref.method, "previous"))

    async def reset(self, server: int, brain: int) -> BrainRef:
        """Start a new generation. Naming the brain to retire makes a second confirmation harmless."""
        old, new = await self._db.write(_reset, server, brain, self._clock())
        await self._retire(old)
        return new

    async def restore(self, server: int, rules: Rules) -> tuple[BrainRef, BrainRef]:
        """Swap the previous generation with the current one, so that nothing is lost. Returns both."""
        method = await self._servers.method(server)
        restored, replaced = await self._db.write(_swap_generations, server, rules.key, method)
        await self._retire(replaced)
        return restored, replaced

    async def _retire(self, ref: BrainRef) -> None:
        # A batch that is under way is stored with its own generation, so it cannot touch the current one.
        await self._trainer.stop([run for run in self._trainer.runs(ref.server) if run.brain == ref])
        log.info("Server %s retired generation %s of brain %s", ref.server, ref.generation, ref.id)

    async def undo(self, server: int, teacher: int) -> int:
        """Take back what one person's games built in all of a server's brains. Returns the habits that ended."""
        ended = 0
        for ref in await self._db.read(brains.kept, server):
            if taught := await self._db.read(matches.taught_by, ref.id, teacher):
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
            await self._brains.save(ref, harvest)
        return ended

    async def forget(self, person: int) -> None:
        await self._db.write(_erase, person)
        await self._db.scrub()


def _reset(db: Writer, server: int, brain: int, now: float) -> tuple[BrainRef, BrainRef]:
    old = next((ref for ref in brains.kept(db, server) if ref.id == brain), None)
    if not old or old != brains.find(db, server, old.rules, old.method):
        raise Refusal(Reason.ALREADY_CHANGED)
    if previous := brains.find(db, server, old.rules, old.method, "previous"):
        brains.set_state(db, previous.id, "discarded")
    brains.set_state(db, old.id, "previous")
    return old, brains.create(db, server, old.rules, old.method, now)


def _swap_generations(db: Writer, server: int, rules: str, method: str) -> tuple[BrainRef, BrainRef]:
    restored, replaced = brains.find(db, server, rules, method, "previous"), brains.find(db, server, rules, method)
    if not restored or not replaced:
        raise Refusal(Reason.NO_PREVIOUS)
    brains.set_state(db, replaced.id, "previous")
    brains.set_state(db, restored.id, "current")
    return restored, replaced


def _erase(db: Writer, person: int) -> None:
    matches.erase(db, person)
    records.erase(db, person)


def _without(stored: Stored, taught: Collection[int]) -> tuple[int, Harvest]:
    workout = Workout(stored, Drill(0))
    learner = workout.brain.learner
    before = {(habit.position, habit.square) for habit in learner.habits()}
    learner.forget(taught)
    harvest = workout.harvest()
    # It is as old as it was, but no longer plays the same.
    harvest.checkups[-1] = check_up(workout.brain)
    return len(before - {(habit.position, habit.square) for habit in learner.habits()}), harvest
