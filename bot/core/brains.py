"""Brains on demand: a snapshot plus the log after it, held in a bounded cache."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from bot.core.batches import Harvest, Stored
from bot.core.checkups import CHECKUP, MOST_KEPT, Checkup, thinned
from bot.core.limits import Clock, Locks, Recent
from bot.core.refusals import Reason, Refusal
from bot.core.state import game_of
from learner.brain import Arrival, Brain, SnapshotError
from learner.rules import Rules
from storage import brains, matches
from storage.brains import BrainRef
from storage.database import Database, Session, Writer

log = logging.getLogger(__name__)

NEWBORN = "newborn"
"""The one level that needs no milestone."""


class Brains:
    def __init__(self, db: Database, clock: Clock, cache_bytes: int) -> None:
        self._db, self._clock = db, clock
        self._cache: Recent[Brain] = Recent(cache_bytes)
        self._live = Locks()
        self.rewriting = Locks()
        """Held, by brain ID, from reading a snapshot until its successor is stored. Matches never wait for it."""

    async def find(self, server: int, rules: Rules, method: str) -> BrainRef:
        """The current generation, for reading. Nothing is created."""
        return await brains.find(self._db, server, rules.key, method) or BrainRef(0, server, rules.key, method, 1)

    async def find_or_create(self, server: int, rules: Rules, method: str) -> BrainRef:
        if (ref := await self.find(server, rules, method)).id:
            return ref
        async with self._db.transaction() as writer:
            key = (server, rules.key, method)
            return await brains.find(writer, *key) or await brains.create(writer, *key, self._clock())

    async def stored(self, ref: BrainRef) -> Stored:
        snapshot = await brains.snapshot(self._db, ref.id)
        logged = await matches.log_after(self._db, ref.id, snapshot.absorbed)
        return Stored(ref, snapshot.data, [game_of(match) for match in logged])

    async def get(self, ref: BrainRef) -> Brain:
        """The brain, to consult. Only `learning` may change it."""
        if brain := self._cache.get(ref):
            return brain
        async with self._live[ref.id]:
            return await self._load(ref)

    async def younger(self, ref: BrainRef, level: str) -> Brain:
        if brain := self._cache.get((ref, level)):
            return brain
        snapshot = await brains.younger_self(self._db, ref.id, level)
        if snapshot is None and level != NEWBORN:
            raise Refusal(Reason.LEVEL_NOT_REACHED, [NEWBORN, *(await self.get(ref)).milestones])
        brain = await self._open(Stored(ref, snapshot))
        self._cache.put((ref, level), brain, brain.learner.footprint())
        return brain

    @asynccontextmanager
    async def learning(self, ref: BrainRef) -> AsyncIterator[tuple[Brain, Writer]]:
        """The brain with a transaction. If that fails, what the brain learned in it is dropped too."""
        async with self._live[ref.id]:
            brain = await self._load(ref)
            try:
                async with self._db.transaction() as writer:
                    yield brain, writer
                    await _save_arrivals(writer, ref, brain.take_arrivals())
            except BaseException:
                self._cache.drop(ref)
                raise
            self._cache.put(ref, brain, brain.learner.footprint())

    @asynccontextmanager
    async def saving(self, ref: BrainRef, harvest: Harvest, changed: bool = True) -> AsyncIterator[Writer]:
        """Store a new snapshot, in one transaction with whatever else the caller writes."""
        async with self._live[ref.id], self._db.transaction() as writer:
            if changed:
                self._cache.drop(ref)
            await brains.save_snapshot(writer, ref.id, harvest.snapshot)
            await _save_arrivals(writer, ref, harvest.arrivals)
            await brains.save_checkups(
                writer, ref.id, {c.games: CHECKUP.dump_json(c).decode() for c in harvest.checkups}
            )
            if await brains.count_checkups(writer, ref.id) > MOST_KEPT:
                await brains.keep_checkups(writer, ref.id, (c.games for c in thinned(await curve(writer, ref))))
            yield writer

    async def _load(self, ref: BrainRef) -> Brain:
        if not (brain := self._cache.get(ref)):
            brain = await self._open(await self.stored(ref))
            self._cache.put(ref, brain, brain.learner.footprint())
        return brain

    async def _open(self, stored: Stored) -> Brain:
        with damage_refused(stored.ref):
            return await asyncio.to_thread(stored.open)


async def curve(db: Session, ref: BrainRef) -> list[Checkup]:
    return [CHECKUP.validate_json(data) for data in await brains.checkups(db, ref.id)]


@contextmanager
def damage_refused(ref: BrainRef) -> Iterator[None]:
    """A snapshot that cannot be read stays as it is, and stops nothing but its own brain."""
    try:
        yield
    except SnapshotError as error:
        log.warning("Cannot read brain %s of server %s: %s", ref.id, ref.server, error)
        raise Refusal(Reason.DAMAGED, error) from error


async def _save_arrivals(writer: Writer, ref: BrainRef, arrivals: list[Arrival]) -> None:
    for arrival in arrivals:
        await brains.save_younger_self(writer, ref.id, arrival.milestone, arrival.snapshot)
