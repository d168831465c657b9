"""What admins do to their server's brains."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from bot.base.games import unborn
from bot.base.limits import Clock
from bot.base.refusals import Reason, Refusal
from bot.base.servers import Pace, Servers, ServerSettings
from bot.school import story
from bot.school.batches import unlearned
from bot.school.brains import Brains
from bot.school.saving import damage_refused
from bot.school.trainer import Purpose, Trainer
from bot.school.workers import Runner
from learner import registry
from learner.games.rules import Rules
from storage import brains, days, matches, records, servers
from storage.brains import BrainRef
from storage.database import Database
from storage.sessions import Session, Writer

log = logging.getLogger(__name__)


class ResetPlan(NamedTuple):
    current: BrainRef
    games: int | None
    """None if the brain is damaged."""
    previous: BrainRef | None
    """The generation that a reset would delete for good."""
    previous_games: int | None
    people: int
    previous_people: int
    """How many have points against each generation."""

    @property
    def stake(self) -> "Stake":
        return Stake(self.previous.id, self.previous_games or 0) if self.previous else Stake()


class Stake(NamedTuple):
    """What a confirmation said that a reset would delete: by default, nothing."""

    brain: int = 0
    games: int = 0


class Undone(NamedTuple):
    games: int = 0
    """How many lessons and lost matches were taken out."""
    habits: int = 0
    """How many of those that `/ttt habits` listed have ended."""
    stuck: int = 0
    """How many are in brains whose method can take nothing back."""
    delisted: int = 0
    """How many brains no longer list them as a bad influence."""


class Admin:
    def __init__(
        self, db: Database, brains: Brains, servers: Servers, trainer: Trainer, worker: Runner, clock: Clock
    ) -> None:
        self._db, self._brains, self._servers, self._trainer = db, brains, servers, trainer
        self._worker, self._clock = worker, clock

    async def configure(self, server: int, **changes: object) -> ServerSettings:
        settings = await self._servers.change(server, **changes)
        if changes.keys() & {"home_hour", "announcements"}:
            await self._db.write(_settle_at_home, server, settings, self._clock())
        barred = [Purpose.QUIET] if settings.frozen or settings.pace is Pace.OFF else []
        barred += [Purpose.SELFPLAY] if settings.frozen else []
        await self._trainer.stop([run for run in self._trainer.runs(server) if run.purpose in barred])
        return settings

    async def plan_reset(self, server: int, rules: Rules) -> ResetPlan:
        plan = await self._plan(await self._brains.find(server, rules, await self._servers.method(server)))
        if plan.games == 0:
            raise Refusal(Reason.ALREADY_NEWBORN)
        return plan

    async def _plan(self, ref: BrainRef) -> ResetPlan:
        previous = await self._db.read(brains.find_like, ref, "previous")
        games, people = await self._worth(ref)
        previous_games, previous_people = await self._worth(previous) if previous else (0, 0)
        return ResetPlan(ref, games, previous, previous_games, people, previous_people)

    async def _worth(self, ref: BrainRef) -> tuple[int | None, int]:
        people = await self._db.read(records.count_people, ref.id)
        try:
            return (await self._brains.get(ref)).games, people
        except Refusal:
            return None, people

    async def reset(self, server: int, brain: int, stake: Stake) -> BrainRef:
        """Start a new generation, and delete nothing but the `stake`. A second confirmation is refused."""
        if (await self._plan(await self._db.read(_current, server, brain))).stake not in (stake, Stake()):
            raise Refusal(Reason.STAKES_CHANGED)
        old, new = await self._db.write(_reset, server, brain, stake, self._clock())
        await self._retire(old)
        return new

    async def restore(self, server: int, rules: Rules) -> tuple[BrainRef, BrainRef]:
        """Swap the previous generation with the current one, so that nothing is lost. Returns both."""
        method = await self._servers.method(server)
        restored, replaced = await self._db.write(_swap_generations, unborn(server, rules, method))
        await self._retire(replaced)
        return restored, replaced

    async def _retire(self, ref: BrainRef) -> None:
        # A batch that is under way is stored with its own generation, so it cannot touch the current one.
        await self._trainer.stop([run for run in self._trainer.runs(ref.server) if run.brain == ref])
        log.info("Server %s retired generation %s of brain %s", ref.server, ref.generation, ref.id)

    async def take_back(self, server: int, teacher: int) -> Undone:
        """Take one person's lessons, and the matches that they lost, out of all of a server's brains."""
        results = [Undone()]
        for ref in await self._db.read(brains.shared, server):
            if taught := await self._db.read(matches.taught_by, ref.id, teacher):
                with suppress(Refusal):  # A damaged brain cannot play, so it has nothing to take back.
                    results.append(
                        await self._unteach(ref, teacher, taught)
                        if registry.traits(ref.method).can_forget
                        else Undone(stuck=len(taught))
                    )
        results.append(Undone(delisted=await self._db.write(records.clear_ambushes, server, teacher)))
        undone = Undone(*map(sum, zip(*results, strict=True)))
        log.info("Server %s took back a teacher's games: %s habits ended", server, undone.habits)
        return undone

    async def _unteach(self, ref: BrainRef, teacher: int, taught: Collection[int]) -> Undone:
        async with self._brains.rewriting[ref.id]:
            with damage_refused(ref):
                games, habits, checkpoint = await self._worker.run(unlearned, await self._brains.stored(ref), taught)
            await self._brains.save(ref, checkpoint)
        beliefs = (await self._brains.get(ref)).learner.beliefs()
        await self._db.write(story.drop_forgotten_finds, ref.id, teacher, beliefs)
        return Undone(games, habits if ref == await self._db.read(brains.find_like, ref) else 0)


def _settle_at_home(db: Writer, server: int, settings: ServerSettings, now: float) -> None:
    days.move_end(db, server, settings.home_hour, now)
    if settings.announcements:  # It counts as play, so that the first posts come.
        servers.note_play(db, server, now)


def _current(db: Session, server: int, brain: int) -> BrainRef:
    ref = next((ref for ref in brains.shared(db, server) if ref.id == brain), None)
    if not ref or ref != brains.find_like(db, ref):
        raise Refusal(Reason.ALREADY_CHANGED)
    return ref


def _reset(db: Writer, server: int, brain: int, stake: Stake, now: float) -> tuple[BrainRef, BrainRef]:
    old = _current(db, server, brain)
    if previous := brains.find_like(db, old, "previous"):
        if stake.brain != previous.id:
            raise Refusal(Reason.STAKES_CHANGED)
        brains.set_state(db, previous.id, "discarded")
    brains.set_state(db, old.id, "previous")
    return old, brains.create_like(db, old, now)


def _swap_generations(db: Writer, like: BrainRef) -> tuple[BrainRef, BrainRef]:
    restored, replaced = brains.find_like(db, like, "previous"), brains.find_like(db, like)
    if not restored or not replaced:
        raise Refusal(Reason.NO_PREVIOUS)
    brains.set_state(db, replaced.id, "previous")
    brains.set_state(db, restored.id, "current")
    return restored, replaced
