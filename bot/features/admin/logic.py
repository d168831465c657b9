"""What admins do to their server's brains."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping
from typing import NamedTuple

from bot.base.games import unborn
from bot.base.refusals import Reason, Refusal
from bot.base.servers import Pace, ServerSettings
from bot.core import Part
from bot.school.school import Purpose
from bot.school.undoing import Unlearned
from learner import registry
from learner.games.rules import Rules
from storage import brains, days, matches, records, servers
from storage.brains import BrainRef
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
    """How many matches, lessons and duels were taken out."""
    habits: int = 0
    """How many of those that `/ttt habits` listed have ended."""
    stuck: int = 0
    """How many are in brains whose method can take nothing back."""
    delisted: int = 0
    """How many brains no longer list them as a bad influence."""
    traces: tuple[BrainRef, ...] = ()
    """The current brains that keep some of what those games taught."""


class Admin(Part):
    async def configure(self, server: int, **changes: object) -> ServerSettings:
        settings = await self._servers.change(server, **changes)
        if changes.keys() & {"home_hour", "announcements"}:
            await self._db.write(_settle_at_home, server, settings, self._clock())
        barred = [Purpose.QUIET] if settings.frozen or settings.pace is Pace.OFF else []
        barred += [Purpose.SELFPLAY] if settings.frozen else []
        await self._core.practice.stop(server, lambda run: run.purpose in barred)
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
            absorbed, logged = await self._db.read(brains.log_ends, ref.id)
            return (await self._brains.get(ref)).games + logged - absorbed, people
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
        # A step that is under way is stored with its own generation, so it cannot touch the current one.
        await self._core.practice.stop(ref.server, lambda run: run.brain == ref)
        log.info("Server %s retired generation %s of brain %s", ref.server, ref.generation, ref.id)

    async def take_back(self, server: int, teacher: int) -> Awaitable[Undone]:
        """Begin to take all of one person's games out of a server's brains."""
        stuck, undoings = 0, {}
        for ref in await self._db.read(brains.shared, server):
            if not (taught := await self._db.read(matches.taught_by, ref.id, teacher)):
                continue
            if registry.traits(ref.method).can_forget:
                undoings[ref] = await self._core.undoings.begin(ref, taught)
            else:
                stuck += len(taught)
        delisted = await self._db.write(records.clear_ambushes, server, teacher)
        return asyncio.ensure_future(self._sum_up(undoings, Undone(stuck=stuck, delisted=delisted)))

    async def _sum_up(self, undoings: Mapping[BrainRef, Awaitable[Unlearned]], undone: Undone) -> Undone:
        for ref, done in zip(undoings, await asyncio.gather(*undoings.values()), strict=True):
            is_current = ref == await self._db.read(brains.find_like, ref)
            undone = undone._replace(games=undone.games + done.games, habits=undone.habits + done.habits * is_current)
            if done.traces and is_current:
                undone = undone._replace(traces=(*undone.traces, ref))
            log.info("Brain %s of server %s took back %s games", ref.id, ref.server, done.games)
        return undone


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
