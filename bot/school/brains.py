"""Brains on demand: a snapshot plus the log after it, held in a bounded cache."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager

from cachetools import LRUCache

from bot.base.games import unborn
from bot.base.limits import Clock, Locks, Rank, weighed
from bot.base.refusals import NotAmong, Reason, Refusal
from bot.school.batches import Checkpoint, Stored
from bot.school.converting import Converter
from bot.school.saving import damage_refused, latest_checkup, save_checkpoint
from learner.games.rules import Rules
from learner.training.brain import Brain
from learner.training.levels import SLIPS
from storage import brains, inventions
from storage.brains import BrainRef
from storage.conversions import ITSELF
from storage.database import Database
from storage.sessions import Writer

LOADED_AT_ONCE = 2
"""More would only fill memory with snapshots, and take the interpreter from the event loop."""
NEWBORN = "newborn"
"""The one younger self that needs no milestone."""


class Brains:
    def __init__(self, db: Database, converter: Converter, clock: Clock, cache_bytes: int) -> None:
        self._db, self._converter, self._clock = db, converter, clock
        self._cache: LRUCache[Hashable, Brain] = weighed(cache_bytes, lambda brain: brain.learner.footprint())
        self._live = Locks(Rank.BRAIN)
        self._at_school: dict[int, Brain] = {}
        self._loading = asyncio.Semaphore(LOADED_AT_ONCE)
        self.rewriting = Locks(Rank.SNAPSHOT)

    async def find(self, server: int, rules: Rules, method: str, owner: int = 0) -> BrainRef:
        """The current generation, for reading. Nothing is created."""
        like = unborn(server, rules, method, owner)
        return await self._db.look_up(brains.find_like, like) or like

    async def find_or_create(self, server: int, rules: Rules, method: str, owner: int = 0) -> BrainRef:
        if (ref := await self.find(server, rules, method, owner)).id:
            return ref
        return await self._db.write(_find_or_create, ref, self._clock())

    async def stored(self, ref: BrainRef, milestone: str = ITSELF) -> Stored:
        stored = await self._converter.stored(ref, milestone)
        return stored._replace(latest=await self._db.read(latest_checkup, ref))

    async def get(self, ref: BrainRef) -> Brain:
        """The brain, to consult before the next `await`. Only `learning` may change it."""
        if brain := self._cache.get(_key(ref)):
            return brain
        async with self._live[ref.id]:
            return await self._load(ref)

    async def player(self, ref: BrainRef) -> Brain:
        """The brain, to make a move. While it is learning a match, other boards don't wait for that to be stored."""
        return self._at_school.get(ref.id) or await self.get(ref)

    async def younger(self, ref: BrainRef, level: str) -> Brain:
        if brain := self._cache.get((ref, level)):
            return brain
        stored = await self._converter.stored(ref, level)
        if stored.snapshot is None and level != NEWBORN:
            raise NotAmong(Reason.LEVEL_NOT_REACHED, [*SLIPS, NEWBORN, *(await self.get(ref)).milestones])
        brain = await self._open(stored)
        self._cache[ref, level] = brain
        return brain

    @asynccontextmanager
    async def learning(self, ref: BrainRef) -> AsyncIterator[Brain]:
        """The brain, to teach a match that the caller then stores. If that fails, what it learned is dropped too."""
        async with self._live[ref.id]:
            brain = await self._load(ref)
            self._cache.pop(_key(ref), None)  # So that no report is made of a match that is not yet stored.
            self._at_school[ref.id] = brain
            try:
                yield brain
            finally:
                brain = self._at_school.pop(ref.id)
            self._cache[_key(ref)] = brain

    def succeed(self, ref: BrainRef, copy: Brain) -> None:
        """Inside `learning`: a copy that has learned the match, in a worker, takes the brain's place."""
        self._at_school[ref.id] = copy

    async def save(
        self, ref: BrainRef, checkpoint: Checkpoint, changed: bool = True, also: Callable[[Writer], None] | None = None
    ) -> None:
        """Store a new snapshot. One that has only caught up with the log has not `changed` the brain."""

        def transaction(db: Writer) -> None:
            if not brains.exists(db, ref.id):  # It was deleted while a worker had it.
                return
            save_checkpoint(db, ref, checkpoint)
            if also:
                also(db)

        async with self._live[ref.id]:
            if changed:
                self._cache.pop(_key(ref), None)
            await self._db.write(transaction)

    async def _load(self, ref: BrainRef) -> Brain:
        if not (brain := self._cache.get(_key(ref))):
            await self._converter.bring_up_to_date(ref)  # It may take a minute, and must hold up no other brain.
            async with self._loading:
                brain = await self._open(await self._converter.stored(ref, ITSELF))
            self._cache[_key(ref)] = brain
        return brain

    async def _open(self, stored: Stored) -> Brain:
        with damage_refused(stored.ref):
            return await asyncio.to_thread(stored.open)


def _key(ref: BrainRef) -> Hashable:
    """A pupil that is renamed is still the same brain."""
    return ref.id or ref


def _find_or_create(db: Writer, like: BrainRef, now: float) -> BrainRef:
    if like.house and all(game.id != like.house for game in inventions.of_server(db, like.server)):
        raise Refusal(Reason.NO_SUCH_GAME)
    return brains.find_like(db, like) or brains.create_like(db, like, now)
